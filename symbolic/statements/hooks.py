"""Makes SymPy's own constructors keep written terms as they are.

`sp.log(x) - sp.log(x)` would be 0 and `sp.Max(x, 0) / sp.Max(x, 0)` would be 1, and SymPy offers no
hook against that. So each supported constructor is wrapped. The wrapper acts only when an argument
is one of our nodes; every other call goes to SymPy unchanged.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import sympy as sp

from .lowering import OPERATIONS, complete_branches, sum_limits, unsupported
from .nodes import Node, build


def _sum(summand: Any, *ranges: Any) -> Any:
    for index, low, high in map(sum_limits, ranges or [()]):
        summand = build("sum", build("lambda", index, summand), low, high)
    return summand


def _piecewise(*pairs: Any) -> Any:
    *branches, (result, _) = complete_branches(pairs)
    for value, condition in reversed(branches):
        result = build("if", condition, value, result)
    return result


def _has_node(args: Iterable[Any]) -> bool:
    for arg in args:  # noqa: SIM110, as every SymPy sum passes through here and a generator is slower
        if isinstance(arg, Node):
            return True
    return False


def _has_node_inside(args: Iterable[Any]) -> bool:
    return any(_has_node(arg if isinstance(arg, tuple | list | sp.Tuple) else [arg]) for arg in args)


def _wrap(target: Any, construct: Callable[..., Any], is_ours: Callable[[Iterable[Any]], bool]) -> None:
    original = target.__new__

    def new(cls: type, *args: Any, **options: Any) -> Any:
        return construct(*args) if cls is target and is_ours(args) else original(cls, *args, **options)

    target.__new__ = staticmethod(new)


def _refuse(target: Any) -> None:
    original = target.__new__

    def new(cls: type, *args: Any, **options: Any) -> Any:
        if _has_node(args):
            raise unsupported(cls)
        return original(cls, *args, **options)

    target.__new__ = staticmethod(new)


def install() -> None:
    for target, op in OPERATIONS.items():
        _wrap(target, partial(build, op), _has_node)
    _wrap(sp.Sum, _sum, _has_node_inside)
    _wrap(sp.Piecewise, _piecewise, _has_node_inside)
    functions = sp.Function, sp.core.function.DefinedFunction
    for other in (*functions, sp.Product, sp.Integral, sp.Derivative, sp.Limit, sp.Xor, sp.Nand, sp.Nor, sp.ITE):
        _refuse(other)
