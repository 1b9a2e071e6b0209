"""Batches of points in one landscape and one dimension, and the step from a promising one to a witness."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

import numpy as np
from numpy.random import Generator, default_rng

from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import MAX_EFFORT, Budget
from ...symbolic.search.floats import Array
from .genes import CHOICES, bits
from .landscape import Landscape
from .margins import TOLERANCE
from .newton import newton
from .shrinking import witness

_ATTEMPTS = (2, 6, 12, 12)  # points that hold in floats and that the kernel may reject, before a search gives up


def _ranks(random: Generator, rows: int, points: int, widest: int) -> Array:
    """Positions in the lists of simple values. Early columns mostly take the simplest, and later ones range wider."""
    widths = np.minimum(3 * (widest / 3) ** (np.arange(points) / (0.9 * points)), widest)
    ranks = np.asarray(random.random((rows, points)) * widths, int)
    sparse = points // 8
    ranks[:, :sparse] *= random.random((rows, sparse)) < np.arange(sparse) / sparse
    return ranks


_FIXED_RANKS = _ranks(default_rng(MAX_EFFORT + 1), 48, 1008, CHOICES)


class Walker:
    """Stops at the first witness, which it keeps in `found`."""

    def __init__(self, landscape: Landscape, dimension: int, budget: Budget) -> None:
        self.landscape, self.budget = landscape, budget
        self.layout = landscape.chart.layout(dimension if landscape.chart.has_vectors else 1)
        self.found: Point | None = None
        self._attempts = _ATTEMPTS[budget.effort]

    @cached_property
    def random(self) -> Generator:
        return default_rng(self.budget.effort)

    @property
    def is_done(self) -> bool:
        return self.found is not None or self._attempts <= 0

    def sample(self, points: int, widest: int = CHOICES) -> Array:
        return self._genes(_ranks(self.random, len(self.layout), points, widest))

    def fixed_sample(self) -> Array:
        """A sample that was drawn beforehand, which saves a good part of the cost of a first look."""
        return self._genes(_FIXED_RANKS.take(np.arange(len(self.layout)), 0, mode="wrap"))

    def _genes(self, ranks: Array) -> Array:
        """Simple values. The vectors of a point span from none of the coordinates to all."""
        genes, points = self.layout.simple(ranks), ranks.shape[1]
        if self.landscape.chart.has_vectors:
            genes *= self.layout.axes <= np.arange(points) % self.layout.dimension
            genes[self.layout.is_coordinate, : points // 50] = 0
        return genes

    def spanned(self, genes: Array) -> Array:
        """Which genes may change without raising the dimension that each point spans."""
        result: Array = self.layout.axes <= (self.layout.axes * (genes != 0)).max(0, initial=0)
        return result

    def shaken(self, genes: Array) -> Array:
        """With the vectors of every other point in general position, since Newton's steps stay in their span."""
        noise = 0.3 * self.random.normal(size=genes.shape) * self.layout.strides(genes)
        result: Array = genes + noise * self.layout.is_coordinate[:, None] * (np.arange(genes.shape[1]) % 2)
        return result

    def visit(self, genes: Array, *, long_sums: bool = False) -> Array:
        """Looks for a witness among the points, and says how far each is from being one."""
        self.budget.check()
        gaps, sizes = self.landscape.measure(genes, self.layout, long_sums=long_sums)
        margins = gaps / sizes
        self._examine(genes, margins)
        shortfalls = np.maximum(-margins, 0)
        # Where a claim is tight it is no nearer to failing, and a search that stops there learns nothing.
        shortfalls[(shortfalls > 0) & (shortfalls < 10 * TOLERANCE)] = 0.3
        result: Array = np.add.reduce(shortfalls)
        return result

    def descend(self, genes: Array, movable: Array, depths: Array, rounds: int) -> None:
        """Looks for a witness along Newton's iterates."""
        iterates = newton(self.landscape, self.layout, genes, movable, depths)
        for iterate, margins in islice(iterates, 0 if self.is_done else rounds):
            self.budget.check()
            self._examine(iterate, margins)
            if self.is_done:
                return

    def _examine(self, genes: Array, margins: Array) -> None:
        """Tries the simplest of the points that hold in floats, and then the one that holds most clearly."""
        holding = np.flatnonzero(np.logical_and.reduce(margins >= 0))
        if not len(holding) or self.is_done:
            return
        first = genes[:, holding[:16]]
        cost = bits(self.landscape.coordinates(first, self.layout)).sum(0) + 100 * self.spanned(first).sum(0)
        clarity = margins[:, holding].min(0, initial=1, where=self.landscape.margins.is_strict)
        for column in dict.fromkeys([holding[cost.argmin()], holding[clarity.argmax()]]):
            self._attempts -= 1
            if (point := witness(self.landscape, genes[:, column], self.layout)) is not None:
                self.found = point
                return
        self.landscape.margins.doubt()
