"""A9: the interval of Appendix E.2(b) need not hold the cycle."""

from proofaudit import Theory, reals
from proofaudit.counterexamples.perdomo.proposition_3_6b import part_b
from proofaudit.symbolic.derivations import Interval
from proofaudit.theorems.perdomo.examples import epsilon
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

low, high = reals("a b")
Theta = Interval(low, high).region

theory.erratum(
    "A9",
    title="Appendix E.2(b): the iterate 2 may lie outside Θ",
    note=(
        "Appendix E.2(b) asks that Θ, here [a, b], contain ±1/(2ε), and says that for every ε > 0 the iterates "
        "return to 2. That needs 2 ∈ Θ, which follows only for ε ≤ 1/4. On a wider Θ the proposition stands."
    ),
    assume=[epsilon > 0, Theta(-1 / (2 * epsilon)), Theta(1 / (2 * epsilon))],
    claim=Theta(2),
    repair=part_b,
)
