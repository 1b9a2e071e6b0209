"""SymPy objects that keep the form in which they were written.

SymPy simplifies as it builds, so `x/x` is 1 before anyone can ask for `x != 0`. These nodes never
simplify. Each carries its kernel `term` from the start, so a sort error is raised on the line that makes it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NoReturn

import sympy as sp
from sympy.logic.boolalg import Boolean

from ..kernel.binding import quantify
from ..kernel.errors import Rejected
from ..kernel.sorts import BOOL, Sort
from ..kernel.terms import Term, constant, variable
from .errors import StatementError
from .lowering import lower, sympy_of, term_of

Expression = Any  # a SymPy object, or a Python number
_CHAIN_DEPTH, _CHAIN_WIDTH = 24, 200  # a long sum grows sideways, to stay within the kernel's depth


class Node:
    """What names, terms and formulas have in common."""

    __slots__ = ()
    op: str
    data: Any
    term: Term
    args: tuple[Any, ...]

    def __call__(self, *arguments: Expression) -> Any:
        return build("call", self, *arguments)

    def _sympystr(self, _printer: Any = None) -> str:
        from .text import text

        return text(self)

    __str__ = __repr__ = _sympyrepr = _sympystr

    def _latex(self, _printer: Any = None) -> str:
        """For `sp.latex`, and so for notebooks."""
        from .latex import latex

        return latex(self)


def _operator(op: str, reflected: bool = False) -> Callable[[Any, Expression], Any]:
    return (lambda self, other: build(op, other, self)) if reflected else lambda self, other: build(op, self, other)


class Arithmetic(Node):
    __slots__ = ()
    _op_priority = 100.0  # so that `Integer(0) * x` comes here
    is_commutative = True

    __add__, __radd__ = _operator("add"), _operator("add", True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", True)
    __pow__, __rpow__ = _operator("pow"), _operator("pow", True)
    __lt__, __le__, __gt__, __ge__ = _operator("lt"), _operator("le"), _operator("gt"), _operator("ge")

    def __sub__(self, other: Expression) -> Any:
        return build("add", self, _minus(other))

    def __rsub__(self, other: Expression) -> Any:
        return build("add", other, -self)

    def __neg__(self) -> Any:
        return build("neg", self)

    def __abs__(self) -> Any:
        return build("abs", self)

    def __getitem__(self, index: Expression) -> Any:
        return build("call", self, *(index if isinstance(index, tuple) else [index]))

    __iter__ = None  # indexing must not make SymPy take a term for a list
    _iterable = False


def _minus(value: Expression) -> Any:
    value = sympy_of(value)
    return -value if value.is_Rational else build("neg", value)


class Name(Arithmetic, sp.Symbol):  # type: ignore[misc]
    """A declared variable, or an operator such as expectation."""

    __slots__ = ("term",)
    op, data = "name", None

    def __new__(cls, name: str, sort: Sort, is_operator: bool = False) -> Name:
        new: Name = sp.Symbol.__xnew__(cls, name)
        new.term = (constant if is_operator else variable)(name, sort)
        return new

    def _hashable_content(self) -> tuple[Hashable, ...]:
        return self.name, self.term.op, self.term.sort

    def __reduce_ex__(self, _protocol: Any) -> tuple[Any, ...]:
        return Name, (self.name, self.term.sort, self.term.op == "constant")


class Compound(Node):
    """An operation on `args`. `data` is what only printing needs, such as a definition's name."""

    __slots__ = ()
    _symbols: frozenset[sp.Symbol] | None  # the free ones, once they have been asked for

    def _hashable_content(self) -> tuple[Hashable, ...]:
        return self.op, self.data or "", *self.args

    def __reduce_ex__(self, _protocol: Any) -> tuple[Any, ...]:
        return self.func, self.args

    @property
    def func(self) -> Callable[..., Any]:
        return partial(build, self.op, data=self.data)

    @property
    def free_symbols(self) -> set[sp.Symbol]:
        return set(self._free())

    def _free(self) -> frozenset[sp.Symbol]:
        if self._symbols is None:
            parts = [arg._free() if isinstance(arg, Compound) else arg.free_symbols for arg in self.args]
            found = frozenset[sp.Symbol]().union(*parts)
            self._symbols = found - {self.args[0]} if self.op == "lambda" else found  # type: ignore[misc]
        return self._symbols

    def __getattr__(self, name: str) -> Any:
        """The term of an inner quantifier is made only if it is asked for: see `quantified`."""
        if name != "term":
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        self.term = lower(self.op, [term_of(arg) for arg in self.args])  # type: ignore[misc]
        return self.term

    def _eval_subs(self, old: Any, new: Any) -> Any:
        """A bound variable is not replaced, and is renamed where it would capture one of `new`."""
        if self.op != "lambda":
            return None
        name, body = self.args
        if name in old.free_symbols:
            return self
        if name not in new.free_symbols or not body.has(old):
            return None
        fresh, taken = name.name, {symbol.name for symbol in body.atoms(sp.Symbol) | new.atoms(sp.Symbol)}
        while fresh in taken:
            fresh += "'"
        renamed = Name(fresh, term_of(name).sort)
        return build("lambda", renamed, body._subs(name, renamed)._subs(old, new))

    def doit(self, **_hints: Any) -> Any:
        """The ordinary SymPy expression, simplified as SymPy would, over ordinary symbols."""
        from .plain import plain

        return plain(self.term)


