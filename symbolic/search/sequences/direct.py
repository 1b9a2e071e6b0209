"""Proofs with no guessed bound and no induction: align and evaluate the sums, add their signs, and calculate."""

from __future__ import annotations

from functools import partial

from ...kernel.binding import abstract, apply, rebuild, replace
from ...kernel.logic import negate
from ...kernel.rules import Have, Proof
from ...kernel.terms import ONE, Term, le, ne, number, product, total
from ..budget import Budget
from ..goal import Goal, Method
from ..scalars.definitions import rewrite
from .forms import are_equal, closed, distinct, is_entry, mentions, tidy, times
from .instances import instantiate_laws
from .limits import align, peel, run_forwards, share_range, sums
from .powers import with_powers
from .samples import is_hopeless, with_unknown_sums
from .steps import by_value, narrowed, shown, use
from .summands import telescope
from .termwise import estimate, index_for


def pointwise(goal: Goal, budget: Budget) -> Proof | None:
    """Takes any sums as they are."""
    goal = goal.branch()
    instantiate_laws(goal, budget)
    proof = None if is_hopeless(with_unknown_sums(narrowed(goal))) else with_powers(goal, budget)
    return proof and goal.close(*proof)


def directly(goal: Goal, budget: Budget) -> Proof | None:
    if proof := by_value(goal):
        return proof
    goal = narrowed(goal)
    align(goal, budget)
    if sums(goal):
        if proof := pointwise(goal, budget.at(0)):
            return goal.close(*proof)
        evaluate(goal, budget)
        add_signs(goal, budget)
    proof = pointwise(goal, budget)
    return proof and goal.close(*proof)


def by_stronger_claim(goal: Goal, bounds: dict[Term, Term], method: Method, budget: Budget) -> Proof | None:
    """Let `method` prove the claim with its bound for each of some terms, and conclude. Continues `goal` itself."""
    stronger = goal.branch(focus=[replace(goal.focus[-1], bounds)])
    stronger.drop(*(fact for fact in goal.relations if any(mentions(fact, part) for part in bounds)))
    if (proof := method(stronger, budget)) is None:
        return None
    goal.add(Have(negate(stronger.focus[0]), proof))
    proof = directly(goal, budget)
    return proof and goal.close(*proof)


def evaluate(goal: Goal, budget: Budget) -> None:
    """Put closed forms for sums, and write those that share a piece through the sums of their pieces."""
    run_forwards(goal, lambda summand, k: not telescope(summand, k)[1])
    for whole in reversed(sums(goal)):
        if whole in sums(goal):
            _expand(goal, whole, budget)


def _expand(goal: Goal, whole: Term, budget: Budget) -> None:
    k = index_for(goal)
    (_, low, high), summand = whole.args, apply(whole.args[0], k)
    others = [other for other in sums(goal) if share_range(whole, other) and not are_equal(whole, other)]
    beside = [apply(other.args[0], k) for other in others]
    terms, rest = telescope(summand, k, beside)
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


def add_signs(goal: Goal, budget: Budget) -> None:
    """Where the terms of a sum have one sign, add that the sum has it, and is beyond each term that matters."""
    budget = budget.at(min(1, budget.effort))
    for whole, *_ in distinct([whole for whole in sums(goal) if whole.sort.is_scalar]):
        if sign := next((sign for sign in (number(-1), ONE) if _has_sign(goal, sign, whole, budget)), None):
            for index in _telling_indices(goal, whole, budget):
                beyond = le(times(sign, whole), times(sign, apply(whole.args[0], index)))
                goal.have(beyond, partial(_around_term, sign, whole, index), budget)


def _has_sign(goal: Goal, sign: Term, whole: Term, budget: Budget) -> bool:
    return estimate(goal, [(sign, whole)], "le", None, index_for(goal), directly, budget) is not None


def _telling_indices(goal: Goal, whole: Term, budget: Budget) -> list[Term]:
    f, low, high = whole.args
    indices = [
        entry.args[-1] for entry in closed("apply", goal.focus) if is_entry(entry) and mentions(f, entry.args[0])
    ]
    wanted = dict.fromkeys(map(tidy, [low] * _is_divisor(goal, whole) + indices))
    return [index for index in wanted if shown(goal, le(index, high), budget) and shown(goal, le(low, index), budget)]


def _around_term(sign: Term, whole: Term, index: Term, goal: Goal, budget: Budget) -> Proof | None:
    goal.drop(*(fact for fact in goal.relations if fact not in goal.focus and closed("sum", [fact])))
    parts = []
    if not are_equal(index, whole.args[1]):
        if (halves := use(goal, "sum_split", whole, tidy(index - 1), budget=budget)) is None:
            return None
        rewrite(goal, halves)
        *parts, whole = halves.args[1].args
    rest = peel(goal, whole, "sum_first", budget)
    has_signs = rest and all(_has_sign(goal, sign, part, budget) for part in [*parts, rest])
    proof = pointwise(goal, budget) if has_signs else None
    return proof and goal.close(*proof)


def _is_divisor(goal: Goal, whole: Term) -> bool:
    """Whether it may matter that the sum is not zero."""
    divisors = [part.args[-1] for op in ("div", "log") for part in closed(op, goal.relations)]
    return any(mentions(part, whole) for part in [*divisors, *(fact for fact in goal.focus if fact.op != "lt")])
