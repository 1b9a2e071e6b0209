"""Strategies for the results on forecasts: scoring rules, decisions and causal models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from hypothesis import strategies as st

from ...symbolic.kernel.sorts import space
from ..properties.laws import Law
from ..properties.model import Model
from ..properties.numbers import Real, Scalar, Vector, sqrt
from .families import Coordinates

# Each is strictly proper, with values in [0, 1].
RULES: dict[str, Callable[[Scalar, Scalar], Scalar]] = {
    "Brier": lambda f, y: 1 - (f - y) ** 2,
    "spherical": lambda f, y: (f * y + (1 - f) * (1 - y)) / sqrt(f**2 + (1 - f) ** 2),
    "cubic": lambda f, y: (3 * (f**2 * y + (1 - f) ** 2 * (1 - y)) - 2 * (f**3 + (1 - f) ** 3) + 2) / 3,
}


def _seeded(build: Callable[[str, int, Real], Model]) -> st.SearchStrategy[Model]:
    def model(rule: str, seed: int, real: Real = float) -> Model:
        made = build(rule, seed, real)
        return Model(made.description, made.values, made.proposals, rebuild=partial(model, rule, seed))

    return st.builds(model, st.sampled_from(list(RULES)), st.integers(0, 9999), st.just(float))


def _clipped(value: Scalar) -> Scalar:
    return min(max(value, 0), 1)


def _forecast(rule: str, seed: int, real: Real) -> Model:
    """Some actions are never taken and some forecasts are right, so that each premise is met now and then."""
    draw = Coordinates(seed, real)
    truth, guess, now = draw.between(0, 1, 3, 3)
    forecast = np.where(draw.between(0, 1, 3) > 0.4, truth, guess)
    first = _clipped(draw.between(-0.2, 1.2, 1)[0])
    values: dict[str, Any] = {"S": RULES[rule], "q_0": first, "theta_t": now, "theta_next": truth, "theta*": truth}
    for a in range(3):
        values |= {f"P_{a}": truth[a], f"F_{a}": forecast[a]}
        values |= {
            f"F^{a}": lambda theta, a=a: _clipped(theta[a]),
            f"q^{a}": lambda theta, a=a: 1 / (2 + theta[a] ** 2),
        }
    return Model(f"the {rule} score, seed {seed}", values, {space(): [truth, guess, now, forecast]})


def _decision(rule: str, seed: int, real: Real) -> Model:
    draw, count = Coordinates(seed, real), 2 + seed % 4
    utilities, truth, guess = draw.between(0, 1, count, 2), *draw.between(0, 1, 2, count)
    utilities[:, 0] += np.arange(count) / real(997)  # so that no two actions tie
    forecast = np.where(draw.between(0, 1, count) > 0.6, truth, guess)

    def means(chances: Sequence[Scalar]) -> list[Scalar]:
        return [p * row[1] + (1 - p) * row[0] for p, row in zip(chances, utilities, strict=True)]

    *_, second, best = sorted(means(truth))
    values = {
        "K": count, "S": RULES[rule], "Delta": (best - second) * real(0.99),
        "a": means(forecast).index(max(means(forecast))), "a*": means(truth).index(best),
        "U": lambda a, y: utilities[a % count][int(y)],
        "F_a": lambda a: forecast[a % count], "P_a": lambda a: truth[a % count],
    }  # fmt: skip
    return Model(f"{count} actions and the {rule} score, seed {seed}", values)


def _causal(_: str, seed: int, real: Real) -> Model:
    draw = Coordinates(seed, real)

    def mechanism(slopes: Vector) -> Callable[..., Scalar]:
        return lambda *parents: _clipped(slopes[-1] + sum(s * x for s, x in zip(slopes, parents, strict=False)))

    values = {"pi": mechanism(draw.between(-0.5, 0.8, 6)), "r": mechanism(draw.between(-0.5, 0.8, 6))}
    confounder = Law(draw.weights(3), draw.between(-1, 1, 3))
    return Model(f"clipped linear mechanisms, seed {seed}", {**values, "P": confounder})


forecasts, decision_problems, causal_models = (partial(_seeded, build) for build in (_forecast, _decision, _causal))
