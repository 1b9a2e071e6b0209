"""Theorem 3.5: repeated risk minimisation converges, by the argument of Appendix E.1."""

from sympy import Eq

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.cited import kantorovich_rubinstein, linearity
from proofaudit.theorems.perdomo.contraction import T, fixed_point, is_the_limit, q, reaches_the_stable_point
from proofaudit.theorems.perdomo.lemmas import risk_convexity, risk_gradient, risk_optimality
from proofaudit.theorems.perdomo.setting import *
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)
setting = [convex_domain, data_in_Z, has_gradient, smooth_in_z, strongly_convex_loss, sensitive, retraining]
constants = [beta > 0, gamma > 0, epsilon >= 0]

part_a = theory.theorem(
    "3.5a",
    title="Retraining is (εβ/γ)-Lipschitz",
    note="Of A1, only the half about z is needed.",
    assume=[setting, constants],
    claim=forall(
        [theta, theta2], norm(G(theta) - G(theta2)) <= epsilon * beta / gamma * norm(theta - theta2), within=Theta
    ),
    models=problems(),
)
with part_a as proof:
    f, f2, a, b = DPR(theta), DPR(theta2), G(theta), G(theta2)
    known = [retraining.at(theta), retraining.at(theta2), data_in_Z.at(theta), data_in_Z.at(theta2)]

    above = proof.step(
        f(a) - f(b) >= inner(a - b, grad(f)(b)) + gamma / 2 * norm(a - b) ** 2,
        by=[risk_convexity.at(D(theta), a, b), known],
    )
    below = proof.step(
        f(b) - f(a) >= gamma / 2 * norm(a - b) ** 2,
        by=[risk_convexity.at(D(theta), b, a), risk_optimality.at(D(theta), a, b), known],
    )

    slope, steepness = inner(a - b, grad(ell)(z, b)), beta * norm(a - b)
    steep = proof.step(
        forall([z, z2], abs(slope - slope.subs(z, z2)) <= steepness * norm(z - z2), within=Z),
        by=[smooth_in_z.at(z, z2, b), known],
    )
    shift = (
        proof.chain(inner(a - b, grad(f)(b)) - inner(a - b, grad(f2)(b)))
        .eq(
            E(z, D(theta))[slope] - E(z, D(theta2))[slope],
            by=[risk_gradient.at(D(theta), b), risk_gradient.at(D(theta2), b), linearity(z, theta), known],
        )
        .ge(
            -steepness * W1(D(theta), D(theta2)),
            by=[kantorovich_rubinstein(z, slope, steepness, Z, D(theta), D(theta2)), steep, known],
        )
        .ge(-epsilon * beta * norm(a - b) * norm(theta - theta2), by=sensitive.at(theta, theta2))
    )

    (
        proof.chain(-gamma * norm(a - b) ** 2)
        .ge(inner(a - b, grad(f)(b)), by=[above, below])
        .ge(
            -epsilon * beta * norm(a - b) * norm(theta - theta2), by=[shift, risk_optimality.at(D(theta2), b, a), known]
        )
    )

part_b = theory.theorem(
    "3.5b",
    title="RRM converges to the one stable point",
    assume=[closed_domain, setting, rrm, Theta(theta_t[0]), constants, epsilon < gamma / beta],
    claim=reaches_the_stable_point(epsilon * beta / gamma),
    models=problems(),
    plots=[plotted("Retraining on the coin, against the proved rate.", "runs", "2.2")],
)
with part_b as proof:
    with proof.step(forall(phi, Eq(G(phi), phi), within=stable)) as stable_is_fixed:
        a, known = G(phi), [retraining.at(phi), data_in_Z.at(phi)]
        (
            stable_is_fixed.chain(gamma / 2 * norm(a - phi) ** 2)
            .le(
                DPR(phi, phi) - DPR(phi, a),
                by=[risk_convexity.at(D(phi), phi, a), risk_optimality.at(D(phi), a, phi), known],
            )
            .le(0, by=known)
        )
    into = proof.step(forall(theta, Theta(G(theta)), within=Theta), by=retraining.at(theta))
    rate = epsilon * beta / gamma
    limit = proof.obtain(theta_PS, is_the_limit(G, rate), by=[fixed_point.at({T: G, q: rate}), into, part_a])
    is_stable = proof.step(stable(theta_PS), by=[limit, retraining.at(theta_PS)])
    proof.step(forall(phi, Eq(phi, theta_PS), within=stable), by=[limit, stable_is_fixed.at(phi)])
    proof.qed(by=[limit, is_stable], value=theta_PS)
