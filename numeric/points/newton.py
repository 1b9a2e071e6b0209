"""Newton's method for inequalities, from many starts at once.

Each step is the shortest that would satisfy the linearised formulas. Nothing is minimised, so a search is
not drawn to the points where a claim is merely tight, as descent on the margin is.
"""

from __future__ import annotations

import numpy as np

from ...symbolic.search.floats import Array
from .walker import Walker

_PROBE = 1e-6


def newton(walker: Walker, genes: Array, movable: Array, rounds: int, depths: Array) -> Array:
    """Moves the `movable` genes of each column, aiming for `depths` inside the strict inequalities."""
    layout, margins = walker.layout, walker.landscape.margins
    rows, starts = genes.shape
    probes = _PROBE * np.eye(rows, rows + 1)[:, None, :]
    for _ in range(rounds):
        walker.budget.check()
        strides = layout.strides(genes)
        steps = (probes * movable[..., None]).reshape(rows, -1)
        around = layout.moved(np.repeat(genes, rows + 1, 1), steps, np.repeat(strides, rows + 1, 1))
        gaps, sizes = (array.reshape(-1, starts, rows + 1) for array in walker.landscape.measure(around, layout))
        gap, size = gaps[..., -1:], sizes[..., -1:]
        walker.examine(genes, (gap / size)[..., 0])
        if walker.is_done:
            break
        ratio = np.clip(gap / size, -1, 1)
        # The slope of the relative margin, so that shrinking everything gains nothing; near ±1 that margin is flat.
        slopes = (gaps[..., :-1] - gap - ratio * (1 - ratio**2) * (sizes[..., :-1] - size)) / _PROBE
        lengths = np.sqrt((slopes**2).sum(-1, keepdims=True)) + 1e-9 * size
        behind = np.clip(np.nan_to_num(-gap / lengths)[..., 0], -1e3, 3)
        overshoot = np.minimum(depths, 0.1 * behind.max(0).clip(0) + 1e-3 * depths)
        wanted = behind + np.where(margins.is_strict, depths, overshoot * ~margins.is_equation)
        step = _shortest(np.nan_to_num(slopes / lengths).clip(-1, 1).transpose(1, 0, 2), wanted.T[..., None])
        genes = layout.moved(genes, step / np.maximum(1, np.abs(step).max(0) / 0.7), strides)
        depths = 0.8 * depths
    return genes


def _shortest(slopes: Array, wanted: Array) -> Array:
    """For each start, a short step with `slopes @ step >= wanted`, or nearly so."""
    damping = (1e-9 + 0.03 * wanted.max(1, keepdims=True).clip(0, 1) ** 1.5) * np.eye(slopes.shape[2])
    is_active = wanted > 0
    for _ in range(4):
        active = (slopes * is_active).transpose(0, 2, 1)
        step = np.linalg.solve(active @ slopes + damping, active @ wanted)
        was_active, is_active = is_active, slopes @ step < wanted
        if (was_active == is_active).all():
            break
    result: Array = step[..., 0].T
    return result
