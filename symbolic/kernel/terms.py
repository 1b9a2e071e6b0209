"""Terms and formulas: immutable, well sorted, and shared, so that equal terms are one object.

Every operation is total here: `1/0` is some real number, of which no axiom says anything.
`meaning.py` adds the conditions under which a statement is defined. Bound variables are
de Bruijn indices, so terms that differ in the names of bound variables alone are equal.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias
from weakref import ref

from flint import fmpq, fmpz

from .errors import IllSorted, TooLarge
from .limits import STEP, spend
from .signatures import sort_of
from .sorts import INTEGER, NATURAL, REAL, Sort, function

MAX_DEPTH = 150
MAX_NUMERAL_BITS = 1 << 22
Operand: TypeAlias = "Term | int | Fraction | fmpz | fmpq"


class Term:
    """Made by this module's functions only. Hashed by identity: never iterate over a set of terms."""

    __slots__ = ("__weakref__", "args", "data", "depth", "free", "loose", "op", "reach", "sort")
    op: str
    args: tuple[Term, ...]
    data: Any  # a numeral's value, a name, a de Bruijn index, or the sort that a `lambda` binds
    sort: Sort
    depth: int
    loose: frozenset[Term]  # the bound variables whose binder is outside this term
    reach: int  # one more than the greatest index in `loose`, and 0 if there is none
    free: frozenset[Term]  # its variables

    def __add__(self, other: Operand) -> Term:
        return make("add", self, term(other))

    def __radd__(self, other: Operand) -> Term:
        return make("add", term(other), self)

    def __sub__(self, other: Operand) -> Term:
        return make("add", self, -term(other))

    def __rsub__(self, other: Operand) -> Term:
        return make("add", term(other), -self)

    def __mul__(self, other: Operand) -> Term:
        return make("mul", self, term(other))

    def __rmul__(self, other: Operand) -> Term:
        return make("mul", term(other), self)

    def __truediv__(self, other: Operand) -> Term:
        return make("div", self, term(other))

    def __rtruediv__(self, other: Operand) -> Term:
        return make("div", term(other), self)

    def __pow__(self, other: Operand) -> Term:
        return make("pow", self, term(other))

    def __neg__(self) -> Term:
        return number(-self.data) if self.op == "number" else make("neg", self)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.op == "number":
            return number, (self.data,)
        return _shared, (self.op, self.data, self.args, None if self.op in ("and", "or") else self.sort)

    def __repr__(self) -> str:
        if self.op in ("number", "variable", "constant"):
            return str(self.data)
        return f"#{self.data}" if self.op == "bound" else f"{self.op}({', '.join(map(repr, self.args))})"


class _Entry(ref[Term]):
    """Keeps a term findable for as long as something else keeps it alive."""

    __slots__ = ("key",)
    key: tuple[Any, ...]


_TERMS: dict[tuple[Any, ...], _Entry] = {}  # a WeakValueDictionary, at a third of the cost
_NONE: frozenset[Term] = frozenset()


def _forget(entry: _Entry, terms: dict[tuple[Any, ...], _Entry] = _TERMS) -> None:
    if terms.get(entry.key) is entry:
        del terms[entry.key]


