"""Property tests made from the statements that are proved. Importing this package loads no numerical library."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...symbolic.kernel.terms import Term
from .named import Models
from .outcome import Outcome

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from .model import Model

__all__ = ["Models", "Outcome", "run_examples"]


def run_examples(
    assume: Sequence[Term],
    claim: Term,
    models: SearchStrategy[Model] | Callable[[], SearchStrategy[Model]] | None = None,
    examples: int = 25,
    seed: int = 0,
    seconds: float = 10.0,
) -> Outcome:
    """Evaluates `claim` on `examples` distinct inputs that meet `assume`, or on as many as `seconds` allow.

    With no `models`, the inputs are built from the assumptions.
    """
    from .running import run

    return run(assume, claim, models() if callable(models) else models, examples, seed, seconds)
