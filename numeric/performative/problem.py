"""A problem of performative prediction."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from ..properties.laws import Law
from ..properties.numbers import Scalar, Vector
from .domains import Domain
from .losses import Loss


class BadProblem(ValueError):
    """A model, a data file or an option that cannot be run, with the cause."""


@dataclass(frozen=True)
class Constants:
    """The loss is γ-strongly convex and β-jointly smooth, and the distribution map is ε-sensitive."""

    gamma: Scalar
    beta: Scalar
    epsilon: Scalar

    def __post_init__(self) -> None:
        if not (0 < self.gamma <= self.beta < math.inf and 0 <= self.epsilon < math.inf):
            raise BadProblem("the constants need 0 < γ ≤ β and ε ≥ 0")

    @property
    def rrm_rate(self) -> Scalar:
        """A Lipschitz constant of G (Theorem 3.5)."""
        return self.epsilon * self.beta / self.gamma

    def rgd_rate(self, eta: Scalar) -> Scalar:
        """A Lipschitz constant of the gradient step, if η ≤ 2/(β + γ) (L1)."""
        return 1 - eta * (self.gamma - self.epsilon * self.beta)


@dataclass(frozen=True)
class Problem:
    name: str
    loss: Loss
    distribution: Callable[[Vector], Law]  # the law of the data once θ is deployed
    start: Vector
    domain: Domain = field(default_factory=Domain)
    constants: Constants | None = None  # where they are known, a run is compared with the proved bound
    eta: float | None = None  # the step size to use if none is given; by default 2/(β + γ)

    def risk(self, theta: Vector) -> Scalar:
        """The performative risk."""
        return self.loss.risk(self.distribution(theta), theta)
