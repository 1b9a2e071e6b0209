"""Minimises a closed form over an interval or the line: one that is quadratic, or piecewise so."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Any

import sympy as sp

from ..statements.declarations import all_of, define, forall, reals
from ..statements.errors import StatementError
from ..statements.nodes import Expression, build
from ..statements.notions import minimises
from .guessing import Algebra, Sample, collected, guessed, substituted
from .lines import COMPARED, Identity, Line, Link, Scope, Use

(_X, _OTHER) = reals("u v")


@dataclass(frozen=True)
class Interval:
    """A closed interval. An end that is None is infinite, so `Interval()` is the line."""

    low: Any = None
    high: Any = None
    name: str = "Theta"

    @cached_property
    def region(self) -> Any:
        """As `on=` and `within=` take it."""
        bounds = [(self.low, _X), (_X, self.high)]
        conditions = [build("le", *pair) for pair in bounds if pair[0] is not None and pair[1] is not None]
        return define(self.name, _X, all_of(conditions)) if conditions else None

    def has(self, *points: Expression) -> tuple[Any, ...]:
        return () if self.region is None else tuple(map(self.region, points))


class Minimum:
    """The one minimiser, `point`, of `objective` on `over`, throughout `scope`.

    `objective` and its form `closed` take the variables of `scope`, and then the one that is minimised over.
    `arguments` are the former, or the values that `scope` gives them.
    """

    def __init__(
        self, objective: Any, closed: Identity, arguments: tuple[Any, ...], over: Interval, scope: Scope, sample: Sample
    ) -> None:
        self._family, self.over, self.scope = objective, over, scope
        self.objective = objective(*scope.names) if scope.names else objective
        self._closed, self._x = closed, closed.scope.names[-1]
        self.point, self._gap, side = _guess(closed(*arguments, self._x), self._x, over, sample)
        inside = [(condition, "the minimiser lies in the set") for condition in over.has(self.point)]
        self._sides = tuple(Line(scope.says(fact), note).at(*scope.names) for fact, note in [*side, *inside])

    def _value(self, point: Expression) -> Use:
        return self._closed.line.at(*self.scope.names, point)

    @cached_property
    def _excess(self) -> Line:
        f, x, point = self.objective, self._x, self.point
        statement = self.scope.widened(x).says(sp.Eq(f(x) - f(point), self._gap))
        return Line(
            statement, "how far each value is above the least", (self._value(x), self._value(point), *self._sides)
        )

    @cached_property
    def lowest(self) -> Line:
        """No value in the set is less than that at `point`."""
        f, x, scope = self.objective, self._x, self.scope.widened(self._x, *self.over.has(self._x))
        links = Link("eq", self._gap, uses=(self._excess.at(*scope.names),)), Link("ge", 0, uses=self._sides)
        return Line(scope.says(f(self.point) <= f(x)), "it is a minimiser", start=f(x) - f(self.point), links=links)

    @cached_property
    def unique(self) -> Line:
        """Any minimiser is `point`. Its variables are those of `scope`, and then the minimiser."""
        f, x, region = self.objective, self._x, self.over.region
        scope = self.scope.widened(x, minimises(x, f, on=region))
        least = Line(forall(_OTHER, f(x) <= f(_OTHER), within=region), "what it is to be a minimiser")
        no_gap = Line(
            build("le", self._gap, 0), "", (least.at(self.point), self._excess.at(*scope.names), *self._sides)
        )
        return Line(scope.says(sp.Eq(x, self.point)), "there is no other", self._sides, (least, no_gap))

    def attained(self, stated: Expression, *values: Expression) -> Line:
        """`stated` is a minimiser, as it equals `point`. `values` are for the variables of `scope`."""
        chosen = dict(zip(self.scope.names, values, strict=True))
        f = self._family(*values) if values else self.objective
        point = substituted(self.point, chosen)
        sides = tuple(side.line.at(*values) for side in self._sides)
        same = Line(build("eq", point, stated), COMPARED, sides)
        both = (self._closed.line.at(*values, each) for each in (point, stated))
        level = Line(sp.Eq(f(stated), f(point)), uses=(same.at(), *both))
        uses = level.at(), self.lowest.at(*values, self._x)
        lowest = Line(forall(self._x, f(stated) <= f(self._x), within=self.over.region), uses=uses)
        return Line(minimises(stated, f, on=self.over.region), "", (same.at(), *sides), (same, level, lowest))


def _guess(formula: Any, x: Any, over: Interval, sample: Sample) -> tuple[Any, Any, list[tuple[Any, str]]]:
    """The best candidate at the sample; the objective's excess over its value there; and side conditions."""
    algebra = Algebra()
    f, u = algebra.plain(formula), algebra.plain(x)
    pieces = [piece.as_poly(u) for piece in _pieces(f)]
    if any(piece is None or piece.degree() > 2 for piece in pieces):
        raise StatementError(f"cannot minimise {formula}: it is not quadratic in {x}, nor piecewise so")
    curvatures = [algebra.written(sp.factor(piece.nth(2))) for piece in pieces]
    slopes = [piece.diff() for piece, bend in zip(pieces, curvatures, strict=True) if sample(bend) > 0]
    affine = [each for each in (*slopes, *(a - b for a, b in combinations(pieces, 2))) if each.degree() == 1]
    roots = [algebra.written(sp.factor(-each.nth(0) / each.nth(1))) for each in affine]
    ends = [guessed(end) for end in (over.low, over.high) if end is not None]
    candidates = [*(root for root in roots if all(map(sample, over.has(root)))), *ends]
    if not candidates:
        raise StatementError(f"{formula} has no unique minimiser in {x}")
    point = min(candidates, key=lambda candidate: sample(substituted(formula, {x: candidate})))
    excess = formula - substituted(formula, {x: point})
    if len(pieces) > 1:
        return point, collected(excess, x), []
    if point in roots:
        curvature, square = curvatures[0], (x - point) ** 2
        side = [] if curvature.is_Rational else [(curvature > 0, "the curvature is positive")]
        return point, square if curvature == 1 else curvature * square, side
    slope = algebra.written(sp.factor(f.diff(u).subs(u, algebra.plain(point))))
    rises = build("ge" if sample(slope) >= 0 else "le", slope, 0), "the slope at the end"
    return point, guessed(excess), [rises]


def _pieces(f: Any) -> list[Any]:
    """`f` with each maximum, minimum and absolute value replaced by one of its cases."""
    kinks = sorted(f.atoms(sp.Max, sp.Min, sp.Abs), key=sp.default_sort_key)
    cases = [(kink.args[0], -kink.args[0]) if isinstance(kink, sp.Abs) else kink.args for kink in kinks]
    return [f.xreplace(dict(zip(kinks, choice, strict=True))) for choice in product(*cases)]
