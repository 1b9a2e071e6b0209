"""Witnesses against a strict claim that is only just false: they lie where several formulas touch, with no room."""

from __future__ import annotations

from itertools import islice

import numpy as np

from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.floats import Array
from .genes import bits
from .newton import newton
from .pinning import TIGHT_ITERATES, TOUCHING, can_pin, pinned
from .shrinking import lowered
from .walker import Walker

_TRIES = (0, 0, 2, 2)


def touch(walker: Walker, starts: Array, movable: Array) -> Point | None:
    """Converges onto the boundary, and pins the genes there to fractions. The walker's landscape is unconfined."""
    landscape, layout, tries = walker.landscape, walker.layout, _TRIES[walker.budget.effort]
    is_closed = any(part.op in ("le", "eq") and part not in landscape.problem.facts for part in landscape.formulas)
    if not (tries and len(layout) and is_closed and can_pin(landscape, layout)):
        return None
    iterates = newton(landscape, layout, starts, movable, np.full(starts.shape[1], 0.01), is_tight=True)
    genes, margins = next(islice(iterates, TIGHT_ITERATES, None))
    near = genes[:, (margins > -TOUCHING * ~landscape.margins.is_strict).all(0) & np.isfinite(genes).all(0)]
    cost = 100 * walker.spanned(near).sum(0) + bits(near).sum(0)
    for column in np.argsort(cost, kind="stable")[:tries]:
        walker.budget.check()
        exact = pinned(landscape, near[:, column], layout, is_tight=True)
        if (point := landscape.point(*lowered(landscape, exact, layout))) is not None:
            return point
    return None
