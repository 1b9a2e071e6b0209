"""Theorem 4.3: stable points are near optimal ones, by the argument of Appendix E.6."""

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.cited import kantorovich_rubinstein
from proofaudit.theorems.perdomo.lemmas import risk_convexity, risk_optimality
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)

near_optimal = theory.theorem(
    "4.3",
    title="Stable and optimal points are close",
    assume=[
        [convex_domain, data_in_Z, has_gradient, strongly_convex_loss, lipschitz_in_z, sensitive],
        [gamma > 0, L_z >= 0, epsilon >= 0, stable(theta_PS), optimal(theta_PO)],
    ],
    claim=norm(theta_PO - theta_PS) <= 2 * L_z * epsilon / gamma,
    models=problems(constrained=True, below="none"),
)
with near_optimal as proof:
    distance, known = norm(theta_PO - theta_PS), [data_in_Z.at(theta_PS), data_in_Z.at(theta_PO)]
    ordered = proof.step(DPR(theta_PO, theta_PO) <= DPR(theta_PS, theta_PS))
    growth = (
        proof.chain(DPR(theta_PS, theta_PO) - DPR(theta_PS, theta_PS))
        .ge(
            inner(grad(DPR)(theta_PS, theta_PS), theta_PO - theta_PS) + gamma / 2 * distance**2,
            by=[risk_convexity.at(D(theta_PS), theta_PO, theta_PS), known],
        )
        .ge(gamma / 2 * distance**2, by=[risk_optimality.at(D(theta_PS), theta_PS, theta_PO), known])
    )
    duality = kantorovich_rubinstein(z, ell(z, theta_PO), L_z, Z, D(theta_PS), D(theta_PO))
    drift = (
        proof.chain(DPR(theta_PS, theta_PO) - DPR(theta_PO, theta_PO))
        .le(L_z * W1(D(theta_PS), D(theta_PO)), by=[duality, lipschitz_in_z, known])
        .le(L_z * epsilon * distance, by=sensitive.at(theta_PS, theta_PO))
    )
    proof.step(gamma / 2 * distance**2 <= L_z * epsilon * distance, by=[ordered, growth, drift])
