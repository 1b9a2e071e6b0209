"""Proposition F.1: regularisation makes retraining converge for a convex loss. L3 is its sharp form."""

from typing import Any

from sympy import Eq, Max, sqrt

from proofaudit import *
from proofaudit.numeric.performative import regularised_problems
from proofaudit.symbolic.performative.problem import Problem
from proofaudit.theorems.cited import linearity, ridge_gradient
from proofaudit.theorems.perdomo import theorem_3_5
from proofaudit.theorems.perdomo.contraction import converges_linearly
from proofaudit.theorems.perdomo.corollary_5_1 import sharp_gap
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)
(alpha,), centre = reals("alpha"), theta_t[0]
ell_reg = define("ell_reg", [z, theta], ell(z, theta) + alpha / 2 * norm(theta - centre) ** 2)
regularised = Problem(theta, z, ell_reg, D, Theta, suffix="_reg")

convex_loss = assumption(
    "ℓ is convex",
    forall(
        [z, theta, theta2],
        ell(z, theta) >= ell(z, theta2) + inner(grad(ell)(z, theta2), theta - theta2),
        where=[Z(z), Theta(theta), Theta(theta2)],
    ),
)
small_domain = assumption("Θ has diameter at most 1", forall([theta, theta2], norm(theta - theta2) <= 1, within=Theta))
retraining_with_ridge = assumption("G minimises DPR_reg", regularised.retrains(G))
setting = [
    [closed_domain, convex_domain, small_domain, data_in_Z, has_gradient, convex_loss, smooth_in_z, lipschitz_in_z],
    [sensitive, retraining_with_ridge, rrm, Theta(centre), beta > 0, L_z >= 0, epsilon > 0],
]


def reaches_within(gap: Any) -> Any:
    """The iterates reach a stable point of the regularised problem, whose own risk is within `gap` of the best."""
    nearly_best = forall(phi, PR(theta_PS) - PR(phi) <= gap, within=Theta)
    return [regularised.stable(theta_PS), converges_linearly(theta_PS, epsilon * beta / alpha), nearly_best]


any_ridge = theory.lemma(
    "ridge",
    title="Retraining with a ridge term of any strength above εβ",
    assume=[setting, alpha > epsilon * beta],
    claim=exists(theta_PS, reaches_within(L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2)),
    models=regularised_problems("above"),
)
with any_ridge as proof:
    gradient = proof.step(
        forall(
            [z, theta],
            [
                differentiable(ell_reg, z, theta),
                Eq(grad(ell_reg)(z, theta), grad(ell)(z, theta) + alpha * (theta - centre)),
            ],
            where=[Z(z), Theta(theta)],
        ),
        by=[ridge_gradient(ell(z), alpha, centre, theta), has_gradient.at(z, theta)],
    )
    changed = {ell: ell_reg, gamma: alpha}
    inherited = [
        proof.step(has_gradient.statement.subs(changed), by=gradient.at(z, theta)),
        proof.step(
            smooth_in_z.statement.subs(changed),
            by=[smooth_in_z.at(z, z2, theta), gradient.at(z, theta), gradient.at(z2, theta)],
        ),
        proof.step(
            strongly_convex_loss.statement.subs(changed), by=[convex_loss.at(z, theta, theta2), gradient.at(z, theta2)]
        ),
        proof.step(lipschitz_in_z.statement.subs(changed), by=lipschitz_in_z.at(z, z2, theta)),
    ]
    limit = proof.obtain(theta_PS, reaches_within(0)[:2], by=[theorem_3_5.part_b.at(changed), inherited])
    is_stable = proof.step(regularised.stable(theta_PS), by=limit)
    with proof.step(reaches_within(L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2)[2]) as gap:
        (
            gap.chain(PR(theta_PS) - PR(phi))
            .le(regularised.PR(theta_PS) - regularised.PR(phi) + alpha / 2 * norm(phi - centre) ** 2, by=linearity(z))
            .le(
                L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2 * norm(phi - centre) ** 2,
                by=[sharp_gap.at(changed), inherited, is_stable],
            )
            .le(L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2, by=small_domain.at(phi, centre))
        )
    proof.qed(by=limit, value=theta_PS)


def by_choice_of_alpha(proof: Any, gap: Any) -> None:
    general = L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2
    choice = proof.step([alpha > epsilon * beta, general <= gap])
    limit = proof.obtain(theta_PS, reaches_within(general), by=[any_ridge, choice])
    proof.step(reaches_within(gap)[2], by=[limit, choice])
    proof.qed(by=limit, value=theta_PS)


printed_gap = (beta / 2 + 2 * L_z**2 / (27 * beta)) * sqrt(epsilon) / (1 - epsilon)
printed_choice = theory.theorem(
    "F.1",
    kind="Proposition",
    title="With a ridge term, RRM is within order √ε of the optimum",
    note="The first iterate is in Θ and 0 < ε < 1. The constant is explicit, and needs no L_θ.",
    assume=[setting, epsilon < 1, Eq(alpha, sqrt(epsilon) * beta / (1 - epsilon))],
    claim=exists(theta_PS, reaches_within(printed_gap)),
    models=regularised_problems("printed"),
)
by_choice_of_alpha(printed_choice, printed_gap)

sharp_choice = theory.theorem(
    "L3",
    title="A weaker ridge term comes within order ε",
    assume=[setting, Eq(alpha, epsilon * Max(2 * beta, L_z))],
    claim=exists(theta_PS, reaches_within(epsilon * Max(2 * beta, L_z))),
    models=regularised_problems("sharp"),
)
by_choice_of_alpha(sharp_choice, epsilon * Max(2 * beta, L_z))
