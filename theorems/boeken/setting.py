"""Forecasts of a binary outcome, and the rules that score them. Larger scores are better."""

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any

from sympy import And, Eq, Ne

from proofaudit import *

PAPER = "Conditional Forecasts and Proper Scoring Rules (Boeken, Zoeter and Mooij)"
ACTIONS = {2: "two", 3: "three"}

f, p, y = reals("f p y")
S = function("S", f, y)
mean_S = define("Sbar", [f, p], p * S(f, 1) + (1 - p) * S(f, 0))  # of the forecast f, when the truth is p
brier = define("Brier", [f, y], -((f - y) ** 2))
mean_brier = define("Brierbar", [f, p], p * brier(f, 1) + (1 - p) * brier(f, 0))


def chances(*values: Any) -> list[Any]:
    return [bound for value in values for bound in (value >= 0, value <= 1)]


def by_action(stem: str, actions: int) -> tuple[Any, ...]:
    return reals(" ".join(f"{stem}_{a}" for a in range(actions)))


def total(terms: Any) -> Any:
    return reduce(add, terms)


def correct(forecast: Sequence[Any], truth: Sequence[Any]) -> Any:
    return And(*map(Eq, forecast, truth))


def observationally_correct(forecast: Sequence[Any], truth: Sequence[Any], weights: Sequence[Any]) -> Any:
    """Correct for each action of positive probability."""
    return And(*((weight > 0) >> Eq(*pair) for weight, *pair in zip(weights, forecast, truth, strict=True)))


proper = assumption("S is proper", forall([f, p], mean_S(f, p) <= mean_S(p, p), where=chances(f, p)))
strictly_proper = assumption(
    "S is strictly proper", forall([f, p], mean_S(f, p) < mean_S(p, p), where=[*chances(f, p), Ne(f, p)])
)
