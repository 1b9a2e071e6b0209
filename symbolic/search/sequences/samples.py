"""Fixed pseudo-random points, which rule out false lemmas before any proof is tried."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce

import numpy as np

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.sorts import INTEGER, NATURAL, Sort
from ...kernel.terms import Term, eq, make, subterms
from ..floats import Array, Floats
from ..goal import RELATIONS, Goal
from .forms import closed, mentions, names_for

POINTS, DIMENSION = 256, 2
_LONGEST_SUM, _LARGEST_COUNT = 80, 1e5
_ROUNDING = 1e-11  # relative to the largest number met on the way


@lru_cache(maxsize=1 << 10)
def _values(sort: Sort, column: int, low: float | None, high: float | None, largest: float) -> Array:
    """Values between the bounds, at many scales and often close to a bound."""
    size, side = uniform = np.random.default_rng(column).random((DIMENSION, POINTS))
    if sort.is_vector:
        return np.asarray(4 * uniform - 2)
    if sort.fits(INTEGER):
        start = 0 if low is None else np.ceil(max(low, 0) if sort == NATURAL else low)
        return np.asarray(start + np.floor(largest ** (size * np.where(side < 0.7, size, 1))) - 1)
    if low is not None and high is not None:
        return np.asarray(low + (high - low) * np.where(side < 0.5, size**3, 1 - size**3))
    magnitude = 10 ** (3.5 * size - 2)
    if low is None and high is None:
        return np.asarray(np.where(side < 0.75, magnitude, -magnitude))
    return np.asarray(low + magnitude if low is not None else high - magnitude)


class Samples:
    """Points where the quantifier-free `facts` are true. Each value of an unknown function is an unknown of its own."""

    def __init__(self, facts: Iterable[Term], about: Iterable[Term] = ()) -> None:
        self._facts = [fact for fact in facts if fact.op in (*RELATIONS, "or")]
        self._terms = [*about, *self._facts]

    @classmethod
    def around(cls, goal: Goal, *about: Term) -> Samples:
        """Points that meet the facts of `goal` other than its focus."""
        return cls([fact for fact in goal.facts if fact not in goal.focus], [*goal.focus, *about])

    @cached_property
    def floats(self) -> Floats:
        largest = _LONGEST_SUM if closed("sum", self._terms) else _LARGEST_COUNT
        unknowns = [*closed("variable", self._terms), *closed("apply", self._terms)]
        unknowns = [part for part in unknowns if part.sort.is_scalar or part.sort.is_vector]
        values = {part: self._draw(part, column, largest) for column, part in enumerate(unknowns)}
        free = set(unknowns)
        for fact in self._facts:
            if (solved := _solved(fact, free)) and solved[0].op == "variable":
                free.remove(solved[0])
                values[solved[0]] = Floats(values, DIMENSION)(solved[1])
        for part in reversed(unknowns):
            _assign(values, part, values[part])
        for fact in self._facts:
            if (solved := _solved(fact, free)) and solved[0].op == "apply":
                free.remove(solved[0])
                _assign(values, solved[0], Floats(values, DIMENSION)(solved[1]))
        return Floats(values, DIMENSION)

    def _draw(self, unknown: Term, column: int, largest: float) -> Array:
        bounds = [fact.args for fact in self._facts if fact.op in ("lt", "le") and unknown in fact.args]
        low = max((float(Floats({})(left)) for left, _ in bounds if left.op == "number"), default=None)
        high = min((float(Floats({})(right)) for _, right in bounds if right.op == "number"), default=None)
        return _values(unknown.sort, column, low, high, largest)

    @cached_property
    def valid(self) -> Array:
        truths = (self._is_close(fact) if fact.op == "eq" else self.floats(fact) for fact in self._facts)
        return reduce(np.logical_and, truths, np.full(POINTS, True))

    def denies(self, claim: Term) -> bool:
        """Whether `claim` is false by a clear margin at a point that meets the facts."""
        return bool((self.valid & self._is_clear(negate(claim))).any())

    def _is_clear(self, fact: Term) -> Array:
        if fact.op in ("and", "or"):
            join = np.logical_and if fact.op == "and" else np.logical_or
            return reduce(join, map(self._is_clear, fact.args), np.full(POINTS, fact.op == "and"))
        if fact.op not in ("lt", "le", "ne"):
            return np.full(POINTS, False)
        return self._gap(fact) > self._error(fact)

    def _is_close(self, equation: Term) -> Array:
        left, right = (make("norm" if side.sort.is_vector else "abs", side) for side in equation.args)
        size = self.floats(left + right)
        return np.asarray(np.isfinite(size) & (self._gap(equation) <= _ROUNDING * size))

    def _gap(self, relation: Term) -> Array:
        difference = relation.args[1] - relation.args[0]
        gap = self.floats(make("norm", difference) if difference.sort.is_vector else difference)
        return np.asarray(abs(gap) if relation.op in ("eq", "ne") else gap)

    def _error(self, relation: Term) -> Array:
        known = self.floats.known
        sizes = (abs(known[part]) for part in subterms(relation) if part.sort.is_scalar and part in known)
        return np.asarray(_ROUNDING * reduce(np.maximum, sizes, 1e-100))


def _solved(fact: Term, free: set[Term]) -> tuple[Term, Term] | None:
    """The unknown to which an equation gives a value, and that value."""
    for name, value in (fact.args, fact.args[::-1]) if fact.op == "eq" else ():
        if name in free and value.sort.fits(name.sort) and not mentions(value, name):
            return name, value
    return None


def _assign(values: dict[Term, Array], entry: Term, value: Array) -> None:
    """Give `value` to each value of the same function, at the points where their arguments agree."""
    floats = Floats(values, DIMENSION)
    for other in values if entry.op == "apply" else ():
        if other.op == "apply" and other.args[0] is entry.args[0]:
            pairs = [(a, b) for a, b in zip(entry.args, other.args, strict=True) if a is not b]
            agree = [floats(eq(a, b)) if a.sort.is_scalar or a.sort.is_vector else True for a, b in pairs]
            values[other] = np.where(reduce(np.logical_and, agree, True), value, values[other])


def is_hopeless(goal: Goal) -> bool:
    """Whether some point meets the focus and all quantifier-free facts."""
    if not goal.focus:
        return bool(Samples(goal.facts).valid.any())
    last = goal.focus[-1]
    return Samples([fact for fact in goal.facts if fact is not last], [last]).denies(negate(last))


def with_unknown_sums(goal: Goal) -> Goal:
    """The quantifier-free part of `goal` as arithmetic sees it, for sampling: each sum may have any value."""
    names = names_for(closed("sum", goal.relations))
    facts = [fact for fact in goal.facts if fact.op != "forall"]
    return (
        Goal((replace(fact, names) for fact in facts), (replace(fact, names) for fact in goal.focus)) if names else goal
    )
