"""Takes a common factor out of a norm, so that ‖x/‖x‖‖ and ‖x‖ are not two unknowns."""

from __future__ import annotations

from ...kernel.quotients import Quotient
from ...kernel.rules import Axiom, Have, Product
from ...kernel.terms import ONE, ZERO, Term, eq, le, make, ne, number
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from ..scalars.licences import conditions, licences
from .conditions import have_sign
from .forms import common_factor
from .identities import identity
from .lengths import lower, plain_norms, quotient_term, vector_term


def extract_factors(goal: Goal, budget: Budget) -> None:
    """Rewrite `goal` in place."""
    for whole in dict.fromkeys(
        norm for fact in goal.relations for norm in plain_norms(fact) if _is_scaled(norm.args[0])
    ):
        ring = lower([le(ZERO, whole)], licences([whole], goal.known))
        vector = ring.vector(whole.args[0])
        if not vector or len({str(c.denominator) for c in vector.values()}) > 1:
            continue
        common = common_factor(c.top for c in vector.values())
        common *= (vector[min(vector)].top / common).leading_coefficient()
        factor = Quotient(common, vector[min(vector)].bottom)
        if factor.bottom is None and common.is_constant():
            continue
        rest = make("norm", vector_term({i: c.top / common for i, c in vector.items()}, ring.atoms, ring.basis))
        for size in (quotient_term(factor, ring.atoms), quotient_term(-factor, ring.atoms)):
            is_defined = all(have_sign(goal, condition, budget) for condition in conditions(size))
            if is_defined and have_sign(goal, sign := le(ZERO, size), budget):
                signs = [goal.add(Axiom("norm_nonneg", norm.args))[0] for norm in (whole, rest)]
                apart = ne(whole, size * rest)  # (a - b)² ((a - b)² + 4ab) = (a² - b²)²
                products = [Product(ONE, (apart, apart)), Product(number(4), (apart, sign, *signs))]
                goal.add(Have(fact := eq(whole, size * rest), (identity(products, [], goal),)))
                goal.drop(sign, *signs)
                rewrite(goal, fact)
                break


def _is_scaled(vector: Term) -> bool:
    """Whether it has a coefficient that is no numeral."""
    if vector.op not in ("add", "neg", "mul", "div"):
        return False
    return any(_is_scaled(arg) if arg.sort.is_vector else arg.op != "number" for arg in vector.args)
