"""Witness search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ...symbolic.kernel.logic import FALSE
from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .cases import cases, pruned
from .evolution import best_of_groups, evolve
from .grounding import Ground, groundings
from .landscape import Landscape
from .newton import newton
from .signs import Signs
from .walker import Walker


def find_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """A point that the kernel accepts, at which all of `facts` and `focus` are true."""
    with np.errstate(all="ignore"):
        for ground in groundings([*facts, *focus], (3, 4, 4, 4)[budget.effort]):
            for point in _attempts(ground, facts, bool(focus), budget):
                if point is not None:
                    return point
    return None


def _attempts(ground: Ground, facts: Sequence[Term], has_focus: bool, budget: Budget) -> Iterator[Point | None]:
    effort = budget.effort
    signs = Signs(ground.formulas)
    formulas = pruned(ground.formulas, signs)
    if FALSE in formulas:
        return
    bounds = formulas[:-1] if has_focus else formulas
    if effort == 0:
        landscape = Landscape(ground, formulas, bounds, signs, effort)
        if not has_focus:
            layout = landscape.chart.layout(1)
            yield landscape.point(layout.simple(np.zeros((len(layout), 1), int))[:, 0], layout)
        walker = Walker(landscape, 3, budget)
        genes = walker.sample(600)
        shortfalls = walker.visit(genes)
        if len(walker.layout):
            evolve(walker, best_of_groups(genes, shortfalls, 20), 20, 3, smooth=0.5)
        yield walker.found
        return
    for case in list(cases(formulas, 2))[:8]:
        landscape = Landscape(ground, case, bounds, signs, effort)
        walker = Walker(landscape, 2 + effort, budget)
        if not len(walker.layout):
            continue
        for _ in range((0, 1, 3, 5)[effort]):
            genes = walker.sample(3000)
            parents = best_of_groups(genes, walker.visit(genes), 30)
            if not walker.is_done:
                newton(walker, parents, walker.spanned(parents), 15, 10 ** walker.random.uniform(-3, -1, 30))
            evolve(walker, parents, 30, 15, smooth=0.7)
            yield walker.found
