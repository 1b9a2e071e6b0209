"""Turns genes at which the formulas hold in floats into an exact point, with numbers that a person can check."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...symbolic.kernel.terms import Term, subterms
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.floats import Array
from .genes import GRIDS, Layout, bits
from .landscape import Landscape
from .pinning import can_pin, pinned

_SMALL = np.array([0, 1, -1, 2, -2, 0.5, 3, 4, 10])
_FACTORS = np.array([1e-6, 1e-3, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 1, 1.2, 2])
_PLAIN, _LONG = 4.5, 16  # in `bits`: a gene as simple as 10 or 1/3, and one with three digits or more
_READABLE = 7  # bits in a numerator or denominator
_MAX_ROUNDS = 8
_WORK = 200_000  # rounds, times genes, times subterms; an ugly witness is better than a late one


def witness(landscape: Landscape, genes: Array, layout: Layout) -> Point | None:
    """An exact point at or near one column of genes, as simple as can quickly be found."""
    genes, layout = lowered(landscape, genes, layout)
    simpler, lower = lowered(landscape, _shrunk(landscape, genes, layout), layout)
    point = _by_values(landscape, simpler, lower) if landscape.is_confined else _by_pinning(landscape, simpler, lower)
    return landscape.point(genes, layout) if point is None and not np.array_equal(simpler, genes) else point


def witness_near(landscape: Landscape, values: Mapping[Term, Any], dimension: int) -> Point | None:
    """As `witness`, from the variables' values in floats."""
    free = landscape.unconfined
    return witness(free, free.chart.genes_near(values, 1)[:, 0], free.chart.layout(dimension))


def _by_values(landscape: Landscape, genes: Array, layout: Layout) -> Point | None:
    """A simple position between ugly bounds is an ugly value, and then the values themselves are shrunk."""
    values, point = landscape.values(genes.tolist(), layout.dimension), None
    if values is None or height(values) > _READABLE:
        point = witness_near(landscape, landscape.floats(genes[:, None], layout).known, layout.dimension)
    if values is not None and (point is None or height(values) < height(point)):
        return landscape.problem.confirmed(values, layout.dimension) or point
    return point


def _by_pinning(landscape: Landscape, genes: Array, layout: Layout) -> Point | None:
    point = landscape.point(genes, layout)
    if point and landscape.effort and bits(genes).max(initial=0) > _LONG and can_pin(landscape, layout):
        other = _shrunk(landscape, pinned(landscape, genes, layout), layout)
        if bits(other).sum() < bits(genes).sum():
            return landscape.point(*lowered(landscape, other, layout)) or point
    return point


def height(point: Point) -> int:
    """About how many bits the longest value takes."""
    scalars = [x for value in point.values() for x in (value if isinstance(value, tuple) else [value])]
    sizes = [
        sum(part.data.height_bits() if part.op == "number" else 8 for part in subterms(scalar))
        for scalar in scalars
        if isinstance(scalar, Term)
    ]
    return max(sizes, default=0)


def lowered(landscape: Landscape, genes: Array, layout: Layout) -> tuple[Array, Layout]:
    """The same genes, or their shadow, in the lowest dimension in which the formulas still hold."""
    if layout.dimension == 1:
        return genes, layout
    vectors = genes[layout.is_coordinate].reshape(-1, layout.dimension)
    vectors = vectors[:, np.argsort(-np.abs(vectors).sum(0), kind="stable")]
    for dimension in range(1, layout.dimension):
        lower, shadow = landscape.chart.layout(dimension), genes[layout.axes[:, 0] < dimension]
        shadow[lower.is_coordinate] = vectors[:, :dimension].ravel()
        if landscape.holds(shadow[:, None], lower)[0]:
            return shadow, lower
    return genes, layout


def _shrunk(landscape: Landscape, genes: Array, layout: Layout) -> Array:
    if (longest := bits(genes).max(initial=0)) <= _PLAIN:
        return genes
    if longest > 2 * _LONG:
        genes = _rounded(landscape, genes, layout)
    for _ in range(min(_MAX_ROUNDS, _WORK // (len(genes) * landscape.problem.size))):
        if (simpler := _simplified(landscape, genes, layout)) is None:
            break
        genes = simpler
    return genes


def _rounded(landscape: Landscape, genes: Array, layout: Layout) -> Array:
    """Rounds all genes at once, also after turning and rescaling the vectors, which often changes no fact."""
    versions = [genes[:, None]]
    is_scaled = layout.is_coordinate if layout.is_coordinate.any() else layout.is_free
    turned = genes.copy()
    if layout.dimension > 1:
        vectors = genes[layout.is_coordinate].reshape(-1, layout.dimension)
        longest = vectors[np.argsort(-np.abs(vectors).sum(1), kind="stable")]
        turned[layout.is_coordinate] = (vectors @ np.linalg.qr(longest.T, "complete")[0]).ravel()
    if (size := np.abs(turned[is_scaled]).max(initial=0)) > 0:
        factors = np.array([1, 2, 3, 4, 5, 7, 10, 15, 30]) / size
        for power in (0, 1, 2) if layout.is_free.any() and layout.is_coordinate.any() else (0,):
            versions.append(turned[:, None] * factors ** np.where(is_scaled, 1, power * layout.is_free)[:, None])
    grids = GRIDS[[0, 1, 3, 7, 8, 10, 11, 12, 14, 17]]
    stacked = np.concatenate(versions, 1)[..., None]
    options = np.rint(stacked * grids) / grids
    options[~is_scaled] = np.where(bits(stacked[~is_scaled]) < 15, stacked[~is_scaled], options[~is_scaled])
    options = options.reshape(len(genes), -1)
    options = options[:, landscape.holds(options, layout)]
    return options[:, bits(options).sum(0).argmin()] if options.size else genes


def _simplified(landscape: Landscape, genes: Array, layout: Layout) -> Array | None:
    """Tries simpler values for each gene alone, and then keeps as many of the changes as hold together."""
    nearby = genes[:, None] * _FACTORS
    unit = 10.0 ** -np.floor(np.log10(np.abs(nearby) + (nearby == 0)))
    lists = [np.rint(genes[:, None] * GRIDS) / GRIDS, *(np.rint(nearby * unit * d) / (unit * d) for d in (1, 10))]
    options = np.concatenate([*lists, np.broadcast_to(_SMALL, (len(genes), len(_SMALL)))], 1)
    gains = bits(genes)[:, None] - bits(options)
    rows, columns = np.nonzero(gains > 0.05)
    trials = np.repeat(genes[:, None], len(rows), 1)
    trials[rows, np.arange(len(rows))] = options[rows, columns]
    if not len(rows) or not (works := landscape.holds(trials, layout)).any():
        return None
    gains[rows[~works], columns[~works]] = 0
    order = np.argsort(-gains.max(1), kind="stable")[: np.count_nonzero(gains.max(1) > 0.05)]
    best = options[np.arange(len(genes)), gains.argmax(1)]
    trials = np.repeat(genes[:, None], len(order), 1)
    trials[order] = np.where(np.tri(len(order), dtype=bool).T, best[order, None], trials[order])
    works = landscape.holds(trials, layout) if len(order) > 1 else np.ones(1, bool)
    return trials[:, np.flatnonzero(works)[-1]] if works.any() else None
