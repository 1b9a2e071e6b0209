"""Linear arithmetic, in which each monomial is an unknown of its own."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from flint import fmpq

from ..polynomials import Monomial
from ..simplex import Constraint, contradiction
from ..systems.facts import UNIT, Fact, absurdity, derive, of
from ..systems.signs import Signs

_ZERO = fmpq(0)


def refute_linearly(facts: Sequence[Fact], signs: Signs) -> Fact | None:
    """An absurd combination of `facts` and of the plain signs of their monomials."""
    if not facts:
        return None
    context = facts[0].poly.context()
    one, constraints = context.constant(1), list(map(_constraint, facts))
    plain = []  # made into facts only if they are used
    for powers in dict.fromkeys(powers for fact in facts for powers, _ in fact.terms if powers):
        for weight in (UNIT, -UNIT):
            if (part := signs.monomial(powers, weight, one)) is not None:
                plain.append((powers, weight, part))
                constraints.append(Constraint({powers: weight}, _ZERO, ">" if part.is_strict else ">="))
                break
    signs.work.spend(sum(4 + len(fact.poly) for fact in facts) + 5 * len(plain))
    if (weights := contradiction(constraints, 4 * len(constraints))) is None:
        return None

    def fact_at(position: int) -> Fact:
        if position < len(facts):
            return facts[position]
        powers, sign, part = plain[position - len(facts)]
        return derive(prod((context.gen(i) ** power for i, power in powers), start=one * sign), [part])

    used = [(fact_at(position), weight) for position, weight in sorted(weights.items())]
    total = sum((fact.poly * weight for fact, weight in used), one * 0)
    return absurdity(derive(total, [of(fact, weight=weight) for fact, weight in used]))


def _constraint(fact: Fact) -> Constraint:
    form: dict[Monomial, fmpq] = dict(fact.terms)
    constant = form.pop((), _ZERO)
    return Constraint(form, constant, fact.relation)
