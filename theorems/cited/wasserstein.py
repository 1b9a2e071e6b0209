"""What is cited of the Wasserstein distance. `z` is the outcome's variable, and stands for its space."""

from functools import cache
from typing import Any

from sympy import And, Eq

from proofaudit import *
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


def coupling_of_images(z: Any, law: Any, first: Any, second: Any) -> Citation:
    """The laws of two functions of one draw `z` are no further apart than the functions are on average."""
    (P,), f, g = laws("P", z), function("f", z, to=z), function("g", z, to=z)
    statement = forall([P, f, g], W1(image(P, f), image(P, g)) <= E(z, P)[norm(f(z) - g(z))])
    return cited("wasserstein/coupling", statement, VILLANI).at(law, lambda_(z, first), lambda_(z, second))
