"""Rids formulas of functions, sets and quantifiers, so that the searches see only scalars and vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product

from flint import fmpq

from ...symbolic.kernel.binding import apply, rebuild, shift
from ...symbolic.kernel.errors import Rejected
from ...symbolic.kernel.evaluation import Evaluator, Table, truth
from ...symbolic.kernel.intervals import Unknown, form
from ...symbolic.kernel.logic import FALSE, TRUE, all_of, any_of, conjuncts, negate
from ...symbolic.kernel.sorts import BOOL, INTEGER, NATURAL, REAL, Sort
from ...symbolic.kernel.terms import (
    ONE,
    ZERO,
    Term,
    eq,
    lambda_,
    le,
    lt,
    make,
    ne,
    number,
    subterms,
    total,
    variable,
    variables,
    zero,
)
from ...symbolic.kernel.verdicts import Point, Value, satisfy

MAX_UNROLLED = 64
_BINDERS = ("sum", "forall", "exists")
_ABSTRACT = frozenset(["apply", "forall", "exists", "untrue"])


def _is_plain(sort: Sort) -> bool:
    return sort.is_scalar or sort.is_vector


class Ground:
    """`formulas` are about `names` alone, and hold where the original ones do.

    Each value of a function is a new variable, equal to any other that has equal arguments.
    A statement is a scalar that is positive where the statement is true.
    """

    def __init__(self, formulas: Sequence[Term], parts: Sequence[Term], fixed: Mapping[Term, Term]) -> None:
        self._original, self._fixed = formulas, fixed
        self._variables = [part for part in parts if part.op == "variable"]
        self._cells: dict[Term, dict[tuple[Term, ...], Term]] = {}
        self._done: dict[Term, Term] = dict(fixed)
        self.names = [name for name in self._variables if _is_plain(name.sort) and name not in fixed]
        if len(self.names) < len(self._variables) or any(part.op in _ABSTRACT for part in parts):
            formulas = [self._ground(formula) for formula in formulas]
            formulas += [rule for cells in self._cells.values() for rule in _congruences(cells)]
            parts = list(subterms(*formulas))
        self.formulas = [*(le(0, name) for name in self.names if name.sort == NATURAL), *_flattened(formulas)]
        self.size = len(parts)
        self.loops = [part for part in parts if part.op in ("sum", "pow") and _is_loop(part)]

    def _ground(self, part: Term) -> Term:
        if part not in self._done:
            self._done[part] = self._convert(part)
        return self._done[part]

    def _convert(self, part: Term) -> Term:
        if part.op == "variable" and part.sort == BOOL:
            return self._cell(part, (), BOOL)
        if part.op in _BINDERS:
            return self._bounded(part)
        args = tuple(map(self._ground, part.args))
        if part.op == "apply" and args[0].op == "variable" and not part.loose:
            if all(_is_plain(arg.sort) for arg in args[1:]) and (_is_plain(part.sort) or part.sort == BOOL):
                return self._cell(args[0], args[1:], part.sort)
            return part
        return part if args == part.args else rebuild(part, args)

    def _cell(self, function: Term, arguments: tuple[Term, ...], sort: Sort) -> Term:
        cells = self._cells.setdefault(function, {})
        if arguments not in cells:
            name = variable(f"value {len(self.names)}", REAL if sort == BOOL else sort)
            self.names.append(name)
            cells[arguments] = lt(0, name) if sort == BOOL else name
        return cells[arguments]

    def _bounded(self, part: Term) -> Term:
        """A sum or quantifier: unrolled if it applies a function, and otherwise as a sum."""
        if (limits := _limits(part)) is None:
            return FALSE  # the kernel could not confirm it at any point
        low, high = map(self._ground, limits)
        if _needs_unrolling(part) and not (low.loose or high.loose or variables(low, high)):
            first, last = Evaluator({}).value(low).ceil(), Evaluator({}).value(high).floor()
            if last - first < MAX_UNROLLED:
                items = [self._ground(apply(part.args[0], number(k))) for k in range(int(first), int(last) + 1)]
                if part.op == "sum":
                    return total(items) if items else zero(part.sort)
                return all_of(items) if part.op == "forall" else any_of(items)
        body = self._ground(part.args[0].args[0])
        if part.op == "sum":
            return make("sum", lambda_(INTEGER, body), low, high)
        if not (low.sort.fits(INTEGER) and high.sort.fits(INTEGER)):
            return FALSE
        count = make(
            "sum", lambda_(INTEGER, make("if", negate(body) if part.op == "forall" else body, ONE, ZERO)), low, high
        )
        return le(count, 0) if part.op == "forall" else lt(0, count)

    def confirmed(self, values: Mapping[Term, Value], dimension: int) -> Point | None:
        """The point that `values` stand for, if the kernel accepts it."""
        try:
            point = {name: self._value(name, values, dimension) for name in self._variables if _has_values(name.sort)}
            return satisfy(self._original, point).point
        except (Rejected, Unknown):
            return None

    def _value(self, name: Term, values: Mapping[Term, Value], dimension: int) -> Value:
        if _is_plain(name.sort):
            return self._fixed.get(name) or values[name]
        cells = self._cells.get(name, {})
        result = name.sort
        while result.kind == "function":
            result = result.parts[1]
        otherwise = FALSE if result == BOOL else (ZERO,) * dimension if result.is_vector else ZERO
        exact = exact_values(values, dimension)
        rows = {tuple(map(exact, arguments)): exact(cell) for arguments, cell in cells.items()}
        return rows.get((), FALSE) if name.sort == BOOL else Table(tuple(rows.items()), otherwise)


def exact_values(values: Mapping[Term, Value], dimension: int) -> Callable[[Term], Value]:
    read = Evaluator({}).value
    at = Evaluator({n: tuple(map(read, v)) if isinstance(v, tuple) else read(v) for n, v in values.items()}, dimension)

    def exact(part: Term) -> Value:
        value = at.value(part)
        if part.sort == BOOL:
            return TRUE if value else FALSE
        return tuple(map(form, value)) if part.sort.is_vector else form(value)

    return exact


def groundings(formulas: Sequence[Term], count: int) -> Iterator[Ground]:
    """One ground form; or up to `count`, with small values for the limits of sums that must be unrolled."""
    parts = list(subterms(*formulas))
    limits = [end for part in parts if part.op in _BINDERS and _needs_unrolling(part) for end in _limits(part) or ()]
    counters = [name for name in variables(*limits) if name.sort.fits(INTEGER)]
    if not counters:
        yield Ground(formulas, parts, {})
        return
    own = [fact for fact in _flattened(formulas) if all(name in counters for name in variables(fact))]
    span = max(2, int(MAX_UNROLLED ** (1 / len(counters))))
    choices = sorted(islice(product(range(span), repeat=len(counters)), 4 * MAX_UNROLLED), key=sum)
    allowed = (c for c in choices if truth(all_of(own), dict(zip(counters, map(fmpq, c), strict=True))) is not False)
    for choice in islice(allowed, count):
        yield Ground(formulas, parts, dict(zip(counters, map(number, choice), strict=True)))


def _is_loop(part: Term) -> bool:
    """Whether the cost of a sum or a power depends on the point."""
    return not part.loose and (part.op == "sum" or part.args[1].op != "number")


def _has_values(sort: Sort) -> bool:
    """Whether a point can give a value to a variable of this sort."""
    return _has_values(sort.parts[1]) if sort.kind == "function" else sort.kind != "object"


def _needs_unrolling(binder: Term) -> bool:
    return any(part.op == "apply" and part.loose for part in subterms(binder.args[0]))


def _limits(binder: Term) -> tuple[Term, ...] | None:
    """The range of a sum, or of a quantifier in the form that the kernel can evaluate."""
    if binder.op == "sum":
        return binder.args[1:]
    (function,) = (binder if binder.op == "exists" else negate(binder)).args
    match conjuncts(function.args[0]):
        case (Term(op="le", args=(low, index)), Term(op="le", args=(same, high)), *_) if index is same:
            if index.op == "bound" and (index.data, index.sort) == (0, INTEGER) and index not in low.loose | high.loose:
                return shift(low, -1), shift(high, -1)
    return None


def _congruences(cells: dict[tuple[Term, ...], Term]) -> Iterator[Term]:
    for (first, left), (second, right) in combinations(cells.items(), 2):
        differing = [(a, b) for a, b in zip(first, second, strict=True) if a is not b]
        if not any(a.op == b.op == "number" for a, b in differing):
            same = eq(left.args[1], right.args[1]) if left.sort == BOOL else eq(left, right)
            yield any_of([*(ne(a, b) for a, b in differing), same])


def _flattened(formulas: Sequence[Term]) -> Iterator[Term]:
    for formula in formulas:
        yield from _flattened(formula.args) if formula.op == "and" else [formula]
