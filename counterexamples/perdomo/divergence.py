"""What the three parts of Proposition 3.6 end with."""

from typing import Any

from sympy import Implies

from proofaudit import Theory, assumption, converges, forall, naturals, reals
from proofaudit.theorems.perdomo.examples import drawn, t, theta_t
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theory.steps import Step

theory = Theory(PAPER)

(r, limit), (N,) = reals("r L"), naturals("N")
does_not_converge = forall(limit, ~converges(theta_t, limit))
long_strides = assumption("the steps stay long", forall(t, abs(theta_t[t + 2] - theta_t[t + 1]) >= r))

restless = theory.lemma(
    "no-limit",
    title="A sequence whose steps stay long has no limit",
    assume=[r > 0, long_strides],
    claim=does_not_converge,
    models=drawn("hinge_losses"),
)
with restless as proof, proof.step(Implies(converges(theta_t, limit), r <= 0), note="suppose that it has") as absurd:
    near = absurd.obtain(N, forall(t, abs(theta_t[t] - limit) <= r / 3, where=t >= N), by=absurd.premises[0].at(r / 3))
    late = absurd.step(forall(t, abs(theta_t[t] - limit) <= r / 3, where=t >= N), by=near)
    absurd.step(r <= 2 * r / 3, by=[late.at(N + 1), late.at(N + 2), long_strides.at(N)])


def has_no_limit(proof: Step, stride: int, by: Any) -> Step:
    """The two steps that end a proof, once `by` shows that the iterates from θ_1 on move by `stride` or more."""
    strides = proof.step(long_strides.statement.subs(r, stride), by=by)
    return proof.step(does_not_converge, by=[strides, restless.at({r: stride, limit: limit})])
