"""What the paper uses without comment: the mean loss inherits the properties of the loss."""

from sympy import Eq

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.cited import (
    first_order_optimality,
    gradient_of_mean,
    linearity,
    minimiser_exists,
    monotonicity,
)
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)

risk_gradient = theory.lemma(
    "risk-gradient",
    title="∇ of the risk is the mean of ∇ℓ",
    assume=[has_gradient],
    claim=forall(
        [P, phi],
        [differentiable(R, P, phi), Eq(grad(R)(P, phi), E(z, P)[grad(ell)(z, phi)])],
        where=[on_Z(P), Theta(phi)],
    ),
    models=problems(),
)
with risk_gradient as proof:
    proof.step(forall(z, differentiable(ell, z, phi), where=supports(P, z)), by=has_gradient)
    proof.qed(by=gradient_of_mean(z, P, ell, phi))

risk_convexity = theory.lemma(
    "risk-convexity",
    title="The risk is strongly convex",
    assume=[has_gradient, strongly_convex_loss],
    claim=forall(
        [P, phi, phi2],
        R(P, phi) >= R(P, phi2) + inner(grad(R)(P, phi2), phi - phi2) + gamma / 2 * norm(phi - phi2) ** 2,
        where=[on_Z(P), Theta(phi), Theta(phi2)],
    ),
    models=problems(),
)
with risk_convexity as proof:
    below = ell(z, phi2) + inner(grad(ell)(z, phi2), phi - phi2) + gamma / 2 * norm(phi - phi2) ** 2
    pointwise = proof.step(
        forall(z, below <= ell(z, phi), where=supports(P, z)), by=strongly_convex_loss.at(z, phi, phi2)
    )
    proof.step(R(P, phi) >= E(z, P)[below], by=[pointwise, monotonicity(z, P, below, ell(z, phi))])
    proof.qed(by=[linearity(z, phi), risk_gradient.at(P, phi2)])

risk_optimality = theory.lemma(
    "risk-optimality",
    title="Lemma D.1, for the risk",
    assume=[convex_domain, has_gradient],
    claim=forall(
        [P, phi, phi2],
        inner(grad(R)(P, phi), phi2 - phi) >= 0,
        where=[on_Z(P), minimises(phi, R(P), on=Theta), Theta(phi2)],
    ),
    models=problems(),
)
with risk_optimality as proof:
    proof.qed(by=[risk_gradient.at(P, phi), convex_domain, first_order_optimality(R(P), Theta, phi, phi2)])

risk_minimiser = theory.lemma(
    "risk-minimiser",
    title="Retraining is possible",
    assume=[closed_domain, has_gradient, strongly_convex_loss, gamma > 0],
    claim=forall([P, theta], exists(phi, minimises(phi, R(P), on=Theta)), where=[on_Z(P), Theta(theta)]),
    models=problems(),
)
with risk_minimiser as proof:
    smoothly = proof.step(forall(phi, differentiable(R, P, phi), within=Theta), by=risk_gradient.at(P, phi))
    proof.step(strongly_convex(R(P), gamma, on=Theta), by=risk_convexity.at(P))
    proof.qed(by=[smoothly, closed_domain, minimiser_exists(R(P), gamma, Theta, theta)])
