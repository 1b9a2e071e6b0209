"""Proposition 4.2: the performative risk can be concave where RRM converges. Appendix E.5, repaired as in A8."""

from sympy import Rational

from proofaudit import Derivation, Theory, forall, reals
from proofaudit.symbolic.performative.regularity import convex, smooth
from proofaudit.theorems.cited import LAW_FACTS
from proofaudit.theorems.perdomo.examples import coin_toss, drawn, epsilon, half, mu, p, phi, theta
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)

beta = gamma = Rational(2)
conditions = [epsilon >= half, epsilon < gamma / beta, abs(mu + epsilon) <= half, abs(mu) <= half, p >= 0, p <= 1]
coin = coin_toss(conditions)
lines = [
    coin.valid,
    coin.sensitive(epsilon),
    smooth(coin, beta),
    convex(coin, gamma),
    coin.risk.equals(Rational(1, 4) - 2 * theta * mu + (1 - 2 * epsilon) * theta**2),
]
(s,) = reals("s")
between = s * theta + (1 - s) * phi
above_chord = coin.PR(between) - (s * coin.PR(theta) + (1 - s) * coin.PR(phi))
concave = forall([theta, phi, s], above_chord >= 0, where=[s >= 0, s <= 1])

concavity = theory.theorem(
    "4.2",
    kind="Proposition",
    title="The performative risk can be concave, though ε < γ/β",
    note="Here β = γ = 2. The condition |μ| ≤ 1/2 is added (A8). At ε = 1/2 the risk is linear.",
    assume=conditions,
    claim=[*(line.statement for line in lines), concave],
    models=drawn("swayed_coins"),
    plots=[plotted("With μ = −1/4, the risk turns concave as ε passes 1/2.", "concavity")],
)
with concavity as proof:
    derive = Derivation(proof, LAW_FACTS)
    proof.qed(by=derive.all(lines))
    risks = [derive(coin.risk.line).at(point) for point in (between, theta, phi)]
    with proof.step(concave) as chord:
        chord.chain(above_chord).eq((2 * epsilon - 1) * s * (1 - s) * (theta - phi) ** 2, by=risks).ge(0)
