"""What is cited of expectations. `z` is the outcome's variable, and stands for its space."""

from functools import cache
from typing import Any

from sympy import And, Eq, Ne

from proofaudit import *
from proofaudit.theory.facts import Citation, CitedFact


@cache
def linearity(z: Any, vector: Any = None) -> CitedFact:
    """For scalar integrands, and for those like `vector` if one is given. It is applied wherever it fits."""
    (P,), (a,), f = laws("P", z), reals("a"), function("f", z)
    mean, rules = E(z, P), []
    for value in [a] if vector is None else [a, vector]:
        (c,), g, h = like(value, "c"), function("g", z, to=value), function("h", z, to=value)
        rules += [
            forall([P, c], Eq(mean[c], c)),
            forall([P, g, h], Eq(mean[g(z) + h(z)], mean[g(z)] + mean[h(z)])),
            forall([P, g], Eq(mean[-g(z)], -mean[g(z)])),
            forall([P, a, g], Eq(mean[a * g(z)], a * mean[g(z)])),
            forall([P, c, f], Eq(mean[f(z) * c], mean[f(z)] * c)),
            forall([P, a, g], Eq(mean[g(z) / a], mean[g(z)] / a), where=Ne(a, 0)),
        ]
    if vector is not None:
        rules += [
            forall([P, c, g], Eq(mean[inner(c, g(z))], inner(c, mean[g(z)]))),
            forall([P, c, g], Eq(mean[inner(g(z), c)], inner(mean[g(z)], c))),
        ]
    return cited("expectation/linearity", And(*rules))


def monotonicity(z: Any, law: Any, smaller: Any, larger: Any) -> Citation:
    """If `smaller <= larger` for each `z` in the support of `law`, their expectations are in the same order."""
    (P,), f, g = laws("P", z), function("f", z), function("g", z)
    pointwise = forall(z, f(z) <= g(z), where=supports(P, z))
    fact = cited("expectation/monotonicity", forall([P, f, g], E(z, P)[f(z)] <= E(z, P)[g(z)], where=pointwise))
    return fact.at(law, lambda_(z, smaller), lambda_(z, larger))


def jensen(z: Any, law: Any, integrand: Any) -> Citation:
    """For the norm, and for its square."""
    (P,), g = laws("P", z), function("g", z, to=integrand)
    mean = E(z, P)
    both = [norm(mean[g(z)]) <= mean[norm(g(z))], norm(mean[g(z)]) ** 2 <= mean[norm(g(z)) ** 2]]
    return cited("expectation/jensen", forall([P, g], both)).at(law, lambda_(z, integrand))


def gradient_of_mean(z: Any, law: Any, loss: Any, point: Any) -> Citation:
    """The gradient at `point` of the mean of `loss(z, ·)` is the mean of its gradients."""
    (P,), (x,), f = laws("P", z), like(point, "x"), function("f", z, point)
    mean = lambda_(x, E(z, P)[f(z, x)])
    conclusion = [differentiable(mean, x), Eq(grad(mean)(x), E(z, P)[grad(f)(z, x)])]
    pointwise = forall(z, differentiable(f, z, x), where=supports(P, z))
    return cited("expectation/gradient", forall([P, f, x], conclusion, where=pointwise)).at(law, loss, point)
