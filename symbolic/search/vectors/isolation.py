"""Restates a bound on a length with that length alone on its side, which is the shape that other steps look for."""

from __future__ import annotations

from ...kernel.logic import negate
from ...kernel.rules import Have, Product
from ...kernel.terms import ONE, Term, make, number
from ..goal import Goal
from ..scalars.licences import is_licensed, licences
from .identities import identity
from .lengths import lower, plain_norms, quotient_term


def isolate_lengths(goal: Goal) -> None:
    """In place. An assumption comes to bound its length from above, and the focus from below."""
    for fact in goal.relations:
        side = int(fact in goal.focus)
        if fact.op in ("lt", "le") and fact.args[side].op != "norm" and plain_norms(fact):
            _isolate(goal, fact, side)


def _isolate(goal: Goal, fact: Term, side: int) -> None:
    ring = lower([fact], licences([fact], goal.known))
    gap = ring.gap(fact)
    slopes = {
        i: (gap.top.derivative(i) * (1 if side else -1), gap.denominator)
        for i in ring.norms
        if gap.top.degrees()[i] > 0
    }
    ratios = {
        i: top.leading_coefficient() for i, (top, bottom) in slopes.items() if top == bottom * top.leading_coefficient()
    }
    options = [i for i, ratio in ratios.items() if ratio > 0 and gap.denominator.degrees()[i] <= 0]
    if len(options) != 1 or any(degree > 1 for i, degree in enumerate(gap.top.degrees()) if i in ring.norms):
        return
    norm, ratio = ring.atoms[options[0]], ratios[options[0]]
    other = quotient_term(ring.scalar(norm) + gap * ring.number((-1 if side else 1) / ratio), ring.atoms)
    restated = make(fact.op, other, norm) if side else make(fact.op, norm, other)
    if restated in goal.known or not is_licensed(restated, goal.known):
        return
    goal.add(
        Have(restated, (identity([Product(ONE, (fact,)), Product(number(ratio), (negate(restated),))], [], goal),))
    )
    goal.drop(fact)
    goal.focus = [restated if aim is fact else aim for aim in goal.focus]
