"""A12: the gradient in Appendix G has +yx for −yx."""

from sympy import Eq, exp, log

from proofaudit import Theory
from proofaudit.symbolic.performative.regularity import slope
from proofaudit.theorems.perdomo.appendix_g import experiment
from proofaudit.theorems.perdomo.examples import gamma, theta, x, y
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

loss = -y * theta * x + log(1 + exp(theta * x)) + gamma / 2 * theta**2
true_gradient = slope(loss, theta)
printed_gradient = y * x + exp(theta * x) / (1 + exp(theta * x)) * x + gamma * theta

theory.erratum(
    "A12",
    title="Appendix G: a sign in the logistic gradient",
    note="The derivative of the loss (6) of Appendix G, for one feature, against the gradient that is printed there.",
    assume=[Eq(y, 0) | Eq(y, 1), gamma > 0],
    claim=Eq(true_gradient, printed_gradient),
    repair=experiment,
)
