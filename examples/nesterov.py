"""Nesterov's accelerated method converges at the rate 1/t², by a potential that never rises."""

from sympy import Eq

from proofaudit import *

theory = Theory("Accelerated gradient descent")
(L,), (t,) = reals("L"), naturals("t")
u, v, x_star = vectors("u v x_star")
f, x, z = function("f", u), sequence("x_t", of=u), sequence("z_t", of=u)

y = define("y", t, (t * x[t] + 2 * z[t]) / (t + 2))
g = grad(f)(y(t))
Phi = define("Phi", t, t * (t + 1) * (f(x[t]) - f(x_star)) + 2 * L * norm(z[t] - x_star) ** 2)

convexity = assumption("convexity", convex(f))
smoothness = assumption(
    "smoothness", forall([u, v], f(u) <= f(v) + inner(grad(f)(v), u - v) + L / 2 * norm(u - v) ** 2)
)
update = assumption("update", forall(t, [Eq(x[t + 1], y(t) - g / L), Eq(z[t + 1], z[t] - (t + 1) / (2 * L) * g)]))

with theory.lemma("potential", assume=[convexity, smoothness, update, L > 0], claim=Phi(t + 1) <= Phi(t)) as falls:
    falls.step(f(x[t + 1]) <= f(y(t)) - norm(g) ** 2 / (2 * L), by=[smoothness.at(x[t + 1], y(t)), update.at(t)])
    falls.qed(by=[convexity.at(x[t], y(t)), convexity.at(x_star, y(t)), update.at(t)])

with theory.theorem(
    "rate",
    assume=[convexity, smoothness, update, L > 0],
    claim=forall(t, f(x[t]) - f(x_star) <= 2 * L * norm(z[0] - x_star) ** 2 / (t * (t + 1)), where=t >= 1),
) as proof:
    proof.induction(t, Phi(t) <= Phi(0), by=falls)
