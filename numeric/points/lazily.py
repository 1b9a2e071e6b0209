"""A point for many facts, sought with the few that matter. A step's other facts tend to be consequences of those."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ...symbolic.kernel.errors import Rejected, TooLarge
from ...symbolic.kernel.intervals import Unknown
from ...symbolic.kernel.logic import all_of, conjuncts
from ...symbolic.kernel.terms import ZERO, Term, variables
from ...symbolic.kernel.verdicts import Point, Value, evaluator, satisfy
from ...symbolic.search.budget import Budget
from . import find_point
from .components import dimension_of
from .landscape import Landscape
from .models import z3_model
from .problem import problems
from .tables import Tables, result_of

_PLAIN_DEPTH, _ROUNDS = 3, 5


def find_point_lazily(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """As `find_point`. It begins with the plain facts, and adds those that each point found fails."""
    facts = sorted(conjuncts(all_of(facts)), key=lambda fact: fact.depth)
    names = [name for name in variables(*facts) if result_of(name.sort).kind != "object"]
    chosen = [fact for fact in facts if fact.depth <= _PLAIN_DEPTH]
    for _ in range(_ROUNDS):
        if (found := _find(chosen, focus, budget)) is None:
            return None
        point = {name: _default(name, dimension_of(found)) for name in names} | dict(found)
        if not (failed := _failed(facts, point)):
            with suppress(Rejected):
                return satisfy([*facts, *focus], point).point
            break
        chosen += failed
    return _find(facts, focus, budget)


def _find(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """Instances of a recurrence are equations that local search seldom meets, so Z3 has the first try."""
    if budget.effort == 1:
        with np.errstate(all="ignore"), suppress(TooLarge, Unknown):
            for problem in problems(facts, focus, 1):
                if (point := z3_model(Landscape(problem, problem.formulas, 2).tied(), 1, budget.at(2))) is not None:
                    return point
    return find_point(facts, focus, budget)


def _default(name: Term, dimension: int) -> Value:
    if name.sort.is_scalar or name.sort.is_vector:
        return ZERO if name.sort.is_scalar else (ZERO,) * dimension
    return Tables().value(name, lambda part: part, dimension)


def _failed(facts: Sequence[Term], point: Point) -> list[Term]:
    at, failed = evaluator(point), dict.fromkeys(facts)
    for fact in facts:
        with suppress(Rejected, Unknown):
            if at.value(fact):
                del failed[fact]
    return list(failed)
