"""The paper's small models, by the labels of the results that they belong to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..properties.laws import Law, point_mass
from ..properties.numbers import Scalar, Vector
from .domains import Box, Domain
from .losses import Loss, Quadratic
from .problem import BadProblem, Constants, Problem

ONE = np.ones(1)
BIAS = 0.1  # μ, in Example 2.2


class SquaredError(Loss):
    """(y − θx − 1/2)², where z = (x, y)."""

    def value(self, z: Vector, theta: Vector) -> Scalar:
        return (z[1] - theta[0] * z[0] - 0.5) ** 2

    def gradient(self, z: Vector, theta: Vector) -> Any:
        return -2 * z[0] * (z[1] - theta * z[0] - 0.5)


@dataclass(frozen=True)
class Hinge(Loss):
    """weight·max(−1, yθ) + (θ − 1)²/2, under a point mass."""

    weight: float

    def value(self, z: Vector, theta: Vector) -> Scalar:
        return self.weight * max(-1, z[0] * theta[0]) + (theta[0] - 1) ** 2 / 2

    def gradient(self, z: Vector, theta: Vector) -> Any:
        return self.weight * z * (z[0] * theta[0] > -1) + theta - 1

    def minimiser(self, law: Law, domain: Domain, start: Vector) -> Vector:
        """The lowest point of either parabola, or the kink."""
        (y,) = law.points
        candidates: list[Vector] = [ONE, 1 - self.weight * y, *([-1 / y] if y[0] else [])]
        return min(candidates, key=lambda theta: self.value(y, theta))


def coin(epsilon: float, bias: float = BIAS) -> Problem:
    if epsilon >= 0.5 - bias:
        raise BadProblem(f"the coin needs ε < 1/2 − μ, which is {0.5 - bias:g}")
    outcomes = np.array([[1.0, 1], [1, 0], [-1, 1], [-1, 0]])

    def distribution(theta: Vector) -> Law:
        return Law((0.5 + np.array([1, -1, -1, 1]) * (bias + epsilon * theta[0])) / 2, outcomes)

    return Problem(
        "Example 2.2: the coin", SquaredError(), distribution, ONE, Box(0 * ONE, ONE), Constants(2, 2, epsilon)
    )


def tight(epsilon: float) -> Problem:
    loss, name = Quadratic(ONE, 2, 0 * ONE), "T1: a quadratic loss that attains the rates"
    return Problem(name, loss, lambda theta: point_mass(epsilon * theta), ONE, constants=Constants(1, 2, epsilon))


def linear(epsilon: float) -> Problem:
    loss, name = Quadratic(0 * ONE, -1, 0 * ONE), "Proposition 3.6(a): a linear loss"
    return Problem(name, loss, lambda theta: point_mass(epsilon * theta), ONE / 2, Box(-ONE, ONE), eta=0.5)


def hinge(epsilon: float) -> Problem:
    if not epsilon:
        raise BadProblem("Proposition 3.6(b) needs ε > 0")
    loss = Hinge(2 * max(2, (1 + 2 * epsilon) / (4 * epsilon**2)))  # twice the least weight that gives the cycle
    return Problem(
        "Proposition 3.6(b): a hinge loss", loss, lambda theta: point_mass(epsilon * theta), 2 * ONE, eta=0.1
    )


def squared(epsilon: float) -> Problem:
    loss, name = Quadratic(2 * ONE, 2, 0 * ONE), "Proposition 3.6(c): a squared loss"
    constants = Constants(2, 2, epsilon)
    return Problem(name, loss, lambda theta: point_mass(1 + epsilon * theta), 0 * ONE, constants=constants)


# For each name, the problem at a given ε, and the values of ε that are run by default.
CATALOGUE: dict[str, tuple[Callable[[float], Problem], tuple[float, ...]]] = {
    "2.2": (coin, (0.1, 0.35)),
    "T1": (tight, (0.1, 0.25, 0.4)),
    "3.6a": (linear, (0.5,)),
    "3.6b": (hinge, (0.5,)),
    "3.6c": (squared, (0.5, 1, 1.5)),
}
