"""A13: the logistic gradient is not 2-Lipschitz in z, and the β of Appendix G does not satisfy A1."""

from typing import Any

from sympy import Eq, Max, sqrt

from proofaudit import Theory, reals
from proofaudit.counterexamples.perdomo.erratum_a12 import printed_gradient, true_gradient
from proofaudit.theorems.perdomo.appendix_g import experiment
from proofaudit.theorems.perdomo.examples import gamma, x, y
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

x2, y2 = reals("x' y'")
setting = [Eq(y, 0) | Eq(y, 1), Eq(y2, 0) | Eq(y2, 1), gamma > 0]


def is_lipschitz(constant: Any) -> Any:
    """With either sign of yx, so that this does not turn on A12."""
    true, printed = (
        abs(gradient - gradient.subs({x: x2, y: y2})) <= constant * sqrt((x - x2) ** 2 + (y - y2) ** 2)
        for gradient in (true_gradient, printed_gradient)
    )
    return true | printed


theory.erratum(
    "A13",
    title="Appendix G: the gradient is not 2-Lipschitz in z",
    note="Appendix G takes the constant 2 from y ∈ {0, 1}. It is taken here for one feature. It grows with |x|.",
    assume=setting,
    claim=is_lipschitz(2),
    repair=experiment,
)

theory.erratum(
    "A13/beta",
    title="Appendix G: the stated β does not satisfy A1",
    note="The β of Appendix G, for the data set of the two points (x, y) and (x, y′).",
    assume=setting,
    claim=is_lipschitz(Max(2, x**2 / 4 + gamma)).subs(x2, x),
    repair=experiment,
)
