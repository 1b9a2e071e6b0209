"""Strategies for the problems with one real parameter. Some draws miss a hypothesis, so that dropping it shows."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from hypothesis import strategies as st

from ...symbolic.kernel.sorts import REAL
from ..properties.model import Function, Model
from ..properties.numbers import shown

Step = Callable[[Fraction], Fraction]


def _between(low: Any, high: Any, parts: int = 20) -> st.SearchStrategy[Fraction]:
    return st.integers(0, parts).map(lambda part: low + (high - low) * Fraction(part, parts))


_POSITIVE = _between(Fraction(1, 10), Fraction(41, 10), 40)
_HALF = Fraction(1, 2)


def _model(name: str, start: Fraction = Fraction(0), step: Step | None = None, **values: Fraction) -> Model:
    """The iterates are exact, so that rounding cannot move them across a kink."""
    iterates, step = [start], step and cache(step)

    def iterate(t: int) -> Fraction:
        while step and len(iterates) <= t:
            iterates.append(step(iterates[-1]))
        return iterates[t]

    sequence = (
        {"theta_t": Function(iterate, ", ".join([*(shown(iterate(t), 3) for t in range(3)), "..."]))} if step else {}
    )
    points = [Fraction(n, 10) for n in (10, 0, 3, 5, 8, -7, 25, -30)]
    return Model(name, {**values, **sequence}, proposals={REAL: [*points, Fraction(1, 50)]})


@st.composite
def coins(draw: st.DrawFn) -> Model:
    mu = draw(_between(Fraction(1, 50), Fraction(12, 25), 23))
    epsilon = (_HALF - mu) * draw(_between(0, Fraction(6, 5), 24))
    return _model("a coin", mu=mu, epsilon=epsilon, p=draw(_between(0, 1, 10)))


@st.composite
def swayed_coins(draw: st.DrawFn) -> Model:
    """The forecast sways these by about 1/2 or more."""
    epsilon = draw(_between(Fraction(19, 20), Fraction(2, 5), 22))
    mu = draw(_between(-_HALF, _HALF - epsilon, 10))
    return _model("a coin", mu=mu, epsilon=epsilon, p=draw(_between(0, 1, 10)))


@st.composite
def linear_losses(draw: st.DrawFn) -> Model:
    """βyθ on [−1, 1], with y = εθ. From 0 every point is a minimiser, and these runs stay."""
    start = draw(_between(-1, 1, 8))
    return _model(
        "a linear loss",
        start,
        lambda theta: Fraction((theta < 0) - (theta > 0)),
        beta=draw(_POSITIVE),
        epsilon=draw(_POSITIVE),
    )


@st.composite
def hinge_losses(draw: st.DrawFn) -> Model:
    """C·max(−1, yθ) + γ(θ − 1)²/2 on the line, with y = εθ."""
    gamma, epsilon = draw(_POSITIVE), draw(_POSITIVE)
    C = gamma * max(Fraction(2), (1 + 2 * epsilon) / (4 * epsilon**2)) * draw(_between(3, _HALF, 10))

    def retrain(theta: Fraction) -> Fraction:
        y = epsilon * theta
        candidates = [Fraction(1), 1 - C * y / gamma, *([-1 / y] if y else [])]
        return min(candidates, key=lambda phi: C * max(Fraction(-1), y * phi) + gamma / 2 * (phi - 1) ** 2)

    return _model("a hinge loss", Fraction(2), retrain, C=C, gamma=gamma, epsilon=epsilon)


@st.composite
def quadratic_losses(draw: st.DrawFn, offset: int = 0) -> Model:
    """γθ²/2 − βyθ on the line, with y = `offset` + εθ, on both sides of ε = γ/β."""
    gamma = draw(_POSITIVE)
    beta = gamma * draw(_between(1, 4, 6))
    epsilon = gamma / beta * draw(_between(3, _HALF, 10))
    start = draw(_between(0, 3, 6))
    return _model(
        "a quadratic loss",
        start,
        lambda theta: beta / gamma * (offset + epsilon * theta),
        beta=beta,
        gamma=gamma,
        epsilon=epsilon,
    )


@st.composite
def sensitivities(draw: st.DrawFn) -> Model:
    return _model("", epsilon=draw(_between(_HALF, 1, 200)))
