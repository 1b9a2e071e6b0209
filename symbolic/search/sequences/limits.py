"""Brings sums to common limits, and writes out those of a few terms."""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations

from ...kernel.binding import apply, rebuild, replace
from ...kernel.sorts import INTEGER
from ...kernel.terms import Term, eq, variable, variables
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from .forms import are_equal, closed, is_counted_power, numeral, tidy
from .steps import cite, rearrange, restate, use

_SHORT = 36  # the longest sum to write out
_NEAR = 6  # the greatest difference of limits to bridge term by term
_MAX_STEPS = 80
_INDEX = variable("the index", INTEGER)


def sums(goal: Goal) -> list[Term]:
    return closed("sum", goal.relations)


def length(whole: Term) -> Term:
    return tidy(whole.args[2] - whole.args[1] + 1)


def share_range(first: Term, second: Term) -> bool:
    return all(map(are_equal, first.args[1:], second.args[1:]))


def align(goal: Goal, budget: Budget) -> None:
    failed: set[tuple[Term, Term]] = set()
    for _ in range(_MAX_STEPS):
        found = sums(goal)
        for whole, other in [*zip(found, found, strict=True), *permutations(found, 2)]:
            if (whole, other) not in failed:
                if _write_out(goal, whole, budget) if whole is other else _bring_near(goal, whole, other, budget):
                    break
                failed.add((whole, other))
        else:
            return


def _write_out(goal: Goal, whole: Term, budget: Budget) -> bool:
    size = length(whole)
    if size.op == "number" and size.data > 0:
        return size.data <= _SHORT and peel(goal, whole, "sum_last", budget) is not None
    may_be_empty = size.op == "number" or size.sort == INTEGER
    if may_be_empty and (equation := use(goal, "sum_empty", whole, budget=budget)):
        rewrite(goal, equation)
        return True
    return False


def peel(goal: Goal, whole: Term, axiom: str, budget: Budget) -> Term | None:
    """Take the first or last term out of a sum, and return the sum of the others."""
    if (equation := use(goal, axiom, whole, budget=budget)) is None:
        return None
    f, low, high = whole.args
    if axiom == "sum_first":
        rest = rebuild(whole, [f, tidy(low + 1), high])
        value = apply(f, tidy(low)) + rest
    else:
        rest = rebuild(whole, [f, low, tidy(high - 1)])
        value = rest + apply(f, tidy(high))
    rewrite(goal, restate(goal, equation, eq(whole, value)))
    return rest


def _bring_near(goal: Goal, whole: Term, other: Term, budget: Budget) -> bool:
    """Take one step that makes the range of `whole` more like that of `other`."""
    (f, low, high), (g, start, end) = whole.args, other.args
    before, after = numeral(start - low), numeral(high - end)
    is_alike = are_equal(apply(f, _INDEX), apply(g, _INDEX))
    if are_equal(length(whole), length(other)) and not is_alike:
        if are_equal(apply(f, low + end - _INDEX), apply(g, _INDEX)):
            return reflect(goal, whole, tidy(low + end)) is not None
        if before != 0:
            return reflect(goal, reflect(goal, whole, tidy(low + end)), tidy(start + end)) is not None
    if before is not None and after is not None and abs(before) + abs(after) <= _NEAR:
        if (after > 0 and peel(goal, whole, "sum_last", budget)) or (
            before > 0 and peel(goal, whole, "sum_first", budget)
        ):
            return True
        return before > 0 and _extend(goal, other, budget)
    if not is_alike:
        return False
    middle = end if before == 0 else tidy(start - 1) if after == 0 else None
    if middle is not None and (equation := use(goal, "sum_split", whole, middle, budget=budget)):
        rewrite(goal, equation)
        return True
    return False


def _extend(goal: Goal, whole: Term, budget: Budget) -> bool:
    """Write a sum as one that starts a term earlier, less that term."""
    f, low, high = whole.args
    longer = rebuild(whole, [f, tidy(low - 1), high])
    if (equation := use(goal, "sum_first", longer, budget=budget)) is None:
        return False
    rewrite(goal, rearrange(goal, equation, eq(whole, longer - apply(f, longer.args[1])), -1))
    return True


def reflect(goal: Goal, whole: Term, ends: Term) -> Term:
    """Replace a sum by the same terms in reverse order, where old and new index add up to `ends`."""
    equation = cite(goal, "sum_reflect", whole, ends)
    f, low, high = equation.args[1].args
    mirrored = rebuild(whole, [f, tidy(low), tidy(high)])
    rewrite(goal, restate(goal, equation, eq(whole, mirrored)))
    return mirrored


def run_forwards(goal: Goal, is_wanted: Callable[[Term, Term], bool]) -> None:
    """Reverse the wanted sums whose exponents fall with the index, as in `q**(T - k)`. Then q may be zero."""
    for whole in reversed(sums(goal)):
        f, low, high = whole.args
        summand = apply(f, _INDEX)
        exponents = [part.args[1] for part in closed("pow", [summand]) if is_counted_power(part)]
        slopes = [numeral(replace(exponent, {_INDEX: _INDEX + 1}) - exponent) or 0 for exponent in exponents]
        if (
            slopes
            and min(slopes) < 0
            and max(slopes) <= 0
            and any(variables(e) != [_INDEX] for e in exponents)
            and is_wanted(summand, _INDEX)
        ):
            reflect(goal, whole, tidy(low + high))
