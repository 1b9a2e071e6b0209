"""Writes scalars as a position between their bounds, so that samples respect the bounds and reach them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

from ...symbolic.kernel.sorts import REAL
from ...symbolic.kernel.terms import ONE, ZERO, Term, make
from .dependence import Dependence, minus, over, plus, times
from .equations import gene
from .genes import FRACTION, OFFSET, Kind
from .signs import POSITIVE, Signs


class Bound(NamedTuple):
    is_lower: bool
    is_strict: bool
    value: Term


def confine(
    facts: Sequence[Term], names: Sequence[Term], definitions: Mapping[Term, Term], signs: Signs
) -> dict[Term, tuple[Term, Kind]]:
    """For each scalar that has bounds, its value in terms of its gene, and the kind of that gene.

    Variables are eliminated one by one, and a variable's bounds use only those that are eliminated after it.
    """
    shape = Dependence(names, definitions)
    scalars = [name for name in reversed(names) if name.sort.is_scalar and name not in definitions]
    pending: dict[Term, dict[Term, Bound | None]] = {name: {} for name in scalars}

    def record(fact: Term, *, is_needed: bool) -> None:
        used, curved = shape.masks(fact)
        for name, known in pending.items():
            if used & (bit := shape.bits[name]):
                bound = None if curved & bit else _bound(fact, name, shape, signs)
                if bound or is_needed:
                    known[fact] = bound

    for fact in facts:
        if fact.op in ("lt", "le"):
            record(fact, is_needed=True)
    result = {}
    while pending:
        name = min(pending, key=lambda name: _loss(name, pending[name]))
        own = pending.pop(name)
        for known in pending.values():
            for fact in own:
                known.pop(fact, None)
        lower = [bound for bound in own.values() if bound and bound.is_lower]
        upper = [bound for bound in own.values() if bound and not bound.is_lower]
        if lower or upper:
            result[name] = _between(name, lower, upper, signs)
        for low, high in [(low, high) for low in lower for high in upper] if len(lower) * len(upper) <= 2 else ():
            if not (low.value is ZERO and signs.level(high.value) and high.value.args):
                record(make("lt" if low.is_strict or high.is_strict else "le", low.value, high.value), is_needed=False)
    return result


def _loss(name: Term, own: dict[Term, Bound | None]) -> tuple[int, bool, int]:
    """What is left to chance if `name` is eliminated now: facts that do not bound it, and bounds that may cross."""
    sides = [bound.is_lower for bound in own.values() if bound]
    return len(own) - len(sides), name.sort != REAL, sum(sides) * (len(sides) - sum(sides))


def _bound(fact: Term, name: Term, shape: Dependence, signs: Signs) -> Bound | None:
    if name in fact.args and not shape.uses(other := fact.args[fact.args[0] is name], name):
        return Bound(fact.args[1] is name, fact.op == "lt", other)
    match shape.coefficients(fact, name):
        case [rest, slope] if sign := signs.strict(slope):
            return Bound(sign > 0, fact.op == "lt", over(minus(rest), slope))
    return None


def _between(name: Term, lower: list[Bound], upper: list[Bound], signs: Signs) -> tuple[Term, Kind]:
    ends = [reduce(partial(make, op), [b.value for b in side]) for op, side in (("max", lower), ("min", upper)) if side]
    is_open = [any(bound.is_strict for bound in side) for side in (lower, upper)]
    if lower and upper:
        return plus(ends[0], times(plus(ends[1], minus(ends[0])), gene(name))), FRACTION[is_open[0]][is_open[1]]
    if upper:
        return plus(ends[0], -gene(name)), OFFSET[is_open[1]]
    unit = ends[0] if name.sort == REAL and signs.level(ends[0]) == POSITIVE else ONE
    return plus(ends[0], times(unit, gene(name))), OFFSET[is_open[0]]
