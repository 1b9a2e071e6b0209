"""Writes a polynomial in terms of the distances to two bounds, and halves the interval if it has one variable."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import comb

from flint import fmpq

from ..polynomials import Poly, coefficients
from ..systems.division import Divider
from ..systems.facts import UNIT, Fact, Part, assume, clash, derive, negation, of, scaled
from ..systems.projection import Projections
from .prover import Move, Need

_MOST_HALVINGS = 10


def by_bernstein(need: Need, variable: int) -> Iterator[Move]:
    """width**d * poly = Σ c_k * above**k * below**(d - k), where each c_k is free of the variable."""
    _, is_strict, scope, _ = need
    for low, high in product(scope.bounds(variable, 1), scope.bounds(variable, -1)):
        if not is_strict or (low.fact.is_strict and high.fact.is_strict):
            yield _bernstein(need, variable, low.fact, high.fact)


def _bernstein(need: Need, variable: int, above: Fact, below: Fact) -> Move:
    width, weights = _expansion(need.poly, variable, above.poly, below.poly)
    degree = len(weights) - 1

    def conclude(wide: Fact, *facts: Fact) -> Fact:
        parts = [of(fact, *[above] * k, *[below] * (degree - k)) for k, fact in enumerate(facts)]
        return derive(need.poly, parts, of(*[wide] * degree))

    needs = [Need(poly, poly is width, need.scope, variable) for poly in (width, *weights)]
    return Move(needs, conclude)


def _expansion(poly: Poly, variable: int, above: Poly, below: Poly) -> tuple[Poly, list[Poly]]:
    (a, b), (c, d) = coefficients(above, variable), coefficients(below, variable)
    # The width is b * below - d * above, and the variable times the width is c * above - a * below.
    *lower, top = coefficients(poly, variable)
    weights, unit = [top], [top * 0 + 1]
    for coefficient in reversed(lower):
        weights, unit = _times(weights, -a, c), _times(unit, b, -d)
        weights = [weight + coefficient * part for weight, part in zip(weights, unit, strict=True)]
    return b * c - a * d, weights


def _times(form: list[Poly], first: Poly, second: Poly) -> list[Poly]:
    zero = first * 0
    return [first * here + second * before for here, before in zip([*form, zero], [zero, *form], strict=True)]


def by_halving(poly: Poly, variable: int, scope: Projections) -> Fact | None:
    """`poly > 0`, for a polynomial in one variable, between the tightest numbers that bound it."""
    while others := [other for other in scope.uses if other != variable]:
        scope = scope.without(min(others, key=lambda other: other in scope.under_roots))
    low, high = (min(scope.bounds(variable, side), key=_slack, default=None) for side in (1, -1))
    return _positive(poly, variable, low and _monic(low.fact), high and _monic(high.fact), _MOST_HALVINGS)


def _slack(bound: Divider) -> fmpq:
    return _constant(_monic(bound.fact).poly)


def _monic(fact: Fact) -> Fact:
    return scaled(fact, fact.poly / abs(fact.poly.leading_coefficient()))


def _constant(poly: Poly) -> fmpq:
    return poly[(0,) * poly.context().nvars()]


def _positive(poly: Poly, variable: int, above: Fact | None, below: Fact | None, halvings: int) -> Fact | None:
    """`above` and `below` are the distances to the ends of an interval, where it has them."""
    ends = [bound for bound in (above, below) if bound is not None]
    if any(_constant(poly % end.poly) <= 0 for end in ends):
        return None
    if above is not None and below is not None:
        fact, middle = _on_interval(poly, variable, above, below), _constant(below.poly - above.poly) / 2
    elif ends:
        offset = _constant(ends[0].poly)
        fact, middle = _on_ray(poly, ends[0]), (max(UNIT, abs(offset)) - offset) * (1 if above else -1)
    else:
        fact, middle = None, fmpq(0)
    if fact is not None or not halvings:
        return fact
    denied, left = assume(-poly, ">="), assume(middle - poly.context().gen(variable), ">=")
    if (on_left := _positive(poly, variable, above, left, halvings - 1)) is None:
        return None
    on_right = _positive(poly, variable, negation(left, clash(on_left, denied)), below, halvings - 1)
    return on_right and negation(denied, clash(on_right, denied))


def _on_interval(poly: Poly, variable: int, above: Fact, below: Fact) -> Fact | None:
    width, weights = _expansion(poly, variable, above.poly, below.poly)
    degree = len(weights) - 1
    if _constant(width) <= 0:
        return None
    unit = _constant(width) ** degree
    if (least := min(_constant(weight) / comb(degree, k) for k, weight in enumerate(weights))) <= 0:
        return None
    excess = [(_constant(weight) - least * comb(degree, k)) / unit for k, weight in enumerate(weights)]
    parts = [of(*[above] * k, *[below] * (degree - k), weight=weight) for k, weight in enumerate(excess) if weight]
    return derive(poly, [Part(least), *parts])


def _on_ray(poly: Poly, distance: Fact) -> Fact | None:
    rest, weights = poly, []
    while not rest.is_zero():
        rest, weight = divmod(rest, distance.poly)
        weights.append(_constant(weight))
    if min(weights) < 0:
        return None
    return derive(poly, [of(*[distance] * k, weight=weight) for k, weight in enumerate(weights) if weight])
