"""Restates a bound on a length with that length alone on its side, which is the shape that other steps look for."""

from __future__ import annotations

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Axiom, Have, Product
from ...kernel.terms import ONE, ZERO, Term, le, make, number
from ..budget import Budget
from ..goal import Goal
from ..scalars.licences import is_licensed, licences
from .conditions import have_sign
from .forms import exact_root
from .identities import identity
from .lengths import Lengths, lower, plain_norms, quotient_term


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


def take_roots(goal: Goal, ring: Lengths, budget: Budget) -> bool:
    """In place. Where the focus compares a squared length with a perfect square, restate all such bounds in lengths."""
    aim = next((fact for fact in goal.focus if fact in goal.facts and _take_root(goal, fact, 1, ring, budget)), None)
    for fact in goal.relations if aim else ():
        _take_root(goal, fact, 0, ring, budget)
    return aim is not None


def _take_root(goal: Goal, fact: Term, side: int, ring: Lengths, budget: Budget) -> bool:
    if fact.op not in ("lt", "le") or (square := fact.args[side]).op != "pow":
        return False
    if (length := square.args[0]).op != "norm" or square.args[1].data != 2:
        return False
    other = ring.scalar(fact.args[1 - side])
    if not other.top or (top := exact_root(other.top)) is None or (bottom := exact_root(other.denominator)) is None:
        return False
    for sign in (1, -1):
        root = quotient_term(Quotient(top * sign, bottom), ring.atoms)
        if is_licensed(root, goal.known) and have_sign(goal, le(ZERO, root), budget.at(0)):
            small, big = (root, length) if side else (length, root)
            goal.add(Axiom("norm_nonneg", length.args))
            opposite = negate(restated := make(fact.op, small, big))
            products = [Product(ONE, (fact,)), Product(ONE, (opposite, opposite))]
            goal.add(Have(restated, (identity([*products, Product(number(2), (opposite, le(ZERO, big)))], [], goal),)))
            goal.drop(fact, le(ZERO, length), le(ZERO, root))
            goal.focus = [restated if aim is fact else aim for aim in goal.focus]
            return True
    return False
