"""Finds which columns matter, shrinks the cone until it has an interior, and rounds a point there."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from flint import fmpq

from ..budget import Budget
from ..floats import Array
from .cone import Basis, Cone
from .faces import faces, kernels
from .floats import Floats
from .problem import Problem, Solution, Square
from .rounding import rounded

_MAX_CENTRES = 10


def solve(problem: Problem, budget: Budget, *, sparse: bool = True) -> Solution | None:
    """An exact solution, or None. With `sparse`, one more solver call looks for one that uses few columns."""
    cone = Cone.of(problem).trimmed()
    if not cone.has_target:
        return None
    if sparse and sum(map(bool, cone.blocks)) > 2:
        if (sizes := _sizes(cone, [1.0] * len(problem.nonnegative), budget)) is None:
            return None
        unused: dict[int, Basis] = {k: [] for k, size in enumerate(sizes[:-1]) if cone.blocks[k] and not size}
        if unused and (solution := _solve(problem, cone.restricted(unused), budget)):
            return solution
    return _solve(problem, cone, budget)


def support(problem: Problem, budget: Budget, costs: Sequence[float] | None = None) -> list[float] | None:
    """In floats alone: how much of each non-negative column a cheapest solution uses, or None if there is none.

    Amounts are relative to the size of the column, and negligible ones are exactly 0.
    """
    cone = Cone.of(problem).trimmed()
    sizes = _sizes(cone, costs or [1.0] * len(problem.nonnegative), budget) if cone.has_target else None
    return sizes and sizes[len(problem.blocks) : -1]


def kernel(problem: Problem, budget: Budget) -> Array | None:
    """In floats alone: columns that span the directions in which the first block of every solution vanishes."""
    cone = Cone.of(problem)
    floats = Floats(cone)
    if (centre := floats.centre(budget)) is None or centre.depth < -1e-6 or centre.point[-1] < 1e-7:
        return None
    return kernels(floats, centre)[0].get(0, np.zeros((len(cone.blocks[0]), 0)))


def _sizes(cone: Cone, costs: Sequence[float], budget: Budget) -> list[float] | None:
    floats = Floats(cone)
    prices = np.array([0.01] * (len(cone.blocks) - len(costs) - 1) + [*costs, 0.0])
    prices *= 1 + np.arange(len(prices)) / (8 * len(prices))  # a tie would spread the weight over all its columns
    cost = floats.identity * np.concatenate([np.zeros(floats.free), np.repeat(prices, np.diff(floats.starts))])
    if (point := floats.cheapest(cost, budget)) is None:
        return None
    traces = {k: float(np.trace(matrix)) for k, matrix in floats.blocks(point)}
    least = 2e-6 * max(traces.values())
    return [traces[k] if traces.get(k, 0) > least else 0.0 for k in range(len(cone.blocks))]


def _solve(problem: Problem, whole: Cone, budget: Budget) -> Solution | None:
    waiting = [whole]
    for _ in range(_MAX_CENTRES):
        if not waiting:
            break
        if not (cone := waiting.pop().trimmed()).has_target:
            continue
        floats = Floats(cone)
        if (centre := floats.centre(budget)) is None or centre.depth < -1e-6:
            continue
        if centre.point[-1] > 1e-9:
            values = centre.point * floats.units
            if centre.depth > 1e-9 and (exact := rounded(cone, values / values[-1], budget)):
                return _solution(problem, cone, *exact)
            waiting += reversed([cone.restricted(face) for face in faces(floats, centre)])
    return None


def _solution(problem: Problem, cone: Cone, free: list[fmpq], squares: list[list[Square]]) -> Solution:
    count = len(problem.blocks)
    lifted = [
        [_lifted(square, cone.bases[k], len(block)) for square in squares[k]] for k, block in enumerate(problem.blocks)
    ]
    return Solution([found[0].weight if found else fmpq(0) for found in squares[count:-1]], free, lifted)


def _lifted(square: Square, basis: Basis, size: int) -> Square:
    coefficients = [fmpq(0)] * size
    for factor, combination in zip(square.coefficients, basis, strict=True):
        for i, times in combination.items():
            coefficients[i] += factor * times
    return Square(square.weight, coefficients)
