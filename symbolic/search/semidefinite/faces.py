"""Facial reduction: a tight problem has only singular solutions, which no rounding would keep inside the cone.

The columns of a rational solution are rational vectors orthogonal to the dual point. Lattice reduction finds
those, also when the dual point is irrational, and gives a basis with small entries.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from flint import fmpz_mat

from .cone import Basis, unit_basis
from .floats import Array, Centre, Floats

_TOLERANCES = (1e-11, 1e-8, 1e-6, 1e-4, 2e-3)


def faces(floats: Floats, centre: Centre) -> Iterator[dict[int, Basis]]:
    """Guesses at the face that holds every solution, the likeliest first."""
    kernels = _kernels(floats, centre)
    if any(1 <= kernel.shape[1] < len(kernel) for kernel in kernels.values()):
        sharp = dict(floats.blocks(floats.polished(centre).dual))
        kernels = {k: np.linalg.eigh(sharp[k])[1][:, -kernel.shape[1] :] for k, kernel in kernels.items()}
    options = {k: _orthogonal_bases(kernel) for k, kernel in kernels.items()}
    for choice in range(max(map(len, options.values()), default=0)):
        yield {k: bases[min(choice, len(bases) - 1)] for k, bases in options.items()}


def _kernels(floats: Floats, centre: Centre) -> dict[int, Array]:
    """The directions in which the dual point is plainly positive. Doubtful ones are left for the next round."""
    kernels = {}
    for (k, point), (_, dual) in zip(floats.blocks(centre.point), floats.blocks(centre.dual), strict=True):
        values, vectors = np.linalg.eigh(dual)
        depths = np.abs(np.einsum("ia,ij,ja->a", vectors, point, vectors))
        if (is_zero := values > np.maximum(1e3 * depths, 1e-4)).any():
            kernels[k] = vectors[:, is_zero]
    return kernels


def _orthogonal_bases(kernel: Array) -> list[Basis]:
    size, rank = kernel.shape
    if rank == size:
        return [[]]
    found: list[Basis] = []
    for tolerance in _TOLERANCES:
        if (basis := _relations(kernel, tolerance)) not in found and len(basis) <= size - rank:
            found.append(basis)
    return sorted(found, key=len, reverse=True)[:2] or [unit_basis(range(size))]


def _relations(kernel: Array, tolerance: float) -> Basis:
    """Short integer vectors that are far more nearly orthogonal to `kernel` than chance would allow."""
    size = len(kernel)
    lattice = np.hstack([1000 * np.eye(size), np.rint(kernel * 20 / tolerance)]).astype(np.int64)
    reduced = np.array(fmpz_mat(lattice.tolist()).lll().tolist(), dtype=np.int64)[:, :size] // 1000
    is_relation = np.linalg.norm(reduced @ kernel, axis=1) <= tolerance * np.linalg.norm(reduced, axis=1)
    basis = [{int(i): int(row[i]) for i in np.flatnonzero(row)} for row in reduced[is_relation]]
    return sorted(({i: -c for i, c in u.items()} if u[min(u)] < 0 else u for u in basis), key=lambda u: list(u.items()))
