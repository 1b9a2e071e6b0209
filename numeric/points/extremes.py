"""Exact trials at points where floats cannot tell, as the two sides agree to all their digits or overflow."""

from __future__ import annotations

import numpy as np

from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .genes import CHOICES, bits
from .landscape import Landscape
from .margins import UNDEFINED
from .walker import Walker

_WORK = (0, 0, 1_000, 4_000)  # trials, times the subterms in each
_SHORT = 8  # simple values to choose from, so that sums stay short
_BLUR = 1e-9


def beyond_floats(landscape: Landscape, budget: Budget) -> Point | None:
    walker = Walker(landscape, 2, budget)
    has_sums = any(part.op == "sum" for part in landscape.problem.loops)
    genes = walker.sample(2000, _SHORT if has_sums else CHOICES)
    gaps, sizes = landscape.measure(genes, walker.layout)
    is_unclear = (gaps >= -_BLUR * np.maximum(sizes, 1e-3)) | (gaps == UNDEFINED)
    columns = np.array(list(dict.fromkeys(map(tuple, genes[:, is_unclear.all(0)].T.tolist()))))
    trials = 1 + _WORK[budget.effort] // landscape.problem.size
    chosen = walker.random.permutation(columns)[:trials]
    for column in sorted(chosen, key=lambda column: bits(column).sum()):
        budget.check()
        if (point := landscape.point(column, walker.layout)) is not None:
            return point
    return None
