"""A cone in floating point, and the calls to Clarabel."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from ..budget import Budget
from ..floats import Array
from ..solvers import clarabel, linalg, sparse
from .cone import Cone

_MAX_DENSE = 4_000_000  # entries
ROOT_TWO = 2**0.5


@dataclass(frozen=True)
class Centre:
    """The point deepest inside the cone. If `depth` is zero, all points are orthogonal to `dual`."""

    depth: float
    point: Array
    dual: Array
    prices: Array  # of the rows, which give `dual`


@cache
def triangle(size: int) -> tuple[Any, Any, Array]:
    rows, columns = np.tril_indices(size)
    return rows, columns, np.where(rows == columns, 1.0, ROOT_TWO)


def unpack(packed: Array, size: int) -> Array:
    """Symmetric matrices from the last axis, which is in Clarabel's layout."""
    rows, columns, scale = triangle(size)
    full = np.empty((*packed.shape[:-1], size, size))
    full[..., rows, columns] = full[..., columns, rows] = packed / scale
    return full


class Floats:
    """Off-diagonal unknowns are multiplied by √2, as Clarabel wants; rows and blocks are scaled to like sizes."""

    def __init__(self, cone: Cone) -> None:
        self.sizes = [len(block) for block in cone.blocks]
        self.free = len(cone.free)
        self.starts = np.cumsum([self.free, *(n * (n + 1) // 2 for n in self.sizes)]).tolist()
        columns = [*cone.free, *(column for *_, column in cone.entries())]
        self.count = len(columns)
        packing = np.concatenate([np.ones(self.free), *(triangle(n)[2] for n in self.sizes)])
        self.identity = np.where(packing == 1, 1.0, 0.0)
        self.identity[: self.free] = 0
        self._rows = np.array([cone.rows[row] for column in columns for row in column], dtype=int)
        self._columns = np.repeat(np.arange(self.count), [len(column) for column in columns])
        self._entries = [value for column in columns for value in column.values()]
        values = np.array([float(value) for value in self._entries]) * packing[self._columns]
        self.height = len(cone.rows)
        owners = np.concatenate([np.arange(self.free), np.repeat(np.arange(len(self.sizes)), np.diff(self.starts))])
        owners[self.free :] += self.free
        self._row_scales, self._column_scales = np.ones(len(values)), np.ones(self.count)
        for _ in range(3):
            scale = np.sqrt(_largest(values, self._rows, self.height))[self._rows]
            values, self._row_scales = values / scale, self._row_scales / scale
            scale = np.sqrt(_largest(values, owners[self._columns], self.free + len(self.sizes)))[owners]
            values, self._column_scales = values / scale[self._columns], self._column_scales / scale
        self._values, self._packing, self._kept = values, packing, np.arange(len(values))
        self.units = self._column_scales / packing  # what one of each unknown is worth in the exact cone

    def blocks(self, packed: Array) -> Iterator[tuple[int, Array]]:
        for k, size in enumerate(self.sizes):
            if size:
                yield k, unpack(packed[self.starts[k] : self.starts[k + 1]], size)

    def centre(self, budget: Budget) -> Centre | None:
        """Fixing the trace and maximising the least eigenvalue is well posed even if the cone has no interior."""
        cost = np.append(np.zeros(self.count), -1.0)
        found = self._minimise(cost, self.identity / self.identity.sum(), budget)
        if found is None:
            return None
        point, dual = np.array(found.x), np.array(found.z) * self.identity.sum()
        padded = np.concatenate([np.zeros(self.free), dual[self.height + 1 :]])
        return Centre(float(point[-1]), point[:-1], padded, dual[: self.height])

    def cheapest(self, cost: Array, budget: Budget) -> Array | None:
        """A solution of the problem itself that minimises `cost`."""
        target = np.zeros(self.count)
        target[-1] = 1
        found = self._minimise(cost, target, budget)
        return None if found is None else np.array(found.x)

    def _minimise(self, cost: Array, normal: Array, budget: Budget) -> Any:
        """With `normal` · x = 1. If `cost` has one more entry, that unknown bounds the eigenvalues from below."""
        inside, fixed = np.arange(self.free, self.count), np.flatnonzero(normal)
        diagonal = np.flatnonzero(self.identity) if len(cost) > self.count else inside[:0]
        shift = self.height + 1 - self.free
        rows = np.concatenate([self._rows, np.full(len(fixed), self.height), inside + shift, diagonal + shift])
        columns = np.concatenate([self._columns, fixed, inside, np.full(len(diagonal), self.count)])
        values = np.concatenate([self._values, normal[fixed], -np.ones(len(inside)), np.ones(len(diagonal))])
        matrix = sparse.csc_matrix((values, (rows, columns)), shape=(self.count + shift, len(cost)))
        right = np.zeros(self.count + shift)
        right[self.height] = 1
        cones = [clarabel.ZeroConeT(self.height + 1)]
        cones += [clarabel.PSDTriangleConeT(n) if n > 1 else clarabel.NonnegativeConeT(1) for n in self.sizes if n]
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_threads, settings.max_iter = False, 1, 60
        settings.chordal_decomposition_enable = False
        settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10 if len(diagonal) else 1e-8
        settings.time_limit = budget.seconds
        no_squares = sparse.csc_matrix((len(cost), len(cost)))
        found = clarabel.DefaultSolver(no_squares, cost, matrix, right, cones, settings).solve()
        budget.check()
        if str(found.status) in ("NumericalError", "InsufficientProgress") and self._drop_dependent_rows():
            return self._minimise(cost, normal, budget)
        return found if "Infeasible" not in str(found.status) and found.r_prim < 1e-5 else None

    def dense(self) -> Array:
        matrix = np.zeros((self.height, self.count))
        matrix[self._rows, self._columns] = self._values
        return matrix

    def exact(self) -> fmpq_mat:
        """The scaled equations, with no rounding of the problem's own numbers."""
        matrix = fmpq_mat(self.height, self.count)
        for k, row, column in zip(self._kept.tolist(), self._rows.tolist(), self._columns.tolist(), strict=True):
            factors = (self._row_scales[k], self._column_scales[column], self._packing[column])
            matrix[row, column] = prod((fmpq(*float(f).as_integer_ratio()) for f in factors), start=self._entries[k])
        return matrix

    def _drop_dependent_rows(self) -> bool:
        """They may break Clarabel's factorisation. Says whether there were any."""
        if self.height * self.count > _MAX_DENSE:
            return False
        factor, order = linalg.qr(self.dense().T, mode="r", pivoting=True)
        independent = np.sort(order[: int((np.abs(np.diag(factor)) > 1e-11).sum())])
        is_kept, before = np.isin(self._rows, independent), self.height
        self._kept, self._columns, self._values = self._kept[is_kept], self._columns[is_kept], self._values[is_kept]
        self._rows, self.height = np.searchsorted(independent, self._rows[is_kept]), len(independent)
        return self.height < before


def _largest(values: Array, groups: Any, count: int) -> Array:
    largest = np.zeros(count)
    np.maximum.at(largest, groups, np.abs(values))
    return np.where(largest > 0, largest, 1.0)
