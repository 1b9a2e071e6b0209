"""How an audit is run."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..judging import Judgement, Sequent
from ..symbolic.kernel.rules import Proof
from ..symbolic.kernel.terms import Term
from .store import Store


@dataclass(frozen=True)
class Options:
    timeout: float = 10.0  # seconds for each step
    examples: int = 25  # for each result's Hypothesis pass
    store: Store = field(default_factory=Store)
    searches: bool = True  # otherwise only stored certificates count
    is_thorough: bool = True  # otherwise searches are short, end at a refuted step, and seek no repair or contradiction
    hints: Mapping[Term, Sequence[Proof]] = field(default_factory=dict)  # proofs to try first, by conclusion
    judged: Mapping[Sequent, Judgement] = field(default_factory=dict)  # by the kernel, earlier in this run
    progress: Callable[[int, int], None] = lambda done, total: None
