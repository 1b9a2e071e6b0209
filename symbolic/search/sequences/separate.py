"""Bounds each sum of a claim by itself, on the side where the claim needs it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ...kernel.binding import replace
from ...kernel.replay import gap
from ...kernel.rules import Proof
from ...kernel.terms import ONE, Term, le, lt, number
from ..budget import Budget
from ..goal import Goal
from .bounds import ATTEMPTS, Bound, guessed_bounds, may_be_refuted, with_bounds
from .direct import add_signs, directly, evaluate
from .forms import closed, distinct, has_entries, mentions, names_for, times
from .limits import align, sums
from .samples import Samples
from .termwise import index_for


def by_separate_bounds(goal: Goal, budget: Budget) -> Proof | None:
    goal = goal.branch()
    align(goal, budget)
    evaluate(goal, budget)
    add_signs(goal, budget)
    proof = _bound_each(goal, [group[0] for group in distinct(sums(goal)) if group[0].sort.is_scalar], budget)
    return proof and goal.close(*proof)


def _bound_each(goal: Goal, waiting: list[Term], budget: Budget) -> Proof | None:
    def choose(trial: Goal, rest: list[Term]) -> Iterator[list[Bound]]:
        if not rest:
            yield []
            return
        whole, k = rest[0], index_for(goal)
        for sign in _sides(trial, whole):
            for bound in (bound for bound in guessed_bounds(goal, [(sign, whole)], k, budget) if bound.peeled < 3):
                change = partial(replace, replacements={whole: times(sign, bound.value)})
                after = Goal(map(change, [*trial.facts, bound.is_long_enough]), map(change, trial.focus))
                if bound.is_plausible(goal, budget) and _may_close(trial, after, budget):
                    yield from ([bound, *others] for others in choose(after, rest[1:]))
        if has_entries(whole):
            yield from choose(trial, rest[1:])

    for bounds in islice(choose(goal, waiting[:4]), ATTEMPTS[budget.effort]):
        if bounds and (proof := with_bounds(goal, bounds, directly, budget)):
            return proof
    return None


def _may_close(before: Goal, after: Goal, budget: Budget) -> bool:
    """A bound that no point meets, such as zero for a divisor, is of no use."""
    is_met = Samples.around(after).valid.any() or not Samples.around(before).valid.any()
    return bool(is_met) and may_be_refuted(after.branch(), budget)


def _sides(goal: Goal, whole: Term) -> list[Term]:
    """1 if a greater value of the sum makes the facts easier to meet, -1 if a smaller one does, or else both."""
    facts = [fact for fact in [*goal.focus, *goal.relations] if fact.op in ("lt", "le") and mentions(fact, whole)]
    if not facts:
        return []
    values = names_for([other for other in sums(goal) if other.sort.is_scalar])
    excess, name = replace(gap(facts[0]), values), values[whole]
    others = [fact for fact in goal.relations if not closed("sum", [fact])]
    greater = replace(excess, {name: 2 * name})
    samples = Samples([*others, *(lt(0, value) for value in values.values())], [excess])
    sides = [sign for sign in (ONE, number(-1)) if not samples.denies(le(sign * excess, sign * greater))]
    return sides or [ONE, number(-1)]