class Written(Compound, Arithmetic, sp.Expr):  # type: ignore[misc]
    __slots__ = ("_symbols", "data", "op", "term")


class Formula(Compound, Boolean):  # type: ignore[misc]
    __slots__ = ("_symbols", "data", "op", "term")

    def __bool__(self) -> NoReturn:
        raise StatementError(
            f"{self} has no truth value in Python. Write `(0 < x) & (x < 1)` for `0 < x < 1`, "
            "and `&`, `|`, `~` for `and`, `or`, `not`"
        )

    __and__, __rand__ = _operator("and"), _operator("and", True)
    __or__, __ror__ = _operator("or"), _operator("or", True)
    __rshift__, __rrshift__ = _operator("implies"), _operator("implies", True)

    def __invert__(self) -> Any:
        return build("not", self)

    @property
    def lhs(self) -> Any:
        return self.args[0]

    @property
    def rhs(self) -> Any:
        return self.args[-1]


def build(op: str, *operands: Expression, data: Hashable = None) -> Any:
    """The node for an operation of `lowering.lower`."""
    args = [sympy_of(operand) for operand in operands]
    first = args[0] if args else None
    chained = isinstance(first, Compound) and first.op == op and op in ("add", "mul", "and", "or")
    if first is not None and chained and first.term.depth > _CHAIN_DEPTH and len(first.args) < _CHAIN_WIDTH:
        args[:1] = first.args
    try:
        term = lower(op, [term_of(arg) for arg in args])
    except Rejected as error:
        shown = ", ".join(str(arg)[:60] for arg in args[:3])
        raise StatementError(f"{error}: {shown}") from None
    new = _node(Formula if term.sort == BOOL else Written, op, args, data)
    new.term = term
    return new


def _node(kind: type, op: str, args: Sequence[Any], data: Hashable = None) -> Any:
    new = sp.Basic.__new__(kind, *args)
    new.op, new.data, new._symbols = op, data, None
    return new


def quantified(op: str, names: Sequence[Expression], body: Expression) -> Any:
    """Nested quantifiers, the first name outermost. The body is walked once, and not once for each name."""
    result = sympy_of(body)
    for name in reversed(names):
        result = _node(Formula, op, [_node(Written, "lambda", [sympy_of(name), result])])
    try:
        result.term = quantify(op, [term_of(name) for name in names], term_of(body))
    except Rejected as error:
        raise StatementError(f"{error}: {', '.join(str(part)[:60] for part in (*names[:2], body))}") from None
    return result
