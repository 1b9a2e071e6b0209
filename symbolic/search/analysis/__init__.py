"""Proves inequalities with `exp`, `log`, `pi` and real powers.

A claim is reduced to simpler claims until algebra can finish. Sample points discard the reductions that are false.

preparing      names norms, sums and function values; removes equations, powers, `abs`, `max` and `min`
search         the recursion, with its memory and its limits; `relevance` picks the hypotheses
attempts       what to try for a claim: `normal` (laws of `exp` and `log`), `factors`, `algebra`, and then the moves
moves          their order, by the `difficulty` that each leaves:
  sides          logarithms, exponentials or squares of both sides
  estimates      a hypothesis, a tangent or a numeral as a bound on one atom
  substitution   the argument of a function as the variable; `roots` does this for a root
  slopes         the sign of a derivative and the value at an anchor; `mean_value` applies the theorem
  chords         concavity between two anchors
  boxes          interval arithmetic, where there is slack
  cases          splits, and contraposition
step           a proof under construction
forms          terms as rational functions
domain         sample points, and their `values`

These stay undecided: claims that hold only for integers, and powers of a base that may be negative (`sequences`
takes both); equality at a point that no formula in `exp` and `log` gives; claims in several variables that are
monotone in none, have no useful tangent, and have too little slack for boxes; and hypotheses so narrow, such as
non-linear equations, that no sample point meets them.
"""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from ...kernel.errors import TooLarge
from ...kernel.logic import negate
from ...kernel.ring import RingFull
from ...kernel.rules import Proof
from ...kernel.terms import Term
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from ..pruning import with_conjuncts
from .preparing import is_analytic, name_unknowns, refute_prepared, unknowns_in
from .relevance import connected
from .search import Exhausted, Search
from .step import Step, Stuck

_RING_SIZES = (40, 160, 1024)  # arithmetic is slower in a larger ring, and few searches need one


def refute(goal: Goal, budget: Budget) -> Proof | None:
    facts = [fact for fact in goal.relations if fact.args[0].sort.is_scalar]
    if not any(map(is_analytic, facts)):
        return None
    if focus := [fact for fact in with_conjuncts(goal.focus) if fact in facts]:
        facts = connected(facts, (unknown for fact in focus for unknown in unknowns_in(fact)), unknowns_in)
        if not any(map(is_analytic, facts)):
            return None
    if not any(map(is_analytic, focus)):
        plain = goal.branch()
        plain.facts = dict.fromkeys(fact for fact in facts if not is_analytic(fact))
        if proof := scalars.refute(plain, budget.at(0)):
            return proof
    with np.errstate(all="ignore"):
        for size in _RING_SIZES[min(budget.effort, 1) :]:
            with suppress(RingFull):
                return _refute(Search(goal, budget, size), goal, facts, focus)
    return None


def _refute(search: Search, goal: Goal, facts: list[Term], focus: list[Term]) -> Proof | None:
    for depth in search.limits.depths:
        step = Step(search, goal.branch(), (), depth)
        step.goal.facts, step.goal.focus = dict.fromkeys(facts), list(focus)
        try:
            name_unknowns(step)
            return None if _seems_false(step) else refute_prepared(step)
        except Stuck:
            continue
        except RingFull:
            raise
        except (Exhausted, TooLarge):
            break
    return None


def _seems_false(step: Step) -> bool:
    """Whether points show the claim to be false, before any work is spent on preparing it."""
    facts, focus = step.goal.relations, step.goal.focus
    if not focus or any(fact.op == "eq" for fact in facts):
        return False
    domain = step.search.domain(tuple(fact for fact in facts if fact is not focus[-1]), focus[-1:])
    return domain.size > 0 and not domain.allows(negate(focus[-1]))
