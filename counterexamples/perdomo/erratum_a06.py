"""A6: at a fixed point of the projected step, the mean gradient need not vanish."""

from sympy import Eq, Max, Min, Rational

from proofaudit import Theory
from proofaudit.symbolic.performative.regularity import slope
from proofaudit.theorems.perdomo.examples import epsilon, eta, mu, theta, y
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.perdomo.theorem_3_8 import part_b

theory = Theory(PAPER)

beta = gamma = Rational(1)
mean_gradient = slope((theta - y) ** 2 / 2, theta).subs(y, mu + epsilon * theta)

theory.erratum(
    "A6",
    title="Appendix E.3: the gradient at the fixed point",
    note=(
        "The last paragraph of Appendix E.3 says that the mean gradient is 0 at the fixed point of RGD. It is taken "
        "here for Θ = [0, 1], ℓ = (θ − y)²/2 and y = μ + εθ, so that β = γ = 1. On the boundary only "
        "⟨E∇ℓ, φ − θ⟩ ≥ 0 holds, which is enough: the theorem stands."
    ),
    assume=[
        [eta > 0, eta <= 2 / (beta + gamma)],
        [epsilon > 0, epsilon < gamma / ((beta + gamma) * (1 + Rational(3, 2) * eta * beta))],
        Eq(theta, Max(0, Min(1, theta - eta * mean_gradient))),
    ],
    claim=Eq(mean_gradient, 0),
    repair=part_b,
)
