"""Textbook facts, taken without proof. Each function gives one of them, at the points that it is called with.

They concern spaces of finite dimension. Those about expectations take every expectation that a proof
writes to be finite, and to commute with a gradient that the proof writes: true of every law of finite
support, and the standing convention of the papers.
"""

from .expectation import gradient_of_mean, jensen, linearity, monotonicity
from .optimisation import banach, cocoercivity, first_order_optimality, minimiser_exists
from .wasserstein import kantorovich_rubinstein, wasserstein_metric

__all__ = [
    "banach", "cocoercivity", "first_order_optimality", "gradient_of_mean", "jensen", "kantorovich_rubinstein",
    "linearity", "minimiser_exists", "monotonicity", "wasserstein_metric",
]  # fmt: skip
