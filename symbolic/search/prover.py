"""The search for a proof: which method meets which goal."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel.rules import Proof
from ..kernel.terms import Term
from . import analysis, scalars, sequences, vectors
from .budget import Budget
from .connectives import through_connectives
from .goal import Goal, Method
from .pruning import prune


def refute_algebra(goal: Goal, budget: Budget) -> Proof | None:
    """The prover for vectors calls the scalar one itself, on far smaller polynomials than a Gram matrix gives."""
    return (vectors if any(map(vectors.is_geometric, goal.relations)) else scalars).refute(goal, budget)


METHODS: tuple[Method, ...] = (sequences.refute, analysis.refute, refute_algebra)


def refute_relations(goal: Goal, budget: Budget) -> Proof | None:
    """Every method at its cheapest, and then at the budget's effort. Each declines goals not of its kind."""
    for effort in dict.fromkeys((0, budget.effort)):
        for method in METHODS:
            budget.check()
            if proof := method(goal.branch(), budget.at(effort)):
                return proof
    return None


def find_proof(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Proof | None:
    """A proof that `facts` and `focus`, the negated claim, are contradictory."""
    proof = through_connectives(refute_relations)(Goal(facts, focus), budget)
    return proof and prune(proof, [*facts, *focus])[0]
