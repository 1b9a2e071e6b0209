"""The laws of expectation, as closed statements. `z` is the outcome's variable, and stands for its space."""

from __future__ import annotations

from typing import Any

import sympy as sp

from .declarations import declare, forall, function, inner, like, norm, reals
from .operators import E, laws, supports


def own_outcome(z: Any) -> Any:
    """A variable of the same sort. The caller's may be named as one of a fact's own is, and would capture it."""
    return declare("z", z.term.sort)[0]


def is_linear(z: Any, vector: Any = None) -> Any:
    """For scalar integrands, and for those like `vector` if one is given."""
    z = own_outcome(z)
    (P,), (a,), f = laws("P", z), reals("a"), function("f", z)
    mean, rules = E(z, P), []
    for value in [a] if vector is None else [a, vector]:
        (c,), g, h = like(value, "c"), function("g", z, to=value), function("h", z, to=value)
        rules += [
            forall([P, c], sp.Eq(mean[c], c)),
            forall([P, g, h], sp.Eq(mean[g(z) + h(z)], mean[g(z)] + mean[h(z)])),
            forall([P, g], sp.Eq(mean[-g(z)], -mean[g(z)])),
            forall([P, a, g], sp.Eq(mean[a * g(z)], a * mean[g(z)])),
            forall([P, c, f], sp.Eq(mean[f(z) * c], mean[f(z)] * c)),
            forall([P, a, g], sp.Eq(mean[g(z) / a], mean[g(z)] / a), where=sp.Ne(a, 0)),
        ]
    if vector is not None:
        rules += [
            forall([P, c, g], sp.Eq(mean[inner(c, g(z))], inner(c, mean[g(z)]))),
            forall([P, c, g], sp.Eq(mean[inner(g(z), c)], inner(mean[g(z)], c))),
        ]
    return sp.And(*rules)


def is_monotone(z: Any) -> Any:
    (P,), f, g = laws("P", z), function("f", z), function("g", z)
    pointwise = forall(z, f(z) <= g(z), where=supports(P, z))
    return forall([P, f, g], E(z, P)[f(z)] <= E(z, P)[g(z)], where=pointwise)


def respects_equality(z: Any, value: Any) -> Any:
    """Equal integrands, with values like `value`, have equal expectations."""
    (P,), (c,) = laws("P", z), like(value, "c")
    f, g = function("f", z, to=c), function("g", z, to=c)
    return forall([P, f, g], sp.Eq(E(z, P)[f(z)], E(z, P)[g(z)]), where=forall(z, sp.Eq(f(z), g(z))))


def jensen_for_norms(z: Any, value: Any) -> Any:
    """For the norm of an integrand like `value`, and for its square."""
    (P,), g = laws("P", z), function("g", z, to=value)
    mean = E(z, P)
    return forall([P, g], [norm(mean[g(z)]) <= mean[norm(g(z))], norm(mean[g(z)]) ** 2 <= mean[norm(g(z)) ** 2]])
