"""What `proofaudit simulate` runs: a model of the library, or a user's, at each of its values of ε."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..properties.laws import Law
from ..properties.numbers import Vector, norm, shown
from ..properties.operators import gradient
from . import credit, kaggle
from .catalogue import CATALOGUE
from .problem import BadProblem, Problem
from .simulation import Settings, Simulation, simulate

NAMES = (*CATALOGUE, "credit")


@dataclass(frozen=True)
class Experiment:
    build: Callable[[Any], Problem]
    epsilons: Sequence[float | None]  # None stands for a problem that has its own
    source: str | None = None
    planar: Experiment | None = None  # a version with two parameters, for the risk surface

    def run(self, settings: Settings, epsilons: Sequence[float] | None = None) -> list[Simulation]:
        if not (epsilons or self.epsilons):
            raise BadProblem("`problem` is a function of ε: give --epsilon")
        if epsilons and None in self.epsilons:
            raise BadProblem("to use --epsilon, make `problem` a function of ε")
        return [simulate(self.build(epsilon), settings, epsilon) for epsilon in epsilons or self.epsilons]


def named(name: str, data: Path | None = None) -> Experiment:
    if name in CATALOGUE:
        return Experiment(*CATALOGUE[name])
    if name != "credit":
        raise BadProblem(f"no model is named {name!r}; give one of {', '.join(NAMES)}, or a .py file")
    applicants = credit.synthetic() if data is None else kaggle.read(data)
    planar = Experiment(partial(credit.strategic, applicants.reduced()), credit.SURFACE_EPSILONS)
    return Experiment(partial(credit.strategic, applicants), credit.EPSILONS, applicants.source, planar)


def own(problem: Any) -> Experiment:
    """From what a user's file calls `problem`."""
    if callable(problem):
        return Experiment(lambda epsilon: _checked(problem(epsilon)), ())
    checked = _checked(problem)
    return Experiment(lambda _: checked, (None,))


def _checked(problem: Any) -> Problem:
    """A user's problem, with lists made arrays and the slips that would give a wrong run refused."""
    if not isinstance(problem, Problem):
        raise BadProblem("the file must define `problem`: a Problem, or a function from ε to one")
    start, loss = np.atleast_1d(np.asarray(problem.start, float)), problem.loss
    if start.ndim != 1 or not len(start) or not np.isfinite(start).all():
        raise BadProblem("the start must be a list of finite numbers")
    if not problem.domain.contains(start):
        raise BadProblem(f"the start {shown(start)} is outside {problem.domain}")
    checked = replace(problem, start=start, distribution=lambda theta: _law(problem.distribution(theta), theta))
    law, near = checked.distribution(start), start + 1e-3 * np.cos(1 + np.arange(len(start)))  # off any kink
    given, measured = loss.mean_gradient(law, near), gradient(partial(loss.risk, law), near)
    if np.shape(given) != start.shape or np.shape(measured) != start.shape:
        raise BadProblem(f"the loss must be one number, and its gradient an array of length {len(start)}")
    if not norm(given - measured) <= 1e-4 * norm(measured) + 1e-8 * abs(loss.risk(law, near)) + 1e-12:
        raise BadProblem(f"near the start the gradient is {shown(given)}, but the loss has the slope {shown(measured)}")
    return checked


def _law(law: Any, theta: Vector) -> Law:
    if not isinstance(law, Law):
        raise BadProblem(f"the distribution map must return a Law, and returned a {type(law).__name__}")
    weights = np.asarray(law.weights, float)
    if weights.shape != np.shape(law.points)[:1]:
        raise BadProblem("a Law needs one weight for each point")
    if not (weights.min(initial=0) >= 0 and abs(weights.sum() - 1) <= 1e-9):
        raise BadProblem(f"at θ = {shown(theta)} the weights are not probabilities that add up to 1")
    return law.converted(float)
