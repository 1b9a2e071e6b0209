"""Arithmetic that works alike in floats and in mpmath, so that a model is written once for both.

A scalar is a float or an `mpf`, and a vector is a NumPy array of either.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import mpmath
import numpy as np
from numpy.typing import NDArray

Scalar: TypeAlias = Any
Vector: TypeAlias = NDArray[Any]
Real: TypeAlias = Callable[[Any], Scalar]  # `float` or `precise`


def precise(value: Any) -> Scalar:
    """`value` at mpmath's current precision. A float means the decimal that it prints as."""
    if isinstance(value, Fraction):
        return mpmath.mpf(value.numerator) / value.denominator
    return mpmath.mpf(str(value) if isinstance(value, float | np.generic) else value)


def array(values: Any, real: Real) -> Vector:
    """Numbers, in nested lists or an array, as an array of the type that `real` gives."""
    if real is float:
        return np.asarray(values, dtype=float)
    converted: Vector = np.frompyfunc(real, 1, 1)(np.asarray(values, dtype=object))
    return converted


def is_precise(value: Any) -> bool:
    return bool(value.dtype == object) if isinstance(value, np.ndarray) else isinstance(value, mpmath.mpf)


def resolution(value: Any) -> Scalar:
    """The relative rounding error of numbers like `value`."""
    return +mpmath.eps if is_precise(value) else 2.0**-52


def _elementwise(name: str) -> Callable[[Any], Any]:
    on_float, on_floats, on_precise = getattr(math, name), getattr(np, name), np.frompyfunc(getattr(mpmath, name), 1, 1)

    def function(value: Any) -> Any:
        if isinstance(value, float | int):
            return on_float(value)
        return on_precise(value) if is_precise(value) else on_floats(value)

    return function


exp, log, log1p, sqrt, tanh = map(_elementwise, ("exp", "log", "log1p", "sqrt", "tanh"))


def norm(vector: Any) -> Scalar:
    """The length of a vector, or the absolute value of a scalar."""
    return sqrt(vector.dot(vector)) if isinstance(vector, np.ndarray) else abs(vector)


def shown(value: Any, digits: int = 6) -> str:
    if isinstance(value, np.ndarray | list | tuple):
        return f"({', '.join(shown(part, digits) for part in value)})"
    if isinstance(value, float | Fraction | mpmath.mpf):
        return f"{float(value) + 0.0:.{digits}g}" if math.isfinite(value) else str(mpmath.nstr(value, digits))
    return str(value)
