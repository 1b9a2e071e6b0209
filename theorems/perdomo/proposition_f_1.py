"""Proposition F.1: regularisation makes retraining converge for a convex loss. L3 is its sharp form."""

from typing import Any

from sympy import Eq, Max, sqrt

from proofaudit import *
from proofaudit.numeric.performative import regularised_problems
from proofaudit.symbolic.performative.problem import Problem
from proofaudit.theorems.cited import linearity, optimality_with_ridge
from proofaudit.theorems.perdomo.contraction import T, converges_linearly, fixed_point, is_the_limit, q
from proofaudit.theorems.perdomo.corollary_5_1 import risk_shift
from proofaudit.theorems.perdomo.lemma_d_4 import gradient_shift
from proofaudit.theorems.perdomo.lemmas import risk_convexity, risk_gradient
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


ridge_optimality = theory.lemma(
    "ridge-optimality",
    title="Lemma D.1 and convexity, for the risk with a ridge term",
    assume=[convex_domain, data_in_Z, has_gradient, convex_loss, retraining_with_ridge],
    claim=forall(
        [theta, phi],
        [
            inner(g(D(theta), G(theta)) + alpha * (G(theta) - centre), phi - G(theta)) >= 0,
            DPR(theta, phi) >= DPR(theta, G(theta)) + inner(g(D(theta), G(theta)), phi - G(theta)),
            DPR(theta, G(theta)) >= DPR(theta, phi) + inner(g(D(theta), phi), G(theta) - phi),
        ],
        within=Theta,
    ),
    models=regularised_problems("above"),
)
with ridge_optimality as proof:
    law, a = D(theta), G(theta)
    inside = proof.step([Theta(a), on_Z(law)], by=[retraining_with_ridge.at(theta), data_in_Z.at(theta)])
    known = [inside, risk_gradient.at(law, a), risk_gradient.at(law, phi)]
    split = lambda_(phi2, R(law, phi2) + alpha / 2 * norm(phi2 - centre) ** 2)
    with proof.step(forall(phi2, split(a) <= split(phi2), within=Theta)) as least:
        least.step(regularised.DPR(theta, a) <= regularised.DPR(theta, phi2), by=retraining_with_ridge.at(theta))
        least.qed(by=linearity(z))
    uphill = proof.step(
        inner(g(law, a) + alpha * (a - centre), phi - a) >= 0,
        by=[optimality_with_ridge(R(law), alpha, centre, Theta, a, phi), convex_domain, least, known],
    )
    proof.step(strongly_convex_loss.statement.subs(gamma, 0), by=convex_loss.at(z, theta, theta2))
    tangents = [risk_convexity.at({gamma: 0, P: law, phi: to, phi2: at}) for to, at in ((phi, a), (a, phi))]
    proof.qed(by=[uphill, tangents, known])

any_ridge = theory.lemma(
    "ridge",
    title="Retraining with a ridge term of any strength above εβ",
    assume=[setting, alpha > epsilon * beta],
    claim=exists(theta_PS, reaches_within(L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2)),
    models=regularised_problems("above"),
)
with any_ridge as proof:
    rate = epsilon * beta / alpha
    into = proof.step(forall(theta, Theta(G(theta)), within=Theta), by=retraining_with_ridge.at(theta))
    with proof.step(
        forall([theta, theta2], norm(G(theta) - G(theta2)) <= rate * norm(theta - theta2), within=Theta)
    ) as contracts:
        a, b, known = G(theta), G(theta2), [into.at(theta), into.at(theta2), data_in_Z.at(theta), data_in_Z.at(theta2)]
        shift = g(D(theta), b) - g(D(theta2), b)
        (
            contracts.chain(alpha * norm(a - b) ** 2)
            .le(inner(shift, b - a), by=[ridge_optimality.at(theta, b), ridge_optimality.at(theta2, a), known])
            .le(beta * W1(D(theta), D(theta2)) * norm(a - b), by=[gradient_shift.at(D(theta), D(theta2), b), known])
            .le(beta * epsilon * norm(theta - theta2) * norm(a - b), by=sensitive.at(theta, theta2))
        )
    limit = proof.obtain(theta_PS, is_the_limit(G, rate), by=[fixed_point.at({T: G, q: rate}), into, contracts])
    fixed = proof.step([Theta(theta_PS), Eq(G(theta_PS), theta_PS)], by=limit)
    is_stable = proof.step(regularised.stable(theta_PS), by=[fixed, retraining_with_ridge.at(theta_PS)])
    with proof.step(reaches_within(L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2)[2]) as gap:
        distance, pull = norm(theta_PS - phi), alpha * inner(theta_PS - centre, phi - theta_PS)
        (
            gap.chain(PR(theta_PS) - PR(phi))
            .le(DPR(theta_PS, phi) - PR(phi) + pull, by=[ridge_optimality.at(theta_PS, phi), fixed])
            .le(L_z * epsilon * distance + pull, by=[risk_shift.at(theta_PS, phi), fixed])
            .le(L_z * epsilon * distance - alpha / 2 * distance**2 + alpha / 2, by=small_domain.at(phi, centre))
            .le(L_z**2 * epsilon**2 / (2 * alpha) + alpha / 2)
        )
    proof.qed(by=[limit, is_stable], value=theta_PS)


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
