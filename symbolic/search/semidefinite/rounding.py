"""From a point inside the cone to an exact one: round what the equations leave free, and solve for the rest."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from flint import fmpq, fmpq_mat

from ..budget import Budget
from ..floats import Array
from .cone import Cone
from .problem import Square

_DENOMINATORS = (1, 2, 4, 6, 12, 60, 10**3, 10**4, 10**6, 10**8, 10**11)
Exact = tuple[list[fmpq], list[list[Square]]]  # the free numbers, and each block's squares


def rounded(cone: Cone, values: Array, budget: Budget) -> Exact | None:
    """`values` are all the unknowns, and the last is 1. Simple fractions are tried first."""
    echelon, rank = _equations(cone).rref()
    pivots: list[int] = []
    for row in range(rank):
        pivots.append(next(c for c in range(pivots[-1] + 1 if pivots else 0, len(values)) if echelon[row, c]))
    if pivots and pivots[-1] == len(values) - 1:
        return None
    chosen = values.copy()
    chosen[pivots] = 0
    chosen[: len(cone.free)] = 0  # these affect no block
    for denominator in _denominators(chosen):
        budget.check()
        point = [fmpq(round(value * denominator), denominator) for value in chosen.tolist()]
        residual = echelon * fmpq_mat(len(point), 1, point)
        for row, pivot in enumerate(pivots):
            point[pivot] = -residual[row, 0]
        if (squares := _all_squares(cone, iter(point[len(cone.free) :]))) is not None:
            return point[: len(cone.free)], squares
    return None


def _denominators(values: Array) -> Iterator[int]:
    yield from _DENOMINATORS
    yield 10 ** (11 - int(np.log10(np.abs(values[values != 0]).min(initial=1).clip(1e-30))))


def _equations(cone: Cone) -> fmpq_mat:
    columns = [(1, column) for column in cone.free] + [(1 if i == j else 2, c) for _, i, j, c in cone.entries()]
    matrix = fmpq_mat(len(cone.rows), len(columns))
    for position, (times, column) in enumerate(columns):
        for row, value in column.items():
            matrix[cone.rows[row], position] = times * value
    return matrix


def _all_squares(cone: Cone, entries: Iterator[fmpq]) -> list[list[Square]] | None:
    found = []
    for block in cone.blocks:
        if (squares := _squares([[next(entries) for _ in line] for line in block])) is None:
            return None
        found.append(squares)
    return found


def _squares(lower: list[list[fmpq]]) -> list[Square] | None:
    """LDLᵀ of a symmetric matrix, if it is positive semidefinite."""
    size, squares = len(lower), []
    for k in range(size):
        pivot, below = lower[k][k], [i for i in range(k + 1, size) if lower[i][k]]
        if pivot < 0 or (not pivot and below):
            return None
        if pivot:
            ratios = [lower[i][k] / pivot if i >= k else fmpq(0) for i in range(size)]
            squares.append(Square(pivot, ratios))
            for count, i in enumerate(below, 1):
                for j in below[:count]:
                    lower[i][j] -= ratios[i] * lower[j][k]
    return squares
