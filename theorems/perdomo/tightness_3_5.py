"""T1: the factor εβ/γ of Theorem 3.5(a) is attained."""

from sympy import Eq

from proofaudit import Derivation, Theory, forall, minimises, reals
from proofaudit.symbolic.performative.regularity import convex, smooth
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import beta, drawn, epsilon, gamma, phi, quadratic, theta
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

conditions = [gamma > 0, gamma <= beta, epsilon >= 0]
problem = quadratic(conditions)
lines = [
    problem.sensitive(epsilon),
    smooth(problem, beta),
    convex(problem, gamma),
    problem.retrains_to(epsilon * beta / gamma * theta),
]
theta2, phi2 = reals("theta' phi'")
attained = forall(
    [theta, phi, theta2, phi2],
    Eq(phi - phi2, epsilon * beta / gamma * (theta - theta2)),
    where=[minimises(phi, problem.DPR(theta)), minimises(phi2, problem.DPR(theta2))],
)

tight = theory.theorem(
    "T1",
    kind="Proposition",
    title="Theorem 3.5(a) is tight",
    assume=conditions,
    claim=[*(line.statement for line in lines), attained],
    models=drawn("quadratic_losses"),
)
with tight as proof:
    derive = Derivation(proof, LAW_FACTS)
    proof.qed(by=derive.all(lines))
    retrained = derive(problem.G.unique)
    proof.step(attained, by=[retrained.at(theta, phi), retrained.at(theta2, phi2)])
