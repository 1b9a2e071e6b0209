"""Stochastic gradient descent on a strongly convex function converges at the rate 1/t."""

from sympy import Eq

from proofaudit import *
from proofaudit.theorems.cited import linearity, monotonicity

theory = Theory("Stochastic gradient descent")
mu, G, B = reals("mu G B")
(t,), (omega,) = naturals("t"), runs("omega")
v, x_star = vectors("v x_star")
(P,) = laws("P", omega)
f, x, g = function("f", v), function("x", t, omega, to=v), function("g", t, omega, to=v)

mean, eta = E(omega, P), 1 / (mu * (t + 2))
offset = x(t, omega) - x_star
r = define("r", t, mean[norm(offset) ** 2])
slope = inner(grad(f)(x(t, omega)), offset)

strong = assumption("strong convexity", forall(v, inner(grad(f)(v), v - x_star) >= mu * norm(v - x_star) ** 2))
update = assumption("update", forall([t, omega], Eq(x(t + 1, omega), x(t, omega) - eta * g(t, omega))))
unbiased = assumption("unbiased", forall(t, Eq(mean[inner(g(t, omega), offset)], mean[slope])))
bounded = assumption("second moment", forall(t, mean[norm(g(t, omega)) ** 2] <= G**2))

proof = theory.theorem(
    "rate",
    assume=[strong, update, unbiased, bounded, mu > 0, r(0) <= B, G**2 / mu**2 <= B],
    claim=forall(t, r(t) <= B / (t + 1)),
)
with proof.induction(t, r(t) <= B / (t + 1)) as inductive:
    expanded = norm(offset) ** 2 - 2 * eta * inner(g(t, omega), offset) + eta**2 * norm(g(t, omega)) ** 2
    squared = monotonicity(omega, P, norm(x(t + 1, omega) - x_star) ** 2, expanded)
    curved = inductive.step(
        mean[slope] >= mu * r(t), by=[monotonicity(omega, P, mu * norm(offset) ** 2, slope), strong, linearity(omega)]
    )
    (
        inductive.chain(r(t + 1))
        .le(mean[expanded], by=[squared, update.at(t)])
        .le(r(t) - 2 * eta * mean[slope] + eta**2 * G**2, by=[linearity(omega), unbiased.at(t), bounded.at(t)])
        .le((1 - 2 * eta * mu) * r(t) + eta**2 * G**2, by=curved)
        .le(B / (t + 2))
    )
