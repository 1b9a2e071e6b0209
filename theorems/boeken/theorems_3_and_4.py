"""B3 and B4: scoring a forecast by the utility of the decision that it leads to."""

from typing import Any

from sympy import Eq, Ne

from proofaudit import *
from proofaudit.numeric.performative import decision_problems
from proofaudit.theorems.boeken.setting import *

theory = Theory(PAPER)
K, a, best, b = naturals("K a a* b")
(Delta,) = reals("Delta")
U, F, P = function("U", a, y), sequence("F_a"), sequence("P_a")
mean_U = define("Ubar", [b, p], p * U(b, 1) + (1 - p) * U(b, 0))
SCOPE = (
    "Binary outcome, any finite number K of actions, and a forecast-invariant target P. The forecast F leads to the "
    "action a, and the truth to a*; ties may be broken in any way."
)


def is_bayes_act(act: Any, forecast: Any) -> Any:
    return (act < K) & forall(b, mean_U(b, forecast[b]) <= mean_U(act, forecast[act]), where=b < K)


acts_on_forecast = assumption("a is a Bayes act for F", is_bayes_act(a, F))
acts_on_truth = assumption("a* is a Bayes act for P", is_bayes_act(best, P))
utility, best_utility = mean_U(a, P[a]), mean_U(best, P[best])

utility_score = theory.theorem(
    "B3",
    title="The utility score is proper",
    note=(
        f"{SCOPE} The mean score is the mean utility, so the two have the same maximisers. "
        "Without invariance there may be no correct forecast at all (B1)."
    ),
    assume=[acts_on_forecast, acts_on_truth],
    claim=utility <= best_utility,
    models=decision_problems(),
)
utility_score.qed(by=[acts_on_forecast, acts_on_truth])

bounded = assumption("S is in [0, 1]", forall([f, p], chances(mean_S(f, p)), where=chances(f, p)))
gap = assumption(
    "Δ is below the utility gap", forall(b, mean_U(b, P[b]) + Delta < best_utility, where=[b < K, Ne(b, best)])
)
in_range = assumption("F and P are chances", forall(b, chances(F[b], P[b]), where=b < K))
score, best_score = utility + Delta * mean_S(F[a], P[a]), best_utility + Delta * mean_S(P[best], P[best])

with theory.theorem(
    "B4",
    title="Utility plus a little of a strict score is observationally strictly proper",
    note=f"{SCOPE} Each maximiser of the score maximises utility; the converse fails (P4).",
    assume=[acts_on_forecast, acts_on_truth, in_range, strictly_proper, bounded, gap, Delta > 0],
    claim=[score <= best_score, (score >= best_score) >> (Eq(a, best) & Eq(F[a], P[a]))],
    models=decision_problems(),
) as proof:
    ranges = proof.step([a < K, *chances(F[a], P[a], P[best])], by=[in_range, acts_on_forecast, acts_on_truth])
    other_action = proof.step(
        Ne(a, best) >> (score < best_score),
        by=[gap.at(a), bounded.at(F[a], P[a]), bounded.at(P[best], P[best]), ranges],
    )
    wrong = proof.step(
        (Eq(a, best) & Ne(F[a], P[a])) >> (score < best_score), by=[strictly_proper.at(F[a], P[a]), ranges]
    )
    proof.step((Eq(a, best) & Eq(F[a], P[a])) >> Eq(score, best_score))
    proof.qed(by=[other_action, wrong])
