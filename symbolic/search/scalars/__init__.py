"""The prover for scalar real algebra."""

from __future__ import annotations

import numpy as np

from ...kernel.rules import Proof
from ...kernel.terms import Term
from ..budget import Budget
from ..goal import Goal
from .definitions import substitute_definitions
from .licences import prove_licences
from .lowering import Lowering
from .pieces import piecewise_terms, split_piece
from .splitting import Search
from .system import System
from .writing import write


def refute(goal: Goal, budget: Budget) -> Proof | None:
    budget.check()
    goal = goal.branch()
    substitute_definitions(goal)
    prove_licences(goal, _formulas(goal), refute, budget.at(0))
    formulas = _formulas(goal)
    lowering = Lowering(formulas, goal.known, goal.focus)
    system = System(lowering.integers)
    system.add(lowering.facts(system.signs.plain))
    system.settle()
    with np.errstate(all="ignore"):
        absurd = Search(lowering, budget).refute(system)
    if absurd is not None:
        return goal.close(*write(absurd, lowering))
    if any(atom.op == "if" for atom in lowering.ring.atoms):
        whole = next(part for part in piecewise_terms(formulas) if part.op == "if")
        proof = split_piece(goal, whole, refute, budget)
        return proof and goal.close(*proof)
    return None


def _formulas(goal: Goal) -> list[Term]:
    return [fact for fact in goal.relations if fact.args[0].sort.is_scalar]
