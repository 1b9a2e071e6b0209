"""A8: the stated ranges of μ and ε do not keep the coin's probability between 0 and 1."""

from sympy import Eq

from proofaudit import Theory
from proofaudit.counterexamples.perdomo.proposition_4_2 import concavity
from proofaudit.theorems.perdomo.example_2_2 import example
from proofaudit.theorems.perdomo.examples import epsilon, half, heads, mu, theta, x
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

setting = [Eq(x, 1) | Eq(x, -1), theta >= 0, theta <= 1]
is_probability = [heads(x, theta) >= 0, heads(x, theta) <= 1]

theory.erratum(
    "A8",
    title="Appendix E.5: |μ + ε| ≤ 1/2 does not give a probability",
    note="Appendix E.5 constrains μ by |μ + ε| ≤ 1/2 alone. With |μ| ≤ 1/2 as well, Proposition 4.2 stands.",
    assume=[setting, epsilon >= half, epsilon < 1, abs(mu + epsilon) <= half],
    claim=is_probability,
    repair=concavity,
)

theory.erratum(
    "A8/example",
    title="Example 2.2: ε has no lower bound",
    note="Example 2.2 of the arXiv main text bounds ε from above only. With ε ≥ 0, the example stands.",
    assume=[setting, mu > 0, mu < half, epsilon < half - mu],
    claim=is_probability,
    repair=example,
)
