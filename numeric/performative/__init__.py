"""Concrete problems of performative prediction, the retraining methods, and the experiments."""

from __future__ import annotations

from typing import Literal

from ..properties import Models

Threshold = Literal["rrm", "rerm", "rgd", "regd", "none"]


def problems(
    *,
    below: Threshold = "rrm",
    iterates: Literal["rrm", "rgd"] = "rrm",
    constrained: bool | None = None,
    loss: Literal["quadratic", "logistic"] | None = None,
) -> Models:
    """Problems that are smooth, strongly convex and sensitive by construction. Imports nothing until it is called.

    `below` bounds ε: by γ/β (rrm), γ/(2β) (rerm), the threshold of Theorem 3.8 (rgd), half of that (regd), or not
    at all. `iterates` is the method behind `theta_t`. `constrained=True` makes Θ and Z bounded, which `L_z`,
    `L_theta` and `theta_PO` need; False makes Θ the whole space. None, here and for `loss`, draws either.
    """
    return Models(f"{__name__}.strategies:models", below=below, iterates=iterates, constrained=constrained, loss=loss)


def regularised_problems(weight: Literal["above", "printed", "sharp"]) -> Models:
    """Convex problems, retrained with a ridge term of weight 3εβ/2, or that of Proposition F.1, or that of L3."""
    return Models(f"{__name__}.variations:regularised", weight=weight)


def sampled_runs(method: Literal["rerm", "regd"]) -> Models:
    return Models(f"{__name__}.variations:sampled_runs", method=method)


def strategic_problems() -> Models:
    return Models(f"{__name__}.variations:strategic")


def forecasts() -> Models:
    """Strictly proper scoring rules, with forecasts for up to three actions and a family that holds the truth."""
    return Models(f"{__name__}.forecasting:forecasts")


def decision_problems() -> Models:
    return Models(f"{__name__}.forecasting:decision_problems")


def causal_models() -> Models:
    return Models(f"{__name__}.forecasting:causal_models")
