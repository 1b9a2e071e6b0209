"""The ways to make `poly >= 0` smaller: factors, roots, bounds on a variable, and discriminants."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from flint import fmpq

from ..polynomials import Poly, coefficients, degrees
from ..systems.division import Divider, Division
from ..systems.facts import ONE, Fact, Part, assume, clash, derive, negation, of, scaled
from ..systems.projection import Projections
from .bernstein import by_bernstein, by_halving
from .prover import Move, Need, Prover

Intervals = Iterable[tuple[Divider, Divider]]  # lower and upper bounds


def moves(prover: Prover, need: Need) -> Iterator[Move]:
    scope, powers = need.scope, degrees(need.poly)
    content, factors = scope.system.signs.factors(need.poly)
    if len(factors) > 1 or factors[0][1] > 1:
        yield from _by_factors(prover, need, content, factors)
        if all(prover.signs(factor) for factor, _ in factors) and not need.is_strict and prover.has_samples:
            return
    roots = [root for variable, root in scope.system.roots.items() if variable in powers]
    if (root := next((root for root in roots if powers[root.variable] > 1), None)) is not None:
        yield from _by_division(need, root)
        return
    under_roots = {inner for root in roots for inner in root.fact.degrees if inner != root.variable}
    for variable in sorted(powers.keys() - under_roots, key=lambda variable: _cost(scope, variable, powers[variable])):
        parts = coefficients(need.poly, variable)
        for divider in scope.dividers(variable):
            if divider.degree < len(parts) and not (divider.fact.relation == "=" and variable in scope.under_roots):
                yield from _by_division(need, divider)
        if variable in scope.system.roots:
            yield from _by_squaring(prover, need, variable, parts)
        elif len(parts) == 2:
            yield from _by_both_ends(need, variable, _intervals(scope, variable))
        else:
            if len(parts) == 3:
                yield from _by_discriminant(need, variable, parts)
            yield from _by_chord(need, variable, _intervals(scope, variable))
            if not any(parts[1::2]):
                yield from _by_square(need, variable, len(parts) - 1)
            if len(powers) > 1:
                yield from by_bernstein(need, variable)
            elif (positive := by_halving(need.poly, variable, scope)) is not None:
                yield Move((), partial(scaled, positive, need.poly))
            _doubt_slopes(prover, need, variable)
        if len(parts) == 2:
            prover.doubt(parts[1])


def _cost(scope: Projections, variable: int, degree: int) -> tuple[bool, int, int]:
    is_exact = scope.is_exact(variable) or (variable in scope.system.roots and variable not in scope.under_roots)
    return not is_exact, degree, len(scope.uses.get(variable, ()))


def _need(poly: Poly, is_strict: bool, scope: Projections, variable: int) -> Need:
    """The variable leaves the scope once it has left the polynomial, or another's bound could bring it back."""
    return Need(poly, is_strict, scope, None if poly.degrees()[variable] > 0 else variable)


