"""Chooses the polynomial on whose sign a system is split."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .polynomials import Poly
from .systems.facts import Fact, assume
from .systems.signs import Signs
from .systems.system import System

_MOST_HINTS = 8


def cases(system: System, hints: Sequence[Poly]) -> Iterator[Fact]:
    """The first case of each split, the likeliest to help first. `hints` come from an attack that failed."""
    simplest = (_simplest_factor(system.signs, [hint]) for hint in hints[:_MOST_HINTS])
    for poly in (*_obstacles(system), *sorted(filter(None, simplest), key=len), *_edges(system)):
        yield assume(poly, "=" if system.signs.sign(poly) else ">")


def _obstacles(system: System) -> Iterator[Poly]:
    """The factors and leading coefficients whose unknown signs make facts hard to use."""
    for fact in reversed(system.facts):
        if not fact.is_prime and (fact.is_target or len(fact.factors[1]) > 1):
            yield from filter(None, [_simplest_factor(system.signs, [fact.poly])])
    for fact in system.facts:
        leads = [fact.coefficients(variable)[1] for variable, degree in fact.degrees.items() if degree == 1]
        if not fact.is_target and all(_simplest_factor(system.signs, [lead]) for lead in leads):
            yield from filter(None, [_simplest_factor(system.signs, leads)])


def _simplest_factor(signs: Signs, polys: list[Poly]) -> Poly | None:
    """Of those with no strict sign. One with a weak sign comes first, as its case of zero is easy."""
    factors = [(signs.sign(factor), factor) for poly in polys for factor, _ in signs.factors(poly)[1]]
    doubtful = [(sign is None, len(factor), factor) for sign, factor in factors if sign is None or not sign.is_strict]
    return min(doubtful, key=lambda option: option[:2])[2] if doubtful else None


def _edges(system: System) -> Iterator[Poly]:
    """The splits of last resort: past an integer's bound, on the sign of what is not zero, and on a variable's."""
    for fact in system.inequalities.values():
        if fact.degrees.keys() <= system.integers and fact.poly.total_degree() == 1:
            yield 2 * fact.poly / abs(fact.poly.leading_coefficient()) - 1
    yield from (fact.factors[1][0][0] for fact in system.inequalities.values() if not fact.is_prime)
    yield from (fact.poly for fact in system.inequalities.values() if len(fact.poly) == 1 and not fact.is_strict)
