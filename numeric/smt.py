from collections.abc import Sequence

from ..symbolic.kernel.terms import Term
from ..symbolic.search.budget import Budget


def z3_says_contradictory(facts: Sequence[Term], budget: Budget) -> bool:
    return False
