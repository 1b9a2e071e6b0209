"""Divides polynomials by a fact, as polynomials in one variable."""

from __future__ import annotations

from typing import NamedTuple

from ..polynomials import Poly, pseudo_divide
from .facts import ONE, Fact, Part, of, restate
from .signs import Signs


class Division(NamedTuple):
    """`scale * poly = quotient * divisor + rest`, where the scale is positive."""

    scale: Part
    quotient: Poly
    rest: Poly


class Divider(NamedTuple):
    """A fact whose leading coefficient in a variable is not zero. `size` is its absolute value, or else its square."""

    fact: Fact
    variable: int
    size: Part
    direction: int  # the coefficient's sign, or 0 if that is unknown; of a bound, 1 for lower and -1 for upper

    @classmethod
    def of(cls, fact: Fact, variable: int, signs: Signs) -> Divider | None:
        lead = fact.coefficients(variable)[-1]
        if lead.is_constant():
            value = lead.leading_coefficient()
            return cls(fact, variable, Part(abs(value)), 1 if value > 0 else -1)
        if (sign := signs.of_product(lead)) is not None and sign.is_strict:
            return cls(fact, variable, of(sign), 1 if sign.poly == lead else -1)
        if fact.relation == "=" and (square := signs.square(lead, sign)).is_strict:
            return cls(fact, variable, square, 0)
        return None

    @property
    def degree(self) -> int:
        return self.fact.degrees[self.variable]

    def applies(self, fact: Fact) -> bool:
        return fact.degrees.get(self.variable, 0) >= self.degree

    def divide(self, poly: Poly) -> Division:
        divisor = self.fact.coefficients(self.variable)
        power, quotient, rest = pseudo_divide(poly, divisor, self.variable)
        if power % 2 and self.direction != 1:
            extra = self.direction or divisor[-1]
            quotient, rest = quotient * extra, rest * extra
        scale = ONE
        for _ in range(power if self.direction else (power + 1) // 2):
            scale = scale.times(self.size)
        return Division(scale, quotient, rest)

    def rewrite(self, fact: Fact) -> Fact:
        """`fact` modulo this one, which is an equation."""
        scale, quotient, rest = self.divide(fact.poly)
        return restate(fact, rest, [of(fact).times(scale), of(self.fact, weight=-quotient)])
