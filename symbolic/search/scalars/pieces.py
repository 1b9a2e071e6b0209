"""Splits a goal on the two cases of an `abs`, `max`, `min` or `if`."""

from __future__ import annotations

from collections.abc import Iterable

from ...kernel.rules import Axiom, Cases, Proof
from ...kernel.terms import Term, subterms
from ..budget import Budget
from ..goal import Goal, Method
from .definitions import rewrite

PIECEWISE = ("abs", "max", "min", "if")


def piecewise_terms(facts: Iterable[Term]) -> list[Term]:
    """Innermost first."""
    return [part for part in subterms(*facts) if part.op in PIECEWISE and not part.loose]


def split_piece(goal: Goal, whole: Term, method: Method, budget: Budget) -> Proof | None:
    """A proof of `goal`, if `method` refutes it with each value in the place of `whole`, under its condition."""
    goal = goal.branch()
    (cases,) = goal.add(Axiom("piecewise", (whole,)))
    goal.drop(cases)
    branches = []
    for case in cases.args:
        branch = goal.branch(case)
        rewrite(branch, case.args[1])
        if (proof := method(branch.branch(), budget)) is None:
            return None
        branches.append(branch.close(*proof))
    return goal.close(Cases(cases, tuple(branches)))
