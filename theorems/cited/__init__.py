"""Textbook facts, taken without proof. Each function gives one of them, at the points that it is called with.

They concern spaces of finite dimension. Those about expectations take every expectation that a proof
writes to be finite, and to commute with a gradient that the proof writes: true of every law of finite
support, and the standing convention of the papers.
"""

from .expectation import gradient_of_mean, jensen, linearity, monotonicity
from .laws import LAW_FACTS, coupling_bound, finite_mean, gaussian_moments
from .optimisation import banach, cocoercivity, first_order_optimality, minimiser_exists, optimality_with_ridge
from .probability import basel, exponent, fournier_guillin, monotone_probability, tail_constants, union_bound
from .wasserstein import coupling_of_images, kantorovich_rubinstein, wasserstein_metric

__all__ = [
    "LAW_FACTS",
    "banach",
    "basel",
    "cocoercivity",
    "coupling_bound",
    "coupling_of_images",
    "exponent",
    "finite_mean",
    "first_order_optimality",
    "fournier_guillin",
    "gaussian_moments",
    "gradient_of_mean",
    "jensen",
    "kantorovich_rubinstein",
    "linearity",
    "minimiser_exists",
    "monotone_probability",
    "monotonicity",
    "optimality_with_ridge",
    "tail_constants",
    "union_bound",
    "wasserstein_metric",
]  # fmt: skip
