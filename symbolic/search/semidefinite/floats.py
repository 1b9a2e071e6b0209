"""A cone in floating point: the calls to Clarabel, and Newton's method to sharpen their answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import clarabel
import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from ..budget import Budget
from .cone import Cone

Array: TypeAlias = NDArray[np.float64]
_MAX_POLISHED = 700  # unknowns; Newton's method here is dense
_ROOT_TWO = 2**0.5


@dataclass(frozen=True)
class Centre:
    """The point deepest inside the cone. If `depth` is zero, all points are orthogonal to `dual`."""

    depth: float
    point: Array
    dual: Array
    prices: Array  # of the rows, which give `dual`


@cache
def _triangle(size: int) -> tuple[Any, Any, Array]:
    rows, columns = np.tril_indices(size)
    return rows, columns, np.where(rows == columns, 1.0, _ROOT_TWO)


def unpack(packed: Array, size: int) -> Array:
    """Symmetric matrices from the last axis, which is in Clarabel's layout."""
    rows, columns, scale = _triangle(size)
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
        packing = np.concatenate([np.ones(self.free), *(_triangle(n)[2] for n in self.sizes)])
        self.identity = np.where(packing == 1, 1.0, 0.0)
        self.identity[: self.free] = 0
        self._rows = np.array([cone.rows[row] for column in columns for row in column], dtype=int)
        self._columns = np.repeat(np.arange(self.count), [len(column) for column in columns])
        values = np.array([float(value) for column in columns for value in column.values()]) * packing[self._columns]
        self.height = len(cone.rows)
        owners = np.concatenate([np.arange(self.free), np.repeat(np.arange(len(self.sizes)), np.diff(self.starts))])
        owners[self.free :] += self.free
        self.units = 1 / packing  # what one of each unknown is worth in the exact cone
        for _ in range(3):
            values /= np.sqrt(_largest(values, self._rows, self.height))[self._rows]
            scale = np.sqrt(_largest(values, owners[self._columns], self.free + len(self.sizes)))[owners]
            values /= scale[self._columns]
            self.units /= scale
        self._values = values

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
        return found if "Infeasible" not in str(found.status) and found.r_prim < 1e-5 else None

    def polished(self, centre: Centre) -> Centre:
        """Solve "point times dual is zero" by Newton's method, since Clarabel's eigenvectors have half its digits."""
        if self.count + self.height > _MAX_POLISHED:
            return centre
        matrix = np.zeros((self.height, self.count))
        matrix[self._rows, self._columns] = self._values
        best, least, point, prices = centre, np.inf, centre.point, centre.prices
        for _ in range(8):
            dual = prices @ matrix
            jacobian = [linalg.block_diag(matrix, matrix[:, : self.free].T)]
            residual = [matrix @ point, dual[: self.free]]
            for (k, x), (_, z) in zip(self.blocks(point), self.blocks(dual), strict=True):
                span, (i, j, _) = slice(self.starts[k], self.starts[k + 1]), _triangle(len(x))
                moves = np.zeros((self.count + self.height, len(x), len(x)))
                moves[span] = unpack(np.eye(len(i)), len(x)) @ z
                moves[self.count :] = x @ unpack(matrix[:, span], len(x))
                jacobian.append((moves[:, i, j] + moves[:, j, i]).T)
                residual.append((x @ z + z @ x)[i, j])
            jacobian.append(linalg.block_diag(self.identity, matrix @ self.identity))  # keeps both traces
            errors = np.concatenate([*residual, np.zeros(2)])
            if (error := float(np.abs(errors).max())) < least:
                best, least = Centre(0.0, point, dual, prices), error
            if error < 1e-14:
                break
            step = linalg.lstsq(np.vstack(jacobian), errors, cond=max(1e-9, error), lapack_driver="gelsy")[0]
            point, prices = point - step[: self.count], prices - step[self.count :]
        return best


def _largest(values: Array, groups: Any, count: int) -> Array:
    largest = np.zeros(count)
    np.maximum.at(largest, groups, np.abs(values))
    return np.where(largest > 0, largest, 1.0)
