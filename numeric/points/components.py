"""Formulas that share no variable are satisfied apart, so an irrelevant assumption costs a search little."""

from __future__ import annotations

from collections.abc import Sequence

from ...symbolic.kernel.evaluation import Table
from ...symbolic.kernel.logic import all_of, conjuncts
from ...symbolic.kernel.terms import ZERO, Term
from ...symbolic.kernel.verdicts import Point, Value


def components(facts: Sequence[Term], focus: Sequence[Term]) -> list[list[Term]]:
    """The conjuncts of `facts`, in groups with no variable in common. The first group is tied to `focus`."""
    masks: dict[Term, int] = {}

    def used(part: Term) -> int:
        if (mask := masks.get(part)) is None:
            mask = 1 << len(masks) if part.op == "variable" else 0
            for arg in part.args:
                mask |= used(arg)
            masks[part] = mask
        return mask

    parts, groups = conjuncts(all_of(facts)), [used(all_of(focus))]
    for mask in filter(None, map(used, parts)):
        joined = [position for position, group in enumerate(groups) if group & mask]
        for position in reversed(joined):
            mask |= groups.pop(position)
        groups.insert(joined[0] if joined else len(groups), mask)
    return [
        [part for part in parts if masks[part] & group or not (masks[part] or position)]
        for position, group in enumerate(groups)
    ]


def dimension_of(point: Point) -> int:
    return max((len(leaf) for value in point.values() for leaf in leaves(value) if isinstance(leaf, tuple)), default=1)


def merged(points: Sequence[Point]) -> Point:
    """One point, in the highest of the dimensions."""
    dimension = max(map(dimension_of, points), default=1)
    return {name: _padded(value, dimension) for point in points for name, value in point.items()}


def leaves(value: Value) -> list[Value]:
    if not isinstance(value, Table):
        return [value]
    return [value.otherwise, *(cell for arguments, result in value.rows for cell in (*arguments, result))]


def _padded(value: Value, dimension: int) -> Value:
    if isinstance(value, Table):
        rows = [(tuple(_padded(x, dimension) for x in row), _padded(result, dimension)) for row, result in value.rows]
        return Table(tuple(rows), _padded(value.otherwise, dimension))
    return (*value, *[ZERO] * (dimension - len(value))) if isinstance(value, tuple) else value
