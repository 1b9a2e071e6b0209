"""Substitution, abstraction and application. No variable can be captured, as bound ones have no names."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from .errors import IllSorted
from .logic import negate
from .terms import Term, bound, lambda_, make


def rebuild(original: Term, args: Sequence[Term]) -> Term:
    """The operation of `original` on other arguments."""
    if original.op == "lambda":
        return lambda_(original.data, args[0])
    if original.op == "apply":
        return apply(*args)
    return negate(args[0]) if original.op == "untrue" else make(original.op, *args)


def _transform(root: Term, change: Callable[[Term, int], Term | None]) -> Term:
    """Replace each outermost subterm for which `change(subterm, binders above it)` gives a term."""
    done: dict[tuple[Term, int], Term] = {}

    def walk(part: Term, binders: int) -> Term:
        if (result := done.get((part, binders)) or change(part, binders)) is None:
            inside = binders + (part.op == "lambda")
            args = tuple([walk(arg, inside) for arg in part.args])
            result = part if args == part.args else rebuild(part, args)
        done[part, binders] = result
        return result

    return walk(root, 0)


def replace(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Put closed terms in the place of closed terms, all at once."""
    return _transform(root, lambda part, _: replacements.get(part))


def shift(root: Term, by: int) -> Term:
    """The same term, as it must be written under `by` more binders."""

    def change(part: Term, binders: int) -> Term | None:
        if part.op == "bound" and part.data >= binders:
            return bound(part.data + by, part.sort)
        return None if part.loose else part

    return _transform(root, change)


def abstract(name: Term, body: Term) -> Term:
    """The function that takes the variable `name` to the closed term `body`."""
    opened = _transform(body, lambda part, binders: bound(binders, name.sort) if part is name else None)
    return lambda_(name.sort, opened)


def apply(function: Term, *arguments: Term) -> Term:
    """The value of `function` at `arguments`, beta-reduced."""
    if not arguments:
        return function
    if function.op != "lambda":
        return make("apply", *(function.args if function.op == "apply" else [function]), *arguments)
    value = arguments[0]
    if not value.sort.fits(function.data):
        raise IllSorted(f"a {value.sort} stands where a {function.data} is needed")

    def change(part: Term, binders: int) -> Term | None:
        if part.op == "bound" and part.data >= binders:
            return shift(value, binders) if part.data == binders else bound(part.data - 1, part.sort)
        return None if part.loose else part

    return apply(_transform(function.args[0], change), *arguments[1:])


def quantify(op: str, names: Sequence[Term], body: Term) -> Term:
    """`forall` or `exists` over the variables `names`, the first outermost."""
    for name in reversed(names):
        body = make(op, abstract(name, body))
    return body


def instantiate(op: str, formula: Term, values: Sequence[Term]) -> Term:
    """The body of `formula`, with `values` for its leading quantifiers, which must all be `op`."""
    for value in values:
        if formula.op != op:
            raise IllSorted(f"the formula has no {op} left for {value}")
        formula = apply(formula.args[0], value)
    return formula
