"""Guesses: SymPy's algebra on written terms, and a sample point that chooses between cases."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from operator import mul
from random import Random
from typing import Any

import sympy as sp
from flint import fmpq

from ..kernel.binding import replace
from ..kernel.evaluation import truth
from ..kernel.logic import all_of, conjuncts
from ..kernel.meaning import holds
from ..kernel.terms import Term, number, variables
from ..statements.errors import StatementError
from ..statements.lifting import lift
from ..statements.lowering import term_of
from ..statements.nodes import Expression, build
from ..statements.plain import Translation, plain

MAX_SAMPLES = 20_000
MAX_DEGREE = 16


class Algebra:
    """Written terms to ordinary SymPy and back."""

    def __init__(self) -> None:
        self.translation = Translation()

    def plain(self, expression: Expression) -> Any:
        return self.translation.to_sympy(term_of(expression))

    def written(self, expression: Any) -> Any:
        """With minus signs and quotients where a person would write them."""
        if expression.is_Rational:
            return expression
        if expression.is_Add:
            return self.total(sorted(expression.as_ordered_terms(), key=_is_negative))
        above, below = sp.fraction(expression)
        if _is_negative(above) and below.is_Add and any(map(_is_negative, below.args)):
            above, below = -above, -below
        if _is_negative(above):
            return build("neg", self.written(-expression))
        if below != 1:
            return build("div", self.written(above), self.written(below))
        if expression.is_Mul:
            return reduce(mul, map(self.written, expression.as_ordered_factors()))
        if expression.is_Pow or isinstance(expression, sp.Abs | sp.Max | sp.Min):
            return build(type(expression).__name__.lower(), *map(self.written, expression.args))
        return lift(self.translation.to_term(expression))

    def total(self, summands: Sequence[Any]) -> Any:
        first, *others = [summand for summand in summands if summand != 0] or [sp.S.Zero]
        result = self.written(first)
        for summand in others:
            result = result - self.written(-summand) if _is_negative(summand) else result + self.written(summand)
        return result


def _is_negative(expression: Any) -> bool:
    return bool(expression.as_coeff_Mul()[0] < 0)


def guessed(expression: Expression, rewrite: Callable[[Any], Any] = sp.factor) -> Any:
    return _guessed(term_of(expression), rewrite)


@lru_cache(maxsize=1 << 10)
def _guessed(term: Term, rewrite: Callable[[Any], Any]) -> Any:
    algebra = Algebra()
    return algebra.written(rewrite(algebra.translation.to_sympy(term)))


def substituted(expression: Expression, values: Mapping[Any, Expression]) -> Any:
    terms = {term_of(name): term_of(value) for name, value in values.items()}
    return guessed(lift(replace(term_of(expression), terms)), lambda same: same)


def collected(expression: Expression, name: Any) -> Any:
    """In rising powers of `name`, with any part that is not a power of it, such as a maximum, left whole."""
    algebra = Algebra()
    x, expanded = algebra.plain(name), sp.expand(algebra.plain(expression))
    powers = sorted(sp.collect(expanded, x, evaluate=False).items(), key=lambda entry: sp.degree(entry[0], x))
    summands = [
        part
        for power, factor in powers
        for part in (factor.as_ordered_terms() if power == 1 else [sp.factor(factor) * power])
    ]
    return algebra.total(summands)


def coefficients(expression: Expression, name: Any) -> list[Any]:
    """Of a polynomial in `name`, the constant first."""
    algebra = Algebra()
    polynomial = algebra.plain(expression).as_poly(algebra.plain(name))
    if polynomial is None or polynomial.degree() > MAX_DEGREE:
        raise StatementError(
            f"no closed form: {guessed(expression)} is not a polynomial in {name} of degree ≤ {MAX_DEGREE}"
        )
    return [algebra.written(sp.factor(factor)) for factor in reversed(polynomial.all_coeffs())]


class Sample:
    """One point that meets `conditions`. What is chosen there must still be proved for all of them."""

    def __init__(self, conditions: Sequence[Expression]) -> None:
        self._formula = all_of(holds(term_of(condition)) for condition in conditions)

    def __call__(self, expression: Expression) -> Any:
        term = term_of(expression)
        point = {name: _value(name, 0) for name in variables(term)} | _point(self._formula)
        return plain(replace(term, {name: number(value) for name, value in point.items()}))


@lru_cache(maxsize=64)
def _point(formula: Term) -> dict[Term, fmpq]:
    point = {name: _value(name, 0) for name in variables(formula)}
    for attempt in range(1, MAX_SAMPLES):
        failed = next((condition for condition in conjuncts(formula) if not truth(condition, point)), None)
        if failed is None:
            return point
        point |= {name: _value(name, attempt) for name in variables(failed)}  # the others keep their values
    raise StatementError(
        "found no point that meets the conditions of the derivation; where one is an equation, substitute it instead"
    )


def _value(name: Term, attempt: int) -> fmpq:
    """Unlikely to tie with another, and more often positive than not."""
    random = Random(f"{name.data} {attempt}")
    size = fmpq(random.randint(1, 96), 97) * random.choice((1, 1, 1, 4, 30, fmpq(1, 10))) * random.choice((1, 1, -1))
    return size if name.sort.kind == "real" else fmpq(abs(size).ceil())
