"""Minimisation over a convex set, to the precision of the numbers given."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..properties.numbers import Scalar, Vector, norm, resolution

MAX_STEPS, MAX_NEWTON_STEPS = 20_000, 200


def descend(field: Callable[[Vector], Vector], project: Callable[[Vector], Vector], start: Vector) -> Vector:
    """A point that a projected step against `field` leaves in place: a minimiser, if that is a convex gradient.

    The step follows the local Lipschitz constant of `field`, so no constant and no function value is needed.
    """
    point = project(start)
    slope, tolerance = field(point), 100 * resolution(start)
    step: Scalar = 1
    for _ in range(MAX_STEPS):
        ahead = project(point - slope * step)
        if (distance := norm(ahead - point)) <= tolerance * (1 + norm(point)):
            return ahead
        new_slope = field(ahead)
        tolerance *= 1.0005  # the rounding error of a badly scaled field is above the first tolerance
        change = norm(new_slope - slope)
        if step * change <= 1.5 * distance:
            point, slope = ahead, new_slope
        step = min(4 * step, distance / change) if change else 4 * step
    raise ArithmeticError(f"no minimiser was reached in {MAX_STEPS} steps")


def newton(
    derivatives: Callable[[Vector], tuple[Vector, Callable[[], Vector]]], start: Vector, tolerance: float
) -> Vector:
    """The minimiser of a smooth, strongly convex function, in floats: no entry of its gradient exceeds `tolerance`.

    `derivatives` gives the gradient, and the Hessian on demand. A Hessian is kept for as long as it works well.
    """
    point = start
    slope, hessian = derivatives(point)
    inverse = None
    for _ in range(MAX_NEWTON_STEPS):
        if (steepness := abs(slope).max()) <= tolerance:
            return point
        inverse = np.linalg.inv(hessian()) if inverse is None else inverse
        move = -inverse @ slope
        if norm(move) <= 4 * resolution(point) * norm(point):
            return point
        descent = move @ slope
        slope, hessian = derivatives(point + move)
        while (overshoot := move @ slope) > -descent / 2:  # far beyond the lowest point of this line
            share = max(float(descent / (descent - overshoot)), 0.1)
            move, descent = move * share, descent * share
            slope, hessian = derivatives(point + move)
        point = point + move
        if abs(slope).max() > steepness / 50:
            inverse = None
    raise ArithmeticError(f"no minimiser was reached in {MAX_NEWTON_STEPS} Newton steps")
