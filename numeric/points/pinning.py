"""Simplifies a witness in a narrow region, where no single gene can move far without the others."""

from __future__ import annotations

from itertools import islice

import numpy as np

from ...symbolic.search.floats import Array
from .genes import Layout, bits
from .landscape import Landscape
from .newton import newton

_MAX_GENES = 48
_MAX_WORK = 12_000  # genes times subterms
_GRIDS = np.array([1, 2, 4, 10, 100, 1000])
_ITERATES = 9


def can_pin(landscape: Landscape, layout: Layout) -> bool:
    return len(layout) <= _MAX_GENES and len(layout) * landscape.problem.size <= _MAX_WORK


def pinned(landscape: Landscape, genes: Array, layout: Layout) -> Array:
    """Pins each gene in turn to the simplest value for which Newton's method can adjust the rest.

    Vectors come early, as the facts are linear in most scalars, and those can then be solved for exactly.
    """
    is_simple = bits(genes) < 5
    movable = ~is_simple | layout.is_coordinate
    for row in np.lexsort((-layout.axes[:, 0], ~layout.is_coordinate)):
        if not movable[row]:
            continue
        movable[row] = False
        nearby = np.concatenate([[0, np.floor(genes[row]), np.ceil(genes[row])], np.rint(genes[row] * _GRIDS) / _GRIDS])
        options = np.array(list(dict.fromkeys(nearby + 0.0)))
        options = options[np.argsort(bits(options), kind="stable")]
        trials = np.repeat(genes[:, None], len(options), 1)
        trials[row] = options
        best = len(options)
        iterates = newton(landscape, layout, trials, movable[:, None] | np.zeros(best, bool), np.full(best, 1e-4))
        for iterate, margins in islice(iterates, _ITERATES):
            holding = np.flatnonzero((margins[:, :best] >= 0).all(0))
            if len(holding):
                best = holding[0]
                genes = iterate[:, best]
            if not best:
                break
    return genes
