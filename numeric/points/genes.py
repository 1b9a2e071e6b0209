"""Genes are the free numbers behind a point. A batch is an array with a row per gene and a column per point."""

from __future__ import annotations

from fractions import Fraction
from typing import TypeAlias

import numpy as np

from ...symbolic.search.floats import Array

Kind: TypeAlias = int
COORDINATE, FREE = 0, 1  # of a vector; a scalar with no bounds
OFFSET = (2, 3)  # the distance from one bound, by whether that is strict
FRACTION = ((4, 5), (6, 7))  # the position between two bounds, by whether each is strict
CHOICES = 40


def _numbers(text: str) -> list[float]:
    return [float(Fraction(word)) for word in text.split()]


_COORDINATES = _numbers("1 2 3 4 1/2 5 3/2 10 6 1/4 8 7 1/10 20 3/4 100 1/100 1000 1/1000 1e6")
_SCALARS = _numbers("1 2 1/2 3 4 10 1/4 1/10 5 3/2 100 1/100 3/4 1/3 20 1000 1/1000 7 1e6 1e-6")
_OFFSETS = _numbers(
    "0 1 2 1/2 3 10 4 1/10 100 1/4 5 1/100 1000 3/2 1/1000 7 20 1/3 3/4 6 8 50 1e4 1e-4 1/20 15 30 200 1e6 1e-6 500 "
    "2000 1/5 5/2 1e5 1e-5 1e9 1e-9 1e12 1e24 1e40"
)
_FRACTIONS = _numbers(
    "0 1 1/2 1/4 3/4 1/10 9/10 1/100 99/100 1/3 2/3 1/1000 999/1000 1/5 4/5 2/5 3/5 1/20 19/20 3/10 7/10 1e-4 0.9999 "
    "1/8 7/8 1e-6 0.999999 1/6 5/6 3/8 5/8 1/50 49/50 9/20 11/20 49/100 51/100 1e-5 0.99999 1e-9 0.999999999 1e-12"
)
_LISTS = [
    *([0.0, *(sign * size for size in sizes for sign in (1, -1))] for sizes in (_COORDINATES, _SCALARS)),
    *(_OFFSETS[strict:] for strict in (0, 1)),
    *([x for x in _FRACTIONS if not (low and x == 0) and not (high and x == 1)] for low in (0, 1) for high in (0, 1)),
]
SIMPLE = [values[:CHOICES] for values in _LISTS]  # for each kind, values from the simplest on
_SIMPLE = np.array(SIMPLE)
GRIDS = np.array([1, 2, 3, 4, 5, 6, 8, 10, 20, 50, *10.0 ** np.arange(2, 14)])  # denominators worth rounding to


def bits(values: Array) -> Array:
    """About how many bits each value takes as a fraction."""
    scaled = np.abs(values)[..., None] * GRIDS
    fits = np.abs(scaled - np.rint(scaled)) <= 1e-15 * scaled
    grid = np.where(fits.any(-1), GRIDS[fits.argmax(-1)], 1e16)
    result: Array = np.log2(grid * (1 + np.abs(values) * grid)) + 0.1 * (values < 0)
    return result


class Layout:
    """What each row of a batch holds. The coordinates of a vector are adjacent rows."""

    def __init__(self, kinds: list[Kind], dimension: int) -> None:
        self.dimension = dimension
        sizes = [dimension if kind == COORDINATE else 1 for kind in kinds]
        self.kinds = np.array([kind for kind, size in zip(kinds, sizes, strict=True) for _ in range(size)], int)
        self.axes = np.array([axis for size in sizes for axis in range(size)], int)[:, None]
        self.is_coordinate = self.kinds == COORDINATE
        self.is_free = self.kinds == FREE
        self.is_fraction = self.kinds >= FRACTION[0][0]

    def __len__(self) -> int:
        return len(self.kinds)

    def simple(self, ranks: Array) -> Array:
        values: Array = _SIMPLE.take(ranks + CHOICES * self.kinds[:, None])
        return values

    def stretched(self, genes: Array, powers: Array) -> Array:
        """The genes with each size, or distance from the nearer bound, raised to its column's power."""
        is_high = self.is_fraction[:, None] & (genes > 0.5)
        return np.asarray(np.where(is_high, 1 - (1 - genes) ** powers, np.sign(genes) * np.abs(genes) ** powers))

    def strides(self, genes: Array) -> Array:
        """How far a step of size one moves each gene. A gene at a bound stays there."""
        strides = np.abs(genes)
        strides[self.is_fraction] *= 1 - genes[self.is_fraction]
        if self.is_free.any():
            strides[self.is_free] += 0.2 * strides[self.is_free].mean(0) + (strides[self.is_free] == 0)
        if self.is_coordinate.any():
            lengths = strides[self.is_coordinate].reshape(-1, self.dimension, genes.shape[1]).max(1)
            strides[self.is_coordinate] = np.repeat(lengths + 0.3 * lengths.mean(0), self.dimension, 0)
        return strides

    def moved(self, genes: Array, steps: Array, strides: Array) -> Array:
        """The genes after `steps`. Those with bounds move on a logarithmic scale."""
        grown = genes * np.exp(steps)
        grown[self.is_fraction] /= 1 - genes[self.is_fraction] + grown[self.is_fraction]
        return np.where((self.kinds <= FREE)[:, None], genes + steps * strides, grown)
