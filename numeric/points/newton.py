"""Newton's method for inequalities, from many starts at once.

Each step is the shortest that would satisfy the linearised formulas. Nothing is minimised, so a search is
not drawn to the points where a claim is merely tight, as descent on the margin is.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...symbolic.search.floats import Array
from .genes import Layout
from .landscape import Landscape

_PROBE = 1e-6


def newton(
    landscape: Landscape, layout: Layout, genes: Array, movable: Array, depths: Array, *, is_tight: bool = False
) -> Iterator[tuple[Array, Array]]:
    """The iterates, each with its margins. Each column aims for its depth inside the strict inequalities.

    It also aims a little inside the others, unless the formulas are thought to be tight.
    """
    rows, starts = genes.shape
    probes = (_PROBE * np.eye(rows, rows + 1)[:, None, :] * movable[..., None]).reshape(rows, -1)
    is_strict, has_room = landscape.margins.is_strict, ~landscape.margins.is_equation & (not is_tight)
    while True:
        strides = layout.strides(genes)
        around = layout.moved(np.repeat(genes, rows + 1, 1), probes, np.repeat(strides, rows + 1, 1))
        gaps, sizes = (array.reshape(-1, starts, rows + 1) for array in landscape.measure(around, layout))
        gap, size = gaps[..., -1:], sizes[..., -1:]
        margin = gap / size
        yield genes, margin[..., 0]
        # The slope of the relative margin, so that shrinking everything gains nothing; near ±1 that margin is flat.
        weight = margin * (1 - margin**2).clip(0)
        slopes = (gaps[..., :-1] - gap - weight * (sizes[..., :-1] - size)) / (_PROBE * size)
        slopes[~np.isfinite(slopes)] = 0
        slopes = slopes.clip(-1e12, 1e12)
        lengths = np.sqrt(np.einsum("ijk,ijk->ij", slopes, slopes)) + 1e-9
        behind = np.fmin(-margin[..., 0] / lengths, 3).clip(-1e3)
        overshoot = np.minimum(depths, 0.1 * behind.max(0, initial=0) + 0.1 * depths)
        wanted = behind + np.where(is_strict, depths, overshoot * has_room)
        step = _shortest((slopes / lengths[..., None]).transpose(1, 0, 2), wanted.T[..., None])
        genes = layout.moved(genes, step / np.maximum(1, np.abs(step).max(0) / 0.7), strides)
        depths = depths if is_tight else 0.7 * depths


def _shortest(slopes: Array, wanted: Array) -> Array:
    """For each start, a short step with `slopes @ step >= wanted`, or nearly so."""
    damping = (1e-9 + 0.01 * wanted.max(1, keepdims=True, initial=0).clip(0, 1) ** 1.5) * np.eye(slopes.shape[2])
    is_active = wanted > 0
    for _ in range(4):
        active = (slopes * is_active).transpose(0, 2, 1)
        step = np.linalg.solve(active @ slopes + damping, active @ wanted)
        was_active, is_active = is_active, slopes @ step < wanted
        if (was_active == is_active).all():
            break
    result: Array = step[..., 0].T
    return result
