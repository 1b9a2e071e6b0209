"""A2: between ε_gd/2 and ε_gd, the rate of Theorem 3.10(b) is negative, so its time bound covers every step."""

from sympy import Rational, log

from proofaudit import Theory, reals
from proofaudit.symbolic.performative.regularity import gradient
from proofaudit.theorems.perdomo.examples import beta, delta, epsilon, eta, gamma, quadratic, t
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.perdomo.theorem_3_10 import part_b

theory = Theory(PAPER)

(start,) = reals("theta_0")
constants = [gamma > 0, gamma <= beta, eta > 0, eta <= 2 / (beta + gamma), epsilon > 0]
factor = 1 - eta * gradient(quadratic(constants))(epsilon, 1)  # the gradient at (εθ, θ) is linear in θ
rate = eta * (beta * gamma / (beta + gamma) - epsilon * (3 * eta * beta**2 + 2 * beta))

theory.erratum(
    "A2",
    title="Theorem 3.10(b): the threshold on ε admits a negative rate",
    note=(
        "This concerns Theorem 3.10(b) of the arXiv main text, taken on the problem of T1, which meets its hypotheses. "
        "There every sample is exact, the stable point is 0, and the left side is |θ_t|. "
        "The rate is positive only for ε below half of the stated threshold."
    ),
    assume=[
        constants,
        epsilon < gamma / ((beta + gamma) * (1 + Rational(3, 2) * eta * beta)),
        [delta > 0, delta < 1, t >= 1, t >= log(abs(start) / delta) / rate],
    ],
    claim=abs(factor**t * start) <= delta,
    repair=part_b,
)
