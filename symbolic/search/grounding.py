"""A step's facts at the step's own points, in a form that a witness can be checked against.

This is weaker than the step: general facts give way to their instances, and each expectation or
gradient to an unknown function. A point of it shows that the step does not follow from those
instances, and says nothing of whether the step's claim is true.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..kernel.binding import apply, rebuild
from ..kernel.logic import TRUE
from ..kernel.sorts import BOOL, REAL, function
from ..kernel.terms import Term, make, variable
from .budget import Budget
from .connectives import saturated
from .evaluable import is_evaluable
from .goal import Goal, Method


class _NotGround(Exception):
    pass


@dataclass(frozen=True)
class Ground:
    facts: list[Term]
    focus: list[Term]
    stand_ins: dict[Term, Term]  # for each application in the step, the term that has taken its place


def ground(facts: Sequence[Term], focus: Sequence[Term], budget: Budget, leaf: Method) -> Ground | None:
    """None if the claim, or a hypothesis that could not be proved, still has a quantifier."""
    names: list[Term] = []
    opened = [_named(fact, names) for fact in focus]
    goal = saturated(Goal(facts, opened), budget, leaf)
    hiding = _Hiding()
    try:
        denial = [hiding.hide(_instances_only(fact, is_denial=True)) for fact in opened]
        kept = [hiding.hide(_instances_only(fact, is_denial=False)) for fact in goal.facts if fact not in opened]
    except _NotGround:
        return None
    return Ground([fact for fact in kept if fact is not TRUE], denial, hiding.stand_ins)


def _named(formula: Term, names: list[Term]) -> Term:
    if formula.op == "exists" and not is_evaluable(formula):
        names.append(variable(f"some_{len(names) + 1}", formula.args[0].data))
        return _named(apply(formula.args[0], names[-1]), names)
    return make(formula.op, *(_named(arg, names) for arg in formula.args)) if formula.op in ("and", "or") else formula


def _instances_only(formula: Term, is_denial: bool) -> Term:
    if formula.op in ("and", "or"):
        return make(formula.op, *(_instances_only(arg, is_denial) for arg in formula.args))
    if formula.op not in ("forall", "exists") or is_evaluable(formula):
        return formula
    if is_denial or formula.op == "exists":
        raise _NotGround
    return TRUE


class _Hiding:
    """Replaces each operator by an unknown function of the numbers and vectors inside it."""

    def __init__(self) -> None:
        self.stand_ins: dict[Term, Term] = {}
        self._functions: dict[Term, Term] = {}

    def hide(self, part: Term) -> Term:
        if part in self.stand_ins:
            return self.stand_ins[part]
        if any(arg.sort.kind == "object" or arg.op == "constant" for arg in part.args):
            if part.loose:
                raise _NotGround
            inside: list[Term] = []
            shape = rebuild(part, [self._shape(arg, inside) for arg in part.args])
            sort = function(*(arg.sort if arg.sort.is_vector else REAL for arg in inside), part.sort)
            head = self._functions.setdefault(shape, variable(f"operator {len(self._functions)}", sort))
            hidden = apply(head, *inside)
        else:
            hidden = rebuild(part, [self.hide(arg) for arg in part.args]) if part.args else part
        if part.op == "apply" and not part.loose:
            self.stand_ins[part] = hidden
        return hidden

    def _shape(self, part: Term, inside: list[Term]) -> Term:
        if not part.loose and part.sort.kind not in ("function", "object", BOOL.kind):
            inside.append(self.hide(part))
            return variable(f"hole {len(inside)}", part.sort)
        return rebuild(part, [self._shape(arg, inside) for arg in part.args]) if part.args else part
