"""Linear arithmetic, in which each monomial is an unknown of its own."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq

from .facts import UNIT, Fact, absurdity, derive, of
from .polynomials import Monomial
from .signs import Signs
from .simplex import Constraint, contradiction


def refute_linearly(facts: Sequence[Fact], signs: Signs, pivots: int) -> Fact | None:
    """An absurd combination of `facts` and of the plain signs of their monomials."""
    if not facts:
        return None
    context = facts[0].poly.context()
    one, facts = context.constant(1), list(facts)
    for powers in dict.fromkeys(powers for fact in facts for powers, _ in fact.terms if sum(powers) > 1):
        for weight in (UNIT, -UNIT):
            if (part := signs.monomial(powers, weight, one)) is not None:
                facts.append(derive(context.term(weight, powers), [part]))
                break
    weights = contradiction([_constraint(fact) for fact in facts], pivots)
    if weights is None:
        return None
    total = sum((facts[i].poly * weight for i, weight in weights.items()), one * 0)
    return absurdity(derive(total, [of(facts[i], weight=weight) for i, weight in sorted(weights.items())]))


def _constraint(fact: Fact) -> Constraint:
    form: dict[Monomial, fmpq] = dict(fact.terms)
    constant = form.pop((0,) * fact.poly.context().nvars(), fmpq(0))
    return Constraint(form, constant, fact.relation)
