"""Takes out of the claim's norm an error term, of which only a bound on the length is known.

The worst such term points along the rest, so the triangle inequality loses nothing.
"""

from __future__ import annotations

from ...kernel.logic import negate
from ...kernel.rules import Have, Product
from ...kernel.terms import ONE, ZERO, Term, le, make, number, total
from ..budget import Budget
from ..goal import Goal
from .dependence import minus
from .identities import identity
from .lengths import Lengths, measures, scaled_term
from .triangles import add_triangle


def peel(goal: Goal, ring: Lengths, budget: Budget) -> bool:
    """Give `goal` a simpler focus, if there is such a term."""
    aim = next((fact for fact in goal.focus if fact.op in ("lt", "le") and fact.args[1].op == "norm"), None)
    if aim is None:
        return False
    whole = ring.vector(aim.args[1].args[0])
    atoms = [atom for atom in ring.atoms if atom.op in ("norm", "inner")]
    for bound in goal.relations:
        if bound.op not in ("lt", "le") or bound.args[0].op != "norm" or bound is aim:
            continue
        if not measures(bound.args[1]) <= measures(aim.args[0]):
            continue
        error = ring.vector(bound.args[0].args[0])
        for i in (i for i in error if i in whole):
            if sum(any(i in ring.vector(arg) for arg in atom.args) for atom in atoms) != 2:
                continue
            factor = whole[i] / error[i]
            if not (rest := minus(whole, factor, error)):
                continue
            kept = total(scaled_term(c, ring.atoms, ring.basis[j]) for j, c in rest.items())
            parts = [(ring.number(1), kept), (factor, bound.args[0].args[0])]
            if (added := add_triangle(goal, aim.args[1], parts, ring, budget)) is not None:
                triangle, (_, size) = added
                _refocus(goal, aim, triangle, bound, size, make("norm", kept))
                return True
    return False


def _refocus(goal: Goal, aim: Term, triangle: Term, bound: Term, size: Term, kept: Term) -> None:
    simpler = make(aim.op, aim.args[0] - (bound.args[1] if size is ONE else size * bound.args[1]), kept)
    scaled = Product(number(size.data), (bound,)) if size.op == "number" else Product(ONE, (le(ZERO, size), bound))
    products = [Product(ONE, (fact,)) for fact in (aim, negate(simpler), triangle)]
    goal.add(Have(simpler, (identity([*products, scaled], [], goal),)))
    goal.drop(aim, triangle, bound)
    goal.focus = [simpler if fact is aim else fact for fact in goal.focus]
