"""A11: the proof of Proposition F.1 needs two conditions that it does not state."""

from sympy import Max, Min, sqrt

from proofaudit import Theory, reals
from proofaudit.theorems.perdomo.examples import beta, epsilon
from proofaudit.theorems.perdomo.proposition_f_1 import printed_choice
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

L_theta, L_z, centre = reals("L_theta L_z theta_0")
alpha = sqrt(epsilon) * beta / (1 - epsilon)

theory.erratum(
    "A11",
    title="Proposition F.1: the choice of α fails at ε = 0",
    note=(
        "The proof in Appendix F says that its α puts ε below α/(α + β), so that Theorem 3.5 applies. The proposition "
        "admits ε = 0, and remarks on that case, but there α is 0. The proof needs ε > 0."
    ),
    assume=[beta > 0, epsilon >= 0, epsilon < 1],
    claim=epsilon < alpha / (alpha + beta),
    repair=printed_choice,
)

limit = Max(0, Min(1, centre - L_theta / alpha))
theory.erratum(
    "A11/centre",
    title="Proposition F.1: the last bound needs θ_0 ∈ Θ",
    note=(
        "The last display of Appendix F, taken for ℓ = L_θ·θ on Θ = [0, 1], where the left side is PR at the "
        "regularised minimiser less the least PR. The text does not say that θ_0 lies in Θ, though that is implicit "
        "if it is the first iterate."
    ),
    assume=[beta > 0, epsilon > 0, epsilon < 1, L_theta > 0, L_z >= 0],
    claim=L_theta * limit <= 2 * (L_theta + alpha + epsilon * L_z) * L_z * epsilon / alpha + alpha / 2,
    repair=printed_choice,
)
