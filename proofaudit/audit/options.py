"""How an audit is run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from .store import Store


@dataclass(frozen=True)
class Options:
    timeout: float = 10.0  # seconds for each step
    examples: int = 25  # for each result's Hypothesis pass
    store: Store = field(default_factory=Store)
    progress: Callable[[int, int], None] = lambda done, total: None
