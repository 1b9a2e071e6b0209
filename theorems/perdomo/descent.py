"""What the results on gradient descent share: Lemma D.2 for the mean gradient, the projection, and the limit."""

from sympy import Eq

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.cited import cocoercivity, jensen, linearity, monotonicity
from proofaudit.theorems.perdomo.contraction import T, fixed_point, is_the_limit, q, reaches_the_stable_point
from proofaudit.theorems.perdomo.lemmas import risk_convexity, risk_gradient, risk_optimality
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)
change, mean_change = grad(ell)(z, phi) - grad(ell)(z, phi2), g(P, phi) - g(P, phi2)

mean_cocoercivity = theory.lemma(
    "mean-cocoercivity",
    title="Lemma D.2, for the mean gradient",
    assume=[smooth_everywhere, convex_everywhere, beta > 0, gamma > 0],
    claim=forall(
        [P, phi, phi2],
        inner(phi - phi2, mean_change)
        >= beta * gamma / (beta + gamma) * norm(phi - phi2) ** 2 + norm(mean_change) ** 2 / (beta + gamma),
        where=on_Z(P),
    ),
    models=problems(),
)
with mean_cocoercivity as proof:
    curvature = beta * gamma / (beta + gamma) * norm(phi - phi2) ** 2
    below, above = curvature + norm(change) ** 2 / (beta + gamma), inner(phi - phi2, change)
    pointwise = proof.step(
        forall(z, below <= above, where=supports(P, z)),
        by=[cocoercivity(ell(z), gamma, beta, phi, phi2), smooth_everywhere.at(z), convex_everywhere.at(z)],
    )
    (
        proof.chain(inner(phi - phi2, mean_change))
        .eq(E(z, P)[above], by=linearity(z, phi))
        .ge(E(z, P)[below], by=[monotonicity(z, P, below, above), pointwise])
        .eq(curvature + E(z, P)[norm(change) ** 2] / (beta + gamma), by=linearity(z, phi))
        .ge(curvature + norm(mean_change) ** 2 / (beta + gamma), by=[jensen(z, P, change), linearity(z, phi)])
    )

mean_smoothness = theory.lemma(
    "mean-smoothness",
    title="The mean gradient is Lipschitz",
    assume=[smooth_everywhere],
    claim=forall([P, phi, phi2], norm(mean_change) <= beta * norm(phi - phi2), where=on_Z(P)),
    models=problems(),
)
with mean_smoothness as proof:
    bound = beta * norm(phi - phi2)
    pointwise = proof.step(forall(z, norm(change) <= bound, where=supports(P, z)), by=smooth_everywhere.at(z))
    (
        proof.chain(norm(mean_change))
        .le(E(z, P)[norm(change)], by=[jensen(z, P, change), linearity(z, phi)])
        .le(bound, by=[monotonicity(z, P, norm(change), bound), pointwise, linearity(z)])
    )

projection_shrinks = theory.lemma(
    "projection",
    title="Projecting brings points closer",
    assume=[projection],
    claim=forall([phi, phi2], norm(Pi(phi) - Pi(phi2)) <= norm(phi - phi2)),
    models=problems(),
)
with projection_shrinks as proof:
    both = [projection.at(phi), projection.at(phi2)]
    proof.step(
        [inner(phi - Pi(phi), Pi(phi2) - Pi(phi)) <= 0, inner(phi2 - Pi(phi2), Pi(phi) - Pi(phi2)) <= 0], by=both
    )

fixed_points_are_stable = theory.lemma(
    "descent-fixed-points",
    title="The fixed points of RGD are the stable points",
    note="Under projection the mean gradient need not vanish there; it makes an acute angle with Θ.",
    assume=[convex_domain, data_in_Z, has_gradient, convex_everywhere, projection, gamma > 0, eta > 0],
    claim=forall(phi, [Eq(G_gd(phi), phi) >> stable(phi), stable(phi) >> Eq(G_gd(phi), phi)], within=Theta),
    models=problems(),
)
with fixed_points_are_stable as proof:
    slope, target = g(D(phi), phi), phi - eta * g(D(phi), phi)
    known = [data_in_Z.at(phi), risk_gradient.at(D(phi), phi)]
    on_Theta = proof.step(strongly_convex_loss.statement, by=convex_everywhere.at(z))
    with proof.step(forall(phi2, DPR(phi, phi) <= DPR(phi, phi2), within=Theta, where=Eq(G_gd(phi), phi))) as forwards:
        obtuse = forwards.step(inner(target - G_gd(phi), phi2 - G_gd(phi)) <= 0, by=projection.at(target))
        forwards.step(inner(slope, phi2 - phi) >= 0, by=obtuse)
        forwards.qed(by=[risk_convexity.at(D(phi), phi2, phi), on_Theta, known])
    with proof.step(stable(phi) >> Eq(G_gd(phi), phi)) as backwards:
        obtuse = backwards.step(inner(target - G_gd(phi), phi - G_gd(phi)) <= 0, by=projection.at(target))
        backwards.step(
            inner(slope, G_gd(phi) - phi) >= 0,
            by=[risk_optimality.at(D(phi), phi, G_gd(phi)), projection.at(target), known],
        )
        backwards.qed(by=obtuse)
    proof.qed(by=forwards)


descent_contracts = assumption("G_gd is q-Lipschitz", lipschitz(G_gd, q, on=Theta))
descent_setting = [closed_domain, convex_domain, data_in_Z, has_gradient, convex_everywhere, projection]

descent_limit = theory.lemma(
    "descent-limit",
    title="If RGD contracts, it finds the stable point",
    assume=[descent_setting, descent_contracts, rgd, Theta(theta_t[0]), gamma > 0, eta > 0, q >= 0, q < 1],
    claim=reaches_the_stable_point(q),
    models=problems(iterates="rgd"),
)
with descent_limit as proof:
    into = proof.step(
        forall(theta, Theta(G_gd(theta)), within=Theta), by=projection.at(theta - eta * g(D(theta), theta))
    )
    limit = proof.obtain(theta_PS, is_the_limit(G_gd, q), by=[fixed_point.at({T: G_gd}), into])
    is_stable = proof.step(stable(theta_PS), by=[limit, fixed_points_are_stable.at(theta_PS)])
    proof.step(forall(phi, Eq(phi, theta_PS), within=stable), by=[limit, fixed_points_are_stable.at(phi)])
    proof.qed(by=[limit, is_stable], value=theta_PS)
