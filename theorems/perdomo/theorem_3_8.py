"""Theorem 3.8: repeated gradient descent converges, by the argument of Appendix E.3."""

from sympy import sqrt

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.perdomo.contraction import q, reaches_the_stable_point
from proofaudit.theorems.perdomo.descent import (
    descent_limit,
    descent_setting,
    mean_cocoercivity,
    mean_smoothness,
    projection_shrinks,
)
from proofaudit.theorems.perdomo.lemma_d_4 import gradient_shift
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)
constants = [beta > 0, gamma > 0, step_size, epsilon >= 0, epsilon < epsilon_gd]
kappa = beta * gamma / (beta + gamma) - epsilon * (3 * eta * beta**2 / 2 + beta)

rate_is_valid = theory.lemma(
    "3.8-rate",
    title="The rate of Theorem 3.8 is in range",
    assume=constants,
    claim=[epsilon <= 1, eta * kappa > 0, 2 * eta * kappa <= 1],
)

part_a = theory.theorem(
    "3.8a",
    title="A gradient step contracts",
    note=WHOLE_SPACE,
    assume=[data_in_Z, smooth_in_z, smooth_everywhere, convex_everywhere, sensitive, projection, constants],
    claim=[1 - eta * kappa < 1, lipschitz(G_gd, 1 - eta * kappa, on=Theta)],
    uses=rate_is_valid,
    models=problems(below="rgd"),
)
with part_a.step(
    forall([theta, theta2], norm(G_gd(theta) - G_gd(theta2)) <= (1 - eta * kappa) * norm(theta - theta2), within=Theta)
) as proof:
    u, known = theta - theta2, [data_in_Z.at(theta), data_in_Z.at(theta2)]
    shift = g(D(theta), theta) - g(D(theta2), theta)  # from changing the law
    slide = g(D(theta2), theta) - g(D(theta2), theta2)  # from changing the model
    whole = g(D(theta), theta) - g(D(theta2), theta2)
    T1, T2, T3 = norm(u) ** 2, inner(u, whole), norm(whole) ** 2

    small = proof.step(
        norm(shift) <= beta * epsilon * norm(u),
        by=[gradient_shift.at(D(theta), D(theta2), theta), sensitive.at(theta, theta2), known],
    )
    second = (
        proof.chain(T2)
        .eq(inner(u, shift) + inner(u, slide))
        .ge(-norm(u) * norm(shift) + inner(u, slide))
        .ge(-beta * epsilon * T1 + inner(u, slide), by=small)
        .ge(
            (beta * gamma / (beta + gamma) - beta * epsilon) * T1 + norm(slide) ** 2 / (beta + gamma),
            by=[mean_cocoercivity.at(D(theta2), theta, theta2), known],
        )
    )
    cross = (
        proof.chain(2 * inner(shift, slide))
        .le(2 * norm(shift) * norm(slide))
        .le(2 * beta * epsilon * norm(u) * norm(slide), by=small)
        .le(2 * beta**2 * epsilon * T1, by=[mean_smoothness.at(D(theta2), theta, theta2), known])
    )
    third = (
        proof.chain(T3)
        .eq(norm(shift) ** 2 + norm(slide) ** 2 + 2 * inner(shift, slide))
        .le(beta**2 * epsilon**2 * T1 + norm(slide) ** 2 + 2 * inner(shift, slide), by=small)
        .le((epsilon**2 * beta**2 + 2 * beta**2 * epsilon) * T1 + norm(slide) ** 2, by=cross)
    )
    factor = (
        1 + eta**2 * epsilon**2 * beta**2 + 2 * eta**2 * beta**2 * epsilon
        - 2 * eta * beta * gamma / (beta + gamma) + 2 * eta * beta * epsilon
    )  # fmt: skip
    squared = (
        proof.chain(norm(u - eta * whole) ** 2)
        .eq(T1 - 2 * eta * T2 + eta**2 * T3)
        .le(factor * T1 - (2 * eta / (beta + gamma) - eta**2) * norm(slide) ** 2, by=[second, third])
        .le(factor * T1)
        .le((1 - 2 * eta * kappa) * T1, by=rate_is_valid)
    )
    targets = theta - eta * g(D(theta), theta), theta2 - eta * g(D(theta2), theta2)
    (
        proof.chain(norm(G_gd(theta) - G_gd(theta2)))
        .le(norm(u - eta * whole), by=projection_shrinks.at(*targets))
        .le(sqrt(1 - 2 * eta * kappa) * norm(u), by=[squared, rate_is_valid])
        .le((1 - eta * kappa) * norm(u), by=rate_is_valid)
    )

part_b = theory.theorem(
    "3.8b",
    title="RGD converges to the one stable point",
    note=WHOLE_SPACE,
    assume=[descent_setting, smooth_in_z, smooth_everywhere, sensitive, rgd, Theta(theta_t[0]), constants],
    claim=reaches_the_stable_point(1 - eta * kappa),
    models=problems(below="rgd", iterates="rgd"),
)
part_b.qed(by=[descent_limit.at({q: 1 - eta * kappa}), part_a, rate_is_valid])
