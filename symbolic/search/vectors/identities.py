"""Builds the kernel's identities, with the licences that their terms need."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.rules import Identity, Multiple, Product
from ...kernel.terms import Term
from ..goal import Goal
from ..scalars.licences import licences


def identity(products: Sequence[Product], multiples: Sequence[Multiple], goal: Goal, *divisors: Term) -> Identity:
    """`divisors` are facts that license divisions which the terms do not show by their form, if they are at hand."""
    terms = [term for part in products for term in (*part.facts, *part.squares)]
    terms += [term for part in multiples for term in (part.multiplier, part.equation)]
    given = dict.fromkeys([*licences(terms, goal.known), *(fact for fact in divisors if fact in goal.known)])
    return Identity(tuple(products), tuple(multiples), tuple(given))
