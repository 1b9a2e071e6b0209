"""L1: with its sharp rate, repeated gradient descent tolerates as much sensitivity as exact retraining does."""

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.perdomo.contraction import q, reaches_the_stable_point
from proofaudit.theorems.perdomo.descent import descent_limit, descent_setting, mean_cocoercivity, projection_shrinks
from proofaudit.theorems.perdomo.lemma_d_4 import gradient_shift
from proofaudit.theorems.perdomo.setting import *
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)
constants = [gamma > 0, gamma <= beta, step_size]
rate = 1 - eta * (gamma - epsilon * beta)

step_shift = theory.lemma(
    "step-shift",
    title="A gradient step under two laws",
    assume=[smooth_in_z, smooth_everywhere, convex_everywhere, projection, constants],
    claim=forall(
        [P, Q, theta, theta2],
        norm(descend(P, theta) - descend(Q, theta2))
        <= (1 - eta * gamma) * norm(theta - theta2) + eta * beta * W1(P, Q),
        where=[on_Z(P), on_Z(Q), Theta(theta)],
    ),
    models=problems(),
)
with step_shift as proof:
    u, slide, shift = theta - theta2, g(Q, theta) - g(Q, theta2), g(P, theta) - g(Q, theta)
    sharp = proof.step(norm(u - eta * slide) <= (1 - eta * gamma) * norm(u), by=mean_cocoercivity.at(Q, theta, theta2))
    targets = theta - eta * g(P, theta), theta2 - eta * g(Q, theta2)
    (
        proof.chain(norm(descend(P, theta) - descend(Q, theta2)))
        .le(norm(u - eta * slide - eta * shift), by=projection_shrinks.at(*targets))
        .le(norm(u - eta * slide) + eta * norm(shift))
        .le((1 - eta * gamma) * norm(u) + eta * beta * W1(P, Q), by=[sharp, gradient_shift.at(P, Q, theta)])
    )

sharp_rate = theory.theorem(
    "L1",
    title="RGD contracts for every ε < γ/β",
    note=WHOLE_SPACE,
    assume=[
        [descent_setting, smooth_in_z, smooth_everywhere, sensitive, rgd, Theta(theta_t[0])],
        [constants, epsilon >= 0, epsilon < gamma / beta],
    ],
    claim=[rate < 1, lipschitz(G_gd, rate, on=Theta), reaches_the_stable_point(rate)],
    models=problems(iterates="rgd"),
    plots=[plotted("Gradient descent attains the sharp rate.", "runs", "T1", "rgd")],
)
with sharp_rate as proof:
    in_range = proof.step([rate >= 0, rate < 1])
    contracts = proof.step(
        forall([theta, theta2], norm(G_gd(theta) - G_gd(theta2)) <= rate * norm(theta - theta2), within=Theta),
        by=[step_shift.at(D(theta), D(theta2), theta, theta2), sensitive.at(theta, theta2), data_in_Z],
    )
    proof.qed(by=[in_range, descent_limit.at({q: rate})])
