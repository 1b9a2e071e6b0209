"""Closed convex sets of parameters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..properties.numbers import Scalar, Vector, norm, resolution, shown


class Domain:
    """The whole space. A subclass overrides `project`."""

    radius: Scalar = None  # the largest norm of a point, if there is one

    def project(self, point: Vector) -> Vector:
        return point

    def contains(self, point: Vector) -> bool:
        nearest = self.project(point)
        return nearest is point or bool(norm(nearest - point) <= 1e3 * resolution(point) * (1 + norm(point)))

    def lowest(self, curvature: Vector, pull: Vector) -> Vector:
        """A minimiser of Σ curvature·θ²/2 − pull·θ."""
        if min(curvature) <= 0:
            raise ArithmeticError("the function has no single minimiser")
        return self.project(pull / curvature)

    def __str__(self) -> str:
        return "the whole space"


@dataclass(frozen=True)
class Box(Domain):
    low: Vector
    high: Vector

    def __post_init__(self) -> None:
        for side in ("low", "high"):  # lists will do
            object.__setattr__(self, side, np.atleast_1d(getattr(self, side)))
        if not (self.low <= self.high).all():
            raise ValueError(f"{self} is empty")

    @property
    def radius(self) -> Scalar:
        return norm(np.maximum(abs(self.low), abs(self.high)))

    def project(self, point: Vector) -> Vector:
        return np.minimum(np.maximum(point, self.low), self.high)

    def lowest(self, curvature: Vector, pull: Vector) -> Vector:
        """Where the function is not strictly convex, the better end; the upper one if they tie."""
        if min(curvature) > 0:
            return super().lowest(curvature, pull)
        ends = np.where(curvature * (self.low + self.high) <= 2 * pull, self.high, self.low)
        return np.where(curvature > 0, self.project(pull / np.where(curvature > 0, curvature, 1)), ends)

    def __str__(self) -> str:
        return f"the box from {shown(self.low)} to {shown(self.high)}"


@dataclass(frozen=True)
class Ball(Domain):
    """Centred at the origin."""

    radius: Scalar = 1

    def project(self, point: Vector) -> Vector:
        length = norm(point)
        return point if length <= self.radius else point * (self.radius / length)

    def lowest(self, curvature: Vector, pull: Vector) -> Vector:
        if min(curvature) != max(curvature):
            raise NotImplementedError("on a ball, the closed form needs one curvature in all directions")
        if curvature[0] > 0:
            return super().lowest(curvature, pull)
        direction: Any = pull if norm(pull) else pull + 1
        return np.asarray(direction * (self.radius / norm(direction)))

    def __str__(self) -> str:
        return f"the ball of radius {shown(self.radius)}"
