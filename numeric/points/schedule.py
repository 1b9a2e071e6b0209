"""Which searches run at each effort, cheapest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...symbolic.kernel.logic import FALSE, all_of, conjuncts
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .cases import cases, pruned, unkinked
from .evolution import best_of_groups, evolve
from .extremes import beyond_floats
from .grounding import Ground
from .landscape import Landscape
from .models import z3_model
from .signs import Signs
from .walker import Walker
from .worst_case import worst_case

_MAX_CASES = 8
_LARGE = 150  # subterms; past this, a semidefinite program is a better bet than local search
_MAX_NEWTON = (30, 60, 120, 120)  # genes
_WORK = (0, 0, 600, 2400)  # restarts of the local search, times the subterms and genes of each
_MAX_RESTARTS = (0, 1, 4, 16)


def attempts(ground: Ground, has_focus: bool, budget: Budget) -> Iterator[Point | None]:
    signs = Signs(ground.formulas)
    formulas = pruned(ground.formulas, signs)
    if FALSE in formulas:
        return
    bounds = formulas[:-1] if has_focus else formulas
    whole = Landscape(ground, formulas, bounds, signs, budget.effort)
    if budget.effort == 0:
        if not has_focus:
            yield _simplest(whole)
        yield _glance(whole, budget)
        return
    split = islice(cases(conjuncts(unkinked(all_of(formulas))), 2), _MAX_CASES)
    landscapes = [Landscape(ground, case, bounds, signs, budget.effort) for case in split]
    for search in (worst_case, _explore) if ground.size > _LARGE else (_explore, worst_case):
        yield from (search(landscape, len(landscapes), budget) for landscape in landscapes)
    if budget.effort > 1:
        yield beyond_floats(whole, budget)
        for dimension in range(1, budget.effort if whole.chart.has_vectors else 2):
            yield z3_model(whole, dimension, budget)


def _simplest(landscape: Landscape) -> Point | None:
    """Zero vectors, and each scalar at a bound or a step inside it."""
    layout = landscape.chart.layout(1)
    return landscape.point(layout.simple(np.zeros((len(layout), 1), int))[:, 0], layout)


def _glance(landscape: Landscape, budget: Budget) -> Point | None:
    """One short round of each local search."""
    walker = Walker(landscape, 3, budget)
    genes = walker.sample(504)
    shortfalls = walker.visit(genes)
    if len(genes) and not walker.is_done:
        parents = evolve(walker, best_of_groups(genes, shortfalls, 12), children=30, rounds=1)
        if len(genes) <= _MAX_NEWTON[0] and landscape.ground.size <= _LARGE:
            walker.descend(parents, walker.spanned(parents), np.full(12, 0.01), 5)
    return walker.found


def _explore(landscape: Landscape, shares: int, budget: Budget) -> Point | None:
    """Local searches from many starts, with one of `shares` equal parts of the work allowed."""
    effort = budget.effort
    walker = Walker(landscape, 2 + effort, budget)
    cost = shares * (landscape.ground.size + len(walker.layout) ** 2 // 4)
    for restart in range(min(1 + _WORK[effort] // cost, _MAX_RESTARTS[effort])):
        genes = walker.sample(3000)
        if restart % 4 == 3:
            genes = walker.layout.stretched(genes, walker.random.integers(1, 8, genes.shape[1]))
        parents = best_of_groups(genes, walker.visit(genes, long_sums=restart < 2), 30)
        if not len(genes):
            break
        for _ in range(1 + restart % 2):
            if len(genes) <= _MAX_NEWTON[effort]:
                walker.descend(parents, walker.spanned(parents), 10 ** walker.random.uniform(-3, -1, 30), 12)
            parents = evolve(walker, parents, children=30, rounds=10)
        if walker.is_done:
            break
    return walker.found
