"""Z3's models in a low dimension. They find the witnesses that lie on a thin set, where floats cannot land."""

from __future__ import annotations

from itertools import islice
from typing import Any

import numpy as np
from flint import fmpq

from ...symbolic.kernel.terms import ZERO, Term, make, number
from ...symbolic.kernel.verdicts import Point, Value
from ...symbolic.search.budget import Budget
from ...symbolic.search.floats import Floats
from ...symbolic.search.solvers import z3
from ..smt import Encoding
from .landscape import Landscape
from .shrinking import witness_near

_STEPS = (0, 30_000, 300_000, 1_500_000)  # Z3's own count of its work, which does not depend on the machine
_MAX_CONGRUENCES = 200
_SECONDS = 0.4  # for the work that it does not count


def z3_model(landscape: Landscape, dimension: int, budget: Budget) -> Point | None:
    encoding = Encoding(
        [*landscape.formulas, *islice(landscape.problem.tables.congruences(), _MAX_CONGRUENCES)], dimension
    )
    if not encoding.is_faithful:
        return None
    solver = encoding.solver(min(_SECONDS, budget.seconds))
    solver.set("rlimit", _STEPS[budget.effort])
    if solver.check() != z3.sat:
        return None
    model = solver.model()

    def read(unknown: Any) -> Term:
        return ZERO if unknown is None else _closed(model.eval(unknown, model_completion=True))

    values: dict[Term, Value] = {}
    rough, floats = {}, Floats({})
    for name in landscape.problem.names:
        unknown = encoding.value(name)
        scalars = [read(unknown.get(axis)) for axis in range(dimension)] if name.sort.is_vector else [read(unknown)]
        values[name] = tuple(scalars) if name.sort.is_vector else scalars[0]
        rough[name] = np.array([[floats(scalar)] for scalar in scalars])
    simple = witness_near(landscape, rough, dimension)
    return simple if simple is not None else landscape.problem.confirmed(values, dimension)


def _closed(value: Any) -> Term:
    """A rational or a quadratic irrational exactly, and any other algebraic number nearly."""
    if not z3.is_algebraic_value(value):
        return number(value.as_fraction())
    nearby = number(value.approx(30).as_fraction())
    if len(coefficients := value.poly()) != 3:
        return nearby
    c, b, a = (fmpq(coefficient.as_long()) for coefficient in coefficients)
    vertex = -b / (2 * a)
    spread = make("sqrt", number(vertex**2 - c / a))
    return number(vertex) + (spread if nearby.data > vertex else -spread)
