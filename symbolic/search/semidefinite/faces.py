"""Facial reduction: a tight problem has only singular solutions, which no rounding would keep inside the cone.

The columns of a rational solution are rational vectors orthogonal to the dual point. Lattice reduction finds
those, also when the dual point is irrational, and gives a basis with small entries.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from flint import fmpq, fmpz, fmpz_mat

from ..floats import Array
from ..solvers import linalg
from .cone import Basis, sparse_basis
from .floats import Centre, Floats
from .newton import MAX_UNKNOWNS, Newton

_TOLERANCES = (1e-11, 1e-8, 1e-6, 1e-4, 2e-3)
_REFINED = 1e-22  # an error below this gives more than floats did
_UNIT = 1000  # of the lattice, so that rounding its entries does no harm


def faces(floats: Floats, centre: Centre) -> Iterator[dict[int, Basis]]:
    """Guesses at the face that holds every solution, the likeliest first."""
    found, newton = kernels(floats, centre)
    options = {k: _orthogonal_bases(kernel) for k, kernel in found.items()}
    short = [k for k, kernel in found.items() if len(options[k][0]) < len(kernel) - kernel.shape[1]]
    if short and newton and (refined := newton.refined()) and refined[1] < _REFINED:
        for k in short:
            pivots = linalg.qr(found[k].T, mode="r", pivoting=True)[1][: found[k].shape[1]]
            columns = [[line[j] for j in pivots] for line in refined[0][k].tolist()]
            if len(basis := _relations(columns, 1e4 * max(refined[1], 1e-45))) > len(options[k][0]):
                options[k].insert(0, basis)
    for choice in range(max(map(len, options.values()), default=0)):
        yield {k: bases[min(choice, len(bases) - 1)] for k, bases in options.items()}


def kernels(floats: Floats, centre: Centre) -> tuple[dict[int, Array], Newton | None]:
    """The directions in which the dual point is plainly positive. Doubtful ones are left for the next round."""
    found = {}
    for (k, point), (_, dual) in zip(floats.blocks(centre.point), floats.blocks(centre.dual), strict=True):
        values, vectors = np.linalg.eigh(dual)
        depths = np.abs(np.einsum("ia,ij,ja->a", vectors, point, vectors))
        if (is_zero := values > np.maximum(1e3 * depths, 1e-4)).any():
            found[k] = vectors[:, is_zero]
    if floats.count + floats.height > MAX_UNKNOWNS or all(v.shape[1] == len(v) for v in found.values()):
        return found, None
    newton = Newton(floats, centre)
    return {k: np.linalg.eigh(newton.dual[k])[1][:, -kernel.shape[1] :] for k, kernel in found.items()}, newton


def _orthogonal_bases(kernel: Array) -> list[Basis]:
    size, rank = kernel.shape
    if rank == size:
        return [[]]
    columns = [[fmpq(*value.as_integer_ratio()) for value in line] for line in kernel.tolist()]
    found: list[Basis] = []
    for tolerance in _TOLERANCES:
        if (basis := _relations(columns, tolerance)) not in found and len(basis) <= size - rank:
            found.append(basis)
            if len(basis) == size - rank:
                break
    return sorted(found, key=len, reverse=True)[:2] or [[]]


def _relations(columns: list[list[fmpq]], tolerance: float) -> Basis:
    """Short integer vectors that are far more nearly orthogonal to `columns` than chance would allow."""
    size, scale = len(columns), int(_UNIT / (50 * tolerance))
    lattice = [[_UNIT * (i == j) for j in range(size)] + [(v * scale).floor() for v in columns[i]] for i in range(size)]
    rows = [row for row in fmpz_mat(lattice).lll().tolist() if 2500 * _square(row[size:]) <= _square(row[:size])]
    return sparse_basis([int(entry) // _UNIT for entry in row[:size]] for row in rows)


def _square(entries: list[fmpz]) -> fmpz:
    return sum((entry * entry for entry in entries), fmpz(0))
