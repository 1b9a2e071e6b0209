"""One method on one problem, compared with what is proved of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..properties.numbers import Vector, norm, shown
from .bounds import proved_rates
from .methods import Update, gradient_step, minimisation, repeated, sampled
from .problem import BadProblem, Problem
from .runs import Ending, Run, follow, lengths

ROUNDS, SAMPLED_ROUNDS = 1200, 60  # by default


@dataclass(frozen=True)
class Settings:
    method: str = "rrm"
    rounds: int | None = None
    tolerance: float = 1e-9
    eta: float | None = None  # by default the problem's own, or 2/(β + γ)
    samples: int = 10_000
    seed: int = 0

    @property
    def is_random(self) -> bool:
        return self.method in ("rerm", "regd")

    def eta_for(self, problem: Problem) -> float | None:
        if self.method in ("rrm", "rerm"):
            return None
        if eta := self.eta or problem.eta:
            return eta
        if problem.constants is None:
            raise BadProblem(f"{self.method} needs a step size: give --eta, or the problem's constants")
        return float(2 / (problem.constants.beta + problem.constants.gamma))

    def update(self, problem: Problem) -> Update:
        return minimisation(problem) if (eta := self.eta_for(problem)) is None else gradient_step(problem, eta)


@dataclass(frozen=True)
class Simulation:
    problem: Problem
    epsilon: float | None
    settings: Settings
    run: Run
    stable: Vector | None  # the limit of the method without sampling, if it has one
    rates: dict[str, float]

    @property
    def label(self) -> str:
        return self.settings.method.upper() if self.epsilon is None else f"ε = {self.epsilon:g}"

    @property
    def distances(self) -> Vector:
        return lengths(self.run.points - self.stable)

    def bound(self, label: str) -> Vector:
        return np.asarray(self.distances[0] * self.rates[label] ** np.arange(len(self.run.points)))

    @property
    def broken_bounds(self) -> list[str]:
        """These show that the problem's constants are wrong: each step must be at most the rate times the last."""
        steps, noise = self.run.steps, 1e-10 * (1 + abs(self.run.points).max())
        rates = {} if self.settings.is_random else self.rates
        return [label for label, rate in rates.items() if (steps[1:] > rate * steps[:-1] * (1 + 1e-9) + noise).any()]

    @property
    def outcome(self) -> str:
        run = self.run
        if run.ending is Ending.CYCLES:
            return f"cycles with period {run.period}"
        if run.ending is Ending.UNSETTLED and self.settings.is_random and self.stable is not None:
            return f"stays within {shown(self.distances[run.rounds // 2 :].max(), 2)} of the stable point"
        if run.ending is Ending.UNSETTLED and not self.settings.is_random and run.rounds >= 8:
            before, now = (part.max() for part in np.array_split(run.steps, 4)[2:])
            return "unsettled, " + ("steps still shrinking" if now < 0.999 * before else "steps not shrinking")
        return str(run.ending)

    def summary(self) -> tuple[str, ...]:
        """The label, the outcome, the rounds, the last iterate and the proved rates, for a table."""
        last = self.run.points[-1]
        point = (
            shown(last[0]) if len(last) == 1 else shown(last, 4) if len(last) < 4 else f"norm {shown(norm(last), 4)}"
        )
        rates = ", ".join(f"{rate:.4g} ({label})" for label, rate in self.rates.items())
        return self.label, self.outcome, str(self.run.rounds), point, rates or "none"

    def to_json(self) -> dict[str, Any]:
        return {
            "epsilon": self.epsilon, "method": self.settings.method, "eta": self.settings.eta_for(self.problem),
            "ending": str(self.run.ending), "period": self.run.period, "rounds": self.run.rounds,
            "stable": None if self.stable is None else self.stable.tolist(), "rates": self.rates,
            "broken_bounds": self.broken_bounds, "iterates": self.run.points.tolist(),
        }  # fmt: skip


def simulate(problem: Problem, settings: Settings, epsilon: float | None = None) -> Simulation:
    """`epsilon` only labels the result."""
    update, is_bounded = settings.update(problem), problem.domain.radius is not None
    exact = repeated(problem, update)
    with np.errstate(all="raise", under="ignore"):
        run = follow(exact, problem.start, settings.rounds or ROUNDS, settings.tolerance, is_bounded=is_bounded)
        rates, stable = proved_rates(problem.constants, settings.method, settings.eta_for(problem)), None
        if run.ending is Ending.CONVERGES or (rates and run.ending is Ending.UNSETTLED):
            further = follow(exact, run.points[-1], 5000, 1e-13, is_bounded=is_bounded)
            stable = further.points[-1] if further.steps[-1] <= settings.tolerance else None
        if settings.is_random:
            step = sampled(problem, update, lambda *_: settings.samples, np.random.default_rng(settings.seed))
            run = follow(
                step,
                problem.start,
                settings.rounds or SAMPLED_ROUNDS,
                settings.tolerance,
                is_random=True,
                is_bounded=is_bounded,
            )
    if epsilon is None and problem.constants:
        epsilon = float(problem.constants.epsilon)
    return Simulation(problem, epsilon, settings, run, stable, rates)
