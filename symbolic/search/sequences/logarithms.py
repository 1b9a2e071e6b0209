"""Joins the logarithms in the difference of a potential: `log(k + 1) - log(k)` becomes `log(1 + 1/k)`."""

from __future__ import annotations

from itertools import permutations

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.replay import gap
from ...kernel.rules import Clash, Have
from ...kernel.terms import eq, lt, make, number
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from .forms import closed, numeral, tidy
from .steps import use


def join_logarithms(goal: Goal, budget: Budget) -> None:
    """Only where that leaves the claim with one logarithm, which vanishes for a large index."""
    claim = goal.focus[-1]
    for high, low in permutations(closed("log", [claim]), 2):
        if (step := numeral(high.args[0] - low.args[0])) is None or step <= 0:
            continue
        factor = 1 + number(step) / low.args[0]
        equation = eq(high, low + make("log", factor))
        is_alone = len(closed("log", [tidy(gap(replace(claim, {high: equation.args[1]})))])) == 1
        if is_alone and (law := use(goal, "log_mul", low.args[0], factor, budget=budget)):
            goal.drop(law)
            goal.add(Have(equation, (Clash(law, negate(equation), (lt(0, low.args[0]),)),)))
            rewrite(goal, equation)
            return
