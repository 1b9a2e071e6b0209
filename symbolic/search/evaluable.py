"""Which formulas have a truth value at a point."""

from __future__ import annotations

from ..kernel.sorts import INTEGER
from ..kernel.terms import Term, bound, subterms


def is_evaluable(*formulas: Term) -> bool:
    """Whether the kernel can evaluate the formulas at a point, as they are."""
    for part in subterms(*formulas):
        if part.op == "constant" or part.sort.kind == "object":
            return False
        if part.op in ("forall", "exists") and not _is_bounded(part.args[0]):
            return False
    return True


def _is_bounded(function: Term) -> bool:
    limits = function.args[0].args[:2]
    return function.data == INTEGER and len(limits) == 2 and all(bound(0, INTEGER) in limit.args for limit in limits)
