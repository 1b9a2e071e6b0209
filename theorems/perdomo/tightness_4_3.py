"""T2: the bound 2·L_z·ε/γ of Theorem 4.3 is attained, with its factor 2."""

from sympy import Eq, Implies

from proofaudit import Derivation, Theory, forall
from proofaudit.symbolic.derivations import Interval, point_mass
from proofaudit.symbolic.performative.closed_form import ClosedForm
from proofaudit.symbolic.performative.regularity import convex, lipschitz_in_z
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import drawn, epsilon, half, theta, y
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

gamma = L_z = 1
conditions = [epsilon >= half, epsilon < 1]
problem = ClosedForm(
    y, lambda y, theta: theta**2 / 2 - y * theta, lambda theta: point_mass(epsilon * theta), Interval(0, 1), conditions
)
theta_PS, theta_PO = 0, 1
lines = [
    problem.sensitive(epsilon),
    convex(problem, gamma),
    lipschitz_in_z(problem, L_z),
    problem.stable_point.equals(theta_PS),
    problem.optimum.attained(theta_PO),
]
only_optimum = forall(theta, Eq(theta, theta_PO), within=problem.optimal, where=epsilon > half)
attained = Implies(Eq(epsilon, half), Eq(abs(theta_PO - theta_PS), 2 * L_z * epsilon / gamma))

tight = theory.theorem(
    "T2",
    kind="Proposition",
    title="Theorem 4.3 is tight",
    note="Here γ = L_z = 1. At ε = 1/2 the bound is met. Just above, the optimum is unique, and as far away.",
    assume=conditions,
    claim=[*(line.statement for line in lines), only_optimum, attained],
    models=drawn("sensitivities"),
)
with tight as proof:
    derive = Derivation(proof, LAW_FACTS)
    proof.qed(by=derive.all(lines))
    unique = derive(problem.least_risk(epsilon > half).unique)
    proof.qed(by=proof.step(only_optimum, by=unique.at(theta)))
    proof.step(attained)
