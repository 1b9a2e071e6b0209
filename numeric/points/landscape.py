"""A conjunction of formulas seen through a chart: what every search moves about in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import isfinite

import numpy as np
from numpy.random import default_rng

from ...symbolic.kernel.errors import Rejected
from ...symbolic.kernel.intervals import Unknown
from ...symbolic.kernel.terms import Term, le
from ...symbolic.kernel.verdicts import Point, Value
from ...symbolic.search.floats import Array, Floats
from .bounds import confine
from .chart import Chart, rational, stacked
from .costs import PER_BIT, degree, loop_cost
from .equations import solve_affine, solve_curved
from .genes import Layout
from .margins import Margins
from .problem import Problem

_SUMMANDS = (8_000, 40_000, 200_000, 200_000)
_EXACT_WORK = (2e7, 2e8, 1e9, 3e9)
_MAX_FLOATS = 10_000_000  # held at once
_NOISE = (1e-14, 1e-14, 1e-20, 1e-200)


class Landscape:
    """Equations among `formulas` are solved where that is easy. If `confining`, the facts also bound the scalars."""

    def __init__(self, problem: Problem, formulas: Sequence[Term], effort: int, *, confining: bool = True) -> None:
        self.problem, self.formulas, self.effort = problem, formulas, effort
        definitions, unsolved = solve_affine(formulas, problem.names)
        definitions |= solve_curved(unsolved, problem.names)
        bounds = [fact for fact in problem.facts if fact in formulas]
        confined = confine(bounds, problem.names, definitions, problem.signs) if confining else {}
        kinds = {name: kind for name, (_, kind) in confined.items()}
        self.chart = Chart(problem.names, definitions | {name: value for name, (value, _) in confined.items()}, kinds)
        self.is_confined = bool(confined)

    @cached_property
    def margins(self) -> Margins:
        defines = self.chart.formulas.get
        return Margins([f for f in self.formulas if f.op != "eq" or defines(f.args[0]) is not f.args[1]] or [le(0, 1)])

    @cached_property
    def unconfined(self) -> Landscape:
        """The same formulas, with each variable that no equation determines as its own gene."""
        return Landscape(self.problem, self.formulas, self.effort, confining=False) if self.is_confined else self

    @cached_property
    def _degree(self) -> int:
        return degree(self.formulas, {name: self.chart.formulas.get(name, name) for name in self.chart.order})

    def tied(self) -> Landscape:
        """With an equation between any two values of a function whose arguments the equations make equal."""
        if not self.problem.tables.names:
            return self
        layout = self.chart.layout(2)
        genes = (
            layout.simple(default_rng(0).integers(2, 16, (len(layout), 8))) * np.linspace(0.9, 1, len(layout))[:, None]
        )
        ties = self.problem.tables.ties(self.floats(genes, layout), 8)
        new = [tie for tie in ties if tie not in self.formulas]
        return Landscape(self.problem, [*new, *self.formulas], self.effort).tied() if new else self

    def floats(self, genes: Array, layout: Layout, *, long_sums: bool = True) -> Floats:
        return self.chart.floats(genes, layout.dimension, _SUMMANDS[self.effort if long_sums else 0])

    def measure(self, genes: Array, layout: Layout, *, long_sums: bool = False) -> tuple[Array, Array]:
        """The gap and size of each row of `margins`, at each point."""
        if genes.shape[1] > 1 and genes.shape[1] * layout.dimension * self.problem.size > _MAX_FLOATS:
            halves = [self.measure(half, layout, long_sums=long_sums) for half in np.array_split(genes, 2, 1)]
            return np.hstack([gaps for gaps, _ in halves]), np.hstack([sizes for _, sizes in halves])
        at = self.floats(genes, layout, long_sums=long_sums)
        gaps, sizes = self.margins.measure(at, genes.shape[1], _NOISE[self.effort])
        if self.problem.tables.names:
            clashes = self.problem.tables.clashes(at, genes.shape[1])
            gaps[0, clashes], sizes[0, clashes] = -1, 1
        return gaps, sizes

    def holds(self, genes: Array, layout: Layout) -> Array:
        return np.asarray((self.measure(genes, layout, long_sums=True)[0] >= 0).all(0))

    def coordinates(self, genes: Array, layout: Layout) -> Array:
        """The values of all variables, in rows as their genes would be."""
        return stacked(self.floats(genes, layout).known, self.chart.names, genes.shape[1])

    def values(self, genes: list[float], dimension: int) -> dict[Term, Value] | None:
        """The exact values for one column of genes, unless exact arithmetic would be too slow there."""
        if not all(map(isfinite, genes)):
            return None
        exact = list(map(rational, genes))
        height = max((value.height_bits() for value in exact), default=1)
        work = float(PER_BIT * self._degree * height)
        if self.problem.loops:
            at = self.floats(np.array(genes)[:, None], self.chart.layout(dimension))
            work += sum(loop_cost(part, at, height) for part in self.problem.loops)
        if not work <= _EXACT_WORK[self.effort]:
            return None
        try:
            return self.chart.exact(exact, dimension)
        except (Unknown, Rejected):
            return None

    def point(self, genes: Array, layout: Layout) -> Point | None:
        """The exact point for one column of genes, if the kernel accepts it."""
        values = self.values(genes.tolist(), layout.dimension)
        return None if values is None else self.problem.confirmed(values, layout.dimension)
