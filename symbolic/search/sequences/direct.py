"""Proofs with no guessed bound and no induction: align and evaluate the sums, add their signs, and calculate."""

from __future__ import annotations

from functools import partial

from ...kernel.binding import abstract, apply, rebuild
from ...kernel.rules import Proof
from ...kernel.terms import ONE, Term, le, ne, number, product, total
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from .forms import are_equal, closed, distinct, is_counted_power, mentions, numeral, tidy, times
from .instances import instantiate_laws
from .limits import align, peel, reflect, share_range, sums
from .powers import with_powers
from .samples import is_hopeless
from .steps import narrowed, shown
from .summands import difference, telescope
from .termwise import estimate, index_for


def pointwise(goal: Goal, budget: Budget) -> Proof | None:
    """Takes any sums as they are."""
    goal = goal.branch()
    instantiate_laws(goal, budget)
    proof = None if is_hopeless(narrowed(goal)) else with_powers(goal, budget)
    return proof and goal.close(*proof)


def directly(goal: Goal, budget: Budget) -> Proof | None:
    goal = narrowed(goal)
    align(goal, budget)
    if sums(goal):
        if proof := pointwise(goal, budget.at(0)):
            return goal.close(*proof)
        evaluate(goal, budget)
        add_signs(goal, budget)
    proof = pointwise(goal, budget)
    return proof and goal.close(*proof)


def evaluate(goal: Goal, budget: Budget) -> None:
    """Put closed forms for sums, and write those that share a piece through the sums of their pieces."""
    for whole in reversed(sums(goal)):
        if whole in sums(goal):
            _expand(goal, whole, budget)


def _expand(goal: Goal, whole: Term, budget: Budget) -> None:
    k = index_for(goal)
    (f, low, high), summand = whole.args, apply(whole.args[0], k)
    others = [other for other in sums(goal) if share_range(whole, other) and not are_equal(whole, other)]
    beside = [apply(other.args[0], k) for other in others]
    terms, rest = telescope(summand, k, beside)
    if not rest and _runs_backwards(summand, k) and not _runs_backwards(apply(f, low + high - k), k):
        _expand(goal, reflect(goal, whole, tidy(low + high)), budget)
        return
    kernels = [piece.kernel(k) for piece in rest]
    if rest and not terms:
        shared = [piece.kernel(k) for other in beside for piece in telescope(other, k, [summand, *beside])[1]]
        if are_equal(kernels[0], summand) or not any(are_equal(a, b) for a in kernels for b in shared):
            return
    if any(piece.coefficient.sort.is_vector for piece in rest):
        return
    parts = [(-p.coefficient, rebuild(whole, [abstract(k, p.kernel(k)), low, high])) for p in rest]
    potential = total(terms) if terms else None
    divisors = [part.args[1] for part in closed("div", terms) if not mentions(part.args[1], k)]
    doubtful = [d for d in dict.fromkeys(divisors) if d.op != "number" and not shown(goal, ne(d, 0), budget)]
    if doubtful and potential:
        if whole.sort.is_scalar and not rest:
            scale = product(doubtful)
            estimate(goal, [(scale, whole)], "eq", tidy(scale * potential), k, directly, budget)
    elif (equation := estimate(goal, [(ONE, whole), *parts], "eq", potential, k, directly, budget)) and not rest:
        rewrite(goal, equation)


def _runs_backwards(summand: Term, k: Term) -> bool:
    slopes = (numeral(difference(part.args[1], k)) for part in closed("pow", [summand]) if is_counted_power(part))
    return any(slope is not None and slope < 0 for slope in slopes)


def add_signs(goal: Goal, budget: Budget) -> None:
    """Where the terms of a sum have one sign, add that the sum has it, and is beyond its first term."""
    budget = budget.at(min(1, budget.effort))
    for whole, *_ in distinct([whole for whole in sums(goal) if whole.sort.is_scalar]):
        sign = next((sign for sign in (number(-1), ONE) if _has_sign(goal, sign, whole, budget)), None)
        if sign and _is_divisor(goal, whole):
            beyond = le(times(sign, whole), times(sign, apply(whole.args[0], tidy(whole.args[1]))))
            goal.have(beyond, partial(_from_second_term, sign, whole), budget)


def _has_sign(goal: Goal, sign: Term, whole: Term, budget: Budget) -> bool:
    return estimate(goal, [(sign, whole)], "le", None, index_for(goal), directly, budget) is not None


def _from_second_term(sign: Term, whole: Term, goal: Goal, budget: Budget) -> Proof | None:
    goal.drop(*(fact for fact in goal.relations if fact not in goal.focus and mentions(fact, whole)))
    rest = peel(goal, whole, "sum_first", budget)
    proof = pointwise(goal, budget) if rest and _has_sign(goal, sign, rest, budget) else None
    return proof and goal.close(*proof)


def _is_divisor(goal: Goal, whole: Term) -> bool:
    """Whether it may matter that the sum is not zero."""
    divisors = [part.args[-1] for op in ("div", "log") for part in closed(op, goal.relations)]
    return any(mentions(part, whole) for part in [*divisors, *(fact for fact in goal.focus if fact.op != "lt")])
