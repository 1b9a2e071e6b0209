"""Side conditions, which go to the scalar prover with only the facts that are likely to matter."""

from __future__ import annotations

from ...kernel.rules import Axiom, Proof
from ...kernel.terms import ZERO, Term
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from .abstraction import refute_abstractly
from .lengths import measures


def have_sign(goal: Goal, fact: Term, budget: Budget) -> bool:
    """Add a scalar relation, if the scalar prover can show it."""
    if fact.op == "le" and fact.args[0] is ZERO and fact.args[1].op == "norm" and fact not in goal.known:
        goal.add(Axiom("norm_nonneg", fact.args[1].args))
    return goal.have(fact, refute_as_scalars, budget)


def refute_as_scalars(goal: Goal, budget: Budget) -> Proof | None:
    """From the facts that have no norm or inner product beyond those in the focus."""
    allowed = frozenset().union(*map(measures, goal.focus))
    facts = [fact for fact in goal.relations if fact.args[0].sort.is_scalar and measures(fact) <= allowed]
    if allowed:
        return refute_abstractly(goal, facts, budget)
    goal = goal.branch()
    goal.facts = dict.fromkeys(facts)
    return scalars.refute(goal, budget)
