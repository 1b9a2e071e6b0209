"""The strategic-classification experiment: applicants move some features against a logistic score."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..properties.laws import Law
from ..properties.numbers import Vector
from .domains import Domain
from .losses import Logistic
from .problem import Problem

ROWS, FEATURES, POSITIVE_SHARE = 18_357, 10, 0.4552  # the shape of the paper's sample
STRATEGIC = (0, 5, 7)  # the use of credit lines, the number of them, and the number of property loans
EPSILONS = (0.01, 1.0, 100.0, 1000.0)
SURFACE_EPSILONS = (25.0, 100.0)


@dataclass(frozen=True)
class Applicants:
    features: Vector  # one row each
    labels: Vector  # 1 is a default
    source: str  # for a reader: where they come from
    strategic: tuple[int, ...] = STRATEGIC

    def reduced(self) -> Applicants:
        """Two features alone, both strategic, so that the risk can be drawn."""
        return Applicants(self.features[:, self.strategic[1:]], self.labels, self.source, (0, 1))


def standardised(features: Vector) -> Vector:
    return np.asarray((features - features.mean(0)) / features.std(0))


def synthetic(rows: int = ROWS, seed: int = 0) -> Applicants:
    """Skewed, correlated features, and labels from a logistic model with the paper's share of defaults.

    As in the real table, the strategic features say little about the label.
    """
    random = np.random.default_rng(seed)
    latent = random.standard_normal((rows, FEATURES)) + 0.15 * random.standard_normal((rows, 1))
    features = standardised(np.exp(latent * np.linspace(0.2, 0.8, FEATURES)))
    effects = np.array([0.06, -0.5, 0.7, -0.1, -0.3, -0.08, 0.6, 0.03, 0.4, 0.1])
    tendency = features @ effects + random.logistic(size=rows)
    labels = tendency > np.quantile(tendency, 1 - POSITIVE_SHARE)
    return Applicants(features, labels.astype(float), f"synthetic data: {rows:,} rows, {labels.mean():.2%} defaults")


def strategic(applicants: Applicants, epsilon: float, ridge: float | None = None) -> Problem:
    """Starts from the model that is best before anyone moves. The ridge is the paper's 1000/n unless given."""
    rows, size = applicants.features.shape
    loss = Logistic(1000 / rows if ridge is None else ridge)
    base = Law(np.full(rows, 1 / rows), np.asfortranarray(np.column_stack([applicants.features, applicants.labels])))

    def distribution(theta: Vector) -> Law:
        points = base.points.copy(order="F")
        for column in applicants.strategic:
            points[:, column] -= epsilon * theta[column]
        return Law(base.weights, points)

    start = loss.minimiser(base, Domain(), np.zeros(size))
    # The paper's β, on the data as they are after the first move. It fails A1 (erratum A13), so it only sets the step.
    beta = max(2, np.square(distribution(start).points[:, :-1]).sum() / (4 * rows) + loss.ridge)
    return Problem("Strategic classification", loss, distribution, start, eta=float(2 / (beta + loss.ridge)))
