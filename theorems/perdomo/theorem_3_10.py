"""Theorem 3.10: retraining on samples, by the argument of Appendix E.4, with the repairs of A2, A3 and A4."""

from typing import Any

from sympy import Eq, log

from proofaudit import *
from proofaudit.numeric.performative import problems, sampled_runs
from proofaudit.theorems.cited import monotone_probability, wasserstein_metric
from proofaudit.theorems.perdomo.descent import fixed_points_are_stable
from proofaudit.theorems.perdomo.lemma_d_4 import gradient_shift
from proofaudit.theorems.perdomo.lemmas import risk_convexity, risk_gradient, risk_optimality
from proofaudit.theorems.perdomo.sampling import *
from proofaudit.theorems.perdomo.setting import *
from proofaudit.theorems.perdomo.theorem_3_8_sharp import step_shift

theory = Theory(PAPER)

minimiser_shift = theory.lemma(
    "minimiser-shift",
    title="Close laws have close minimisers",
    assume=[convex_domain, has_gradient, smooth_in_z, strongly_convex_loss, beta > 0, gamma > 0],
    claim=forall(
        [P, Q, phi, phi2],
        norm(phi - phi2) <= beta / gamma * W1(P, Q),
        where=[on_Z(P), on_Z(Q), minimises(phi, R(P), on=Theta), minimises(phi2, R(Q), on=Theta)],
    ),
    models=problems(),
)
with minimiser_shift as proof:
    u, gradients = phi - phi2, [risk_gradient.at(P, phi), risk_gradient.at(Q, phi), risk_gradient.at(Q, phi2)]
    (
        proof.chain(gamma * norm(u) ** 2)
        .le(
            inner(u, g(Q, phi) - g(Q, phi2)),
            by=[risk_convexity.at(Q, phi, phi2), risk_convexity.at(Q, phi2, phi), gradients],
        )
        .le(
            inner(u, g(Q, phi) - g(P, phi)),
            by=[risk_optimality.at(P, phi, phi2), risk_optimality.at(Q, phi2, phi), gradients],
        )
        .le(norm(u) * beta * W1(P, Q), by=gradient_shift.at(P, Q, phi))
    )
    proof.qed(by=wasserstein_metric(z))

starts = assumption("every run starts within r of θ_PS", forall(omega, [Theta(run(0)), distance(0) <= r]))
setting = [convex_domain, data_in_Z, has_gradient, smooth_in_z, sensitive, sampling_setting, starts, stable(theta_PS)]
constants = [gamma > 0, gamma <= beta, epsilon > 0, delta > 0, delta < 1, r > 0]


def conclude(proof: Any, method: Any, rate: Any, one_step: Any) -> None:
    """From the bound on one step, which holds in every run, to the bound on all steps, with high probability."""
    in_range = proof.step([rate >= 0, rate < 1, epsilon * delta <= 1])
    with proof.step(stays_in_Theta.statement) as inside:
        inside.induction(t, Theta(run(t)), by=[starts.at(omega), method])
    with proof.step(forall(omega, settles(rate), where=accurate)) as good_run:
        with good_run.step(forall(t, shrinks_or_stays(distance, rate))) as both_cases:
            here = [inside.at(omega, t), data_in_Z.at(run(t))]
            near = (
                both_cases.chain(W1(D_n(t, omega), D(theta_PS)))
                .le(W1(D_n(t, omega), D(run(t))) + W1(D(run(t)), D(theta_PS)), by=wasserstein_metric(z))
                .le(epsilon * delta + epsilon * distance(t), by=[sensitive.at(run(t), theta_PS), here])
            )
            bound = one_step(both_cases, here)
            both_cases.qed(by=[both_cases.step(case, by=[near, bound]) for case in shrinks_or_stays(distance, rate)])
        good_run.qed(by=[entering.at({d: lambda_(k, distance(k)), q: rate}), starts.at(omega), in_range])
    (
        proof.chain(Pr(omega)[settles(rate)])
        .ge(Pr(omega)[accurate], by=[monotone_probability(omega, accurate, settles(rate)), good_run, in_range])
        .ge(1 - p, by=[accuracy, inside, in_range])
    )


def settles(rate: Any) -> Any:
    return forall(t, distance(t) <= delta, where=t >= log(r / delta) / (1 - rate))


rerm = assumption("RERM", forall([t, omega], minimises(run(t + 1), R(D_n(t, omega)), on=Theta)))
part_a = theory.theorem(
    "3.10a",
    title="RERM stays near the stable point",
    note=SAMPLING_NOTE,
    assume=[setting, strongly_convex_loss, rerm, constants, epsilon < gamma / (2 * beta)],
    claim=Pr(omega)[settles(2 * epsilon * beta / gamma)] >= 1 - p,
    models=sampled_runs("rerm"),
)


def minimisation_step(proof: Any, here: Any) -> Any:
    return proof.step(
        distance(t + 1) <= beta / gamma * W1(D_n(t, omega), D(theta_PS)),
        by=[
            minimiser_shift.at(D_n(t, omega), D(theta_PS), run(t + 1), theta_PS),
            [rerm.at(t, omega), samples_in_Z.at(t, omega), data_in_Z.at(theta_PS)],
        ],
    )


conclude(part_a, rerm, 2 * epsilon * beta / gamma, minimisation_step)

regd = assumption("REGD", forall([t, omega], Eq(run(t + 1), descend(D_n(t, omega), run(t)))))
descent_rate = 1 - eta * (beta * gamma / (beta + gamma) - epsilon * (3 * eta * beta**2 + 2 * beta))
part_b = theory.theorem(
    "3.10b",
    title="REGD stays near the stable point",
    note=f"The threshold on ε is half of that printed. {SAMPLING_NOTE} {WHOLE_SPACE}",
    assume=[
        setting,
        smooth_everywhere,
        convex_everywhere,
        projection,
        regd,
        constants,
        step_size,
        epsilon < epsilon_gd / 2,
    ],
    claim=Pr(omega)[settles(descent_rate)] >= 1 - p,
    models=sampled_runs("regd"),
)


def gradient_step(proof: Any, here: Any) -> Any:
    return (
        proof.chain(distance(t + 1))
        .eq(
            norm(descend(D_n(t, omega), run(t)) - G_gd(theta_PS)),
            by=[regd.at(t, omega), fixed_points_are_stable.at(theta_PS)],
        )
        .le(
            (1 - eta * gamma) * distance(t) + eta * beta * W1(D_n(t, omega), D(theta_PS)),
            by=[
                step_shift.at(D_n(t, omega), D(theta_PS), run(t), theta_PS),
                [samples_in_Z.at(t, omega), data_in_Z.at(theta_PS), here],
            ],
        )
    )


conclude(part_b, [regd, projection], descent_rate, gradient_step)
