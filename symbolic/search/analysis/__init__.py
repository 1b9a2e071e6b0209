"""Proves inequalities with `exp`, `log`, `pi` and real powers.

A claim is reduced to simpler claims until algebra can finish. Sample points discard the reductions that are false.

unknowns       puts variables for norms, sums and function values
preparing      removes equations, powers, `abs`, `max` and `min`
search         the recursion, with its memory and its limits; `relevance` picks the hypotheses
attempts       what to try for a claim: `normal` (laws of `exp` and `log`), `factors`, `algebra`, and then the moves
moves          their order, by the `difficulty` that each leaves:
  sides          logarithms, exponentials or squares of both sides
  estimates      a hypothesis, a tangent or a numeral as a bound on one atom
  substitution   a function or its argument as the variable; `roots` does this for a root
  slopes         the sign of a derivative and the value at an anchor; `mean_value` applies the theorem
  shares         a sum of exponentials, term by term
  chords         concavity between two anchors
  boxes          interval arithmetic, where there is slack
  cases          splits, and contraposition
step           a proof under construction
forms          terms as rational functions
domain         sample points, and their `values`

These stay undecided: claims that hold only for integers, and powers of a base that may be negative (`sequences`
takes both); equality at a point that no simple equation gives; claims in several variables that are
monotone in none, have no useful tangent, and have too little slack for boxes; and hypotheses that no sample point
meets, such as narrow non-linear ones or bounds beyond the range of floats.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...kernel.errors import TooLarge
from ...kernel.logic import all_of, conjuncts, negate
from ...kernel.meaning import holds
from ...kernel.ring import RingFull
from ...kernel.rules import Proof
from ...kernel.terms import Term
from .. import scalars
from ..budget import Budget
from ..goal import RELATIONS, Goal
from ..pruning import with_conjuncts
from .preparing import refute_prepared
from .relevance import connected, selections
from .search import Exhausted, Search
from .step import Step, Stuck
from .unknowns import is_analytic, name_unknowns, unknowns_in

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
            try:
                return _refute(Search(goal, budget, size), goal, facts, focus)
            except RingFull:
                continue
            except TooLarge:
                break
    return None


def _refute(search: Search, goal: Goal, facts: list[Term], focus: list[Term]) -> Proof | None:
    """Takes the fewest facts under which the claim seems true, and at higher efforts the larger choices as well."""
    *fewer, every = selections(facts, focus)
    for chosen in (*fewer, every):
        step = Step(search, goal.branch(), (), 0)
        step.goal.facts, step.goal.focus = dict.fromkeys(chosen), list(focus)
        name_unknowns(step)
        if _seems_true(step, is_partial=chosen is not every):
            proof = _deepen(step)
            if proof or not search.budget.effort:
                return proof
    return None


def _deepen(step: Step) -> Proof | None:
    with suppress(Exhausted):
        for depth in step.search.limits.depths:
            with suppress(Stuck):
                return step.goal.close(*refute_prepared(replace(step.branch(), depth=depth)))
    return None


def _seems_true(step: Step, is_partial: bool) -> bool:
    """Asks the sample points before any work is spent on preparing the goal. They cannot meet an equation."""
    facts, focus = step.goal.relations, step.goal.focus
    if not focus or any(fact.op == "eq" and fact is not focus[-1] for fact in facts):
        return not is_partial
    claim = negate(focus[-1])
    domain = step.search.domain(tuple(fact for fact in facts if fact is not focus[-1]), [claim])
    if not is_partial:
        return not domain.size or domain.allows(claim)
    return domain.size > 0 and domain.suffices(all_of(part for part in conjuncts(holds(claim)) if part.op in RELATIONS))
