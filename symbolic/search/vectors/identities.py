"""Builds the kernel's identities, with the licences that their terms need."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.logic import negate
from ...kernel.rules import Have, Identity, Multiple, Product
from ...kernel.terms import ONE, Term
from ..goal import Goal
from ..scalars.licences import licences


def identity(products: Sequence[Product], multiples: Sequence[Multiple], goal: Goal, *divisors: Term) -> Identity:
    """`divisors` are facts that license divisions which the terms do not show by their form, if they are at hand."""
    terms = [term for part in products for term in (*part.facts, *part.squares)]
    terms += [term for part in multiples for term in (part.multiplier, part.equation)]
    given = dict.fromkeys([*licences(terms, goal.known), *(fact for fact in divisors if fact in goal.known)])
    return Identity(tuple(products), tuple(multiples), tuple(given))


def derive(goal: Goal, fact: Term, parts: Sequence[tuple[Term, Term]]) -> Term:
    """Add an equation that is a sum of multiples of equations."""
    multiples = [Multiple((fact.args[0] - fact.args[1]) * weight, equation) for weight, equation in parts]
    goal.add(Have(fact, (identity([Product(ONE, (negate(fact),))], multiples, goal),)))
    return fact
