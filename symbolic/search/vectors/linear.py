"""Chooses among many forms without a solver: a linear combination of them may leave only squares that are written."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from flint import fmpq

from ..scalars.simplex import Constraint, contradiction
from .forms import CONSTANT, Form, Reading
from .sampled import indices

_RELATIONS = {"lt": ">", "le": ">=", "eq": "="}
_PIVOTS = 60


def linear_support(reading: Reading, forms: Sequence[Form]) -> list[Form] | None:
    """The forms in a refutation at one sample point, the first among them."""
    if (point := reading.region.rational_point(reading.context.nvars())) is None:
        return None
    constraints = []
    for form in forms:
        values: dict[Hashable, fmpq] = {row: value for row, poly in form.entries.items() if (value := poly(*point))}
        constraints.append(Constraint(values, values.pop(CONSTANT, fmpq(0)), _RELATIONS[form.relation]))
    constraints += [Constraint({(i, i): fmpq(1)}, fmpq(0), ">=") for i in indices(forms)]
    for square in reading.squares:
        values = {row: c.top(*point) / (c.denominator(*point) or 1) for row, c in square.items()}
        constraints.append(Constraint({row: value for row, value in values.items() if value}, fmpq(0), ">="))
    weights = contradiction(constraints, _PIVOTS)
    if weights is None or 0 not in weights:
        return None
    return [form for k, form in enumerate(forms) if k in weights or (form.fact is None and form.relation == "lt")]
