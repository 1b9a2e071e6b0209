"""An inner product with a fixed vector goes through a sum."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.binding import abstract, apply, rebuild
from ...kernel.rules import Proof
from ...kernel.sorts import NATURAL
from ...kernel.terms import Term, eq, make
from ..budget import Budget
from ..goal import Goal, Method
from .forms import closed, mentions, opened, tidy
from .induction import induct
from .limits import length, share_range, sums
from .termwise import index_for


def with_inner_products(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Relate each sum of vectors to the sums of their inner products, and try again."""
    goal = goal.branch()
    k = index_for(goal)
    for whole in sums(goal):
        if whole.sort.is_vector and length(whole).sort == NATURAL:
            for partner in list(dict.fromkeys(_partners(goal, whole, k))):
                induct(goal, length(whole), partial(_equation, whole, partner, k), budget)
    proof = method(goal.branch(), budget) if goal.steps else None
    return proof and goal.close(*proof)


def _partners(goal: Goal, whole: Term, k: Term) -> Iterator[Term]:
    """The fixed vectors that meet a moving one in a sum over the same range."""
    for other in sums(goal):
        if other.sort.is_scalar and share_range(whole, other):
            for product in closed("inner", opened(apply(other.args[0], k)).atoms):
                if mentions(product, k):
                    yield from (vector for vector in product.args if not mentions(vector, k))


def _equation(whole: Term, partner: Term, k: Term, count: Term) -> list[Term]:
    f, low, _ = whole.args
    high, products = tidy(low + count - 1), abstract(k, make("inner", apply(f, k), partner))
    return [eq(make("sum", products, low, high), make("inner", rebuild(whole, [f, low, high]), partner))]
