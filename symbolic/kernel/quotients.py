"""Rational functions in lowest terms, on FLINT's polynomials."""

from __future__ import annotations

from math import prod

from flint import fmpq, fmpq_mpoly

from .errors import TooLarge, require
from .limits import STEP, arithmetic, is_metered, spend

MAX_WORK = 20_000_000  # machine words in a product, were no like terms collected
MAX_DEGREE = 4096


def _width(polynomial: fmpq_mpoly) -> int:
    """The machine words in a term, apart from those of a long coefficient."""
    return 1 + polynomial.context().nvars() // 8


def _height(polynomial: fmpq_mpoly) -> int:
    return max(map(fmpq.height_bits, polynomial.coeffs()), default=0)


def _limit(work: int) -> int:
    """FLINT cannot be interrupted, so each operation is weighed before it begins."""
    if work > MAX_WORK:
        raise TooLarge("a polynomial is too large to expand")
    return work


def pay_for_pass(*polynomials: fmpq_mpoly) -> None:
    spend(STEP + sum(map(len, polynomials)) * _width(polynomials[0]))


def _plus(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    if is_metered():  # the terms of the longer are brought to the denominators of the shorter
        spend(STEP + (len(left) + len(right)) * (_width(left) + _height(min(left, right, key=len)) // 16))
    return left + right


def _times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    size = len(left) * len(right)
    if not is_metered():
        _limit(size * _width(left) if size > 100 else 0)
        return left * right
    words = _width(left) - 1 + arithmetic(_height(left), _height(right))
    spend(STEP + _limit(size * words) + 8 * (len(left) + len(right)))
    result = left * right
    spend(4 * len(result) * words)  # it is kept
    return result


def gcd(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    """Short polynomials can have long cofactors, as `x**1000 - 1` and `x - 1` do, so degrees count too."""
    if is_metered():
        spend(STEP + (len(left) + len(right)) * _width(left))
        if len(left) > 1 and len(right) > 1:
            degrees = [(int(a), int(b)) for a, b in zip(left.degrees(), right.degrees(), strict=True) if a and b]
            size = (len(left) + len(right)) * prod(1 + max(pair) // 3 for pair in degrees)
            spend(STEP * _width(left) + _limit(size * arithmetic(_height(left), _height(right))))
    return left.gcd(right)


class Quotient:
    """`top / bottom`. Whoever divides must know that the divisor's value is not zero."""

    __slots__ = ("bottom", "top")

    def __init__(self, top: fmpq_mpoly, bottom: fmpq_mpoly | None = None) -> None:
        if bottom is not None:
            require(not bottom.is_zero(), "a divisor is identically zero")
            common = gcd(top, bottom) * bottom.leading_coefficient()
            top, bottom = top / common, bottom / common
        self.top = top
        self.bottom = None if bottom is None or bottom.is_one() else bottom  # None stands for 1, which is commonest

    @property
    def denominator(self) -> fmpq_mpoly:
        return self.top.context().constant(1) if self.bottom is None else self.bottom

    def __add__(self, other: Quotient) -> Quotient:
        if self.bottom is None and other.bottom is None:
            return Quotient(_plus(self.top, other.top))
        mine, theirs = self.denominator, other.denominator
        common = gcd(mine, theirs)
        mine, theirs = mine / common, theirs / common
        return Quotient(_plus(_times(self.top, theirs), _times(other.top, mine)), _times(mine, other.denominator))

    def __neg__(self) -> Quotient:
        pay_for_pass(self.top)
        opposite = Quotient(-self.top)
        opposite.bottom = self.bottom  # still in lowest terms
        return opposite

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
        if is_metered():
            for part in (self.top, self.denominator):
                spend(STEP + len(part) * (STEP // 4 * _width(part) + _height(part)))
        return str(self.top) if self.bottom is None else f"({self.top})/({self.bottom})"
