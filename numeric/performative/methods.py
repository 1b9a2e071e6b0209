"""The four retraining methods. Each is one update, applied to the deployed law or to a sample of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ..properties.laws import Law
from ..properties.numbers import Scalar, Vector
from .problem import Problem

Update: TypeAlias = Callable[[Law, Vector], Vector]
Step: TypeAlias = Callable[[Vector, int], Vector]  # from θ_t and t to θ_{t+1}


def minimisation(problem: Problem) -> Update:
    return lambda law, theta: problem.loss.minimiser(law, problem.domain, theta)


def gradient_step(problem: Problem, eta: Scalar) -> Update:
    return lambda law, theta: problem.domain.project(theta - problem.loss.mean_gradient(law, theta) * eta)


def repeated(problem: Problem, update: Update) -> Step:
    """RRM with `minimisation`, and RGD with `gradient_step`."""
    return lambda theta, _: update(problem.distribution(theta), theta)


def sampled(problem: Problem, update: Update, size: Callable[[Law, int], int], random: np.random.Generator) -> Step:
    """RERM with `minimisation`, and REGD with `gradient_step`. Round t draws `size(law, t)` points."""

    def step(theta: Vector, t: int) -> Vector:
        law = problem.distribution(theta)
        return update(law.empirical(size(law, t), random), theta)

    return step


class Iterates:
    """θ_t as a function of t, computed as far as it is asked for."""

    def __init__(self, step: Step, start: Vector) -> None:
        self._step, self._points = step, [start]

    def __call__(self, t: int) -> Vector:
        while len(self._points) <= t:
            self._points.append(self._step(self._points[-1], len(self._points) - 1))
        return self._points[max(t, 0)]
