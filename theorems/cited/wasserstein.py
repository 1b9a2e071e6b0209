"""What is cited of the Wasserstein distance. `z` is the outcome's variable, and stands for its space."""

from functools import cache
from typing import Any

from sympy import And, Eq

from proofaudit import W1, E, cited, forall, function, lambda_, laws, like, lipschitz, reals, subset, supports
from proofaudit.theory.facts import Citation, CitedFact

VILLANI = "Villani, Optimal Transport: Old and New"


@cache
def wasserstein_metric(z: Any) -> CitedFact:
    P, Q, R = laws("P Q R", z)
    axioms = [
        forall([P, Q], [W1(P, Q) >= 0, Eq(W1(P, Q), W1(Q, P))]),
        forall([P, Q, R], W1(P, R) <= W1(P, Q) + W1(Q, R)),
    ]
    return cited("wasserstein/metric", And(*axioms), VILLANI)


def kantorovich_rubinstein(z: Any, integrand: Any, constant: Any, on: Any, first: Any, second: Any) -> Citation:
    """The means of an integrand that is Lipschitz on a set with both supports differ by at most `constant` · W1."""
    (P, Q), (L,), (w,), g, S = laws("P Q", z), reals("L"), like(z, "w"), function("g", z), subset("S", z)
    conditions = [*(forall(w, S(w), where=supports(law, w)) for law in (P, Q)), lipschitz(g, L, on=S)]
    bound = abs(E(w, P)[g(w)] - E(w, Q)[g(w)]) <= L * W1(P, Q)
    fact = cited("kantorovich-rubinstein", forall([g, L, S, P, Q], bound, where=conditions), VILLANI)
    return fact.at(lambda_(z, integrand), constant, on, first, second)
