"""Rational functions in lowest terms, on FLINT's polynomials."""

from __future__ import annotations

from flint import fmpq_mpoly

from .errors import TooLarge, require

MAX_WORK = 20_000_000  # machine words in a product, were no like terms collected
MAX_DEGREE = 4096


def _times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    size = len(left) * len(right)
    if size > 100 and size * (1 + left.context().nvars() // 8) > MAX_WORK:
        raise TooLarge("a polynomial is too large to expand")
    return left * right


class Quotient:
    """`top / bottom`. Whoever divides must know that the divisor's value is not zero."""

    __slots__ = ("bottom", "top")

    def __init__(self, top: fmpq_mpoly, bottom: fmpq_mpoly | None = None) -> None:
        if bottom is not None:
            require(not bottom.is_zero(), "a divisor is identically zero")
            common = top.gcd(bottom) * bottom.leading_coefficient()
            top, bottom = top / common, bottom / common
        self.top = top
        self.bottom = None if bottom is None or bottom.is_one() else bottom  # None stands for 1, which is commonest

    @property
    def denominator(self) -> fmpq_mpoly:
        return self.top.context().constant(1) if self.bottom is None else self.bottom

    def __add__(self, other: Quotient) -> Quotient:
        if self.bottom is None and other.bottom is None:
            return Quotient(self.top + other.top)
        mine, theirs = self.denominator, other.denominator
        common = mine.gcd(theirs)
        mine, theirs = mine / common, theirs / common
        return Quotient(_times(self.top, theirs) + _times(other.top, mine), _times(mine, other.denominator))

    def __neg__(self) -> Quotient:
        return Quotient(-self.top, self.bottom)

    def __sub__(self, other: Quotient) -> Quotient:
        return self + -other

    def __mul__(self, other: Quotient) -> Quotient:
        if self.bottom is None and other.bottom is None:
            return Quotient(_times(self.top, other.top))
        return Quotient(_times(self.top, other.top), _times(self.denominator, other.denominator))

    def __truediv__(self, other: Quotient) -> Quotient:
        return self * Quotient(other.denominator, other.top)

    def __pow__(self, exponent: int) -> Quotient:
        if exponent < 2:
            return self if exponent else Quotient(self.top.context().constant(1))
        half = self ** (exponent // 2)
        degree = max(half.top.total_degree(), half.denominator.total_degree())
        if 2 * degree > MAX_DEGREE or half.top.leading_coefficient().height_bits() > MAX_WORK // 8:
            raise TooLarge("a power is too large to expand")
        return half * half * self if exponent % 2 else half * half

    def __str__(self) -> str:
        return str(self.top) if self.bottom is None else f"({self.top})/({self.bottom})"
