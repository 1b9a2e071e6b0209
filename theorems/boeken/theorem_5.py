"""B5: the performative divergence, and its estimator for the Brier score."""

from collections.abc import Sequence
from math import comb
from typing import Any

from sympy import And, Eq, Rational

from proofaudit import *
from proofaudit.numeric.performative import forecasts
from proofaudit.theorems.boeken.setting import *

theory = Theory(PAPER)
(q,) = reals("q")
regret = define("Regret", [f, p], mean_S(p, p) - mean_S(f, p))
SIZES = range(2, 7)

one_action = theory.lemma(
    "regret",
    title="One action's share of the divergence",
    assume=[strictly_proper],
    claim=forall(
        [q, f, p],
        [q * regret(f, p) >= 0, ((q > 0) & (q * regret(f, p) <= 0)) >> Eq(f, p), Eq(f, p) >> Eq(regret(f, p), 0)],
        where=[q >= 0, *chances(f, p)],
    ),
    models=forecasts(),
)
with one_action as proof:
    same = proof.step(Eq(f, p) >> Eq(regret(f, p), 0))
    proof.step(Eq(f, p) | (regret(f, p) > 0), by=strictly_proper.at(f, p))
    proof.qed(by=same)


def divergence(F: Sequence[Any], P: Sequence[Any], Q: Sequence[Any]) -> Any:
    return total(weight * regret(*pair) for weight, *pair in zip(Q, F, P, strict=True))


def is_least_when_correct(value: Any, honest: Any) -> list[Any]:
    return [value >= 0, honest >> Eq(value, 0), (value <= 0) >> honest]


def has_the_sign_of(weight: Any, chance: Any) -> list[Any]:
    return [weight >= 0, (chance > 0) >> (weight > 0), (chance <= 0) >> (weight <= 0)]


def group_estimate(n: int, size: int, ones: int) -> Any:
    """An action's term of the estimator, when `size` of the `n` draws take it and `ones` of those have Y = 1."""
    mean = Rational(ones, size)
    return Rational(size, n) * ((mean - f) ** 2 - mean * (1 - mean) / (size - 1))


def chance_of(n: int, size: int, ones: int) -> Any:
    return comb(n, size) * comb(size, ones) * (q * p) ** ones * (q * (1 - p)) ** (size - ones) * (1 - q) ** (n - size)


def mean_of_group(n: int) -> Any:
    """Over the multinomial law of the counts. A group of fewer than two draws is dropped."""
    counts = [(size, ones) for size in range(2, n + 1) for ones in range(size + 1)]
    return define(f"Mean_{n}", [q, f, p], total(chance_of(n, *count) * group_estimate(n, *count) for count in counts))


MEANS = {n: mean_of_group(n) for n in SIZES}
shares = {n: define(f"w_{n}", q, q * (1 - (1 - q) ** (n - 1))) for n in SIZES}

group_mean = theory.lemma(
    "group-mean",
    title="The mean of one action's term of the estimator",
    claim=forall([q, f, p], [Eq(MEANS[n](q, f, p), shares[n](q) * (p - f) ** 2) for n in SIZES]),
)
positive_share = theory.lemma(
    "group-share",
    title="Its weight is positive exactly where the action's chance is",
    claim=forall(q, [sign for n in SIZES for sign in has_the_sign_of(shares[n](q), q)], where=chances(q)),
)

for actions, spelled in ACTIONS.items():
    F, P, Q = by_action("F", actions), by_action("P", actions), by_action("q", actions)
    triples, honest = list(zip(Q, F, P, strict=True)), observationally_correct(F, P, Q)
    valid, D = [chances(*F, *P, *Q), Eq(total(Q), 1)], divergence(F, P, Q)
    scope = f"Binary outcome and {spelled} actions. q and P are the laws under do(F); no invariance is assumed."

    with theory.theorem(
        f"B5/proper, {actions} actions",
        title="The divergence of a proper rule is least at a correct forecast",
        note=scope,
        assume=[proper, valid],
        claim=is_least_when_correct(D, honest)[:2],
        models=forecasts(),
    ) as proof:
        signs = [proof.step(q_a * regret(F_a, P_a) >= 0, by=proper.at(F_a, P_a)) for q_a, F_a, P_a in triples]
        zeros = [proof.step(((q_a > 0) >> Eq(F_a, P_a)) >> Eq(q_a * regret(F_a, P_a), 0)) for q_a, F_a, P_a in triples]
        proof.qed(by=[signs, zeros])

    theory.theorem(
        f"B5/strict, {actions} actions",
        title="For a strictly proper rule, it is least only there",
        note=scope,
        assume=[strictly_proper, valid],
        claim=[D >= 0, (D <= 0) >> honest, And(D <= 0, *(q_a > 0 for q_a in Q)) >> correct(F, P)],
        models=forecasts(),
    ).qed(by=[one_action.at(*triple) for triple in triples])

    expected = {n: total(MEANS[n](*triple) for triple in triples) for n in SIZES}
    weighted = {n: [shares[n](q_a) * (P_a - F_a) ** 2 for q_a, F_a, P_a in triples] for n in SIZES}
    claims = {
        n: [Eq(expected[n], total(weighted[n])), *is_least_when_correct(total(weighted[n]), honest)] for n in SIZES
    }
    with theory.theorem(
        f"B5/estimator, {actions} actions",
        kind="Corollary",
        title="The estimator's mean is least exactly at the observationally correct forecasts",
        note=(
            f"Binary outcome, {spelled} actions, the Brier score, and 2 to 6 draws. Groups of fewer than two draws are "
            "dropped (see P6). The weight w is the action's chance when that is 0 or 1, "
            "and the estimator is then unbiased."
        ),
        assume=valid,
        claim=list(claims.values()),
        models=forecasts(),
    ) as proof:
        W = by_action("w", actions)
        any_weights = total(w * (P_a - F_a) ** 2 for w, F_a, P_a in zip(W, F, P, strict=True))
        fitting = [condition for w, q_a in zip(W, Q, strict=True) for condition in has_the_sign_of(w, q_a)]
        with proof.step(forall(W, is_least_when_correct(any_weights, honest), where=fitting)) as least:
            least.qed(
                by=[
                    least.step(is_least_when_correct(w * (P_a - F_a) ** 2, (q_a > 0) >> Eq(F_a, P_a)))
                    for w, (q_a, F_a, P_a) in zip(W, triples, strict=True)
                ]
            )
        known = [[group_mean.at(q_a, F_a, P_a), positive_share.at(q_a)] for q_a, F_a, P_a in triples]
        proof.qed(by=[proof.step(claims[n], by=[known, least.at(*map(shares[n], Q))]) for n in SIZES])
