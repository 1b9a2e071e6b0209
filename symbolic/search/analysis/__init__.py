from ...kernel.rules import Proof
from ..budget import Budget
from ..goal import Goal


def refute(goal: Goal, budget: Budget) -> Proof | None:
    return None
