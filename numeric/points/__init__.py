from collections.abc import Sequence

from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget


def find_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    return None
