"""Reads signs off factors and coefficients, with no search."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from flint import fmpq

from ..polynomials import Factors, Monomial, Poly, factorise, key, terms
from ..work import Work
from .facts import ONE, Fact, Part, derive, of, restate, scaled

_LONGEST_SQUARED = 30  # terms


class Signs:
    """The strongest known inequality for each polynomial, up to a positive factor."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.count = 0  # of the facts that were news
        self.variables: dict[int, Fact] = {}  # of `x` or of `-x`
        self._known: dict[str, Fact] = {}
        self._squares: dict[int, Fact] = {}  # `x**2 > 0`
        self._has_negative = False  # whether some variable's fact is about `-x`

    def copy(self) -> Signs:
        new = Signs(self.work)
        new.count, new._has_negative = self.count, self._has_negative
        new._known, new.variables, new._squares = dict(self._known), dict(self.variables), dict(self._squares)
        return new

    def add(self, fact: Fact) -> None:
        if not fact.improves(self._known.get(fact.key)):
            return
        self._known[fact.key] = fact
        self.count += 1
        if len(fact.degrees) > 1 or len(fact.poly) > 2:
            return
        ((index, degree),) = fact.degrees.items()
        lead, variable = fact.poly.leading_coefficient(), fact.poly.context().gen(index)
        if degree == 2 and len(fact.poly) == 1 and lead > 0 and fact.is_strict:
            self._squares[index] = scaled(fact, variable**2)
        elif degree == 1 and (margin := (lead * variable - fact.poly).leading_coefficient() / abs(lead)) >= 0:
            signed = variable if lead > 0 else -variable
            sign = derive(signed, [of(fact, weight=1 / abs(lead)), Part(margin)]) if margin else scaled(fact, signed)
            if sign.improves(self.variables.get(index)):
                self.variables[index] = sign
                self._has_negative |= lead < 0

    def monomial(self, powers: Monomial, weight: fmpq, like: Poly) -> Part | None:
        """A term as a product of facts and a square, if it is plainly not negative."""
        facts, root = [], None
        for index, power in powers:
            sign = self.variables.get(index)
            if sign is not None and (sign.is_strict or power % 2):
                facts += [sign] * power
                if self._has_negative and power % 2 and sign.poly.leading_coefficient() < 0:
                    weight = -weight
            elif power % 2:
                return None
            elif index in self._squares:
                facts += [self._squares[index]] * (power // 2)
            else:
                root = like.context().gen(index) ** (power // 2) * (1 if root is None else root)
        return Part(weight, tuple(facts), () if root is None else (root,)) if weight > 0 else None

    def termwise(self, poly: Poly) -> Fact | None:
        """`poly >= 0`, if that holds term by term."""
        if not self._has_negative and min(poly.coeffs(), default=0) < 0:
            return None
        parts = []
        for powers, weight in terms(poly):
            if (part := self.monomial(powers, weight, poly)) is None:
                return None
            parts.append(part)
        return derive(poly, parts)

    def summands(self, poly: Poly) -> list[Fact]:
        """That each term of `poly` is not negative; or nothing, if that is not plain."""
        found = [self.termwise(poly.context().term(weight, powers)) for powers, weight in poly.terms()]
        return list(filter(None, found)) if all(found) else []

    def plain(self, poly: Poly) -> Fact | None:
        """`poly >= 0`, if it is known or holds term by term."""
        self.work.spend(len(poly))
        known = None if poly.is_constant() else self._known.get(key(poly))
        if (known is None or not known.is_strict) and (found := self.termwise(poly)) and found.improves(known):
            return found
        return known and scaled(known, poly)

    def sign(self, poly: Poly) -> Fact | None:
        """A plain inequality for `poly` or for its negative."""
        return self.plain(poly) or self.plain(-poly)

    def square(self, poly: Poly, sign: Fact | None) -> Part:
        """The square of `poly`, strict if it is plain that it is not zero. `sign` is what `sign` gave for it."""
        if sign is not None and sign.is_strict:
            return of(sign, sign)
        known = None
        if len(poly) <= _LONGEST_SQUARED:
            square = poly * poly
            known = self._known.get(key(square)) or (self.termwise(square) if len(poly) == 1 else None)
        return of(scaled(known, square)) if known is not None and known.is_strict else Part(squares=(poly,))

    def factors(self, poly: Poly) -> Factors:
        self.work.spend(2 * len(poly))
        return factorise(poly)

    def of_product(self, poly: Poly) -> Fact | None:
        """As `sign`, factor by factor."""
        if ((sign := self.sign(poly)) is not None and sign.is_strict) or len(poly) <= 1:
            return sign
        content, factors = self.factors(poly)
        if len(factors) == 1 and factors[0][1] == 1:
            return sign
        value, part = poly.context().constant(abs(content)), Part(abs(content))
        for factor, power in factors:
            factor_sign = self.sign(factor)
            for _ in range(power // 2):
                value, part = value * factor**2, part.times(self.square(factor, factor_sign))
            if power % 2:
                if factor_sign is None:
                    return sign
                value, part = value * factor_sign.poly, part.times(of(factor_sign))
        return derive(value, [part])

    def learn_from(self, fact: Fact) -> None:
        """If only one term of `fact` can be positive then it is, which may give a variable its sign."""
        if all(index in self.variables and self.variables[index].is_strict for index in fact.degrees):
            return
        opposites = [self.monomial(powers, -weight, fact.poly) for powers, weight in fact.terms]
        if len(opposites) > 1 and opposites.count(None) == 1:
            position = opposites.index(None)
            term = fact.poly.context().term(fact.poly.coefficient(position), fact.poly.monomial(position))
            for found in self.simplify(derive(term, [of(fact), *filter(None, opposites)])):
                if len(found.degrees) == 1:
                    self.add(found)

    def simplify(self, fact: Fact) -> list[Fact]:
        """Facts that say what `fact` does: first itself without the factors of known sign, then what those gain."""
        content, factors = fact.factors
        if fact.is_prime:
            return [fact]
        if fact.is_strict and len(factors) == 1 and factors[0][1] == 2 and content > 0:
            sign = self.sign(factors[0][0])
            if sign is None or sign.is_strict:
                return [sign or fact]
            return [derive(sign.poly, [of(fact)], of(sign, weight=content), fact.is_target)]
        rest, kept = fact.poly, []
        known: list[tuple[Poly, Part]] = []  # the factors that are divided out, each with why it is not negative
        for factor, power in factors:
            sign = self.sign(factor)
            if sign is not None and (sign.is_strict or fact.is_strict):
                known += [(sign.poly, of(sign))] * power
                continue
            if power > 1 and ((square := self.square(factor, sign)).is_strict or fact.is_strict):
                known += [(factor**2, square)] * (power // 2)
                power %= 2
            kept += [(factor, power)] if power else []
        if not known:
            return [fact]
        for factor, _ in known:
            rest /= factor
        simpler = restate(fact, rest, [of(fact)], _product(part for _, part in known))
        simpler.factors = abs(content) * (1 if rest.leading_coefficient() > 0 else -1), kept
        if rest.is_constant() and rest.leading_coefficient() < 0:
            return [simpler]
        gains = {}
        for position, (factor, part) in enumerate(known):
            if not part.is_strict:
                others = _product(other for k, (_, other) in enumerate(known) if k != position)
                last = Part(rest.leading_coefficient()) if rest.is_constant() else of(simpler)
                gains[str(factor)] = derive(factor, [of(fact)], others.times(last), fact.is_target and not kept)
        return [simpler, *gains.values()]


def _product(parts: Iterable[Part]) -> Part:
    return reduce(Part.times, parts, ONE)
