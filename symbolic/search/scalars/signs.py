"""Reads signs off factors and coefficients, with no search."""

from __future__ import annotations

from flint import fmpq

from .facts import ONE, Fact, Part, derive, of, restate, scaled
from .polynomials import Monomial, Poly, Terms, key, terms


class Signs:
    """The strongest known inequality for each polynomial, up to a positive factor."""

    def __init__(self) -> None:
        self.count = 0  # of the facts that were news
        self.known: dict[str, Fact] = {}
        self.variables: dict[int, Fact] = {}  # of `x` or of `-x`
        self._squares: dict[int, Fact] = {}  # `x**2 > 0`

    def copy(self) -> Signs:
        new = Signs()
        new.known, new.variables, new._squares = dict(self.known), dict(self.variables), dict(self._squares)
        new.count = self.count
        return new

    def add(self, fact: Fact) -> None:
        if not fact.degrees or not fact.improves(self.known.get(fact.key)):
            return
        self.known[fact.key] = fact
        self.count += 1
        if len(fact.degrees) == 1 and len(fact.poly) <= 2 and fact.poly.total_degree() <= 2:
            ((index, degree),) = fact.degrees.items()
            lead, variable = fact.poly.leading_coefficient(), fact.poly.context().gen(index)
            rest = fact.poly - lead * variable**degree
            if degree == 2:
                if rest.is_zero() and lead > 0 and fact.is_strict:
                    self._squares[index] = scaled(fact, variable**2)
            elif (margin := -rest.leading_coefficient() / abs(lead)) >= 0:
                parts = [of(fact, weight=1 / abs(lead)), *([Part(margin)] if margin else [])]
                sign = derive(variable if lead > 0 else -variable, parts)
                if sign.improves(self.variables.get(index)):
                    self.variables[index] = sign

    def monomial(self, powers: Monomial, weight: fmpq, one: Poly) -> Part | None:
        """A term as a product of facts and a square, if it is plainly not negative."""
        facts, root = [], one
        for index, power in powers:
            sign = self.variables.get(index)
            if sign is not None and (sign.is_strict or power % 2):
                facts += [sign] * power
                if power % 2 and sign.poly.leading_coefficient() < 0:
                    weight = -weight
            elif power % 2:
                return None
            elif index in self._squares:
                facts += [self._squares[index]] * (power // 2)
            else:
                root = root * one.context().gen(index) ** (power // 2)
        return Part(weight, tuple(facts), () if root is one else (root,)) if weight > 0 else None

    def plain(self, poly: Poly) -> Fact | None:
        """`poly >= 0`, if it is known or holds term by term."""
        if poly.is_constant():
            value = poly.leading_coefficient()
            return derive(poly, [Part(value)] if value else []) if value >= 0 else None
        known = self.known.get(key(poly))
        if known is not None and known.is_strict:
            return scaled(known, poly)
        return self._termwise(poly, terms(poly)) or (known and scaled(known, poly))

    def _termwise(self, poly: Poly, summands: Terms) -> Fact | None:
        parts, one = [], poly.context().constant(1)
        for powers, weight in summands:
            if (part := self.monomial(powers, weight, one)) is None:
                return None
            parts.append(part)
        return derive(poly, parts)

    def make_idle(self, fact: Fact) -> bool:
        """Whether the signs of the variables say all that `fact` does."""
        return len(fact.poly) > 1 and not fact.improves(self._termwise(fact.poly, fact.terms))

    def of_product(self, poly: Poly) -> Fact | None:
        """As `sign`, factor by factor."""
        if ((sign := self.sign(poly)) is not None and sign.is_strict) or poly.total_degree() <= 1 or len(poly) == 1:
            return sign
        content, factors = poly.factor()
        value, part = poly.context().constant(abs(content)), Part(abs(content))
        for factor, power in factors:
            for _ in range(power // 2):
                value, part = value * factor**2, part.times(self.square(factor))
            if power % 2:
                if (factor_sign := self.sign(factor)) is None:
                    return sign
                value, part = value * factor_sign.poly, part.times(of(factor_sign))
        return derive(value, [part])

    def sign(self, poly: Poly) -> Fact | None:
        """A plain inequality for `poly` or for its negative."""
        return self.plain(poly) or self.plain(-poly)

    def square(self, poly: Poly) -> Part:
        """The square of `poly`, strict if it is plain that it is not zero."""
        if (sign := self.sign(poly)) is not None and sign.is_strict:
            return of(sign, sign)
        square = poly * poly
        known = self.known.get(key(square))
        return of(scaled(known, square)) if known is not None and known.is_strict else Part(squares=(poly,))

    def simplify(self, fact: Fact) -> list[Fact]:
        """Facts that say what `fact` does: first itself without the factors of known sign, then what those gain."""
        if fact.poly.total_degree() <= 1:
            return [fact]
        content, factors = fact.poly.factor()
        rest, scale, gains = fact.poly, ONE, []
        for factor, power in factors:
            sign, square = self.sign(factor), self.square(factor)
            if fact.is_strict and not square.is_strict and (len(factors) > 1 or power > 2):
                nonzero = derive(factor**2, [of(fact, fact)], Part(squares=(fact.poly / factor,)))
                if sign is not None:
                    sign = derive(sign.poly, [of(nonzero)], of(sign))
                gains.append(sign or nonzero)
                square = of(nonzero)
            elif fact.is_strict and (power, len(factors)) == (2, 1) and content > 0 and sign and not sign.is_strict:
                return [derive(sign.poly, [of(fact, weight=1 / content)], of(sign), fact.is_target)]
            if sign is not None and sign.is_strict and (len(factors) > 1 or power > 1 or not self._is_own(sign, fact)):
                rest, scale = rest / sign.poly**power, scale.times(of(*[sign] * power))
            elif (
                square.is_strict
                and power > 1
                and (len(factors) > 1 or power > 2 or content < 0 or fact.relation != ">")
            ):
                for _ in range(power // 2):
                    rest, scale = rest / factor**2, scale.times(square)
        return [fact if scale is ONE else restate(fact, rest, [of(fact)], scale), *gains]

    def _is_own(self, sign: Fact, fact: Fact) -> bool:
        """Whether `sign` only repeats `fact`, which must then be kept."""
        return fact.relation != "=" and sign.key == fact.key
