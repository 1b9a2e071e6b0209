"""What factors side by side mean, when some are transposed vectors or matrices."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from typing import Any

import sympy as sp

from ..symbolic.statements.declarations import inner
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import build


@dataclass(frozen=True)
class Transposed:
    vector: Any


@dataclass(frozen=True)
class Matrix:
    function: Any
    power: int


def is_vector(value: Any) -> bool:
    return not isinstance(value, Transposed | Matrix) and term_of(value).sort.is_vector


def _acting(operator: Transposed | Matrix, vector: Any) -> Any:
    if isinstance(operator, Transposed):
        return inner(operator.vector, vector)
    return reduce(lambda argument, _: operator.function(argument), range(operator.power), vector)


def negated(value: Any) -> Any:
    return -value if value.is_Rational else build("neg", value)


def quotient(top: Any, bottom: Any) -> Any:
    """A fraction of numerals in lowest terms is a numeral."""
    is_numeral = top.is_Integer and bottom.is_Integer and bottom > 1 and sp.igcd(top, bottom) == 1
    return sp.Rational(top, bottom) if is_numeral else build("div", top, bottom)


def has_direction(factor: Any) -> bool:
    return isinstance(factor, Transposed) or is_vector(factor)


def multiplied(factors: list[Any]) -> Any:
    r"""`u^\top a M v` is the inner product of `u` with `a M(v)`."""
    done: list[Any] = []
    waiting = iter(factors)
    for factor in waiting:
        if isinstance(factor, Transposed | Matrix):
            right = []
            for other in waiting:
                right.append(other)
                if has_direction(other):
                    break
            if not right or not is_vector(right[-1]):
                raise StatementError("a matrix or a transpose must be followed by a vector")
            factor = _acting(factor, multiplied(right))
        done.append(factor)
    return reduce(lambda left, right: build("mul", left, right), done)
