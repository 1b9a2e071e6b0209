"""The concrete problems that several results share. Each has one real parameter θ."""

from typing import Any

from sympy import Rational

from proofaudit import naturals, reals, sequence
from proofaudit.numeric.properties import Models
from proofaudit.symbolic.derivations import Finite, Interval, point_mass
from proofaudit.symbolic.performative.closed_form import ClosedForm

beta, gamma, epsilon, delta, eta, mu, p = reals("beta gamma epsilon delta eta mu p")
x, y, theta, phi = reals("x y theta phi")
(t,) = naturals("t")
theta_t = sequence("theta_t")
half = Rational(1, 2)


def drawn(family: str, **options: int) -> Models:
    return Models(f"proofaudit.numeric.performative.scalar:{family}", **options)


def heads(x: Any, theta: Any) -> Any:
    """P(Y = 1 | X = x) in the coin toss."""
    return half + (mu + epsilon * theta) * x


def coin_toss(given: list[Any]) -> ClosedForm:
    """X is 1 with probability p, and otherwise −1. The forecast of Y is θX + 1/2."""

    def law(theta: Any) -> Finite:
        return Finite(
            (p * heads(1, theta), (1, 1)),
            (p * (1 - heads(1, theta)), (1, 0)),
            ((1 - p) * heads(-1, theta), (-1, 1)),
            ((1 - p) * (1 - heads(-1, theta)), (-1, 0)),
        )

    return ClosedForm((x, y), lambda x, y, theta: (y - theta * x - half) ** 2, law, Interval(0, 1), given)


def quadratic(given: list[Any], offset: Any = None) -> ClosedForm:
    """The loss γθ²/2 − βyθ on the line, where y is εθ plus any `offset`."""
    return ClosedForm(
        y,
        lambda y, theta: gamma * theta**2 / 2 - beta * y * theta,
        lambda theta: point_mass(epsilon * theta if offset is None else offset + epsilon * theta),
        given=given,
    )
