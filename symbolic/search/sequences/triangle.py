"""The size of a sum is at most the sum of the sizes."""

from __future__ import annotations

from functools import partial

from ...kernel.binding import abstract, apply, rebuild, replace
from ...kernel.rules import Proof
from ...kernel.sorts import NATURAL
from ...kernel.terms import Term, le, make
from ..budget import Budget
from ..goal import Goal, Method
from .direct import by_stronger_claim
from .forms import closed, has_entries, mentions, tidy
from .induction import induct
from .limits import length
from .samples import Samples
from .termwise import index_for


def with_triangle(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Prove the claim with a sum of sizes for the size of each sum."""
    goal = goal.branch()
    larger: dict[Term, Term] = {}
    for size in [part for op in ("norm", "abs") for part in closed(op, goal.focus)]:
        for whole in closed("sum", [size]):
            sizes, count = _sizes(goal, whole), length(whole)
            is_proved = count.sort == NATURAL and induct(goal, count, partial(_inequality, whole, sizes), budget)
            if is_proved and _is_multiple(size.args[0], whole):
                larger[size] = replace(size.args[0], {whole: rebuild(whole, [sizes, *whole.args[1:]])})
    return by_stronger_claim(goal, larger, method, budget) if goal.steps else None


def _is_multiple(part: Term, whole: Term) -> bool:
    """Whether `part` is `whole` times or over scalars, which are taken to be positive."""
    if part.op in ("mul", "div"):
        inner = [arg for arg in part.args if mentions(arg, whole)]
        return len(inner) == 1 and _is_multiple(inner[0], whole)
    return part is whole


def _sizes(goal: Goal, whole: Term) -> Term:
    """The size of each term, as a function of the index, with the factors that seem never negative taken out."""
    k = index_for(goal)
    f, low, high = whole.args
    summand = apply(f, k)
    samples = Samples.around(goal.branch(le(low, k), le(k, high)), summand)

    def size(part: Term) -> Term:
        if part.op in ("mul", "div", "neg"):
            return size(part.args[0]) if part.op == "neg" else rebuild(part, [size(arg) for arg in part.args])
        if part.sort.is_vector:
            return make("norm", part)
        return make("abs", part) if has_entries(part) or samples.denies(le(0, part)) else part

    return abstract(k, size(summand))


def _inequality(whole: Term, sizes: Term, count: Term) -> list[Term]:
    f, low, _ = whole.args
    high = tidy(low + count - 1)
    size = make("norm" if whole.sort.is_vector else "abs", rebuild(whole, [f, low, high]))
    return [le(size, rebuild(whole, [sizes, low, high]))]
