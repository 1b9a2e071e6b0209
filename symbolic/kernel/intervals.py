"""Real numbers, as exact rationals while that is possible and as rigorous enclosures after that."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from flint import arb, fmpq

from .limits import STEP, arithmetic, spend
from .terms import PI, Term, make, number

MAX_BITS = 1 << 20  # a larger power of a rational is enclosed


class Unknown(Exception):
    """A value is undefined, or its enclosure is too wide to tell."""


@dataclass(frozen=True, slots=True)
class Interval:
    """The value of `form` lies between two exact, possibly infinite, ends."""

    low: arb
    high: arb
    form: Term


Number: TypeAlias = "fmpq | Interval"


def form(value: Number) -> Term:
    return value.form if isinstance(value, Interval) else number(value)


def ends(value: Number) -> tuple[arb, arb]:
    return (value.low, value.high) if isinstance(value, Interval) else (arb(value).lower(), arb(value).upper())


def _hull(balls: Sequence[arb], op: str, *operands: Number) -> Interval:
    """The least interval around `balls`. Their ends are exact, so comparing the ends is reliable."""
    spend(5 * STEP)
    lows, highs = [ball.lower() for ball in balls], [ball.upper() for ball in balls]
    if any(end.is_nan() for end in lows + highs):
        raise Unknown
    return Interval(min(lows), max(highs), make(op, *map(form, operands)))


def _pay_for_product(bits: int, other_bits: int) -> None:
    spend(8 * arithmetic(bits, other_bits))  # dearer than a sum, as each product is kept


def sign(value: Number) -> set[int]:
    """The signs that `value` may have. Comparisons of balls are true only when they are certain."""
    low, high = (value.low, value.high) if isinstance(value, Interval) else (value, value)
    ruled_out = {-1: low >= 0, 0: low > 0 or high < 0, 1: high <= 0}
    return {option for option, excluded in ruled_out.items() if not excluded}


def pi() -> Interval:
    return Interval(arb.pi().lower(), arb.pi().upper(), PI)


def add(*values: Number) -> Number:
    exact = fmpq(0)
    for value in values:
        if isinstance(value, fmpq):
            spend(arithmetic(exact.height_bits(), value.height_bits()))
            exact += value
    loose = [value for value in values if isinstance(value, Interval)]
    if not loose:
        return exact
    low, high = ends(exact)
    return _hull([sum((v.low for v in loose), low), sum((v.high for v in loose), high)], "add", exact, *loose)


def mul(left: Number, right: Number) -> Number:
    if isinstance(left, fmpq) and isinstance(right, fmpq):
        _pay_for_product(left.height_bits(), right.height_bits())
        return left * right
    if sign(left) == {0} or sign(right) == {0}:
        return fmpq(0)
    corners = [arb(0) if a.is_zero() or b.is_zero() else a * b for a in ends(left) for b in ends(right)]
    return _hull(corners, "mul", left, right)


def neg(value: Number) -> Number:
    return mul(fmpq(-1), value)


def div(top: Number, bottom: Number) -> Number:
    if 0 in sign(bottom):
        raise Unknown
    if isinstance(bottom, fmpq):
        return mul(top, 1 / bottom)
    return mul(top, _hull([1 / end if end.is_finite() else arb(0) for end in ends(bottom)], "div", fmpq(1), bottom))


def _monotone(op: str, function: Callable[[arb], arb], value: Number) -> Interval:
    at_infinity = {"exp": arb(0)}.get(op, arb.neg_inf())
    images = [function(end) if end.is_finite() else end if end > 0 else at_infinity for end in ends(value)]
    return _hull(images, op, value)


def _exact_root(value: fmpq, degree: int) -> fmpq | None:
    _pay_for_product(value.height_bits(), value.height_bits())
    root = fmpq(value.p.root(degree), value.q.root(degree))
    return root if root**degree == value else None


def sqrt(value: Number) -> Number:
    if -1 in sign(value):
        raise Unknown
    if isinstance(value, fmpq) and (root := _exact_root(value, 2)) is not None:
        return root
    return _monotone("sqrt", arb.sqrt, value)


def exp(value: Number) -> Number:
    return fmpq(1) if sign(value) == {0} else _monotone("exp", arb.exp, value)


def log(value: Number) -> Number:
    if sign(value) != {1}:
        raise Unknown
    return fmpq(0) if isinstance(value, fmpq) and value == 1 else _monotone("log", arb.log, value)


def absolute(value: Number) -> Number:
    if isinstance(value, fmpq) or not {-1, 1} <= sign(value):
        return neg(value) if -1 in sign(value) else value
    return _hull([arb(0), -value.low, value.high], "abs", value)


def maximum(left: Number, right: Number) -> Number:
    order = sign(add(left, neg(right)))
    if not {-1, 1} <= order:
        return right if -1 in order else left
    return _hull([max(pair) for pair in zip(ends(left), ends(right), strict=True)], "max", left, right)


def minimum(left: Number, right: Number) -> Number:
    return neg(maximum(neg(left), neg(right)))


def power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _whole_power(base, int(exponent.p))
    if sign(base) == {0} and sign(exponent) == {1}:
        return fmpq(0)
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and base > 0 and exponent.q < 64:
        root = _exact_root(base, int(exponent.q))
        if root is not None:
            return _whole_power(root, int(exponent.p))
    return exp(mul(exponent, log(base)))


def _whole_power(base: Number, exponent: int) -> Number:
    if exponent <= 0:
        return div(fmpq(1), _whole_power(base, -exponent)) if exponent else fmpq(1)
    if isinstance(base, fmpq) and (bits := base.height_bits() * exponent) <= MAX_BITS:
        _pay_for_product(bits, 0)
        return base**exponent
    spend(exponent.bit_length())
    rising = base if exponent % 2 else absolute(base)
    balls = [end**exponent if end.is_finite() else end for end in ends(rising)]
    return _hull(balls, "pow", base, fmpq(exponent))
