"""Strategies for the results that go beyond plain retraining: a ridge term, samples, and strategic features."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from hypothesis import strategies as st

from ...symbolic.statements.probability import RUN
from ..properties.laws import Law
from ..properties.model import Function, Lazy, Model, Region
from ..properties.numbers import Real, Scalar, Vector, array, norm, sqrt
from .domains import Box
from .families import Coordinates
from .losses import Quadratic
from .methods import Iterates, gradient_step, minimisation
from .strategies import DATA, PARAMETERS, Recipe, model_of, recipes

_RUNS = 6  # the probability space of a model: this many seeded runs, equally likely
_WEIGHTS: dict[str, Callable[[Scalar, Scalar, Scalar], Scalar]] = {
    "above": lambda epsilon, beta, L_z: epsilon * beta * 3 / 2,
    "printed": lambda epsilon, beta, L_z: sqrt(epsilon) * beta / (1 - epsilon),
    "sharp": lambda epsilon, beta, L_z: epsilon * max(2 * beta, L_z),
}


def regularised(weight: str) -> st.SearchStrategy[Model]:
    """Convex quadratic and linear losses on a box of diameter 1, retrained with a ridge term."""
    sensitivities = st.sampled_from([0.3, 0.01, 0.1, 0.5, 0.9])
    drawn = st.tuples(st.integers(1, 10), sensitivities, st.sampled_from([1, 0.5, 3]), st.integers(0, 999))
    return drawn.map(lambda numbers: _regularised(weight, *numbers, real=float))


def _regularised(weight: str, size: int, sensitivity: float, smoothness: float, seed: int, real: Real) -> Model:
    draw, epsilon, beta = Coordinates(seed, real), real(sensitivity), real(smoothness)
    side = array([1] * size, real) / sqrt(real(size))
    domain, base = Box(0 * side, side), Law(draw.weights(2), draw.between(-1, 1, 2, size))
    loss = Quadratic(np.clip(draw.between(-1, 1, size), 0, 1) * beta, beta, draw.between(-2, 2, size))
    start, L_z = domain.project(draw.between(0, 1, size)), beta + norm(loss.tilt)
    alpha = _WEIGHTS[weight](epsilon, beta, L_z)

    def distribution(theta: Vector) -> Law:
        return Law(base.weights, base.points + theta * epsilon)

    def retrain(theta: Vector) -> Vector:
        return domain.lowest(loss.curvature + alpha, distribution(theta).mean * beta + start * alpha)

    def witnesses(_: Any) -> list[Vector]:
        return [domain.lowest(loss.curvature + alpha - epsilon * beta, base.mean * beta + start * alpha)]

    inside = [
        0 * side,
        side,
        domain.lowest(loss.curvature - 2 * epsilon * beta, base.mean * beta - loss.tilt * epsilon),
    ]
    values = {
        "alpha": alpha, "beta": beta, "epsilon": epsilon, "L_z": L_z, "D": distribution, "G": retrain,
        "Theta": Region(domain.contains, inside), "Z": Region(lambda _: True, list(base.points)),
        "ell": Function(loss.value, gradient=loss.gradient),
        "theta_t": Iterates(lambda theta, _: retrain(theta), start),
    }  # fmt: skip
    name = f"a convex quadratic loss on a box of diameter 1 in dimension {size}, seed {seed}"
    rebuild = partial(_regularised, weight, size, sensitivity, smoothness, seed)
    return Model(name, values, {PARAMETERS: inside, DATA: list(base.points)}, {PARAMETERS: witnesses}, rebuild=rebuild)


def sampled_runs(method: str) -> st.SearchStrategy[Model]:
    """RERM or REGD on bounded problems whose laws have at most three atoms."""
    with_sensitivity = recipes(below=method, constrained=True, loss="quadratic").map(
        lambda recipe: replace(
            recipe, share=recipe.share or 0.3, shape=replace(recipe.shape, atoms=max(2, recipe.shape.atoms))
        )
    )
    return st.builds(partial(_sampled_runs, method, real=float), with_sensitivity, st.sampled_from([0.5, 0.1, 0.9]))


def _sampled_runs(method: str, recipe: Recipe, radius: float, real: Real) -> Model:
    plain, instance = model_of(recipe, real), recipe.instance(real)
    problem, delta, p = instance.problem, real(radius), real(0.1)
    base, size = problem.distribution(problem.start), len(problem.start)
    # W1 is at most the diameter times the total variation, which has tails 2^atoms·exp(−2n·x²); and ψ(x) ≤ x².
    c_1, c_2 = real(2 ** len(base.weights)), 2 / (1 + 2 * max(map(norm, base.points - base.points[0]))) ** 2
    x = float(instance.constants.epsilon * delta)
    psi = x**2 if size == 1 else (x / math.log(2 + 1 / x)) ** 2 if size == 2 else x**size

    def draws(t: int) -> int:
        return 2 * math.ceil(float(math.log(math.pi**2 * (max(t, 0) + 1) ** 2 * c_1 / (6 * p)) / (c_2 * psi)))

    update = minimisation(problem) if method == "rerm" else gradient_step(problem, plain.values["eta"])

    @cache
    def sample(t: int, run: int) -> Law:
        law = problem.distribution(iterates(run)(t))
        return law.empirical(min(draws(t), 2**60), np.random.default_rng([recipe.shape.seed, max(t, 0), run]))

    @cache
    def iterates(run: int) -> Iterates:
        return Iterates(lambda theta, t: update(sample(t, run), theta), problem.start)

    def distance(t: int) -> Scalar:
        return norm(iterates(0)(t) - stable())

    stable = cache(instance.stable)
    reach = max(map(norm, base.points)) + 2 * instance.constants.epsilon * problem.domain.radius
    values = {
        **plain.values, "delta": delta, "p": p, "alpha": real(2), "mu": 1 / (1 + reach**2), "xi": real(3),
        "theta_run": lambda t, run: iterates(run)(t), "D_n": sample, "n_t": draws, "d_t": distance,
        "r": Lazy(lambda: distance(0) + delta / 10), "q": 2 * instance.constants.rrm_rate,
    }  # fmt: skip
    operators: dict[str, Callable[..., Any]] = {
        "Pr": lambda event: sum(real(bool(event(run))) for run in range(_RUNS)) / _RUNS,
        "sampled": lambda *_: True,  # by construction
        "dim Z": lambda: size, "c_1": lambda *_: c_1, "c_2": lambda *_: c_2,
    }  # fmt: skip
    proposals = {**plain.proposals, RUN: [0, 1]}
    rebuild = partial(_sampled_runs, method, recipe, radius)
    return Model(f"{_RUNS} runs on {problem.name}", values, proposals, operators=operators, rebuild=rebuild)


def strategic() -> st.SearchStrategy[Model]:
    """Features of which some are strategic, at scales from where the sigmoid is steepest to where it is flat."""
    drawn = st.tuples(st.integers(1, 10), st.sampled_from([1, 0.1, 3]), st.integers(0, 999))
    return drawn.map(lambda numbers: _strategic(*numbers, real=float))


def _strategic(size: int, scale: float, seed: int, real: Real) -> Model:
    draw = Coordinates(seed, real)
    x, x2, theta, theta2, phi = draw.between(-1, 1, 5, size) * real(scale)
    movable = np.arange(size) <= seed % size
    y, y2, epsilon, gamma = np.clip(draw.between(-1, 2, 4), 0, 1)
    values = {
        "x": x, "x'": x2, "y": y, "y'": y2, "theta": theta, "theta'": theta2, "phi": phi,
        "R": norm(x2), "B": norm(theta),
        "epsilon": epsilon, "gamma": gamma, "S": lambda weights: np.append(weights * movable, 0),
        "P": Law(draw.weights(3), draw.between(-1, 1, 3, size + 1)),
    }  # fmt: skip
    name = f"{size} features, {movable.sum()} of them strategic, at scale {scale}, seed {seed}"
    return Model(name, values, {PARAMETERS: [theta, theta2, phi]}, rebuild=partial(_strategic, size, scale, seed))
