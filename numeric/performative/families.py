"""Families of problems whose constants, stable point and optimum are known by construction.

In each, D(θ) is a finite law moved by ε·M·θ, where M stretches nothing; so the map is ε-sensitive.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..properties.laws import Law
from ..properties.model import Region
from ..properties.numbers import Real, Scalar, Vector, array, norm, resolution, shown, sqrt
from .domains import Ball, Box, Domain
from .losses import Logistic, Quadratic, sigmoid
from .minimising import descend
from .problem import Constants, Problem

Sensitivity = Callable[[Scalar, Scalar], Scalar]  # from γ and β to ε


@dataclass(frozen=True)
class Shape:
    """The plain numbers that choose a member of a family."""

    kind: str  # a key of FAMILIES
    domain: str  # "space", "box" or "ball"
    dimension: int
    gamma: float
    condition: float  # β/γ, where the family leaves it free
    radius: float
    atoms: int
    seed: int  # of the coordinates


@dataclass(frozen=True)
class Instance:
    problem: Problem
    constants: Constants
    data: Region  # holds the support of D(θ) for each θ in the domain
    stable: Callable[[], Vector]
    optimum: Callable[[], Vector]
    lipschitz: dict[str, Scalar]  # `L_z` and `L_theta`, on a bounded domain


class Coordinates:
    """Seeded short decimals."""

    def __init__(self, seed: int, real: Real) -> None:
        self._random, self._real = np.random.default_rng(seed), real

    def between(self, low: float, high: float, *shape: int) -> Vector:
        return array(self._random.integers(round(10 * low), round(10 * high) + 1, shape) / 10, self._real)

    def weights(self, atoms: int) -> Vector:
        weights = self.between(0.1, 0.4, atoms)
        return np.asarray(weights / weights.sum())


def _domain(shape: Shape, draw: Coordinates, real: Real) -> Domain:
    radius = real(shape.radius)
    if shape.domain == "box":
        low = draw.between(-1, 0.3, shape.dimension) * radius
        return Box(low, low + draw.between(0.5, 2, shape.dimension) * radius)
    return Ball(radius) if shape.domain == "ball" else Domain()


def _quadratic(
    name: str, loss: Quadratic, constants: Constants, domain: Domain, base: Law, response: Vector, draw: Coordinates
) -> Instance:
    """With M = diag(response), the risks are sums of parabolas, and each point of interest has a closed form."""
    drift, size = response * constants.epsilon, len(response)
    start = domain.project(draw.between(-3, 3, size))
    problem = Problem(
        name, loss, lambda theta: Law(base.weights, base.points + drift * theta), start, domain, constants
    )
    pull, feedback = base.mean * loss.coupling, drift * loss.coupling
    samples = [*problem.distribution(start).points[:2], *draw.between(-3, 3, 2, size)]
    data, lipschitz = Region(lambda _: True, samples), {}
    if domain.radius is not None:
        reach = Ball(max(map(norm, base.points)) + constants.epsilon * domain.radius)
        data = Region(reach.contains, [reach.project(point) for point in samples])
        lipschitz = {
            "L_z": loss.coupling * domain.radius + norm(loss.tilt),
            "L_theta": max(loss.curvature) * domain.radius + loss.coupling * reach.radius,
        }

    def stable() -> Vector:
        curvature = loss.curvature - feedback
        return np.asarray(pull / curvature) if domain.radius is None else domain.lowest(curvature, pull)

    def optimum() -> Vector:
        curvature = loss.curvature - 2 * feedback
        is_flat = abs(curvature) <= 100 * resolution(curvature) * loss.curvature
        return domain.lowest(curvature * ~is_flat, pull - drift * loss.tilt)

    return Instance(problem, constants, data, stable, optimum, lipschitz)


def _constants(shape: Shape, sensitivity: Sensitivity, real: Real) -> Constants:
    gamma, beta = real(shape.gamma), real(shape.gamma) * real(shape.condition)
    return Constants(gamma, beta, sensitivity(gamma, beta))


def quadratic(shape: Shape, sensitivity: Sensitivity, real: Real) -> Instance:
    """Curvatures from γ to β, and a response of either sign in each coordinate. A ball has one of each."""
    draw, constants, size = Coordinates(shape.seed, real), _constants(shape, sensitivity, real), shape.dimension
    shares, response = np.clip(draw.between(-0.5, 1.5, size), 0, 1), np.clip(draw.between(-2, 2, size), -1, 1)
    if shape.domain == "ball":
        shares, response = shares[:1].repeat(size), response[:1].repeat(size)
    curvature = shares * (constants.beta - constants.gamma) + constants.gamma
    loss = Quadratic(curvature, constants.beta, draw.between(-1, 1, size))
    base, domain = Law(draw.weights(shape.atoms), draw.between(-1, 1, shape.atoms, size)), _domain(shape, draw, real)
    name = f"curvatures {shown(curvature)}, response {shown(response)}, Θ {domain}, D(0) = {base}"
    return _quadratic(f"a quadratic loss with {name}", loss, constants, domain, base, response, draw)


def tight_rates(shape: Shape, sensitivity: Sensitivity, real: Real) -> Instance:
    """G and the gradient step contract by exactly the proved rates (T1, L1).

    On a box from 0, with ε = γ/(2β), the optimum is as far from the stable point as Theorem 4.3 allows (T2).
    """
    draw, constants = Coordinates(shape.seed, real), _constants(shape, sensitivity, real)
    ones = array([1] * shape.dimension, real)
    domain = Box(0 * ones, ones * real(shape.radius)) if shape.domain == "box" else _domain(shape, draw, real)
    loss, base = Quadratic(ones * constants.gamma, constants.beta, 0 * ones), Law(ones[:1], 0 * ones[None])
    name = f"ℓ = γ‖θ‖²/2 − β⟨z, θ⟩, D(θ) = δ[εθ], Θ {domain}"
    return _quadratic(name, loss, constants, domain, base, ones, draw)


def tight_gap(shape: Shape, sensitivity: Sensitivity, real: Real) -> Instance:
    """The stable point's risk exceeds the least by exactly L_z²ε²/(2γ) (L2), if Θ holds −ε·tilt/γ."""
    draw, constants = Coordinates(shape.seed, real), _constants(shape, sensitivity, real)
    ones, tilt = array([1] * shape.dimension, real), draw.between(0.5, 2, shape.dimension)
    reach = real(shape.radius) + constants.epsilon * norm(tilt) / constants.gamma
    domain = {"box": Box(ones * -reach, ones * reach), "ball": Ball(reach), "space": Domain()}[shape.domain]
    loss, base = Quadratic(ones * constants.gamma, 0, tilt), Law(ones[:1], 0 * ones[None])
    name = f"ℓ = γ‖θ‖²/2 + ⟨{shown(tilt)}, z⟩, D(θ) = δ[εθ], Θ {domain}"
    return _quadratic(name, loss, constants, domain, base, ones, draw)


