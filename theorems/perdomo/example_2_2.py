"""Example 2.2: the biased coin, with the formulas of Appendix C."""

from sympy import Eq, Equivalent, Rational

from proofaudit import Derivation, Theory
from proofaudit.symbolic.performative.regularity import convex, smooth
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import coin_toss, drawn, epsilon, half, mu, p, theta
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

conditions = [mu > 0, mu < half, epsilon >= 0, epsilon < half - mu, p >= 0, p <= 1]
coin = coin_toss(conditions)
theta_PO, theta_PS = mu / (1 - 2 * epsilon), mu / (1 - epsilon)
lines = [
    coin.valid,
    coin.sensitive(epsilon),
    smooth(coin, 2),
    convex(coin, 2),
    coin.risk.equals(Rational(1, 4) - 2 * mu * theta + (1 - 2 * epsilon) * theta**2),
    coin.optimum.equals(theta_PO),
    coin.stable_point.equals(theta_PS),
]
agreement = Equivalent(Eq(theta_PO, theta_PS), Eq(epsilon, 0))

example = theory.theorem(
    "2.2",
    kind="Example",
    title="The coin's optimal and stable points differ",
    note="With ε ≥ 0, which keeps the probabilities valid (A8). P(X = 1) is p.",
    assume=conditions,
    claim=[*(line.statement for line in lines), agreement],
    models=drawn("coins"),
)
with example as proof:
    derived = Derivation(proof, LAW_FACTS).all(lines)
    proof.step(agreement)
    proof.qed(by=derived)
