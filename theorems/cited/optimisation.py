"""What is cited of minimisers, gradients and fixed points."""

from typing import Any

from sympy import Eq

from proofaudit import *
from proofaudit.theory.facts import Citation

BUBECK = "Bubeck, Convex Optimization: Algorithms and Complexity"


def first_order_optimality(objective: Any, on: Any, minimiser: Any, other: Any) -> Citation:
    """At a minimiser over a convex set, no direction into the set goes downhill."""
    (x, y), f, S = like(minimiser, "u v"), function("f", minimiser), subset("S", minimiser)
    conditions = [convex_set(S), differentiable(f, x), minimises(x, f, on=S), S(y)]
    statement = forall([f, S, x, y], inner(grad(f)(x), y - x) >= 0, where=conditions)
    return cited("first-order-optimality", statement, f"{BUBECK}, Proposition 1.3").at(objective, on, minimiser, other)


def minimiser_exists(objective: Any, modulus: Any, on: Any, member: Any) -> Citation:
    """A differentiable, strongly convex function has a minimiser over a closed set that has a `member`."""
    (x, y), (m,), f, S = like(member, "u v"), reals("m"), function("f", member), subset("S", member)
    conditions = [closed(S), S(x), m > 0, forall(y, differentiable(f, y), within=S), strongly_convex(f, m, on=S)]
    statement = forall([f, m, S, x], exists(y, minimises(y, f, on=S)), where=conditions)
    return cited("minimiser-exists", statement).at(objective, modulus, on, member)


def cocoercivity(objective: Any, modulus: Any, smoothness: Any, first: Any, second: Any) -> Citation:
    """For a function that is smooth and strongly convex on the whole space."""
    (x, y), (m, L), f = like(first, "u v"), reals("m L"), function("f", first)
    change = grad(f)(x) - grad(f)(y)
    bound = inner(change, x - y) >= m * L / (m + L) * norm(x - y) ** 2 + norm(change) ** 2 / (m + L)
    conditions = [m > 0, L > 0, smooth(f, L), strongly_convex(f, m)]
    fact = cited("cocoercivity", forall([f, m, L, x, y], bound, where=conditions), f"{BUBECK}, Lemma 3.11")
    return fact.at(objective, modulus, smoothness, first, second)


def banach(contraction: Any, factor: Any, on: Any, member: Any) -> Citation:
    """A contraction of a closed set that has a `member` has a fixed point."""
    (x, y), (q,), T, S = like(member, "u v"), reals("q"), function("T", member, to=member), subset("S", member)
    conditions = [closed(S), S(x), q >= 0, q < 1, forall(y, S(T(y)), within=S), lipschitz(T, q, on=S)]
    statement = forall([T, q, S, x], exists(y, Eq(T(y), y), within=S), where=conditions)
    return cited("banach", statement).at(contraction, factor, on, member)


def optimality_with_ridge(objective: Any, weight: Any, centre: Any, on: Any, minimiser: Any, other: Any) -> Citation:
    """First-order optimality, for `objective` plus `weight`/2 times the squared distance to `centre`."""
    (x, y, c), (a,), f, S = like(minimiser, "u v c"), reals("a"), function("f", minimiser), subset("S", minimiser)
    total = lambda_(y, f(y) + a / 2 * norm(y - c) ** 2)
    conditions = [convex_set(S), differentiable(f, x), minimises(x, total, on=S), S(y)]
    statement = forall([f, a, c, S, x, y], inner(grad(f)(x) + a * (x - c), y - x) >= 0, where=conditions)
    return cited("first-order-optimality/ridge", statement).at(objective, weight, centre, on, minimiser, other)
