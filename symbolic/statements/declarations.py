"""What an author declares, and the forms that SymPy lacks: vectors, functions, sets and quantifiers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sympy as sp

from ..kernel import sorts
from ..kernel.sorts import Sort
from .errors import StatementError
from .lowering import term_of
from .nodes import Expression, Name, build, quantified


def declare(names: str, sort: Sort) -> tuple[Any, ...]:
    if not isinstance(names, str) or not (separate := names.replace(",", " ").split()):
        raise StatementError(f'expected names in one string, such as "x y", and found {names!r}')
    return tuple(Name(name, sort) for name in separate)


def reals(names: str) -> tuple[Any, ...]:
    """Real variables, one for each name: `L, eta = reals("L eta")`."""
    return declare(names, sorts.REAL)


def naturals(names: str) -> tuple[Any, ...]:
    """Variables over 0, 1, 2, ..."""
    return declare(names, sorts.NATURAL)


def integers(names: str) -> tuple[Any, ...]:
    return declare(names, sorts.INTEGER)


def vectors(names: str, space: str = "") -> tuple[Any, ...]:
    """Vectors in a real inner-product space of any dimension. Vectors of different spaces do not mix."""
    return declare(names, sorts.space(space))


def like(example: Expression, names: str) -> tuple[Any, ...]:
    """Variables of the same kind as `example`: reals for any scalar, or vectors of its space."""
    sort = term_of(example).sort
    return declare(names, sorts.REAL if sort.is_scalar else sort)


def _kind_of(example: Expression) -> Sort:
    """A numeral stands for any real: `to=0` must not make a function's values natural."""
    term = term_of(example)
    return sorts.REAL if term.op == "number" else term.sort


def sort_like(example: Expression) -> Sort:
    """The sort of a function's argument or value, from an example of it. Counting arguments are integers."""
    sort = _kind_of(example)
    return sorts.INTEGER if sort == sorts.NATURAL else sort


def function(name: str, *arguments: Expression, to: Expression = None) -> Any:
    """An unknown total function of things like `arguments`, with real values, or values like `to`."""
    if not arguments:
        raise StatementError(f'a function needs an example of each argument: function("{name}", x)')
    result = sorts.REAL if to is None else _kind_of(to)
    return Name(name, sorts.function(*map(sort_like, arguments), result))


def sequence(name: str, of: Expression = None) -> Any:
    """An unknown sequence `x[t]` of reals, or of values like `of`."""
    return Name(name, sorts.function(sorts.INTEGER, sorts.REAL if of is None else _kind_of(of)))


def subset(name: str, *members: Expression) -> Any:
    """An unknown set of things like `members`. `S(x)` says that `x` is in it."""
    return Name(name, sorts.function(*map(sort_like, members), sorts.BOOL))


def inner(left: Expression, right: Expression) -> Any:
    return build("inner", left, right)


def norm(vector: Expression) -> Any:
    return build("norm", vector)


def _listed(names: Expression | Sequence[Expression]) -> list[Any]:
    return list(names) if isinstance(names, list | tuple) else [names]


def _bindable(names: Expression | Sequence[Expression]) -> list[Any]:
    for name in _listed(names):
        if isinstance(name, sp.Symbol) and not isinstance(name, Name):  # binding it would drop its assumptions
            raise StatementError(f'{name} is a plain SymPy symbol, and cannot be bound; use reals("{name}")')
    return _listed(names)


def lambda_(names: Expression | Sequence[Expression], body: Expression) -> Any:
    """The function that takes `names` to `body`."""
    for name in reversed(_bindable(names)):
        body = build("lambda", name, body)
    return body


def define(name: str, parameters: Expression | Sequence[Expression], body: Expression) -> Any:
    """An abbreviation: it means `body`, and prints as `name`. With parameters it is a function or a set."""
    return build("definition", lambda_(parameters, body), data=name)


def all_of(formulas: Sequence[Expression]) -> Any:
    return build("and", *formulas) if len(formulas) > 1 else formulas[0] if formulas else sp.true


def _quantify(op: str, names: Any, body: Expression, within: Any, where: Any) -> Any:
    conditions = [*(within(name) for name in _listed(names) if within is not None), *_listed(where)]
    body = all_of(_listed(body))
    if conditions:
        body = build("implies", all_of(conditions), body) if op == "forall" else all_of([*conditions, body])
    return quantified(op, _bindable(names), body) if _listed(names) else body


def forall(names: Any, body: Expression, *, within: Any = None, where: Any = ()) -> Any:
    """For all `names` in the set `within` that meet `where`, `body` holds. Each may be one or a list."""
    return _quantify("forall", names, body, within, where)


def exists(names: Any, body: Expression, *, within: Any = None, where: Any = ()) -> Any:
    """For some `names` in the set `within` that meet `where`, `body` holds."""
    return _quantify("exists", names, body, within, where)
