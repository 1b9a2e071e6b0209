"""The search for a proof: which method meets which goal."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel.rules import Proof
from ..kernel.terms import Term, subterms
from . import analysis, scalars, sequences, shallow, vectors
from .budget import Budget
from .connectives import through_connectives
from .goal import Goal, Method
from .pruning import prune


def refute_algebra(goal: Goal, budget: Budget) -> Proof | None:
    """The prover for vectors calls the scalar one itself, on far smaller polynomials than a Gram matrix gives."""
    return (vectors.refute if any(map(vectors.is_geometric, goal.relations)) else scalars.refute)(goal, budget)


def _methods(goal: Goal) -> tuple[Method, ...]:
    """A claim that is plain algebra is likely to need no more, whatever else is assumed."""
    if goal.focus and not any(map(_is_beyond_algebra, subterms(*goal.focus))):
        return shallow.refute, refute_algebra, sequences.refute, analysis.refute
    return shallow.refute, sequences.refute, analysis.refute, refute_algebra


def _is_beyond_algebra(part: Term) -> bool:
    return part.op in ("exp", "log", "pi", "sum") or (part.op == "pow" and not _is_whole(part.args[1]))


def _is_whole(exponent: Term) -> bool:
    return exponent.op == "number" and exponent.data.q == 1


def refute_relations(goal: Goal, budget: Budget) -> Proof | None:
    """Every method at its cheapest, and then at the budget's effort. Each declines goals not of its kind."""
    for effort in dict.fromkeys((0, budget.effort)):
        for method in _methods(goal):
            budget.check()
            if proof := method(goal.branch(), budget.at(effort)):
                return proof
    return None


def find_proof(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Proof | None:
    """A proof that `facts` and `focus`, the negated claim, are contradictory."""
    proof = through_connectives(refute_relations)(Goal(facts, focus), budget)
    return proof and prune(proof, [*facts, *focus])[0]
