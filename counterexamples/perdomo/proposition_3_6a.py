"""Proposition 3.6(a): without strong convexity, RRM can alternate for ever. Appendix E.2."""

from sympy import Eq, Ne

from proofaudit import Derivation, Theory, assumption, forall
from proofaudit.counterexamples.perdomo.divergence import does_not_converge, has_no_limit
from proofaudit.symbolic.derivations import Interval, point_mass
from proofaudit.symbolic.performative.closed_form import ClosedForm
from proofaudit.symbolic.performative.regularity import convex, smooth
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import beta, drawn, epsilon, phi, t, theta, theta_t, y
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)

conditions = [beta > 0, epsilon > 0]
linear = ClosedForm(
    y, lambda y, theta: beta * y * theta, lambda theta: point_mass(epsilon * theta), Interval(-1, 1), conditions
)
rrm = assumption("RRM", linear.rrm(theta_t))
lines = [
    linear.sensitive(epsilon),
    smooth(linear, beta),
    convex(linear),
    linear.decoupled_risk.equals(epsilon * beta * theta * phi),
]
alternates = forall(t, Eq(abs(theta_t[t + 1]), 1) & Eq(theta_t[t + 2], -theta_t[t + 1]))

part_a = theory.theorem(
    "3.6a",
    kind="Proposition",
    title="With a smooth, convex loss, RRM need not converge",
    assume=[conditions, rrm, linear.Theta(theta_t[0]), Ne(theta_t[0], 0)],
    claim=[*(line.statement for line in lines), alternates, does_not_converge],
    models=drawn("linear_losses"),
    plots=[plotted("The iterates alternate between the ends of Θ.", "runs", "3.6a")],
)
with part_a as proof:
    derive = Derivation(proof, LAW_FACTS)
    derived = derive.all(lines)
    down, up = (derive(linear.retraining(side).unique) for side in (theta > 0, theta < 0))
    now, following = theta_t[t], theta_t[t + 1]
    falls = proof.step(
        forall(t, Eq(following, -1), where=[linear.Theta(now), now > 0]), by=[rrm.at(t), down.at(now, following)]
    )
    rises = proof.step(
        forall(t, Eq(following, 1), where=[linear.Theta(now), now < 0]), by=[rrm.at(t), up.at(now, following)]
    )
    at_ends = proof.induction(t, Eq(following, 1) | Eq(following, -1))
    for case, time in zip(at_ends.steps, [0, t + 1], strict=True):
        case.qed(by=[falls.at(time), rises.at(time)])
    flips = proof.step(alternates, by=[at_ends.at(t), falls.at(t + 1), rises.at(t + 1)])
    has_no_limit(proof, 2, by=flips.at(t))
    proof.qed(by=[derived, flips])
