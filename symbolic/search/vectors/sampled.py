"""With numbers for the parameters, a reading is one small semidefinite problem."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from flint import fmpq

from ...kernel.quotients import Quotient
from .. import semidefinite
from ..budget import Budget
from ..floats import Array
from .forms import CONSTANT, Combination, Form, Part, Reading, Row, variables_of
from .region import evaluate

_POOL, _SPARE_SAMPLES = 40, 5
_SAMPLES = (0, 5, 20, 35)  # by effort
_ONE = fmpq(1)


def problem(forms: Sequence[Form], columns: Sequence[Mapping[Row, fmpq]]) -> semidefinite.Problem:
    """The first form has multiplier 1. The block's elements are `indices(forms)`."""
    basis = indices(forms)
    others = list(zip(forms, columns, strict=True))[1:]
    return semidefinite.Problem(
        {row: -value for row, value in columns[0].items()},
        [column for form, column in others if form.relation != "eq"],
        [column for form, column in others if form.relation == "eq"],
        [[[{(j, i): _ONE} for j in basis[: k + 1]] for k, i in enumerate(basis)]],
    )


def indices(forms: Sequence[Form]) -> list[int]:
    return sorted({i for form in forms for row in form.entries if len(row) == 2 for i in row})


def problems_at(forms: Sequence[Form], points: Array) -> Iterator[semidefinite.Problem]:
    values = [{row: evaluate(poly, points).tolist() for row, poly in form.entries.items()} for form in forms]
    for k in range(points.shape[1]):
        yield problem(forms, [{row: fmpq(*at[k].as_integer_ratio()) for row, at in value.items()} for value in values])


def rational_combination(reading: Reading, forms: Sequence[Form], budget: Budget) -> Combination | None:
    """For forms with no parameters."""
    columns = [{row: poly.leading_coefficient() for row, poly in form.entries.items()} for form in forms]
    if (solution := semidefinite.solve(problem(forms, columns), budget)) is None:
        return None
    number, signed, free = reading.context.constant, iter([_ONE, *solution.nonnegative]), iter(solution.free)
    parts = [
        Part(Quotient(number(w)), form) for form in forms if (w := next(free if form.relation == "eq" else signed))
    ]
    for weight, coefficients in solution.squares[0]:
        square = {i: number(c) for i, c in zip(indices(forms), coefficients, strict=True) if c}
        parts.append(Part(Quotient(number(weight)), square))
    return parts


def _is_void(sample: semidefinite.Problem, budget: Budget) -> bool:
    """Whether the other forms rule the sample point out."""
    return semidefinite.support(replace(sample, target={CONSTANT: -_ONE}), budget) is not None


def support_of(reading: Reading, forms: Sequence[Form], budget: Budget) -> list[Form] | None:
    """A few forms that suffice at some sample points. None if at one of them no multipliers exist."""
    signed = [form for form in forms[1:] if form.relation != "eq"]
    used: set[Form] = set()
    typical, variables = reading.region.typical[:, :_POOL], variables_of(forms)
    ends = [int(end) for i in variables for end in (typical[i].argmin(), typical[i].argmax())]
    points = typical[
        :, list(dict.fromkeys([0, *ends, *range(typical.shape[1])]))[: _SAMPLES[budget.effort] + _SPARE_SAMPLES]
    ]
    wanted = min(_SAMPLES[budget.effort], len(ends) + 1 if budget.effort == 1 else _POOL)
    for sample in problems_at(forms, points):
        costs = [0.01 if form in used or form.fact is None else 1.0 for form in signed]
        if (amounts := semidefinite.support(sample, budget, costs)) is not None:
            used |= {form for form, amount in zip(signed, amounts, strict=True) if amount}
            wanted -= 1
        elif not _is_void(sample, budget):
            return None
        if not wanted:
            break
    return [forms[0], *(form for form in forms[1:] if form in used or form.relation == "eq" or form.fact is None)]
