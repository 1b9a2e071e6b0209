"""Proposition 3.6(b): without smoothness, RRM can cycle. Appendix E.2, with the domain and the constant of A9."""

from sympy import Eq, Max, Piecewise

from proofaudit import Derivation, Theory, assumption, define, forall, reals
from proofaudit.counterexamples.perdomo.divergence import does_not_converge, has_no_limit
from proofaudit.symbolic.derivations import point_mass
from proofaudit.symbolic.performative.closed_form import ClosedForm
from proofaudit.symbolic.performative.regularity import convex
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import drawn, epsilon, gamma, t, theta, theta_t, y
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)

C, h = reals("C h")
conditions = [gamma > 0, epsilon > 0, 2 * gamma <= C, gamma * (1 + 2 * epsilon) / (4 * epsilon**2) <= C]
hinge = ClosedForm(
    y,
    lambda y, theta: C * Max(-1, y * theta) + gamma / 2 * (theta - 1) ** 2,
    lambda theta: point_mass(epsilon * theta),
    given=conditions,
)
subgradient = define("∂ℓ", [y, theta], Piecewise((C * y, y * theta >= -1), (0, True)) + gamma * (theta - 1))
rrm = assumption("RRM", hinge.rrm(theta_t))
lines = [hinge.sensitive(epsilon), convex(hinge, gamma, subgradient)]
high, low = 2, -1 / (2 * epsilon)
section = hinge.loss(epsilon * high)
kink = forall(h, section(low - h) - 2 * section(low) + section(low + h) >= 2 * C * epsilon * h, where=h > 0)
cycle = Eq(theta_t[2 * t], high) & Eq(theta_t[2 * t + 1], low)

part_b = theory.theorem(
    "3.6b",
    kind="Proposition",
    title="With a strongly convex loss that has a kink, RRM need not converge",
    note=(
        "Θ is the line, and C is large enough (A9). A2 is read with a subgradient. "
        "A1 fails for every β, as it would keep the second difference below βh²."
    ),
    assume=[conditions, rrm, Eq(theta_t[0], high)],
    claim=[*(line.statement for line in lines), kink, forall(t, cycle), does_not_converge],
    models=drawn("hinge_losses"),
    plots=[plotted("The iterates fall into a cycle of two points.", "runs", "3.6b")],
)
with part_b as proof:
    derive = Derivation(proof, LAW_FACTS)
    derived = [*derive.all(lines), proof.step(kink)]
    now, following = theta_t[t], theta_t[t + 1]
    falls, rises = (
        proof.step(
            forall(t, Eq(following, end), where=Eq(now, start)),
            by=[rrm.at(t), derive(hinge.retraining_from(start).unique).at(now, following)],
        )
        for start, end in [(high, low), (low, high)]
    )
    even = proof.induction(t, Eq(theta_t[2 * t], high))
    with even as inductive:
        inductive.qed(by=[falls.at(2 * t), rises.at(2 * t + 1)])
    cycles = proof.step(forall(t, cycle), by=[even.at(t), falls.at(2 * t)])
    on_cycle = proof.induction(t, Eq(now, high) | Eq(now, low), by=[falls, rises])
    has_no_limit(proof, 2, by=[on_cycle.at(t + 1), falls.at(t + 1), rises.at(t + 1)])
    proof.qed(by=[derived, cycles])
