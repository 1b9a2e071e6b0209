"""Refutes relations between real numbers. Whatever arithmetic cannot open, such as `exp(x)` or `f(x)`, is an unknown.

On terms, and shared with the other methods:
    definitions.py   substitutes `x = ...`
    licences.py      the facts under which quotients open and roots square
    pieces.py        splits on `abs`, `max`, `min` and `if`
    relevance.py     which facts to try first
On polynomials (`polynomials.py`), within the limits of `work.py`:
    lowering.py      from relations to polynomial facts
    splitting.py     the search over cases
    doubts.py        which sign to split on
    attack.py        what is tried on each case
    writing.py       from the facts that were used to the kernel's rules
    simplex.py       exact linear programming, which other methods use too
    systems/         facts with their reasons, kept simple
    elimination/     takes out one variable at a time; exact, and enough for most claims
    combinations/    linear arithmetic, and from effort 1 sums of squares

These tend to stay undecided: tight bounds on a sum or difference of quotients of roots, inequalities of high degree
in many variables, a great many pieces that all matter, and divisibility.
"""

from __future__ import annotations

import numpy as np

from ...kernel.errors import Rejected
from ...kernel.rules import Proof
from ...kernel.terms import Term
from ..budget import Budget
from ..goal import Goal
from .definitions import substitute_definitions
from .licences import prove_licences
from .lowering import Lowering
from .pieces import piecewise_terms, split_piece
from .relevance import selections
from .splitting import Search
from .work import Exhausted
from .writing import write


def refute(goal: Goal, budget: Budget) -> Proof | None:
    budget.check()
    goal = goal.branch()
    substitute_definitions(goal)
    formulas = [fact for fact in goal.relations if fact.args[0].sort.is_scalar]
    focus = [fact for fact in goal.focus if fact in formulas]
    for chosen in selections(formulas, focus, is_thorough=budget.effort > 0):
        if proof := _refute(goal, chosen, budget):
            return goal.close(*proof)
    return None


def _refute(goal: Goal, formulas: list[Term], budget: Budget) -> Proof | None:
    prove_licences(goal, formulas, refute, budget.at(0))
    try:
        lowering = Lowering(formulas, goal.known, goal.focus)
        with np.errstate(all="ignore"):
            absurd = Search(lowering, budget).refute()
    except (Exhausted, Rejected):  # the latter, past one of the ring's limits
        return None
    if absurd is not None:
        return write(absurd, lowering)
    if any(atom.op == "if" for atom in lowering.ring.atoms):
        choices = [part for part in piecewise_terms(formulas) if part.op == "if"]
        return split_piece(goal, choices[0], refute, budget) if 0 < len(choices) <= 3 + budget.effort else None
    return None
