"""What the paper concludes from a contraction, once for all its retraining methods."""

from typing import Any

from sympy import Eq, exp, log

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.symbolic.performative.problem import iterates
from proofaudit.theorems.cited import banach
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)

q, r = reals("q r")
T = function("T", theta, to=theta)
self_map = assumption("T maps Θ to Θ", forall(theta, Theta(T(theta)), within=Theta))
contracts = assumption("T is q-Lipschitz", lipschitz(T, q, on=Theta))
iteration = assumption("the iterates follow T", iterates(theta_t, T))

iteration_count = theory.lemma(
    "iteration-count",
    title="How long a linear rate takes",
    assume=[q >= 0, q < 1, r > 0, delta > 0, t >= log(r / delta) / (1 - q)],
    claim=q**t * r <= delta,
)
with iteration_count as proof:
    proof.chain(q**t * r).le(exp(-t * (1 - q)) * r).le(delta)


def converges_linearly(limit: Any, rate: Any) -> Any:
    """The iterates approach `limit` at `rate`, and so are within any δ of it after the paper's number of steps."""
    distance, start = norm(theta_t[t] - limit), norm(theta_t[0] - limit)
    late = [delta > 0, t >= log(start / delta) / (1 - rate)]
    return forall(t, distance <= rate**t * start) & forall([t, delta], distance <= delta, where=late)


def is_the_limit(step: Any, rate: Any) -> list[Any]:
    """θ_PS is the one fixed point of `step` in Θ, and the iterates approach it at `rate`."""
    only = forall(phi, Eq(phi, theta_PS), within=Theta, where=Eq(step(phi), phi))
    return [Theta(theta_PS), Eq(step(theta_PS), theta_PS), only, converges_linearly(theta_PS, rate)]


def reaches_the_stable_point(rate: Any) -> Any:
    """There is exactly one stable point, and the iterates approach it at `rate`."""
    only = forall(phi, Eq(phi, theta_PS), within=stable)
    return exists(theta_PS, [stable(theta_PS), only, converges_linearly(theta_PS, rate)])


fixed_point = theory.lemma(
    "contraction",
    title="A contraction reaches its one fixed point",
    assume=[closed_domain, self_map, contracts, iteration, Theta(theta_t[0]), q >= 0, q < 1],
    claim=exists(theta_PS, is_the_limit(T, q)),
    models=problems(),
)
with fixed_point as proof:
    fixed = proof.obtain(
        theta_PS,
        Theta(theta_PS) & Eq(T(theta_PS), theta_PS),
        by=[banach(T, q, Theta, theta_t[0]), closed_domain, self_map, contracts],
    )
    unique = proof.step(
        forall(phi, Eq(phi, theta_PS), within=Theta, where=Eq(T(phi), phi)), by=[fixed, contracts.at(phi, theta_PS)]
    )
    inside = proof.induction(t, Theta(theta_t[t]), by=[iteration, self_map])
    distance, start = norm(theta_t[t] - theta_PS), norm(theta_t[0] - theta_PS)
    rate = proof.induction(t, distance <= q**t * start)
    with rate as inductive:
        (
            inductive.chain(norm(theta_t[t + 1] - theta_PS))
            .eq(norm(T(theta_t[t]) - T(theta_PS)), by=[iteration.at(t), fixed])
            .le(q * distance, by=[contracts.at(theta_t[t], theta_PS), inside.at(t), fixed])
            .le(q ** (t + 1) * start)
        )
    late = [delta > 0, t >= log(start / delta) / (1 - q)]
    proof.step(forall([t, delta], distance <= delta, where=late), by=[rate.at(t), iteration_count.at({r: start})])
    proof.qed(by=[fixed, unique, rate], value=theta_PS)
