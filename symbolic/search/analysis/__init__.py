"""Proves inequalities with `exp`, `log`, `pi` and real powers."""

from __future__ import annotations

import numpy as np

from ...kernel.errors import TooLarge
from ...kernel.logic import negate
from ...kernel.rules import Proof
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from ..pruning import with_conjuncts
from .preparing import is_analytic, name_unknowns, refute_prepared, unknowns_in
from .relevance import connected
from .search import Exhausted, Search
from .step import Step, Stuck


def _is_hopeless(step: Step) -> bool:
    """Whether points show the claim to be false, before any work is spent on preparing it."""
    *_, last = step.goal.focus or [None]
    facts = step.goal.relations
    if last is None or any(fact.op == "eq" for fact in facts):
        return False
    domain = step.search.domain(tuple(fact for fact in facts if fact is not last), [last])
    return domain.size > 0 and not domain.allows(negate(last))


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
    search = Search(goal, budget)
    for depth in search.limits.depths:
        step = Step(search, goal.branch(), (), depth)
        step.goal.facts, step.goal.focus = dict.fromkeys(facts), list(focus)
        try:
            with np.errstate(all="ignore"):
                name_unknowns(step)
                if _is_hopeless(step):
                    return None
                return refute_prepared(step)
        except Stuck:
            continue
        except (Exhausted, TooLarge):
            break
    return None
