"""A5: the overview of Appendix E.4 has the 2 below the bar, where Case 2 derives it above."""

from proofaudit import Theory
from proofaudit.theorems.perdomo.examples import beta, delta, epsilon, gamma, quadratic, theta
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.perdomo.theorem_3_10 import part_a

theory = Theory(PAPER)

constants = [gamma > 0, gamma <= beta, epsilon > 0, epsilon < gamma / (2 * beta)]

theory.erratum(
    "A5",
    title="Appendix E.4: the radius εβδ/(2γ)",
    note=(
        "The overview in Appendix E.4 says that an iterate within δ of the stable point is followed by one within "
        "εβδ/(2γ). It is taken here on the problem of T1, where samples are exact and the stable point is 0. "
        "The radius that Case 2 derives, 2εβδ/γ, is right."
    ),
    assume=[constants, delta > 0, delta < 1, abs(theta) <= delta],
    claim=abs(quadratic(constants).G.point) <= epsilon * beta / (2 * gamma) * delta,
    repair=part_a,
)
