"""Simplifies a witness in a narrow region, where no single gene can move far without the others."""

from __future__ import annotations

from fractions import Fraction
from itertools import islice

import numpy as np

from ...symbolic.search.floats import Array
from .genes import Layout, bits
from .landscape import Landscape
from .newton import newton

_MAX_GENES = 48
_MAX_WORK = 12_000  # genes times subterms
_GRIDS = np.array([1, 2, 4, 10, 100, 1000])
TOUCHING = 1e-8  # a margin that counts as zero until the last gene is pinned
_ITERATES, TIGHT_ITERATES = 9, 18  # where formulas touch, each iterate only halves the distance


def can_pin(landscape: Landscape, layout: Layout) -> bool:
    return len(layout) <= _MAX_GENES and len(layout) * landscape.problem.size <= _MAX_WORK


def pinned(landscape: Landscape, genes: Array, layout: Layout, *, is_tight: bool = False) -> Array:
    """Pins each gene in turn to the simplest value for which Newton's method can adjust the rest.

    Vectors come early, as the facts are linear in most scalars, and those can then be solved for exactly.
    """
    is_simple = bits(genes) < 5
    movable = ~is_simple | layout.is_coordinate
    for row in np.lexsort((-layout.axes[:, 0], ~layout.is_coordinate)):
        if not movable[row]:
            continue
        movable[row] = False
        options = _options(genes[row], is_tight)
        trials = np.repeat(genes[:, None], len(options), 1)
        trials[row] = options
        best = len(options)
        iterates = newton(
            landscape, layout, trials, movable[:, None] | np.zeros(best, bool), np.full(best, 1e-4), is_tight=is_tight
        )
        for iterate, margins in islice(iterates, TIGHT_ITERATES if is_tight else _ITERATES):
            holding = np.flatnonzero((margins[:, :best] >= (-TOUCHING if is_tight else 0)).all(0))
            if len(holding):
                best = holding[0]
                genes = iterate[:, best]
            if not best:
                break
    return genes


def _options(value: float, is_tight: bool) -> Array:
    """Simple numbers near `value`, simplest first."""
    nearby = [0, np.floor(value), np.ceil(value)]
    if is_tight:
        fractions = [float(Fraction(value).limit_denominator(most)) for most in (4, 16, 100, 1000)]
        return np.array(list(dict.fromkeys(option + 0.0 for option in (*sorted(nearby, key=abs), *fractions))))
    options = np.array(list(dict.fromkeys(option + 0.0 for option in (*nearby, *np.rint(value * _GRIDS) / _GRIDS))))
    return options[np.argsort(bits(options), kind="stable")]
