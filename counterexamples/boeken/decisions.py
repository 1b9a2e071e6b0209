"""Two actions with the utility U(a, y) = y, so that an action is worth its chance of Y = 1."""

from typing import Any

from sympy import Piecewise

from proofaudit import *
from proofaudit.theorems.boeken.setting import *

F_0, F_1 = by_action("F", 2)
P_0, P_1 = by_action("P", 2)
(Delta,) = reals("Delta")
valid = chances(F_0, F_1, P_0, P_1)


def bayes(first: Any, second: Any) -> Any:
    return Piecewise((first, F_0 >= F_1), (second, True))


utility = define("utility", [F_0, F_1], bayes(P_0, P_1))
score = define(
    "score", [F_0, F_1], bayes(P_0 + Delta * (1 + mean_brier(F_0, P_0)), P_1 + Delta * (1 + mean_brier(F_1, P_1)))
)
