"""The prover for scalar real algebra."""

from __future__ import annotations

from ...kernel.rules import Proof
from ..budget import Budget
from ..goal import Goal
from .definitions import substitute_definitions
from .licences import prove_licences
from .linear import refute_linearly
from .lowering import Lowering
from .pieces import piecewise_terms, split_piece
from .system import System
from .writing import write


def refute(goal: Goal, budget: Budget) -> Proof | None:
    budget.check()
    goal = goal.branch()
    substitute_definitions(goal)
    prove_licences(goal, [fact for fact in goal.relations if fact.args[0].sort.is_scalar], refute, budget.at(0))
    formulas = [fact for fact in goal.relations if fact.args[0].sort.is_scalar]
    lowering = Lowering(formulas, goal.known)
    system = System(lowering.integers)
    system.add(lowering.fact(f, system.signs.plain) for f in formulas if lowering.gap(f).bottom is None)
    system.add(lowering.atom_facts(system.signs.plain))
    system.add(lowering.fact(f, system.signs.plain) for f in formulas if lowering.gap(f).bottom is not None)
    system.add(equation for _, equation in lowering.root_equations())
    system.settle()
    if absurd := system.absurd or refute_linearly(system.facts, system.signs, 100):
        return goal.close(*write(absurd, lowering))
    if 0 < len(pieces := piecewise_terms(formulas)) <= 3:
        proof = split_piece(goal, pieces[0], refute, budget)
        return proof and goal.close(*proof)
    return None