def _shared(op: str, data: Any, args: tuple[Term, ...], sort: Sort | None = None) -> Term:
    spend(2 * STEP + STEP // 4 * len(args))
    key = (op, (int(data.p), int(data.q))) if op == "number" else (op, data, args or sort)
    if (entry := _TERMS.get(key)) is not None and (known := entry()) is not None:
        return known
    new = object.__new__(Term)
    new.op, new.data, new.args = op, data, args
    new.sort = sort or sort_of(op, tuple([arg.sort for arg in args]))
    depth, reach, loose, free = 0, 0, _NONE, _NONE
    for arg in args:
        if arg.depth >= depth:
            depth = arg.depth + 1
        if arg.reach > reach:
            reach = arg.reach
        if not arg.loose <= loose:
            loose = loose | arg.loose if loose else arg.loose
            spend(8 * len(loose))
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
            spend(4 * len(free))
    if depth > MAX_DEPTH:
        raise TooLarge(f"a formula is nested more than {MAX_DEPTH} deep")
    if op == "variable":
        free = frozenset([new])
    elif op == "bound":
        loose, reach = frozenset([new]), data + 1
    elif op == "lambda" and loose:
        loose, reach = frozenset([bound(inner.data - 1, inner.sort) for inner in loose if inner.data]), reach - 1
    new.depth, new.reach, new.loose, new.free = depth, reach, loose, free
    entry = _TERMS[key] = _Entry(new, _forget)
    entry.key = key
    return new


def make(op: str, *args: Term) -> Term:
    """An operation of `signatures.py` on `args`, exactly as given."""
    if (entry := _TERMS.get((op, None, args))) is not None and (known := entry()) is not None:
        return known
    if op == "apply" and args and args[0].op not in ("variable", "constant", "bound"):
        raise IllSorted("only a named function can stand at the head of an application")
    if op in ("sum", "forall", "exists") and args and args[0].op != "lambda":
        raise IllSorted(f"{op} needs a bound variable")
    if op == "untrue" and args and args[0].op not in ("variable", "constant", "bound", "apply", "whole"):
        raise IllSorted("only an atomic statement can be marked untrue")
    return _shared(op, None, args)


def number(value: int | Fraction | fmpz | fmpq) -> Term:
    exact = fmpq(value.numerator, value.denominator) if isinstance(value, Fraction) else fmpq(value)
    if (bits := exact.height_bits()) > MAX_NUMERAL_BITS:
        raise TooLarge(f"a number has more than {MAX_NUMERAL_BITS:,} binary digits")
    spend(bits // 4)
    return _shared("number", exact, (), REAL if exact.q != 1 else INTEGER if exact < 0 else NATURAL)


def term(value: Operand) -> Term:
    return value if isinstance(value, Term) else number(value)


def variable(name: str, sort: Sort = REAL) -> Term:
    return _shared("variable", name, (), sort)


def constant(name: str, sort: Sort) -> Term:
    """An operator, such as expectation, known through cited facts alone. No witness may choose its value."""
    return _shared("constant", name, (), sort)


def bound(index: int, sort: Sort) -> Term:
    if index < 0:
        raise IllSorted("a de Bruijn index cannot be negative")
    return _shared("bound", index, (), sort)


def lambda_(sort: Sort, body: Term) -> Term:
    """The function whose argument is index 0 of `body`. See `binding.abstract` for the named form."""
    if any(inner.data == 0 and inner.sort != sort for inner in body.loose):
        raise IllSorted("a bound variable has another sort than its binder")
    return _shared("lambda", sort, (body,), function(sort, body.sort))


def zero(sort: Sort) -> Term:
    if not (sort.is_scalar or sort.is_vector):
        raise IllSorted(f"a {sort} has no zero")
    return ZERO if sort.is_scalar else _shared("zero", None, (), sort)


def lt(left: Operand, right: Operand) -> Term:
    return make("lt", term(left), term(right))


def le(left: Operand, right: Operand) -> Term:
    return make("le", term(left), term(right))


def eq(left: Operand, right: Operand) -> Term:
    return make("eq", term(left), term(right))


def ne(left: Operand, right: Operand) -> Term:
    return make("ne", term(left), term(right))


def total(parts: Iterable[Term]) -> Term:
    return _fold("add", tuple(parts), ZERO)


def product(parts: Iterable[Term]) -> Term:
    return _fold("mul", tuple(parts), ONE)


def _fold(op: str, parts: tuple[Term, ...], empty: Term) -> Term:
    return make(op, *parts) if len(parts) > 1 else parts[0] if parts else empty


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, after its own subterms, from left to right."""
    seen: dict[Term, None] = {}
    edges = _gather(roots, seen)
    spend(STEP // 4 * (len(seen) + edges))
    return iter(seen)


def _gather(parts: tuple[Term, ...], seen: dict[Term, None]) -> int:
    """Adds the subterms of `parts` to `seen`, and counts the arguments of the new ones."""
    edges = 0
    for part in parts:
        if part not in seen:
            if part.args:
                edges += len(part.args) + _gather(part.args, seen)
            seen[part] = None
    return edges


def variables(*roots: Term) -> list[Term]:
    return [part for part in subterms(*roots) if part.op == "variable"]


ZERO, ONE = number(0), number(1)
PI = _shared("pi", None, (), REAL)
