"""Losses ℓ(z; θ). Each works in floats and in mpmath."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..properties.laws import Law
from ..properties.numbers import Scalar, Vector, exp, is_precise, log1p, tanh
from .domains import Domain
from .minimising import descend, newton

BLOCK = 4096  # rows at a time, so that a large table costs no more for each row than one that fits the cache


class Loss(ABC):
    """A subclass gives `value` and `gradient` at one data point. It may override the rest, for speed or exactness."""

    @abstractmethod
    def value(self, z: Any, theta: Vector) -> Scalar: ...

    @abstractmethod
    def gradient(self, z: Any, theta: Vector) -> Any: ...

    def risk(self, law: Law, theta: Vector) -> Scalar:
        return law.expect(lambda z: self.value(z, theta))

    def mean_gradient(self, law: Law, theta: Vector) -> Any:
        return law.expect(lambda z: self.gradient(z, theta))

    def minimiser(self, law: Law, domain: Domain, start: Vector) -> Vector:
        """This one needs a smooth convex loss."""
        return descend(lambda theta: self.mean_gradient(law, theta), domain.project, start)


@dataclass(frozen=True)
class Quadratic(Loss):
    """Σ curvature·θ²/2 − coupling·⟨z, θ⟩ + ⟨tilt, z⟩."""

    curvature: Vector
    coupling: Scalar
    tilt: Vector

    def value(self, z: Vector, theta: Vector) -> Scalar:
        return (self.curvature * theta).dot(theta) / 2 - self.coupling * z.dot(theta) + self.tilt.dot(z)

    def gradient(self, z: Vector, theta: Vector) -> Any:
        return self.curvature * theta - z * self.coupling

    def mean_gradient(self, law: Law, theta: Vector) -> Any:
        return self.gradient(law.mean, theta)

    def minimiser(self, law: Law, domain: Domain, start: Vector) -> Vector:
        return domain.lowest(self.curvature, law.mean * self.coupling)


def sigmoid(score: Any) -> Any:
    return (1 + tanh(score / 2)) / 2


def softplus(score: Any) -> Any:
    size = abs(score)
    return (score + size) / 2 + log1p(exp(-size))


@dataclass(frozen=True)
class Logistic(Loss):
    """log(1 + exp⟨x, θ⟩) − y·⟨x, θ⟩ + ridge·‖θ‖²/2, where z is x followed by y."""

    ridge: Scalar
    tolerance: float = 1e-12  # on the gradient at a minimiser found by Newton's method

    def value(self, z: Vector, theta: Vector) -> Scalar:
        score = z[:-1].dot(theta)
        return softplus(score) - z[-1] * score + self.ridge * theta.dot(theta) / 2

    def gradient(self, z: Vector, theta: Vector) -> Any:
        return z[:-1] * (sigmoid(z[:-1].dot(theta)) - z[-1]) + theta * self.ridge

    def risk(self, law: Law, theta: Vector) -> Scalar:
        scores = law.points[:, :-1] @ theta
        return law.weights.dot(softplus(scores) - law.points[:, -1] * scores) + self.ridge * theta.dot(theta) / 2

    def mean_gradient(self, law: Law, theta: Vector) -> Any:
        features, labels = law.points[:, :-1], law.points[:, -1]
        return (law.weights * (sigmoid(features @ theta) - labels)) @ features + theta * self.ridge

    def minimiser(self, law: Law, domain: Domain, start: Vector) -> Vector:
        if type(domain) is not Domain or is_precise(start):
            return super().minimiser(law, domain, start)
        features, halves = law.points[:, :-1], law.weights / 2
        offset = (halves - law.weights * law.points[:, -1]) @ features
        blocks = [(features[row : row + BLOCK].T, halves[row : row + BLOCK]) for row in range(0, len(halves), BLOCK)]

        def derivatives(theta: Vector) -> tuple[Vector, Callable[[], Vector]]:
            slope, signs = offset + self.ridge * theta, []
            for columns, weights in blocks:
                signs.append(np.tanh((theta / 2) @ columns))  # 2σ − 1
                slope += columns @ (weights * signs[-1])

            def hessian() -> Vector:
                parts = ((x * (w * (1 - s * s))) @ x.T for (x, w), s in zip(blocks, signs, strict=True))
                return np.asarray(sum(parts) / 2 + self.ridge * np.eye(len(theta)))

            return slope, hessian

        return newton(derivatives, start, self.tolerance)
