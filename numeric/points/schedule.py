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
from .grounding import Ground
from .landscape import Landscape
from .models import z3_model
from .signs import Signs
from .walker import Walker
from .worst_case import worst_case


def attempts(ground: Ground, has_focus: bool, budget: Budget) -> Iterator[Point | None]:
    effort = budget.effort
    signs = Signs(ground.formulas)
    formulas = pruned(ground.formulas, signs)
    if FALSE in formulas:
        return
    bounds = formulas[:-1] if has_focus else formulas
    whole = Landscape(ground, formulas, bounds, signs, effort)
    if effort == 0:
        if not has_focus:
            layout = whole.chart.layout(1)
            yield whole.point(layout.simple(np.zeros((len(layout), 1), int))[:, 0], layout)
        walker = Walker(whole, 3, budget)
        genes = walker.sample(600)
        shortfalls = walker.visit(genes)
        if len(walker.layout):
            evolve(walker, best_of_groups(genes, shortfalls, 20), 20, 3, smooth=0.5)
        yield walker.found
        return
    split = list(islice(cases(conjuncts(unkinked(all_of(formulas))), 2), 8))
    landscapes = [Landscape(ground, case, bounds, signs, effort) for case in split]
    is_large = len(formulas) > 10
    if is_large:
        yield from (worst_case(landscape, budget) for landscape in landscapes)
    for landscape in landscapes:
        walker = Walker(landscape, 2 + effort, budget)
        if not len(walker.layout):
            continue
        for _ in range((0, 1, 3, 8)[effort]):
            genes = walker.sample(3000)
            parents = best_of_groups(genes, walker.visit(genes, long_sums=True), 30)
            if not walker.is_done:
                walker.descend(parents, walker.spanned(parents), 10 ** walker.random.uniform(-3, -1, 30), 15)
            evolve(walker, parents, 30, 15, smooth=0.7)
            yield walker.found
    if not is_large:
        yield from (worst_case(landscape, budget) for landscape in landscapes)
    for dimension in ((), (), (1,), (1, 2))[effort] if whole.chart.has_vectors else ((), (), (1,), (1,))[effort]:
        yield z3_model(whole, dimension, budget)
