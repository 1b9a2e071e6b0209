"""Follows a method, and tells convergence, a cycle and divergence apart. These are readings of floats, not proofs."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ..properties.numbers import Vector, norm
from .methods import Step

MAX_PERIOD = 256
ESCAPE = 1e12  # times the length of the first step


class Ending(StrEnum):
    CONVERGES = "converges"
    CYCLES = "cycles"
    DIVERGES = "diverges"
    UNSETTLED = "unsettled"


@dataclass(frozen=True)
class Run:
    points: Vector  # θ_0, θ_1, ..., one row each
    ending: Ending
    period: int | None = None

    @property
    def rounds(self) -> int:
        return len(self.points) - 1

    @property
    def steps(self) -> Vector:
        return lengths(np.diff(self.points, axis=0))


def lengths(rows: Vector) -> Vector:
    return np.asarray(np.linalg.norm(rows, axis=1))


def follow(
    step: Step, start: Vector, rounds: int, tolerance: float, *, is_random: bool = False, is_bounded: bool = False
) -> Run:
    """A method that samples may repeat itself by chance, so it runs to the end and is judged on its second half."""
    points = np.empty((rounds + 1, len(start)))
    points[0] = start
    for t in range(rounds):
        points[t + 1] = step(points[t].copy(), t)
        so_far = points[: t + 2]
        if not np.isfinite(so_far[-1]).all():
            raise ArithmeticError(f"round {t + 1} gave a parameter that is not a finite number")
        if not is_bounded and norm(so_far[-1] - start) > ESCAPE * max(norm(points[1] - start), tolerance):
            return Run(so_far, Ending.DIVERGES)
        if not is_random and (period := _period(so_far, tolerance)):
            return _repeating(so_far, period)
    half = points[rounds // 2 :]
    period = _period(half, tolerance) if is_random else None
    if period and len(half) > 2 * period + 8 and lengths(half[period:] - half[:-period]).max() <= tolerance:
        return _repeating(points, period)
    return Run(points, Ending.DIVERGES if not is_bounded and _runs_away(half, start) else Ending.UNSETTLED)


def _repeating(points: Vector, period: int) -> Run:
    return Run(points, Ending.CONVERGES) if period == 1 else Run(points, Ending.CYCLES, period)


def _period(points: Vector, tolerance: float) -> int | None:
    """1 once a step is within `tolerance`, and p once the run is back where it was p rounds ago.

    A return is measured against the size of the loop, as a slowly damped oscillation comes close to itself too.
    """
    gaps = lengths(points[-2 : -2 - MAX_PERIOD : -1] - points[-1])
    if not len(gaps):
        return None
    if gaps[0] <= tolerance + 1e-15 * norm(points[-1]):
        return 1
    sizes = np.maximum.accumulate(gaps)
    returns = np.flatnonzero(gaps <= 1e-9 * sizes)
    if not len(returns) or sizes[returns[0]] <= 1e-12 * norm(points[-1]):
        return None
    # A cycle that is approached from alternate sides closes first at a multiple of its period.
    return int(np.flatnonzero(gaps <= 1e-5 * sizes)[0]) + 1


def _runs_away(points: Vector, start: Vector) -> bool:
    """The steps do not shrink, and the run keeps reaching further than it has been."""
    if len(points) < 12:
        return False
    steps = [part.max() for part in np.array_split(lengths(np.diff(points, axis=0)), 4)]
    reach = [part.max() for part in np.array_split(lengths(points - start), 4)]
    return bool((np.diff(steps) >= -1e-9 * steps[0]).all() and (np.diff(reach) > 0.05 * reach[0]).all())
