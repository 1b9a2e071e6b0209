"""P6: the estimator of the Brier divergence is biased when the action is random."""

from sympy import Eq, Rational

from proofaudit import *
from proofaudit.counterexamples.boeken.decisions import *
from proofaudit.theorems.boeken.setting import *
from proofaudit.theorems.boeken.theorem_5 import MEANS, group_estimate

theory = Theory(PAPER)
q_0, q_1 = by_action("q", 2)
divergence = q_0 * (P_0 - F_0) ** 2 + q_1 * (P_1 - F_1) ** 2
pair = define(
    "Pair", [f, p], total([(1 - p) ** 2, 2 * p * (1 - p), p**2][s] * group_estimate(4, 2, s) for s in range(3))
)

theory.erratum(
    "P6",
    title="The estimator is biased when the action is random",
    note=(
        "The full paper's Lemma 1, as we reconstruct it, with four draws. It needs two draws of each action. "
        "It is biased whether one conditions on that, or drops the smaller groups."
    ),
    assume=[valid, q_0 > 0, q_1 > 0, Eq(q_0 + q_1, 1)],
    claim=Eq(pair(F_0, P_0) + pair(F_1, P_1), divergence)
    | Eq(MEANS[4](q_0, F_0, P_0) + MEANS[4](q_1, F_1, P_1), divergence),
    model={
        q_0: Rational(1, 4),
        q_1: Rational(3, 4),
        P_0: Rational(1, 2),
        P_1: Rational(1, 4),
        F_0: 1,
        F_1: Rational(1, 4),
    },
    repair="B5/estimator, 2 actions",
)
