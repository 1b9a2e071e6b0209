"""The prover for claims about every natural number: finite sums, recurrences and powers such as `q**t`."""

from __future__ import annotations

from ...kernel.rules import Proof
from ...kernel.terms import subterms
from ..budget import Budget
from ..goal import Goal
from .direct import directly
from .forms import is_counted_power
from .induction import by_induction
from .instances import drop_instances, laws
from .recurrences import with_invariants, with_solutions
from .samples import is_hopeless
from .steps import narrowed
from .summation import by_potential, by_separate_bounds
from .triangle import with_triangle


def refute(goal: Goal, budget: Budget) -> Proof | None:
    if not _is_about_sequences(goal) or not _is_about_sequences(goal := narrowed(goal)):
        return None
    if not laws(goal) and is_hopeless(goal):
        return None
    drop_instances(goal)
    if proof := _by_known_facts(goal, budget):
        return proof
    for lemmas in (with_triangle, with_solutions, with_invariants) if budget.effort else ():
        if proof := lemmas(goal, _by_known_facts, budget):
            return proof
    return None


def _by_known_facts(goal: Goal, budget: Budget) -> Proof | None:
    for method in (directly, by_potential, *([by_separate_bounds] if budget.effort else []), by_induction):
        budget.check()
        if proof := method(goal.branch(), budget):
            return proof
    return None


def _is_about_sequences(goal: Goal) -> bool:
    return bool(laws(goal)) or any(part.op == "sum" or is_counted_power(part) for part in subterms(*goal.relations))