def _by_factors(prover: Prover, need: Need, content: fmpq, factors: list[tuple[Poly, int]]) -> Iterator[Move]:
    squares, signed, known = Part(abs(content)), [], need.scope.system.signs
    for factor, power in factors:
        square = known.square(factor, known.sign(factor))
        if need.is_strict and not square.is_strict:
            signed.append((factor, power))
            continue
        for _ in range(power // 2):
            squares = squares.times(square)
        signed += [(factor, 1)] * (power % 2)
    prover.doubt(*(factor for factor, _ in signed))

    def conclude(*facts: Fact) -> Fact:
        repeated = (fact for fact, (_, power) in zip(facts, signed, strict=True) for _ in range(power))
        return derive(need.poly, [squares.times(of(*repeated))])

    for signs in product(*(prover.signs(factor) for factor, _ in signed)):
        chosen = list(zip(signs, signed, strict=True))
        if sum(power for sign, (_, power) in chosen if sign < 0) % 2 == (content < 0):
            yield Move([need._replace(poly=sign * factor) for sign, (factor, _) in chosen], conclude)


def _by_division(need: Need, divider: Divider) -> Iterator[Move]:
    """With a bound for divisor, this is the value at the bound and the slope from there."""
    poly, is_strict, scope, _ = need
    fact, variable = divider.fact, divider.variable
    scale, quotient, rest = divider.divide(poly)
    if fact.relation == "=":
        yield Move([Need(rest, is_strict, scope)], lambda r: derive(poly, [of(fact, weight=quotient), of(r)], scale))
        return
    for strict_slope in (False, True) if is_strict and fact.is_strict else (False,):
        needs = [
            _need(quotient, strict_slope, scope, variable),
            _need(rest, is_strict and not strict_slope, scope, variable),
        ]
        yield Move(needs, lambda q, r: derive(poly, [of(q, fact), of(r)], scale))


def _intervals(scope: Projections, variable: int) -> Intervals:
    return product(scope.bounds(variable, 1), scope.bounds(variable, -1))


def _by_square(need: Need, variable: int, degree: int) -> Iterator[Move]:
    """An even polynomial is one in the variable's square, which has bounds of its own."""
    x = need.poly.context().gen(variable)
    low = Divider(derive(x * x, [Part(squares=(x,))]), variable, ONE, 1)
    intervals = [(low, cap) for cap in need.scope.caps(variable) if not cap.fact.coefficients(variable)[1]]
    yield from _by_division(need, low)
    yield from (_by_both_ends if degree == 2 else _by_chord)(need, variable, intervals)


def _by_both_ends(need: Need, variable: int, intervals: Intervals) -> Iterator[Move]:
    """A linear function is least at one end or the other."""
    poly, is_strict, scope, _ = need

    def conclude(low: Divider, high: Divider, left: Division, right: Division, at_low: Fact, at_high: Fact) -> Fact:
        denied, rising = assume(-poly, ">=" if is_strict else ">"), assume(left.quotient, ">=")
        from_low = derive(poly, [of(rising, low.fact), of(at_low)], left.scale)
        falling = negation(rising, clash(from_low, denied))
        downhill = derive(right.quotient, [of(falling).times(low.size).times(right.scale)], high.size.times(left.scale))
        return negation(denied, clash(derive(poly, [of(downhill, high.fact), of(at_high)], right.scale), denied))

    for low, high in intervals:
        left, right = low.divide(poly), high.divide(poly)
        needs = [_need(end.rest, is_strict, scope, variable) for end in (left, right)]
        yield Move(needs, partial(conclude, low, high, left, right))


def _by_chord(need: Need, variable: int, intervals: Intervals) -> Iterator[Move]:
    """Between two bounds, the polynomial lies above its chord."""
    for low, high in intervals:
        inside = derive(low.fact.poly * high.fact.poly, [of(low.fact, high.fact)])
        yield from _by_division(need, Divider(inside, variable, low.size.times(high.size), -1))


def _by_discriminant(need: Need, variable: int, parts: list[Poly]) -> Iterator[Move]:
    poly, is_strict, scope, _ = need
    (c, b, a), x = parts, poly.context().gen(variable)
    discriminant = _need(4 * a * c - b * b, is_strict, scope, variable)
    yield Move(
        [_need(a, True, scope, variable), discriminant],
        lambda lead, rest: derive(poly, [Part(squares=(2 * a * x + b,)), of(rest)], of(lead, weight=fmpq(4))),
    )
    if not is_strict:

        def conclude(lead: Fact, last: Fact, rest: Fact) -> Fact:
            even = derive(a * x * x + c, [Part(facts=(lead,), squares=(x,)), of(last)])
            parts = [Part(squares=(a * x * x - c,)), Part(facts=(rest,), squares=(x,))]
            return _dominated(poly, even, derive(even.poly**2 - (b * x) ** 2, parts))

        yield Move([_need(a, False, scope, variable), _need(c, False, scope, variable), discriminant], conclude)


def _by_squaring(prover: Prover, need: Need, variable: int, parts: list[Poly]) -> Iterator[Move]:
    """`a + b * root` is not negative if the term with the larger square is not."""
    poly, is_strict, scope, _ = need
    root, sign = scope.system.roots[variable], scope.system.signs.variables[variable]
    a, b = parts[0], parts[1] * sign.poly.leading_coefficient()
    scale, quotient, rest = root.divide(a * a - (poly - a) ** 2)

    def conclude(side: int, larger: Fact, excess: Fact) -> Fact:
        difference = derive(
            side * (a * a - (poly - a) ** 2), [of(root.fact, weight=side * quotient), of(excess)], scale
        )
        return _dominated(poly, larger if side > 0 else derive(poly - a, [of(larger, sign)]), difference)

    for side, larger in ((1, a), (-1, b)):
        needs = [_need(larger, False, scope, variable), _need(side * rest, is_strict, scope, variable)]
        yield Move(needs, partial(conclude, side))
    prover.doubt(a, b)


def _dominated(poly: Poly, larger: Fact, difference: Fact) -> Fact:
    """`poly = x + y >= 0`, from `x >= 0` and `x**2 - y**2 >= 0`."""
    denied = assume(-poly, ">=" if difference.is_strict else ">")
    return negation(denied, derive(poly * 0, [of(difference), of(larger, denied, weight=fmpq(2)), of(denied, denied)]))


def _doubt_slopes(prover: Prover, need: Need, variable: int) -> None:
    """Whether the least value is at a bound depends on the slope there."""
    for direction in (1, -1):
        for bound in need.scope.bounds(variable, direction):
            prover.doubt(bound.divide(need.poly.derivative(variable)).rest)
