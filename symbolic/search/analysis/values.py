"""Floating-point values with their rounding errors, so that a tight claim is not mistaken for a false one."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from math import ceil, floor, log10

import numpy as np

from ...kernel.terms import Term, number
from ..floats import Array, Floats

_ROUNDING = 1e-13  # of a term's magnitude: smaller values have no known sign


class Values:
    def __init__(self, points: dict[Term, Array]) -> None:
        self.floats = Floats(points)
        self._magnitudes: dict[Term, Array] = {}

    def __call__(self, part: Term) -> Array:
        value: Array = self.floats.value(part)
        return value

    def magnitude(self, part: Term) -> Array:
        """What `part` would come to if nothing in it cancelled."""
        if (known := self._magnitudes.get(part)) is None:
            known = self._magnitudes[part] = self._magnitude(part)
        return known

    def _magnitude(self, part: Term) -> Array:
        inner = [self.magnitude(arg) for arg in part.args]
        result: Array
        match part.op:
            case "add" | "neg" | "abs" | "max" | "min":
                result = reduce(np.add, inner)
            case "mul":
                result = reduce(np.multiply, inner)
            case "div":
                result = (inner[0] + abs(self(part)) * inner[1]) / self._least(part.args[1])
            case "pow" if part.args[1].op == "number" and part.args[1].data >= 1:
                result = inner[0] ** inner[1]
            case "pow":
                base, exponent = map(self, part.args)
                spread = inner[1] * abs(np.log(abs(base) + 1e-300)) + abs(exponent) * inner[0] / (abs(base) + 1e-300)
                result = abs(self(part)) * (1 + spread) * np.exp(_ROUNDING * spread) + 1e-280
            case "exp":
                result = np.exp(self(part.args[0]) + _ROUNDING * inner[0]) * (1 + inner[0]) + 1e-280
            case "log":
                result = abs(self(part)) + inner[0] / self._least(part.args[0])
            case "sqrt":
                result = inner[0] / (self(part) + 1e-7 * np.sqrt(inner[0]) + 1e-280)
            case _:
                result = abs(self(part))
        return result

    def error(self, part: Term) -> Array:
        return _ROUNDING * self.magnitude(part)

    def _least(self, part: Term) -> Array:
        """The least that the absolute value of `part` can be."""
        least: Array = np.maximum(abs(self(part)) - self.error(part), 0)
        return least

    def slack(self, fact: Term) -> tuple[Array, Array]:
        """The right side less the left, and the error in that."""
        left, right = fact.args
        return self(right) - self(left), _ROUNDING * (self.magnitude(left) + self.magnitude(right))

    def sign(self, part: Term) -> Array:
        """1 or -1 where that is sure, and otherwise 0."""
        value = self(part)
        return np.where(abs(value) > self.error(part), np.sign(value), 0)

    def satisfy(self, fact: Term) -> Array:
        gap, error = self.slack(fact)
        return gap + error >= 0 if fact.op == "le" else (gap if fact.op == "lt" else abs(gap)) > error


def numeral(value: float, digits: int, upwards: bool) -> Term:
    """A numeral that `value` seems to be or to approach, or else `value` rounded."""
    value = value if abs(value) > 1e-200 else 0.0
    near = Fraction(value).limit_denominator(100)
    if abs(near - value) <= 1e-8 and (near >= value - 1e-13 if upwards else near <= value + 1e-13):
        return number(near)
    unit = Fraction(10) ** (floor(log10(abs(value))) - digits + 1)
    return number((ceil if upwards else floor)(Fraction(value) / unit) * unit)
