"""What both parts of Theorem 3.10 share: every sample is likely to be accurate, and then the iterates settle."""

from typing import Any

from sympy import Sum, exp, log, pi

from proofaudit import *
from proofaudit.numeric.performative import sampled_runs
from proofaudit.theorems.cited import basel, exponent, fournier_guillin, tail_constants, union_bound
from proofaudit.theorems.perdomo.contraction import iteration_count
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)
SAMPLING_NOTE = (
    "The exponential moment is bounded uniformly in θ, the union bound starts at t = 0, and the sample size has the "
    "exponent ψ that the cited theorem gives in the dimension of the data."
)

alpha, mu, xi, p, q, r = reals("alpha mu xi p q r")
(omega,), (k,) = runs("omega"), integers("k")
iterate = function("theta_run", t, omega, to=theta)
D_n = function("D_n", t, omega, to=P)  # the empirical law of the sample drawn at time t
n, d = sequence("n_t", of=t), sequence("d_t")
psi, (c_1, c_2) = exponent(z), tail_constants(z, alpha, mu, xi)


def run(time: Any) -> Any:
    return iterate(time, omega)


def distance(time: Any) -> Any:
    return norm(run(time) - theta_PS)


light_tails = assumption(
    "a uniform exponential moment", forall(theta, E(z, D(theta))[exp(mu * norm(z) ** alpha)] <= xi, within=Theta)
)
draws = assumption("D_n is drawn from the deployed law", forall(t, sampled(D_n(t), lambda_(omega, D(run(t))), n[t])))
samples_in_Z = assumption("the samples lie in Z", forall([t, omega], on_Z(D_n(t, omega))))
enough_draws = assumption(
    "the sample size",
    forall(t, [n[t] >= 1, n[t] >= log(pi**2 * (t + 1) ** 2 * c_1 / (6 * p)) / (c_2 * psi(epsilon * delta))]),
)
sampling_setting = [light_tails, draws, samples_in_Z, enough_draws, alpha > 1, mu > 0, p > 0]
stays_in_Theta = assumption("the iterates are in Θ", forall([omega, t], Theta(run(t))))
close = W1(D_n(t, omega), D(run(t))) < epsilon * delta
accurate = forall(t, close)

accuracy = theory.lemma(
    "sample-accuracy",
    title="Every sample is likely to be within εδ of its law",
    assume=[sampling_setting, stays_in_Theta, epsilon > 0, delta > 0, epsilon * delta <= 1],
    claim=Pr(omega)[accurate] >= 1 - p,
    models=sampled_runs("rerm"),
)
with accuracy as proof:
    miss, share = Pr(omega)[~close], 6 * p / pi**2
    (x,) = reals("x")
    with proof.step(forall(x, psi(x) > 0, where=x > 0)) as exponent_is_positive:
        exponent_is_positive.step(log(2 + 1 / x) > 0)
    positive = exponent_is_positive.at(epsilon * delta)
    with proof.step(forall(t, miss <= share / (t + 1) ** 2)) as each:
        moment = each.step(
            forall(omega, E(z, D(run(t)))[exp(mu * norm(z) ** alpha)] <= xi),
            by=[light_tails.at(run(t)), stays_in_Theta.at(omega, t)],
        )
        tail = c_1 * exp(-c_2 * n[t] * psi(epsilon * delta))
        bound = fournier_guillin(z, (alpha, mu, xi), D_n(t), lambda_(omega, D(run(t))), n[t], epsilon * delta)
        cited_bound = each.step([c_1 > 0, c_2 > 0, miss <= tail], by=[bound, moment, draws.at(t), enough_draws.at(t)])
        each.step(tail <= share / (t + 1) ** 2, by=[cited_bound, enough_draws.at(t), positive])
        each.qed(by=cited_bound)
    misses = Sum(miss.subs(t, k), (k, 0, t))
    partial_sums = proof.induction(t, misses <= share * Sum(1 / (k + 1) ** 2, (k, 0, t)), by=each)
    proof.step(forall(t, misses <= p), by=[partial_sums.at(t), basel.at(t)])
    proof.qed(by=union_bound(t, omega, close, p))


def shrinks_or_stays(size: Any, rate: Any) -> list[Any]:
    """The paper's two cases: outside the δ-ball, and inside it."""
    now, after = size(t), size(t + 1)
    return [(now > delta) >> (after <= rate * now), (now <= delta) >> (after <= rate * delta)]


recursion = assumption("each step shrinks d, or keeps it below δ", forall(t, shrinks_or_stays(d, q)))
entering = theory.lemma(
    "entering",
    title="The iterates enter the δ-ball and stay",
    assume=[recursion, d[0] <= r, r > 0, delta > 0, q >= 0, q < 1],
    claim=forall(t, d[t] <= delta, where=t >= log(r / delta) / (1 - q)),
    models=sampled_runs("rerm"),
)
with entering as proof:
    envelope = proof.induction(t, (d[t] > delta) >> (d[t] <= q**t * r))
    with envelope as inductive:
        was_outside = inductive.step((d[t + 1] > delta) >> (d[t] > delta), by=recursion.at(t))
        inductive.step((d[t] > delta) >> (d[t + 1] <= q ** (t + 1) * r), by=recursion.at(t))
        inductive.qed(by=was_outside)
    proof.qed(by=[envelope.at(t), iteration_count])
