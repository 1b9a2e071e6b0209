"""Scalar terms as ordinary SymPy expressions and back, for SymPy's algebra. Its answers are only guesses."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import sympy as sp

from ..kernel.binding import apply, replace
from ..kernel.sorts import INTEGER, NATURAL
from ..kernel.terms import Term, variable
from .errors import StatementError
from .lowering import OPERATIONS, term_of

_BUILDERS: dict[str, Callable[..., Any]] = {
    **{op: target for target, op in OPERATIONS.items()},
    "neg": lambda x: -x, "div": lambda x, y: x / y, "sqrt": sp.sqrt, "pi": lambda: sp.pi,
    "if": lambda condition, then, otherwise: sp.Piecewise((then, condition), (otherwise, True)),
}  # fmt: skip


class Translation:
    """Remembers which term each SymPy symbol stands for. What SymPy has no form for becomes a symbol."""

    def __init__(self) -> None:
        self._symbols: dict[Term, Any] = {}

    def to_sympy(self, part: Term) -> Any:
        if part.op == "number":
            return sp.Rational(int(part.data.p), int(part.data.q))
        if part.op == "sum":
            index = variable(f"k{part.depth}_", INTEGER)
            summand, low, high = map(self.to_sympy, (apply(part.args[0], index), *part.args[1:]))
            return sp.Sum(summand, (self.to_sympy(index), low, high))
        if part.op in _BUILDERS and not any(arg.sort.is_vector for arg in part.args):
            return _BUILDERS[part.op](*map(self.to_sympy, part.args))
        if not part.sort.is_scalar:
            raise StatementError(f"SymPy has no ordinary form for a {part.sort}")
        if part not in self._symbols:
            kind = {NATURAL: {"integer": True, "nonnegative": True}, INTEGER: {"integer": True}}
            self._symbols[part] = sp.Symbol(repr(part), **kind.get(part.sort, {"real": True}))
        return self._symbols[part]

    def to_term(self, expression: Any) -> Term:
        return replace(term_of(expression), {term_of(symbol): part for part, symbol in self._symbols.items()})


def plain(part: Term) -> Any:
    return Translation().to_sympy(part)
