"""Probability laws on the line or on a vector space, and the Wasserstein distance between them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import mpmath
import numpy as np

from .numbers import Real, Scalar, Vector, array, is_precise, norm, resolution, shown
from .transport import least_cost


@dataclass(frozen=True, eq=False)
class Law:
    """Finitely many `points`, one scalar or one row each, with `weights` that add up to 1."""

    weights: Vector
    points: Vector

    def converted(self, real: Real) -> Law:
        """This law in arrays of the given number type, with its weights scaled to add up to 1."""
        weights = array(self.weights, real)
        return Law(weights / weights.sum(), array(self.points, real))

    @cached_property
    def mean(self) -> Any:
        return self.weights.dot(self.points)

    @cached_property
    def atoms(self) -> list[tuple[Scalar, Any]]:
        points = self.points.tolist() if self.points.ndim == 1 else self.points
        return [(weight, point) for weight, point in zip(self.weights.tolist(), points, strict=True) if weight]

    def expect(self, function: Callable[[Any], Any]) -> Any:
        return sum(weight * function(point) for weight, point in self.atoms)

    def supports(self, outcome: Any) -> bool:
        slack = 1000 * resolution(self.points) * (1 + norm(outcome))
        return any(norm(outcome - point) <= slack for _, point in self.atoms)

    def empirical(self, draws: int, random: np.random.Generator) -> Law:
        """The law of `draws` independent draws. Only their counts are drawn, so a large sample costs no more."""
        return Law(random.multinomial(draws, self.weights.astype(float)) / draws, self.points)

    def __str__(self) -> str:
        return " + ".join(f"{shown(weight)}·δ[{shown(point)}]" for weight, point in self.atoms)


@dataclass(frozen=True, eq=False)
class Gaussian(Law):
    """A normal law on the line. Its points are quadrature nodes, exact for polynomials up to degree 23."""

    centre: Scalar
    deviation: Scalar

    def converted(self, real: Real) -> Law:
        return gaussian(real(self.centre), real(self.deviation))

    def supports(self, outcome: Any) -> bool:
        return bool(self.deviation) or super().supports(outcome)

    def empirical(self, draws: int, random: np.random.Generator) -> Law:
        return Law(np.full(draws, 1 / draws), random.normal(self.centre, abs(self.deviation), draws))

    def __str__(self) -> str:
        return f"N({shown(self.centre)}, {shown(self.deviation)}²)"


def point_mass(point: Any) -> Law:
    return Law(np.ones(1, int), np.array([point]))


def mixture(shares: Sequence[Scalar], laws: Sequence[Law]) -> Law:
    """Of finite laws."""
    if min(shares) < -1e-12 or abs(sum(shares) - 1) > 1e-12:
        raise ArithmeticError("the weights of a mixture are not probabilities")
    weights = [max(share, 0) * law.weights for share, law in zip(shares, laws, strict=True)]
    return Law(np.concatenate(weights), np.concatenate([law.points for law in laws]))


def gaussian(centre: Scalar, deviation: Scalar) -> Gaussian:
    weights, nodes = _quadrature(mpmath.mp.dps if is_precise(centre + deviation) else 0)
    return Gaussian(weights, nodes * deviation + centre, centre, deviation)


@lru_cache
def _quadrature(digits: int) -> tuple[Vector, Vector]:
    """Gauss-Hermite, in floats if `digits` is 0. More digits get more nodes, so a quadrature error does not recur."""
    if digits:
        found = mpmath.mp.gauss_quadrature(12 + digits // 10, "hermite")
        nodes, weights = (np.array(list(column), object) for column in found)
        return weights / weights.sum(), nodes * mpmath.sqrt(2)
    nodes, weights = np.polynomial.hermite_e.hermegauss(12)
    return weights / weights.sum(), nodes


def wasserstein(first: Law, second: Law) -> Scalar:
    """The distance of order 1, between two finite laws or two Gaussians."""
    if isinstance(first, Gaussian) or isinstance(second, Gaussian):
        return _between_gaussians(first, second)
    if first.weights is second.weights:
        paired = first.weights.dot([norm(gap) for gap in first.points - second.points])
        if paired <= norm(first.mean - second.mean) * (1 + 100 * resolution(first.points)):
            return paired  # no coupling costs less than the distance between the means
    costs = [[norm(source - target) for _, target in second.atoms] for _, source in first.atoms]
    return least_cost([weight for weight, _ in first.atoms], [weight for weight, _ in second.atoms], costs)


def _between_gaussians(first: Law, second: Law) -> Scalar:
    """The mean of a folded normal law: on a line the monotone coupling is the best."""
    if not (isinstance(first, Gaussian) and isinstance(second, Gaussian)):
        raise ArithmeticError("no formula for the distance between a Gaussian and a finite law")
    shift, spread = abs(first.centre - second.centre), abs(abs(first.deviation) - abs(second.deviation))
    if not spread:
        return shift
    distance = 2 * spread * mpmath.npdf(shift / spread) + shift * (2 * mpmath.ncdf(shift / spread) - 1)
    return distance if is_precise(first.points) else float(distance)