def logistic(shape: Shape, sensitivity: Sensitivity, real: Real) -> Instance:
    """On a bounded Θ the features move against θ. On the whole space no β would do, so a soft label moves instead."""
    draw, gamma, size = Coordinates(shape.seed, real), real(shape.gamma), shape.dimension
    domain, unit = _domain(shape, draw, real), Ball(real(1))
    features = np.array([unit.project(row) for row in draw.between(-1, 1, shape.atoms + 2, size)])
    labels = array(draw.between(0, 0.9, shape.atoms + 2, 1) >= 0.5, lambda label: real(int(label)))
    response, lipschitz = np.zeros((size + 1, size), int) * gamma, {}
    if domain.radius is None:
        features[:], response[-1] = features[0], unit.project(draw.between(-1, 1, size))
        beta = max(gamma + norm(features[0]) ** 2 / 4, norm(features[0]))
        constants = Constants(gamma, beta, sensitivity(gamma, beta))
        data = Region(lambda z: not norm(z[:-1] - features[0]))
    else:
        response[:-1] = -np.eye(size, dtype=int)
        constants, reach = _strategic_constants(gamma, domain.radius, sensitivity)
        data = Region(lambda z: z[-1] in (0, 1) and reach.contains(z[:-1]))
        lipschitz = {"L_z": domain.radius * sqrt(1 + reach.radius**2), "L_theta": reach.radius + gamma * domain.radius}
    points, drift, loss = (
        np.hstack([features, labels]).astype(features.dtype),
        response * constants.epsilon,
        Logistic(gamma),
    )
    base, start = Law(draw.weights(shape.atoms), points[2:]), domain.project(draw.between(-3, 3, size))
    name = f"a logistic loss, {'labels' if domain.radius is None else 'features'} moved by θ, Θ {domain}, D(0) = {base}"
    problem = Problem(
        name, loss, lambda theta: Law(base.weights, base.points + drift @ theta), start, domain, constants
    )

    def stable() -> Vector:
        return descend(lambda theta: loss.mean_gradient(problem.distribution(theta), theta), domain.project, start)

    def slope(theta: Vector) -> Any:
        """The gradient of the performative risk."""
        law = problem.distribution(theta)
        scores = law.points[:, :-1] @ theta
        in_z = np.append(theta * law.weights.dot(sigmoid(scores) - law.points[:, -1]), -law.weights.dot(scores))
        return loss.mean_gradient(law, theta) + in_z @ drift

    data = Region(data.contains, [*points[:2], *problem.distribution(start).points[:2]])
    return Instance(problem, constants, data, stable, lambda: descend(slope, domain.project, start), lipschitz)


def _strategic_constants(gamma: Scalar, radius: Scalar, sensitivity: Sensitivity) -> tuple[Constants, Ball]:
    """The constants, and a ball that holds the moved features. A larger ball raises β, and so lowers ε."""
    reach = 0 * gamma + 1
    while True:
        reach *= 1.25
        beta = max(gamma + reach**2 / 4, sqrt((1 + reach * radius / 4) ** 2 + reach**2))
        if 1 + (epsilon := sensitivity(gamma, beta)) * radius <= reach:
            return Constants(gamma, beta, epsilon), Ball(reach)


FAMILIES = {"tight rates": tight_rates, "quadratic": quadratic, "tight gap": tight_gap, "logistic": logistic}
