"""Changes of integer variable: count from a lower bound, and treat small values one by one."""

from __future__ import annotations

from ...kernel.logic import negate
from ...kernel.rules import Have
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, ZERO, Term, eq, le, lt, number, variables
from ..budget import Budget
from ..goal import Goal, Method
from ..scalars.definitions import rewrite
from .forms import linear_form, mentions, tidy
from .samples import Samples
from .steps import cite, rearrange, shown, use


def lower_bounds(goal: Goal, count: Term) -> list[Term]:
    """The integer terms that facts put below `count`."""
    facts = [fact for fact in goal.facts if fact.op in ("lt", "le") and fact.args[1] is count]
    bounds = [fact.args[0] if fact.op == "le" else fact.args[0] + 1 for fact in facts]
    return [tidy(bound) for bound in bounds if bound.sort.fits(INTEGER) and not mentions(bound, count)]


def lowest(goal: Goal, count: Term, budget: Budget) -> int | None:
    """The greatest numeral that is readily shown to be at most `count`."""
    stated = [int(bound.data) for bound in lower_bounds(goal, count) if bound.op == "number"]
    least = max([*stated, 0] if count.sort == NATURAL else stated, default=None)
    samples, first = Samples.around(goal, count), 0 if least is None else least + 1
    for value in range(first, first + 3):
        if samples.denies(le(value, count)) or not shown(goal, le(value, count), budget):
            break
        least = value
    return least


def count_from(goal: Goal, count: Term, low: Term, budget: Budget) -> Term | None:
    """Write `count` as `low` plus a new natural variable everywhere, and return that variable."""
    exists = use(goal, "as_natural", count if low is ZERO else count - low, budget=budget)
    if exists is None:
        return None
    name, equation = goal.obtain(exists)
    goal.drop(le(low, count), lt(tidy(low - 1), count))
    if count.sort == NATURAL and low.sort != NATURAL:
        cite(goal, "natural_nonneg", count)
    rewrite(goal, equation if low is ZERO else rearrange(goal, equation, eq(count, low + name)))
    return name


def solved_for(whole: Term) -> tuple[Term, Term] | None:
    """A variable that has the coefficient 1 in an integer term, and the value of it at which the term is zero."""
    for name in variables(whole):
        if name.sort.fits(INTEGER) and (form := linear_form(whole, [name])) and form[0][0] is ONE:
            return name, tidy(-form[1])
    return None


def reach(goal: Goal, count: Term, start: int, method: Method, budget: Budget) -> bool:
    """Add `start <= count`, with `method` to refute each smaller natural value, and all negative ones together."""
    if shown(goal, le(start, count), budget):
        return True
    least = lowest(goal, count, budget)
    solution = solved_for(count)
    for value in range(-1 if least is None else least, start):
        beyond = le(value + 1, count)
        case = goal.branch(negate(beyond))
        if solution and (least is not None or value >= 0):
            equation = eq(solution[0], tidy(solution[1] + number(value)))
            if shown(case, equation, budget):
                rewrite(case, equation)
        if (proof := method(case.branch(), budget)) is None:
            return False
        goal.add(Have(beyond, case.close(*proof)))
    return shown(goal, le(start, count), budget)
