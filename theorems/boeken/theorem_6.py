"""B6: one round of retraining on the divergence finds a correct, stable and optimal forecast."""

from proofaudit import *
from proofaudit.numeric.performative import forecasts
from proofaudit.theorems.boeken.setting import *
from proofaudit.theorems.boeken.theorem_5 import divergence, one_action

theory = Theory(PAPER)
theta, phi, now, after, right = vectors("theta phi theta_t theta_next theta*")

for actions, spelled in ACTIONS.items():
    P = by_action("P", actions)
    F, Q = ([function(f"{stem}^{a}", theta) for a in range(actions)] for stem in "Fq")
    R = define("R", [phi, theta], divergence([F_a(phi) for F_a in F], P, [q_a(theta) for q_a in Q]))  # θ is deployed
    family = assumption("each F_θ is a forecast", forall(theta, chances(*(F_a(theta) for F_a in F))))
    full_support = assumption("full support", forall(theta, [q_a(theta) > 0 for q_a in Q]))
    specified = assumption("the family is well specified", correct([F_a(right) for F_a in F], P))
    retrained = assumption("θ_next minimises R(·, θ_t)", forall(phi, R(after, now) <= R(phi, now)))
    is_correct = correct([F_a(after) for F_a in F], P)
    is_least = forall([phi, theta], R(after, after) <= R(phi, theta))

    with theory.theorem(
        f"B6/{actions} actions",
        title="One retraining gives a correct, stable and optimal forecast",
        note=(
            f"Binary outcome, {spelled} actions and a forecast-invariant target. The last claim is stability at "
            "θ = θ_next, and optimality at φ = θ."
        ),
        assume=[strictly_proper, family, full_support, specified, retrained, chances(*P)],
        claim=[is_correct, is_least],
        models=forecasts(),
    ) as proof:
        shares = [
            [one_action.at(q_a(deployed), F_a(chosen), P_a) for q_a, F_a, P_a in zip(Q, F, P, strict=True)]
            for chosen, deployed in ((after, now), (phi, theta))
        ]
        at_most_zero = proof.chain(R(after, now)).le(R(right, now), by=retrained.at(right)).eq(0, by=specified)
        found = proof.step(is_correct, by=[at_most_zero, shares[0], family.at(after), full_support.at(now)])
        with proof.step(is_least) as least:
            known = [shares[1], family.at(phi), full_support.at(theta)]
            least.chain(R(after, after)).eq(0, by=found).le(R(phi, theta), by=known)
        proof.qed(by=found)
