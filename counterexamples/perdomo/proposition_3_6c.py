"""Proposition 3.6(c): from ε = γ/β on, RRM can run away. Appendix E.2 has β = γ = 2; this has all γ ≤ β."""

from sympy import Eq

from proofaudit import Derivation, Theory, assumption, forall
from proofaudit.counterexamples.perdomo.divergence import does_not_converge, has_no_limit
from proofaudit.symbolic.performative.regularity import convex, smooth
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import beta, drawn, epsilon, gamma, quadratic, t, theta_t
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)

conditions = [gamma > 0, gamma <= beta, epsilon >= gamma / beta]
problem = quadratic(conditions, offset=1)
rrm = assumption("RRM", problem.rrm(theta_t))
lines = [problem.sensitive(epsilon), smooth(problem, beta), convex(problem, gamma)]
now, following = theta_t[t], theta_t[t + 1]
follows = forall(t, Eq(following, beta / gamma * (1 + epsilon * now)))
grows = theta_t[t] >= theta_t[0] + t * beta / gamma

part_c = theory.theorem(
    "3.6c",
    kind="Proposition",
    title="With ε ≥ γ/β, RRM need not converge",
    note="A1 and A2 force γ ≤ β as soon as Θ has two points.",
    assume=[conditions, rrm, theta_t[0] >= 0],
    claim=[*(line.statement for line in lines), follows, forall(t, grows), does_not_converge],
    models=drawn("quadratic_losses", offset=1),
    plots=[plotted("Retraining converges only for ε < γ/β = 1.", "runs", "3.6c")],
)
with part_c as proof:
    derive = Derivation(proof, LAW_FACTS)
    derived = derive.all(lines)
    recurrence = proof.step(follows, by=[rrm.at(t), derive(problem.G.unique).at(now, following)])
    advances = proof.step(forall(t, following >= now + beta / gamma, where=now >= 0), by=recurrence.at(t))
    growth = proof.induction(t, grows, by=advances)
    has_no_limit(proof, 1, by=[growth.at(t + 1), advances.at(t + 1)])
    proof.qed(by=[derived, recurrence, growth])
