"""Which searches run at each effort, cheapest first. Work is limited by counts, so one input gives one witness."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .cases import cases
from .components import dimension_of
from .evolution import best_of_groups, evolve
from .extremes import beyond_floats
from .first_look import FirstLook
from .genes import SIMPLE
from .landscape import Landscape
from .models import z3_model
from .problem import Problem
from .tight import touch
from .walker import Walker
from .worst_case import worst_case

_SAMPLE = 504  # points at effort 0
_LARGE = 150  # subterms; past this, a semidefinite program is a better bet than local search
_HUGE = 600  # past this, local search gets no second chance
_MAX_NEWTON = (30, 60, 120, 120)  # genes
_WORK = (0, 0, 600, 2400)  # restarts of the local search, times the subterms and genes of each
_MAX_RESTARTS = (0, 1, 4, 16)


def search(problem: Problem, budget: Budget) -> Point | None:
    whole = Landscape(problem, problem.formulas, budget.effort).tied()
    return _flattened(next((point for point in _attempts(whole, budget) if point is not None), None), whole, budget)


def simplest(problem: Problem, _budget: Budget) -> Point | None:
    """Zero vectors, and each scalar at a bound or a step inside it; or else the first look."""
    whole = Landscape(problem, problem.formulas, 0)
    values = whole.values([SIMPLE[kind][0] for kind in whole.chart.kinds], 1)
    point = None if values is None else problem.confirmed(values, 1)
    return FirstLook(whole).point() if point is None and not problem.tables.names else point


def sample_once(problem: Problem, budget: Budget) -> Point | None:
    if problem.size > _LARGE:  # chance seldom meets so many facts
        return None
    whole = Landscape(problem, problem.formulas, 0)
    look = FirstLook(whole)
    if not problem.tables.names and ((point := look.point()) is not None or look.is_telling):
        return point
    walker = Walker(whole, 3, budget)
    walker.visit(walker.fixed_sample())
    return _flattened(walker.found, whole, budget)


def _attempts(whole: Landscape, budget: Budget) -> Iterator[Point | None]:
    problem = whole.problem
    if budget.effort == 0:
        yield _glance(whole, 3, budget)
        return
    landscapes = [Landscape(problem, case, budget.effort).tied() for case in cases(whole.formulas, problem.signs)]
    for method in (worst_case, _explore) if problem.size > _LARGE else (_explore, worst_case):
        yield from (method(landscape, len(landscapes), budget) for landscape in landscapes)
    if budget.effort > 1:
        yield beyond_floats(whole, budget)
        for dimension in range(1, budget.effort if whole.chart.has_vectors else 2):
            yield z3_model(whole, dimension, budget)
        yield from (_boundary(landscape, budget) for landscape in landscapes[:2])


def _flattened(point: Point | None, landscape: Landscape, budget: Budget) -> Point | None:
    """`point`, or a witness of lower dimension if a glance finds one."""
    dimension = dimension_of(point or {})
    lower = _glance(landscape, dimension - 1, budget) if dimension > 1 and landscape.problem.size <= _HUGE else None
    return point if lower is None else _flattened(lower, landscape, budget)


def _glance(landscape: Landscape, dimension: int, budget: Budget) -> Point | None:
    """One short round of each local search."""
    walker = Walker(landscape, dimension, budget)
    genes = walker.sample(_SAMPLE)
    shortfalls = walker.visit(genes)
    if len(genes) and not walker.is_done:
        parents = evolve(walker, best_of_groups(genes, shortfalls, 12), children=30, rounds=1)
        if len(genes) <= _MAX_NEWTON[budget.effort] and (budget.effort or landscape.problem.size <= _LARGE):
            walker.descend(parents, walker.spanned(parents), np.tile([1e-2, 1e-3], 6), 12 if budget.effort else 5)
    return walker.found


def _boundary(landscape: Landscape, budget: Budget) -> Point | None:
    """Moves the best samples onto the boundary. In half of them, scalars keep their simple values."""
    walker, free = Walker(landscape, budget.effort, budget), Walker(landscape.unconfined, budget.effort, budget)
    genes = walker.sample(1000, 16)
    best = landscape.floats(best_of_groups(genes, walker.visit(genes), 20), walker.layout)
    starts = free.landscape.chart.genes_near(best.known, 20)
    is_held = ~free.layout.is_coordinate[:, None] & landscape.chart.has_vectors & (np.arange(20) % 2 == 0)
    return walker.found or touch(free, starts, free.spanned(starts) & ~is_held)


def _explore(landscape: Landscape, shares: int, budget: Budget) -> Point | None:
    """Local searches from many starts, with one of `shares` equal parts of the work allowed."""
    effort = budget.effort
    walker = Walker(landscape, 2 + effort, budget)
    layout, random = walker.layout, walker.random
    cost = shares * (landscape.problem.size + len(layout) ** 2 // 4)
    for restart in range(
        min((effort == 1 or landscape.problem.size <= _HUGE) + _WORK[effort] // cost, _MAX_RESTARTS[effort])
    ):
        genes = walker.sample(3000)
        if restart % 4 == 3:
            genes = layout.stretched(genes, 1 + np.arange(genes.shape[1]) % 14)
        parents = best_of_groups(genes, walker.visit(genes, long_sums=restart < 2), 30)
        if not len(genes):
            break
        for _ in range(1 + restart % 2):
            if len(genes) <= _MAX_NEWTON[effort]:
                starts = walker.shaken(parents)
                walker.descend(starts, walker.spanned(starts), 10 ** random.uniform(-4, -1.5, 30), 12)
            parents = evolve(walker, parents, children=30, rounds=10)
        if walker.is_done:
            break
    return walker.found
