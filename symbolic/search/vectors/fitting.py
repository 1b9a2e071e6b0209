"""Finds the worst case of a tight claim as a function of the parameters, from its values at sample points.

The worst case is nearly always of far lower degree than the multipliers, and it fixes most of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

import numpy as np
from flint import fmpq

from ...kernel.quotients import Quotient
from .. import semidefinite
from ..budget import Budget
from ..floats import Array
from ..scalars.polynomials import Poly
from ..solvers import linalg
from .forms import Case, Form, Reading, cleared, common_multiple, variables_of
from .region import evaluate
from .sampled import indices, problems_at

_MAX_SAMPLES = (0, 18, 36, 60)  # by effort
_MAX_DEGREE = 8
_SPARE = 2  # samples beyond the coefficients, so that a fit is no accident


def fitted_cases(reading: Reading, forms: Sequence[Form], budget: Budget) -> list[Case]:
    """Where the sum of squares vanishes, whatever the multipliers. Empty if nothing simple fits."""
    variables = variables_of(forms)
    samples = _samples(reading, forms, budget)
    if not variables or not (seen := list(islice(samples, 1))) or not (rank := seen[0][1].shape[1]):
        return []
    pivots = _pivots(seen[0][1])
    basis, one = indices(forms), reading.context.constant(1)
    waiting, found = list(product(range(len(basis)), range(rank))), {}
    for tops, bottoms in _shapes(variables, reading, _MAX_SAMPLES[budget.effort] - _SPARE):
        seen += islice(samples, max(0, len(tops) + len(bottoms) + _SPARE - len(seen)))
        if len(seen) < len(tops) + len(bottoms) + _SPARE or any(kernel.shape[1] != rank for _, kernel in seen):
            return []
        points = np.array([point for point, _ in seen]).T
        echelons = np.array([kernel @ np.linalg.pinv(kernel[pivots]) for _, kernel in seen])
        above, below = (np.array([evaluate(m, points) for m in monomials]).T for monomials in (tops, bottoms))
        for i, k in waiting:
            if (weights := _null_vector(np.hstack([above, -echelons[:, i, k, None] * below]))) is not None:
                top = sum((m * w for m, w in zip(tops, weights, strict=False)), one * 0)
                bottom = sum((m * w for m, w in zip(bottoms, weights[len(tops) :], strict=True)), one * 0)
                if not bottom.is_zero():
                    found[i, k] = Quotient(top, bottom)
        if not (waiting := [entry for entry in waiting if entry not in found]):
            columns = [[found[i, k] for i in range(len(basis))] for k in range(rank)]
            return [
                {i: cleared(value, common_multiple(column, one)) for i, value in zip(basis, column, strict=True)}
                for column in columns
            ]
    return []


def _samples(reading: Reading, forms: Sequence[Form], budget: Budget) -> Iterator[tuple[Array, Array]]:
    points = reading.region.typical[:, : _MAX_SAMPLES[budget.effort] + 8]
    for point, problem in zip(points.T, problems_at(forms, points), strict=True):
        if (kernel := semidefinite.kernel(problem, budget)) is not None:
            yield point, kernel


def _pivots(kernel: Array) -> list[int]:
    """The first independent rows: earlier vectors are mostly the starting data, in which later ones are simple."""
    pivots: list[int] = []
    for i in range(len(kernel)):
        if len(pivots) < kernel.shape[1] and linalg.svdvals(kernel[[*pivots, i]])[-1] > 1e-4:
            pivots.append(i)
    return pivots


def _shapes(variables: list[int], reading: Reading, most: int) -> list[tuple[list[Poly], list[Poly]]]:
    """The monomials of a numerator and a denominator, the fewest first."""
    generators, one = [reading.context.gen(i) for i in variables], reading.context.constant(1)
    levels = [[one]]
    while len(levels) <= _MAX_DEGREE and len(levels[-1]) < most:
        levels.append(list({str(m): m for low in levels[-1] for m in (low, *(low * g for g in generators))}.values()))
    shapes = [(tops, bottoms) for bottoms in levels for tops in levels if len(tops) + len(bottoms) <= most]
    return sorted(shapes, key=lambda shape: len(shape[0]) + len(shape[1]))


def _null_vector(matrix: Array) -> list[fmpq] | None:
    """If there is just one, and its entries are simple fractions."""
    _, values, vectors = np.linalg.svd(matrix / np.abs(matrix).max(axis=1, keepdims=True), full_matrices=False)
    if values[-1] > 1e-8 or values[-2] < 1e3 * values[-1]:
        return None
    ratios = (vectors[-1] / vectors[-1][np.abs(vectors[-1]).argmax()]).tolist()
    simple = [Fraction(ratio).limit_denominator(2000) for ratio in ratios]
    is_close = all(abs(ratio - near) < 1e-6 for ratio, near in zip(ratios, simple, strict=True))
    return [fmpq(near.numerator, near.denominator) for near in simple] if is_close else None
