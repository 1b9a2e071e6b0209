"""Linear arithmetic, in which each monomial is an unknown of its own."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from flint import fmpq

from ..polynomials import Monomial
from ..simplex import Constraint, contradiction
from ..systems.facts import UNIT, Fact, absurdity, derive, of
from ..systems.signs import Signs


def refute_linearly(facts: Sequence[Fact], signs: Signs) -> Fact | None:
    """An absurd combination of `facts` and of the plain signs of their monomials."""
    if not facts:
        return None
    context = facts[0].poly.context()
    one, facts = context.constant(1), list(facts)
    for powers in dict.fromkeys(powers for fact in facts for powers, _ in fact.terms if powers):
        for weight in (UNIT, -UNIT):
            if (part := signs.monomial(powers, weight, one)) is not None:
                facts.append(derive(prod((context.gen(i) ** power for i, power in powers), start=one * weight), [part]))
                break
    signs.work.spend(sum(4 + len(fact.poly) for fact in facts))
    weights = contradiction([_constraint(fact) for fact in facts], 4 * len(facts))
    if weights is None:
        return None
    total = sum((facts[i].poly * weight for i, weight in weights.items()), one * 0)
    return absurdity(derive(total, [of(facts[i], weight=weight) for i, weight in sorted(weights.items())]))


def _constraint(fact: Fact) -> Constraint:
    form: dict[Monomial, fmpq] = dict(fact.terms)
    constant = form.pop((), fmpq(0))
    return Constraint(form, constant, fact.relation)
