"""Estimates of the work of exact evaluation, since floats take no longer at a point where fractions grow huge."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ...symbolic.kernel.intervals import MAX_BITS
from ...symbolic.kernel.terms import Term, subterms
from ...symbolic.search.floats import Floats

PER_BIT = 200  # the work of reducing a long fraction
_SHALLOW = 20  # levels of nesting, too few for the fractions to grow long


def degree(formulas: Sequence[Term], definitions: Mapping[Term, Term]) -> int:
    """By about what factor repeated products lengthen fractions. `definitions` come after those that they use."""
    if len(definitions) + max((formula.depth for formula in formulas), default=0) < _SHALLOW:
        return 1
    degrees: dict[Term, int] = {}
    for name, root in [*definitions.items(), *((formula, formula) for formula in formulas)]:
        for part in subterms(root):
            inside = [degrees[arg] for arg in part.args] or [degrees.get(part, 1)]
            is_square = part.op == "pow" and part.args[1].op == "number"
            degrees[part] = sum(inside) if part.op in ("mul", "div", "inner") else max(inside) * (1 + is_square)
        degrees[name] = degrees[root]
    return min(max(degrees.values(), default=1), 2**60)


def loop_cost(part: Term, at: Floats, height: int) -> float:
    """Roughly the bit operations in a sum or a power, if the variables are fractions of `height` bits."""
    if part.op == "pow":
        size = float(np.max(np.abs(at.value(part.args[1])))) * height
        return PER_BIT * size if size <= 4 * MAX_BITS and height > 1 else 0  # the kernel encloses a larger power
    length = max(0, float(np.max(at.value(part.args[2]) - at.value(part.args[1]))))
    inside = list(subterms(part.args[0]))
    growth = 2 * height + 4 if any(other.op == "pow" and other.args[1].loose for other in inside) else 2
    return float(np.float64(length) ** (1 + sum(other.op == "sum" for other in inside)) * (length * growth + 2000))
