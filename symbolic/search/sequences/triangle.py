"""The size of a sum is at most the sum of the sizes."""

from __future__ import annotations

from functools import partial

from ...kernel.binding import abstract, apply, rebuild
from ...kernel.rules import Proof
from ...kernel.sorts import NATURAL
from ...kernel.terms import Term, le, make
from ..budget import Budget
from ..goal import Goal, Method
from .forms import closed, tidy
from .induction import induct
from .limits import length
from .termwise import index_for


def with_triangle(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Add the inequality for each sum within a norm or an absolute value, and try again."""
    goal = goal.branch()
    sizes = [part for op in ("norm", "abs") for part in closed(op, goal.focus)]
    for whole in closed("sum", sizes):
        if length(whole).sort == NATURAL:
            induct(goal, length(whole), partial(_inequality, whole, index_for(goal)), budget)
    proof = method(goal.branch(), budget) if goal.steps else None
    return proof and goal.close(*proof)


def _inequality(whole: Term, k: Term, count: Term) -> list[Term]:
    f, low, _ = whole.args
    size, high = "norm" if whole.sort.is_vector else "abs", tidy(low + count - 1)
    sizes = make("sum", abstract(k, make(size, apply(f, k))), low, high)
    return [le(make(size, rebuild(whole, [f, low, high])), sizes)]
