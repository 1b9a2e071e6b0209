"""A Monte Carlo check of the failure probability in Theorem 3.10.

The theorem's sample size has constants that Fournier and Guillin do not give. For a law on k points, of diameter d,
they can be written down: W1 is at most d times the total variation, so by the inequality of Bretagnolle, Huber and
Carol, P(W1 ≥ x) ≤ 2^k·exp(−2n·x²/d²).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import bdtrc

from ..properties.laws import Gaussian, Law
from ..properties.numbers import norm
from .methods import Iterates, sampled
from .problem import BadProblem
from .runs import lengths
from .simulation import Simulation

FALSE_ALARM = 1e-6
HORIZON = 20  # rounds that are watched, from the theorem's first
MAX_WAIT, MAX_DRAWS = 10_000, 10**18


@dataclass(frozen=True)
class FailureCount:
    """If the theorem holds, `failures` exceeds `allowed` with probability at most `false_alarm`."""

    trials: int
    failures: int
    allowed: int
    first_round: int
    false_alarm: float = FALSE_ALARM

    @property
    def passes(self) -> bool:
        return self.failures <= self.allowed


def sample_size(radius: float, p: float, law: Law, t: int) -> int:
    """Enough draws in round t for every round's sample to be within `radius` of its law, with probability 1 − p."""
    if isinstance(law, Gaussian):
        raise BadProblem("the sample size of Theorem 3.10 is known only for a law on finitely many points")
    points = law.points.reshape(len(law.points), -1)
    diameter = 2 * lengths(points - points.mean(0)).max()
    exponent = len(points) * math.log(2) + math.log(math.pi**2 * (t + 1) ** 2 / (6 * p))
    if diameter * math.sqrt(exponent / 2) > radius * math.sqrt(MAX_DRAWS):
        raise BadProblem(f"Theorem 3.10 asks for more than {MAX_DRAWS:.0e} draws a round; take a larger δ")
    return max(1, math.ceil(exponent * (diameter / radius) ** 2 / 2))


def allowed_failures(trials: int, p: float) -> int:
    return int(np.argmax(bdtrc(np.arange(trials + 1), trials, p) <= FALSE_ALARM))


def count_failures(
    simulation: Simulation, trials: int, delta: float, p: float, size: Callable[[Law, int], int] | None = None
) -> FailureCount:
    """Repeats a simulation of RERM or REGD. A run fails if it is further than δ from the stable point too late.

    `size` replaces the theorem's sample size.
    """
    problem, settings, stable = simulation.problem, simulation.settings, simulation.stable
    if not (settings.is_random and simulation.rates and problem.constants and problem.constants.epsilon):
        raise BadProblem(
            f"Theorem 3.10 does not cover {settings.method} with {simulation.label}: "
            "it is about rerm and regd, with known constants and 0 < ε < its threshold"
        )
    (rate,) = simulation.rates.values()
    first = 0 if stable is None else math.ceil(math.log(max(norm(problem.start - stable) / delta, 1)) / (1 - rate))
    if stable is None or first > MAX_WAIT:
        raise BadProblem(f"with {simulation.label}, the theorem's rate is too slow to simulate")
    size = size or partial(sample_size, problem.constants.epsilon * delta, p)
    step = sampled(problem, settings.update(problem), size, np.random.default_rng(settings.seed))
    runs = (Iterates(step, problem.start) for _ in range(trials))
    failures = sum(any(norm(run(t) - stable) > delta for t in range(first, first + HORIZON)) for run in runs)
    return FailureCount(trials, failures, allowed_failures(trials, p), first)
