"""Minimisation over a convex set, to the precision of the numbers given."""

from __future__ import annotations

from collections.abc import Callable

from ..properties.numbers import Scalar, Vector, norm, resolution

MAX_STEPS = 20_000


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
        change = norm(new_slope - slope)
        if step * change <= 1.5 * distance:
            point, slope = ahead, new_slope
        step = min(4 * step, distance / change) if change else 4 * step
    raise ArithmeticError(f"no minimiser was reached in {MAX_STEPS} steps")
