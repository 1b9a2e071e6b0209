"""Witness search."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ...symbolic.kernel.errors import TooLarge
from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .grounding import groundings
from .schedule import attempts


def find_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """A point that the kernel accepts, at which all of `facts` and `focus` are true."""
    with np.errstate(all="ignore"), suppress(TooLarge):
        for ground in groundings([*facts, *focus], (3, 4, 4, 4)[budget.effort]):
            for point in attempts(ground, bool(focus), budget):
                if point is not None:
                    return point
    return None
