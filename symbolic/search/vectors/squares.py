"""Completes the square over the field of the parameters: LDLᵀ, with the simplest pivot first."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.quotients import Quotient
from ..scalars.polynomials import Poly
from .forms import Part, Reading, common_factor
from .pencil import Matrix


def complete_squares(matrix: Matrix, weight: Quotient, reading: Reading) -> Iterator[Part | None]:
    """Squares that add up to `weight` times the quadratic form. The last is None if no signs could make it one."""
    zero = reading.context.constant(0)
    while matrix:
        if any((i, i) not in matrix or (j, j) not in matrix for i, j in matrix):
            yield None
            return
        indices = sorted({i for i, _ in matrix})
        rows = {k: {j: matrix[key] for j in indices if (key := (min(j, k), max(j, k))) in matrix} for k in indices}
        contents = {k: common_factor(row.values()) for k, row in rows.items()}
        k = min(indices, key=lambda k: (*_awkwardness(rows[k][k] / contents[k], reading), len(rows[k])))
        content = contents[k] * (rows[k][k] / contents[k]).leading_coefficient()
        row = {j: entry / content for j, entry in rows[k].items()}
        weight = weight / Quotient(row[k])
        yield Part(weight * Quotient(content), row)
        pairs = [(i, j) for i in indices for j in indices if i <= j and k not in (i, j)]
        rest = [matrix.get((i, j), zero) * row[k] - content * row.get(i, zero) * row.get(j, zero) for i, j in pairs]
        matrix = {key: p for key, p in zip(pairs, map(reading.reduced, rest), strict=True) if not p.is_zero()}
        if matrix and not (common := common_factor(matrix.values())).is_one():
            matrix, weight = {key: p / common for key, p in matrix.items()}, weight * Quotient(common)


def _awkwardness(pivot: Poly, reading: Reading) -> tuple[bool, int, int]:
    """The pivot becomes a denominator, so it had better not vanish."""
    may_vanish = not pivot.is_constant() and not (reading.region.sign(pivot) and reading.region.signs(pivot).all())
    return may_vanish, len(pivot), int(pivot.total_degree())
