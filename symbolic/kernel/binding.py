"""Substitution, abstraction and application. No variable can be captured, as bound ones have no names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from .errors import IllSorted, require
from .limits import STEP, spend
from .logic import negate
from .terms import Term, bound, lambda_, make


def rebuild(original: Term, args: Sequence[Term]) -> Term:
    """The operation of `original` on other arguments."""
    if original.op == "lambda":
        return lambda_(original.data, args[0])
    if original.op == "apply":
        return apply(*args)
    return negate(args[0]) if original.op == "untrue" else make(original.op, *args)


def replace(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Put closed terms in the place of closed terms, all at once."""
    done: dict[Term, Term] = {}

    def walk(part: Term) -> Term:
        if (result := done.get(part) or replacements.get(part)) is None:
            spend(STEP // 2 * (1 + len(part.args)))
            args = tuple(map(walk, part.args))
            result = done[part] = part if args == part.args else rebuild(part, args)
        return result

    return walk(root)


@lru_cache(maxsize=1 << 14)
def _substitute(root: Term, values: tuple[Term, ...], by: int) -> Term:
    """Put `values` for the loose indices 0, 1, ..., and add `by` to the later ones."""
    done: dict[tuple[Term, int], Term] = {}

    def walk(part: Term, binders: int) -> Term:
        if (result := done.get((part, binders))) is None:
            spend(STEP // 2 * (1 + len(part.args)))
            if part.op != "bound":
                inside = binders + (part.op == "lambda")
                result = rebuild(part, [walk(arg, inside) if arg.reach > inside else arg for arg in part.args])
            elif part.data - binders < len(values):
                result = shift(values[part.data - binders], binders)
            else:
                result = bound(part.data + by, part.sort)
            done[part, binders] = result
        return result

    return walk(root, 0) if root.loose else root


def shift(root: Term, by: int) -> Term:
    """The same term, as it must be written under `by` more binders."""
    return _substitute(root, (), by) if by and root.loose else root


def _bind(names: Sequence[Term], body: Term) -> Term:
    """`body`, as it must be written under a binder for each variable of `names`, the first outermost."""
    indices = {name: len(names) - 1 - position for position, name in enumerate(names)}
    misses, done = frozenset(names).isdisjoint, dict[tuple[Term, int], Term]()

    def walk(part: Term, binders: int) -> Term:
        if not part.args:
            return bound(binders + indices[part], part.sort)
        if (result := done.get((part, binders))) is None:
            inside = binders + (part.op == "lambda")
            args = [arg if misses(arg.free) else walk(arg, inside) for arg in part.args]
            result = done[part, binders] = rebuild(part, args)
        return result

    require(all(name.op == "variable" for name in names), "only a declared variable can be bound")
    return body if misses(body.free) else walk(body, 0)


def abstract(name: Term, body: Term) -> Term:
    """The function that takes the variable `name` to the closed term `body`."""
    return lambda_(name.sort, _bind([name], body))


def _require_fit(value: Term, function: Term) -> None:
    if not value.sort.fits(function.data):
        raise IllSorted(f"a {value.sort} stands where a {function.data} is needed")


def apply(function: Term, *arguments: Term) -> Term:
    """The value of `function` at `arguments`, beta-reduced."""
    if not arguments:
        return function
    if function.op != "lambda":
        return make("apply", *(function.args if function.op == "apply" else [function]), *arguments)
    spend(STEP + len(arguments))
    _require_fit(arguments[0], function)
    return apply(_substitute(function.args[0], arguments[:1], -1), *arguments[1:])


def quantify(op: str, names: Sequence[Term], body: Term) -> Term:
    """`forall` or `exists` over the variables `names`, the first outermost."""
    body = _bind(names, body)
    for name in reversed(names):
        body = make(op, lambda_(name.sort, body))
    return body


def instantiate(op: str, formula: Term, values: Sequence[Term]) -> Term:
    """The body of `formula`, with `values` for its leading quantifiers, which must all be `op`."""
    taken = 0
    while taken < len(values) and formula.op == op:
        _require_fit(values[taken], formula.args[0])
        formula, taken = formula.args[0].args[0], taken + 1
    if not values:
        return formula
    if not taken:
        raise IllSorted(f"the formula has no {op} left for a value")
    # A value that is a set may bring quantifiers of its own, for the values that are left.
    return instantiate(op, _substitute(formula, tuple(reversed(values[:taken])), -taken), values[taken:])
