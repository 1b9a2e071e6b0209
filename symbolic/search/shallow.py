"""The commonest step in a written proof: add up some of the cited lines, and expand nothing."""

from __future__ import annotations

from collections.abc import Hashable

from flint import fmpq

from ..kernel.logic import negate
from ..kernel.rules import Have, Identity, Multiple, Product, Proof
from ..kernel.terms import ONE, Term, le, number
from .budget import Budget
from .goal import Goal
from .scalars.simplex import Constraint, contradiction

_SIGNS = {"lt": ">", "le": ">=", "eq": "="}


def refute(goal: Goal, _budget: Budget) -> Proof | None:
    facts = [fact for fact in goal.facts if fact.op in _SIGNS and fact.args[0].sort.is_scalar]
    aim = next((fact for fact in goal.focus if fact.op == "ne" and fact.args[0].sort.is_scalar), None)
    if aim is None:
        return _add_up(facts)
    bounds = le(*aim.args), le(*reversed(aim.args))
    if (below := _add_up([*facts, negate(bounds[0])])) and (above := _add_up([*facts, negate(bounds[1])])):
        return Have(bounds[0], below), Have(bounds[1], above), Identity((Product(ONE, (aim,)), Product(ONE, bounds)))
    return None


def _add_up(facts: list[Term]) -> Proof | None:
    forms = {fact: _collect(fact.args[0], fmpq(-1), _collect(fact.args[1], fmpq(1), {})) for fact in facts}
    rows = [
        Constraint(_without_constant(form), form.get(ONE, fmpq(0)), _SIGNS[fact.op]) for fact, form in forms.items()
    ]
    if not rows or (weights := contradiction(rows, 4 * len(rows))) is None:
        return None
    lines = list(forms)
    used = [(lines[i], weight) for i, weight in sorted(weights.items()) if weight]
    shortfall = -sum((rows[i].constant * weight for i, weight in weights.items()), fmpq(0))
    products = [Product(number(weight), (fact,)) for fact, weight in used if fact.op != "eq"]
    multiples = tuple(Multiple(number(weight), fact) for fact, weight in used if fact.op == "eq")
    return (Identity((*products, *([Product(number(shortfall))] if shortfall else [])), multiples),)


def _without_constant(form: dict[Term, fmpq]) -> dict[Hashable, fmpq]:
    return {atom: weight for atom, weight in form.items() if weight and atom is not ONE}


def _collect(part: Term, weight: fmpq, form: dict[Term, fmpq]) -> dict[Term, fmpq]:
    """Adds `weight` times `part` to `form`, which has the constant under the key 1."""
    args = part.args
    if part.op == "add":
        for arg in args:
            _collect(arg, weight, form)
    elif part.op == "neg":
        _collect(args[0], -weight, form)
    elif part.op == "mul" and len(args) == 2 and args[0].op == "number":
        _collect(args[1], weight * args[0].data, form)
    elif part.op == "div" and args[1].op == "number" and args[1].data:
        _collect(args[0], weight / args[1].data, form)
    else:
        atom, weight = (ONE, weight * part.data) if part.op == "number" else (part, weight)
        form[atom] = form.get(atom, fmpq(0)) + weight
    return form
