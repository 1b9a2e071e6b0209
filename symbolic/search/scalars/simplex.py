"""An exact, sparse simplex method, which finds why linear constraints have no solution."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from flint import fmpq

Row = dict[int, fmpq]
_CONSTANT, _MARGIN = -1, -2  # the columns for 1, and for the infinitesimal by which strict constraints hold
_ZERO = fmpq(0)


class Constraint(NamedTuple):
    """`form + constant` is positive, non-negative or zero."""

    form: Mapping[Any, fmpq]
    constant: fmpq
    relation: str


def contradiction(constraints: Sequence[Constraint], pivots: int) -> dict[int, fmpq] | None:
    """Weights, positive on inequalities, under which `constraints` add up to a false statement about a number."""
    count = len(constraints)
    columns: dict[Hashable, int] = {}
    rows: dict[int, Row] = {}  # each constraint's slack, in terms of the unknowns and of other slacks
    for slack in _opposed(constraints):
        form, constant, relation = constraints[slack]
        row = rows[slack] = {columns.setdefault(name, count + len(columns)): weight for name, weight in form.items()}
        if constant:
            row[_CONSTANT] = constant
        if relation == ">":
            row[_MARGIN] = fmpq(-1)
    fixed = {slack for slack in rows if constraints[slack].relation == "="}
    for step in range(pivots):
        broken = [slack for slack, row in rows.items() if (value := _value(row)) < 0 or (value and slack in fixed)]
        if not broken:
            return None
        # Short rows keep the table sparse; Bland's rule takes over, since it cannot cycle.
        slack = min(broken, key=lambda slack: len(rows[slack])) if step < 2 * count else min(broken)
        row = rows.pop(slack)
        sign = 1 if _value(row) < 0 else -1
        free = [column for column in row if column >= count]
        movable = free or [column for column, a in row.items() if column >= 0 and column not in fixed and a * sign > 0]
        if not movable:
            return {slack: fmpq(sign)} | {column: -sign * a for column, a in row.items() if column >= 0}
        column = min(movable)
        pivot = row.pop(column)
        solved = {other: -a / pivot for other, a in row.items()} | {slack: 1 / pivot}
        for other_row in rows.values():
            if (factor := other_row.pop(column, None)) is not None:
                for other, a in solved.items():
                    if total := other_row.get(other, _ZERO) + factor * a:
                        other_row[other] = total
                    else:
                        del other_row[other]
        if not free:
            rows[column] = solved
    return None


def _value(row: Row) -> fmpq:
    """A number with the sign of the row's value."""
    return row.get(_CONSTANT) or row.get(_MARGIN, _ZERO)


def _opposed(constraints: Sequence[Constraint]) -> list[int]:
    """The positions of the constraints whose unknowns others could cancel. No contradiction has any of the rest."""
    ends = [[(name, weight > 0) for name, weight in constraint.form.items()] for constraint in constraints]
    kept = list(range(len(constraints)))
    while True:
        present = {end for i in kept for end in ends[i]}
        present |= {(name, not side) for i in kept if constraints[i].relation == "=" for name, side in ends[i]}
        opposed = [i for i in kept if all((name, not side) in present for name, side in ends[i])]
        if len(opposed) == len(kept):
            return kept
        kept = opposed
