"""Corollary 5.1, by the argument of Appendix E.7, and its sharp form L2."""

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.cited import kantorovich_rubinstein, linearity, monotonicity
from proofaudit.theorems.perdomo import theorem_3_5
from proofaudit.theorems.perdomo.contraction import converges_linearly
from proofaudit.theorems.perdomo.lemmas import risk_convexity, risk_optimality
from proofaudit.theorems.perdomo.setting import *
from proofaudit.theorems.perdomo.theorem_4_3 import near_optimal

theory = Theory(PAPER)

risk_shift = theory.lemma(
    "risk-shift",
    title="Close deployments give close risks",
    assume=[data_in_Z, lipschitz_in_z, sensitive, L_z >= 0],
    claim=forall([theta, phi], DPR(theta, phi) - PR(phi) <= L_z * epsilon * norm(theta - phi), within=Theta),
    models=problems(constrained=True),
)
risk_shift.qed(
    by=[
        kantorovich_rubinstein(z, ell(z, phi), L_z, Z, D(theta), D(phi)),
        [lipschitz_in_z, sensitive.at(theta, phi), data_in_Z.at(theta), data_in_Z.at(phi)],
    ]
)

corollary = theory.theorem(
    "5.1",
    kind="Corollary",
    title="RRM nearly reaches the Stackelberg equilibrium",
    note="The equilibrium θ_PO is any minimiser of PR.",
    assume=[
        theorem_3_5.part_b.assumptions,
        lipschitz_in_z,
        lipschitz_in_theta,
        L_z >= 0,
        L_theta >= 0,
        optimal(theta_PO),
    ],
    claim=exists(
        theta_PS,
        [
            stable(theta_PS),
            converges_linearly(theta_PS, epsilon * beta / gamma),
            PR(theta_PS) - PR(theta_PO) <= 2 * L_z * epsilon * (L_theta + L_z * epsilon) / gamma,
        ],
    ),
    models=problems(constrained=True),
)
with corollary as proof:
    limit = proof.obtain(
        theta_PS, [stable(theta_PS), converges_linearly(theta_PS, epsilon * beta / gamma)], by=theorem_3_5.part_b
    )
    is_stable = proof.step(stable(theta_PS), by=limit)
    distance, law = norm(theta_PO - theta_PS), D(theta_PS)
    nearly = ell(z, theta_PO) + L_theta * distance
    pointwise = proof.step(
        forall(z, ell(z, theta_PS) <= nearly, where=supports(law, z)),
        by=[lipschitz_in_theta.at(z, theta_PO, theta_PS), data_in_Z.at(theta_PS), is_stable],
    )
    (
        proof.chain(PR(theta_PS) - PR(theta_PO))
        .le(E(z, law)[nearly] - PR(theta_PO), by=[monotonicity(z, law, ell(z, theta_PS), nearly), pointwise])
        .eq(L_theta * distance + (DPR(theta_PS, theta_PO) - PR(theta_PO)), by=linearity(z))
        .le(L_theta * distance + L_z * epsilon * distance, by=[risk_shift.at(theta_PS, theta_PO), is_stable])
        .le(2 * L_z * epsilon * (L_theta + L_z * epsilon) / gamma, by=[near_optimal, is_stable])
    )
    proof.qed(by=limit, value=theta_PS)

sharp_gap = theory.theorem(
    "L2",
    title="A stable point is within L_z²ε²/(2γ) of any risk",
    note="This needs neither A1 nor L_θ, nor that an optimum exists.",
    assume=[
        [convex_domain, data_in_Z, has_gradient, strongly_convex_loss, lipschitz_in_z, sensitive],
        [gamma > 0, L_z >= 0, stable(theta_PS)],
    ],
    claim=forall(phi, PR(theta_PS) - PR(phi) <= L_z**2 * epsilon**2 / (2 * gamma), within=Theta),
    models=problems(constrained=True, below="none"),
)
with sharp_gap as proof:
    distance = norm(theta_PS - phi)
    growth = [risk_convexity.at(D(theta_PS), phi, theta_PS), risk_optimality.at(D(theta_PS), theta_PS, phi)]
    (
        proof.chain(PR(theta_PS) - PR(phi))
        .le(DPR(theta_PS, phi) - gamma / 2 * distance**2 - PR(phi), by=[growth, data_in_Z.at(theta_PS)])
        .le(L_z * epsilon * distance - gamma / 2 * distance**2, by=risk_shift.at(theta_PS, phi))
        .le(L_z**2 * epsilon**2 / (2 * gamma))
    )
