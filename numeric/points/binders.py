"""Sums, and quantifiers over a range of integers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from flint import fmpq

from ...symbolic.kernel.binding import apply, replace, shift
from ...symbolic.kernel.evaluation import Evaluator, truth
from ...symbolic.kernel.logic import FALSE, all_of, any_of, conjuncts, negate
from ...symbolic.kernel.sorts import INTEGER
from ...symbolic.kernel.terms import ONE, ZERO, Term, lambda_, le, lt, make, number, subterms, total, variables, zero

BINDERS = ("sum", "forall", "exists")
_MAX_UNROLLED = 64
_MAX_CHOICES = 500


def limits(binder: Term) -> tuple[Term, ...] | None:
    """The range of a sum, or of a quantifier in the form that the kernel can evaluate."""
    if binder.op == "sum":
        return binder.args[1:]
    (function,) = (binder if binder.op == "exists" else negate(binder)).args
    match conjuncts(function.args[0]):
        case (Term(op="le", args=(low, index)), Term(op="le", args=(same, high)), *_) if index is same:
            if index.op == "bound" and (index.data, index.sort) == (0, INTEGER) and index not in low.loose | high.loose:
                return shift(low, -1), shift(high, -1)
    return None


def _applies_function(binder: Term) -> bool:
    return any(part.op == "apply" and part.loose for part in subterms(binder.args[0]))


def lengths(formulas: Sequence[Term], parts: Sequence[Term]) -> Iterator[dict[Term, Term]]:
    """Values, smallest first, for the integers that say how many values of a function the formulas need."""
    ends = [end for part in parts if part.op in BINDERS and _applies_function(part) for end in limits(part) or ()]
    counters = [name for name in variables(*ends) if name.sort.fits(INTEGER)]
    if not counters:
        yield {}
        return
    own = all_of(fact for fact in conjuncts(all_of(formulas)) if all(name in counters for name in variables(fact)))
    choices = (choice for size in range(_MAX_UNROLLED) for choice in _splits(size, len(counters)))
    for choice in islice(choices, _MAX_CHOICES):
        if truth(own, dict(zip(counters, map(fmpq, choice), strict=True))) is not False:
            yield dict(zip(counters, map(number, choice), strict=True))


def _splits(size: int, count: int) -> Iterator[tuple[int, ...]]:
    for first in range(size + 1) if count > 1 else [size]:
        for rest in _splits(size - first, count - 1) if count > 1 else [()]:
            yield first, *rest


def unrolled(binder: Term, fixed: Mapping[Term, Term]) -> Term | None:
    """The binder written out, if it applies a function and `fixed` makes its range short."""
    ends = [replace(end, fixed) for end in limits(binder) or ()]
    if binder.loose or not ends or variables(*ends) or not _applies_function(binder):
        return None
    low, high = map(Evaluator({}).value, ends)
    if not (isinstance(low, fmpq) and isinstance(high, fmpq) and high - low < _MAX_UNROLLED):
        return None
    items = [apply(binder.args[0], number(k)) for k in range(int(low.ceil()), int(high.floor()) + 1)]
    if binder.op == "sum":
        return total(items) if items else zero(binder.sort)
    return all_of(items) if binder.op == "forall" else any_of(items)


def counted(quantifier: Term) -> Term:
    """A quantifier as a statement about a sum that counts. One with no range cannot be confirmed at any point."""
    ends = limits(quantifier)
    if ends is None or not all(end.sort.fits(INTEGER) for end in ends):
        return FALSE
    (function,) = (quantifier if quantifier.op == "exists" else negate(quantifier)).args
    count = make("sum", lambda_(INTEGER, make("if", all_of(conjuncts(function.args[0])[2:]), ONE, ZERO)), *ends)
    return lt(0, count) if quantifier.op == "exists" else le(count, 0)
