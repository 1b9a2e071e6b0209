"""Multiplies linear facts about lengths in pairs, so that what holds between squared norms can cancel them."""

from __future__ import annotations

from itertools import combinations_with_replacement

from flint import fmpq

from ...kernel.ring import Ring
from ...kernel.rules import Axiom, Product, Proof
from ...kernel.terms import number
from .. import semidefinite
from ..budget import Budget
from ..goal import Goal
from ..scalars.polynomials import terms
from .facts import Facts
from .identities import identity

_MAX_FACTS = 40
_STRICT = ((-1, 1),)  # the row in which the weights of the strictly positive products add up to 1


def refute_by_products(goal: Goal, budget: Budget) -> Proof | None:
    goal, facts = goal.branch(), Facts.of(goal)
    ring, gaps = facts.ring, facts.gaps
    degrees = {
        g.fact: g.value.top.total_degree() for g in gaps if g.fact and g.fact.op in ("lt", "le") and not g.divisors
    }
    linear = [fact for fact, degree in degrees.items() if degree == 1]
    if not any(fact in goal.focus for fact in linear):
        return None
    linear += [goal.add(Axiom("norm_nonneg", atom.args))[0] for atom in ring.norms.values()]
    if len(linear) > _MAX_FACTS:
        return None
    choices = [*((fact,) for fact, degree in degrees.items() if degree <= 2), *combinations_with_replacement(linear, 2)]
    differences = {fact: fact.args[1] - fact.args[0] for choice in choices for fact in choice}
    plain, columns = (
        Ring.of(list(differences.values()), identity([Product(number(1), tuple(differences))], [], goal).given),
        [],
    )
    for choice in choices:
        value = plain.scalar(differences[choice[0]])
        value = plain.reduce(value * plain.scalar(differences[choice[1]]) if len(choice) == 2 else value)
        if value.bottom is not None:
            return None
        columns.append(dict([*terms(value.top), (_STRICT, fmpq(int(all(fact.op == "lt" for fact in choice))))]))
    if (solution := semidefinite.solve(semidefinite.Problem({_STRICT: fmpq(1)}, columns), budget)) is None:
        return None
    products = [Product(number(w), choice) for w, choice in zip(solution.nonnegative, choices, strict=True) if w]
    return goal.close(identity(products, [], goal))
