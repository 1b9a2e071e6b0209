"""Hands a claim to the prover for algebra, if it seems true whatever values `exp` and `log` may take."""

from __future__ import annotations

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.rules import Proof
from ...kernel.terms import Term, lt, variable
from ..goal import Goal
from .forms import TRANSCENDENTAL, is_algebraic, parts_of
from .step import Step, Stuck


def by_algebra(step: Step, fact: Term) -> Proof:
    domain = step.domain(fact)
    if is_algebraic(fact) and domain.size and all(map(is_algebraic, domain.essential)):
        hypotheses = tuple(filter(is_algebraic, step.hypotheses))
    elif _seems_algebraic(step, fact):
        hypotheses = step.hypotheses
    else:
        raise Stuck
    goal = Goal(hypotheses, [negate(fact)])
    if (proof := step.search.algebra(goal)) is None:
        raise Stuck
    return step.goal.close(*proof)


def by_contradiction(step: Step) -> Proof:
    """Close, if algebra refutes the hypotheses that have no `exp` or `log`."""
    plain = tuple(filter(is_algebraic, step.hypotheses))
    if step.search.domain(plain, plain).size or (proof := step.search.algebra(Goal(plain))) is None:
        raise Stuck
    return step.goal.close(*proof)


def _seems_algebraic(step: Step, fact: Term) -> bool:
    forms, facts = step.forms, (*step.hypotheses, fact)
    atoms = dict.fromkeys(atom for part in facts for atom in parts_of(part, *TRANSCENDENTAL))
    unknowns = {atom: variable(f" {forms.scalar(atom)}") for atom in atoms}
    *hypotheses, claim = (replace(part, unknowns) for part in facts)
    hypotheses += [lt(0, unknown) for atom, unknown in unknowns.items() if atom.op == "exp"]
    domain = step.search.domain(tuple(dict.fromkeys(hypotheses)), [claim])
    return not domain.size or domain.allows(claim)
