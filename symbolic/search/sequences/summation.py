"""Bounds all the sums of a claim together, term by term, where they run over one range."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...kernel.binding import apply, replace
from ...kernel.calculus import derivative
from ...kernel.errors import Rejected
from ...kernel.quotients import Quotient
from ...kernel.replay import gap
from ...kernel.rules import Proof
from ...kernel.terms import ONE, ZERO, Term, le, total
from ..budget import Budget
from ..goal import Goal
from .bounds import ATTEMPTS, Bound, guessed_bounds, may_be_refuted, with_bounds
from .counting import solved_for
from .direct import directly
from .forms import closed, has_entries, is_entry, mentions, names_for, numeral, opened, tidy, written
from .limits import align, length, run_forwards, share_range, sums
from .samples import Samples
from .termwise import Combination, about_one_term, index_for


def by_potential(goal: Goal, budget: Budget) -> Proof | None:
    goal = goal.branch()
    align(goal, budget)
    run_forwards(goal, lambda summand, _: not has_entries(summand))
    for combination, allowance in _as_combinations(goal, budget):
        k = index_for(goal)
        promising = (
            bound
            for bound in guessed_bounds(goal, combination, k, budget, _from_claim(allowance, combination[0][1], k))
            if may_be_refuted(about_one_term(goal, le(bound.value, allowance), bound.is_long_enough), budget)
            and bound.is_plausible(goal, budget)
        )
        if proof := _try_each(goal, promising, budget):
            return goal.close(*proof)
    return None


def _for_one_term(goal: Goal, budget: Budget) -> Proof | None:
    return directly(goal, budget) or (by_potential(goal, budget) if budget.effort and sums(goal) else None)


def _try_each(goal: Goal, bounds: Iterable[Bound], budget: Budget) -> Proof | None:
    """All at the least effort first, since a guess with room to spare is much cheaper than a tight one."""
    tried: list[Bound] = []
    for bound in bounds:
        if sum(other.potential is bound.potential for other in tried) < 2:  # to peel yet more seldom saves a guess
            tried.append(bound)
            if proof := with_bounds(goal, [bound], _for_one_term, budget.at(0)):
                return proof
            if len(tried) == ATTEMPTS[budget.effort]:
                break
    return next(
        filter(None, (with_bounds(goal, [bound], _for_one_term, budget) for bound in tried if budget.effort)), None
    )


def _from_claim(allowance: Term, whole: Term, k: Term) -> Iterator[Term]:
    """The claim's bound with its first entries moved to k, or its limit to k - 1; and an equal share for each term."""
    entries = [entry for entry in closed("apply", [allowance]) if is_entry(entry) and len(entry.args) == 2]
    offsets = {entry: numeral(entry.args[1] - whole.args[1]) for entry in entries}
    if moved := {entry: apply(entry.args[0], tidy(k + by)) for entry, by in offsets.items() if by is not None}:
        yield -replace(allowance, moved)
    if solution := solved_for(whole.args[2]):
        name, origin = solution
        yield replace(allowance, {name: tidy(origin + k - 1)})
    yield k * tidy(allowance / length(whole))


def _as_combinations(goal: Goal, budget: Budget) -> Iterator[tuple[Combination, Term]]:
    """Combinations of sums, each with a term that it need only stay below."""
    fact = goal.focus[-1] if goal.focus else None
    for mine, allowance in _tangent(_cleared(goal, gap(fact))) if fact and fact.op in ("lt", "le") else ():
        if closed("sum", [allowance]) and not budget.effort:
            return
        others = [other for other in goal.relations if other is not fact and other.op != "ne"]
        for theirs, least in (
            form for other in others if other.args[0].sort.is_scalar for form in _tangent(gap(other))
        ):
            # A multiple of a fact about sums, such as weights that add up to one, may stand for the allowance.
            if ZERO not in (least, allowance) and not closed("sum", [least]) and share_range(mine[0][1], theirs[0][1]):
                yield [*mine, *((tidy(-allowance / least * factor), whole) for factor, whole in theirs)], ZERO
        yield mine, allowance


def _cleared(goal: Goal, excess: Term) -> Term:
    """A positive multiple of `excess` with no sum in a divisor."""
    ring = opened(excess)
    value = ring.scalar(excess)
    top, bottom = written(ring, Quotient(value.top)), written(ring, Quotient(value.denominator))
    if not closed("sum", [bottom]):
        return excess
    return -top if Samples.around(goal).denies(le(0, bottom)) else top


def _tangent(excess: Term) -> Iterator[tuple[Combination, Term]]:
    """The tangent of `excess` at the values of its sums. If it is not linear in them, that is Jensen's argument."""
    names = names_for([whole for whole in closed("sum", [excess]) if whole.sort.is_scalar])
    named, values = replace(excess, names), {name: whole for whole, name in names.items()}
    try:
        slopes = [(tidy(derivative(named, name)), name) for name in values if mentions(named, name)]
    except Rejected:  # a sum within a norm or a maximum
        return
    combination = [(replace(slope, values), values[name]) for slope, name in slopes if slope is not ZERO]
    if combination and all(share_range(combination[0][1], whole) for _, whole in combination):
        allowance = replace(tidy(total(slope * name for slope, name in slopes) - named), values)
        yield sorted(combination, key=lambda pair: pair[0] is not ONE), allowance
