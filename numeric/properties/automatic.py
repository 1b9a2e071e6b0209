"""Models for a statement that comes with none, built from its assumptions with the witness search's charts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import Any

import mpmath
import numpy as np
from hypothesis import strategies as st

from ...symbolic.kernel.evaluation import Table
from ...symbolic.kernel.terms import ZERO, Term, subterms, variables
from ...symbolic.kernel.verdicts import Point, Value
from ...symbolic.search.budget import Budget
from ...symbolic.search.floats import Array
from ..points.components import leaves
from ..points.evolution import best_of_groups
from ..points.genes import CHOICES
from ..points.landscape import Landscape
from ..points.newton import newton
from ..points.problem import problems
from ..points.walker import Walker
from .model import Function, Model
from .numbers import Real, shown
from .scene import Scene

DIMENSIONS = (3, 10)  # each batch spans from one coordinate up to this many
WANTED = 60  # points from each batch
SIMPLE_VALUES = 12  # for each gene, unless there are few genes. The later ones are extreme, and hide in a tolerance.


def models_for(facts: Sequence[Term], seed: int, deadline: float) -> st.SearchStrategy[Model] | None:
    """None where only a model can meet the assumptions, as with a law or a property of a function at every point."""
    if not variables(*facts):
        return st.just(Model(""))
    if any(part.op == "constant" for part in subterms(*facts)):
        return None
    pool: list[tuple[Walker, Array]] = []
    with np.errstate(all="ignore"):
        for problem in problems(facts, (), 4):
            landscape = Landscape(problem, problem.formulas, 0).tied()
            for dimension in DIMENSIONS[: 1 + landscape.chart.has_vectors]:
                walker = Walker(landscape, dimension, Budget(deadline))
                pool += [(walker, genes) for genes in _feasible(walker, seed)]

    @cache
    def model(position: int) -> Any:
        walker, genes = pool[position]
        point = walker.landscape.point(genes, walker.layout)
        return None if point is None else _model(point, float)

    return st.sampled_from(range(len(pool))).map(model).filter(bool) if pool else None


def _feasible(walker: Walker, seed: int) -> list[Array]:
    """Genes of points that meet the assumptions. Where the chart leaves too few, Newton's method repairs the rest."""
    landscape, layout, walker.random = walker.landscape, walker.layout, np.random.default_rng(seed)
    genes = walker.sample(1200, SIMPLE_VALUES if len(layout) > 2 else CHOICES)
    gaps, sizes = landscape.measure(genes, layout)
    nearest = best_of_groups(genes, np.maximum(-gaps / sizes, 0).sum(0), 30)
    repairs = newton(landscape, layout, nearest, walker.spanned(nearest), np.full(30, 0.01))
    found: dict[bytes, Array] = {}
    for batch, margins in chain([(genes, gaps)], islice(repairs, 15 if len(layout) else 0)):
        walker.budget.check()
        holding = batch.T[(margins >= 0).all(0)]
        found |= {column.tobytes(): column for column in holding[:: 1 + len(holding) // (4 * WANTED)]}
        if len(found) >= WANTED:
            break
    return list(found.values())


def _model(point: Point, real: Real) -> Model:
    vectors = [leaf for value in point.values() for leaf in leaves(value) if isinstance(leaf, tuple)]
    dimension = max((axis + 1 for vector in vectors for axis, x in enumerate(vector) if x is not ZERO), default=1)
    scene = Scene(Model(""), digits=0 if real is float else mpmath.mp.dps)

    def read(value: Value) -> Any:
        if isinstance(value, Table):
            return _function(value, read, scene)
        return (
            np.array([scene.real(read(x)) for x in value[:dimension]])
            if isinstance(value, tuple)
            else scene.value(value)
        )

    return Model("", {name.data: read(value) for name, value in point.items()}, rebuild=partial(_model, point))


def _function(table: Table, read: Callable[[Value], Any], scene: Scene) -> Function:
    """The assumptions fix a few values. Elsewhere the function is arbitrary, so it varies with its arguments."""
    rows = [(list(map(read, arguments)), read(result)) for arguments, result in table.rows]
    otherwise = read(table.otherwise)

    def function(*arguments: Any) -> Any:
        coordinates = np.hstack(arguments).tolist()
        for known, result in rows:
            if not any(map(scene.order, np.hstack(known).tolist(), coordinates)):
                return result
        return otherwise if isinstance(otherwise, bool) else otherwise + sum(coordinates) - 1

    rest = "false" if isinstance(otherwise, bool) else "the sum of the coordinates − 1"
    cells = [f"{shown(known) if len(known) > 1 else shown(known[0])} ↦ {shown(result)}" for known, result in rows]
    return Function(function, "{" + ", ".join([*cells, f"elsewhere {rest}"]) + "}")
