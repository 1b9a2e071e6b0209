"""Expectations, gradients and the like. The kernel knows nothing of them: cited facts say all that is used."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..kernel import sorts
from ..kernel.sorts import BOOL, REAL, Sort
from .declarations import declare, lambda_, sort_like
from .errors import StatementError
from .lowering import term_of
from .nodes import Expression, Name


def operator(name: str, result: Sort, *arguments: Expression) -> Any:
    """An operator of that name, applied. A function among the arguments is taken as real-valued, if scalar."""
    signature = sorts.function(*(_widened(term_of(argument).sort) for argument in arguments), result)
    return Name(name, signature, is_operator=True)(*arguments)


def _widened(sort: Sort) -> Sort:
    if sort.kind == "function":
        return sorts.function(sort.parts[0], _widened(sort.parts[1]))
    return REAL if sort.is_scalar else sort


def law_sort(outcome: Expression) -> Sort:
    return sorts.opaque(f"laws of a {_widened(term_of(outcome).sort)}")


def laws(names: str, outcome: Expression) -> tuple[Any, ...]:
    """Probability laws of things like `outcome`."""
    return declare(names, law_sort(outcome))


def distribution_map(name: str, parameter: Expression, outcome: Expression) -> Any:
    """A function from things like `parameter` to laws of things like `outcome`."""
    return Name(name, sorts.function(sort_like(parameter), law_sort(outcome)))


def _require_law(law: Expression, outcome: Expression) -> None:
    if term_of(law).sort != law_sort(outcome):
        raise StatementError(f"{law} is not a law of things like {outcome}")


@dataclass(frozen=True)
class E:
    """`E(z, law)[body]` is the expectation of `body`, a scalar or a vector, when `z` is drawn from `law`."""

    outcome: Any
    law: Any

    def __getitem__(self, body: Expression) -> Any:
        _require_law(self.law, self.outcome)
        if _widened(term_of(self.outcome).sort) != term_of(self.outcome).sort:
            raise StatementError(f"a law on the line draws real numbers, so declare {self.outcome} with reals()")
        return operator("E", _widened(term_of(body).sort), self.law, lambda_(self.outcome, body))


def supports(law: Expression, outcome: Expression) -> Any:
    """`outcome` is in the support of `law`."""
    _require_law(law, outcome)
    return operator("supports", BOOL, law, outcome)


def W1(first: Expression, second: Expression) -> Any:
    """The Wasserstein distance of order 1 between two laws."""
    if term_of(first).sort != term_of(second).sort or term_of(first).sort.kind != "object":
        raise StatementError(f"W1 takes two laws on one space, and found {first} and {second}")
    return operator("W1", REAL, first, second)


def as_lambda(function: Expression) -> Any:
    """`function` with its first argument named, so that `f` and `x ↦ f(x)` give one term."""
    term = term_of(function)
    if term.sort.kind != "function":
        raise StatementError(f"{function} is not a function")
    if term.op == "lambda":
        return function
    argument = Name("·", term.sort.parts[0])
    return lambda_(argument, function(argument))


def grad(function: Expression) -> Callable[..., Any]:
    """The gradient of a real function in its last argument: `grad(f)(x)`, or `grad(loss)(z, theta)`."""

    def at(*arguments: Expression) -> Any:
        section = _section(function, arguments[:-1])
        return operator("grad", term_of(section).sort.parts[0], section, arguments[-1])

    return at


def differentiable(function: Expression, *arguments: Expression) -> Any:
    """`function` has a gradient in its last argument at `arguments`."""
    return operator("differentiable", BOOL, _section(function, arguments[:-1]), arguments[-1])


def _section(function: Expression, fixed: tuple[Expression, ...]) -> Any:
    section = as_lambda(function(*fixed) if fixed else function)
    if not term_of(section).sort.parts[1].is_scalar:
        raise StatementError(f"a gradient needs a real function with all its arguments, and {function} is not one")
    return section


def closed(region: Expression) -> Any:
    """The set `region` is closed, in a space of finite dimension."""
    return operator("closed", BOOL, as_lambda(region))
