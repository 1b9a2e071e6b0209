"""Sharpens a dual point, since Clarabel's eigenvectors have only half its digits: solves "point times dual is zero"."""

from __future__ import annotations

import numpy as np
from flint import fmpq, fmpq_mat

from ..floats import Array
from ..solvers import linalg
from .floats import ROOT_TWO, Centre, Floats, triangle, unpack

MAX_UNKNOWNS = 700  # the method here is dense
_CONVERGED = 1e-13
_REFINEMENTS = 3


class Newton:
    """Takes steps in floats as it is made. `dual` is then the best dual point that they gave."""

    def __init__(self, floats: Floats, centre: Centre) -> None:
        self._floats, self._matrix = floats, floats.dense()
        self._unknowns, self._error = np.concatenate([centre.point, centre.prices]), np.inf
        unknowns = self._unknowns
        for _ in range(8):
            jacobian, errors = self._linearised(unknowns)
            if (error := float(np.abs(errors).max())) < self._error:
                self._unknowns, self._error = unknowns, error
            if error < _CONVERGED:
                break
            unknowns = unknowns - linalg.lstsq(jacobian, errors, cond=max(1e-9, error), lapack_driver="gelsy")[0]
        self.dual = dict(floats.blocks(self._unknowns[floats.count :] @ self._matrix))

    def _linearised(self, unknowns: Array) -> tuple[Array, Array]:
        floats, matrix = self._floats, self._matrix
        point, dual = unknowns[: floats.count], unknowns[floats.count :] @ matrix
        jacobian = [linalg.block_diag(matrix, matrix[:, : floats.free].T)]
        errors = [matrix @ point, dual[: floats.free]]
        for (k, x), (_, z) in zip(floats.blocks(point), floats.blocks(dual), strict=True):
            span, (i, j, _) = slice(floats.starts[k], floats.starts[k + 1]), triangle(len(x))
            moves = np.zeros((len(unknowns), len(x), len(x)))
            moves[span] = unpack(np.eye(len(i)), len(x)) @ z
            moves[floats.count :] = x @ unpack(matrix[:, span], len(x))
            jacobian.append((moves[:, i, j] + moves[:, j, i]).T)
            errors.append((x @ z + z @ x)[i, j])
        jacobian.append(linalg.block_diag(floats.identity, matrix @ floats.identity))  # keeps both traces
        return np.vstack(jacobian), np.concatenate([*errors, np.zeros(2)])

    def refined(self) -> tuple[dict[int, fmpq_mat], float] | None:
        """The dual point beyond the precision of floats, from steps with exact errors; and the error that is left."""
        if self._error > 100 * _CONVERGED:
            return None
        floats, matrix, root = self._floats, self._floats.exact(), _exact(ROOT_TWO)
        inverse = linalg.pinv(self._linearised(self._unknowns)[0], rtol=1e-9)
        unknowns = [_exact(value) for value in self._unknowns.tolist()]
        for _ in range(_REFINEMENTS + 1):
            point = unknowns[: floats.count]
            dual = (fmpq_mat([unknowns[floats.count :]]) * matrix).entries()
            errors, duals = [*(matrix * fmpq_mat(len(point), 1, point)).entries(), *dual[: floats.free]], {}
            for k, size in enumerate(floats.sizes):
                if size:
                    x = _symmetric(point[floats.starts[k] :], size, root / 2)
                    z = duals[k] = _symmetric(dual[floats.starts[k] :], size, 1 / root)
                    both = x * z + z * x
                    errors += [both[i, j] for i in range(size) for j in range(i + 1)]
            rounded = np.array([*map(float, errors), 0.0, 0.0])
            unknowns = [
                value - _exact(step) for value, step in zip(unknowns, (inverse @ rounded).tolist(), strict=True)
            ]
        return duals, float(np.abs(rounded).max())


def _exact(value: float) -> fmpq:
    return fmpq(*value.as_integer_ratio())


def _symmetric(packed: list[fmpq], size: int, off_diagonal: fmpq) -> fmpq_mat:
    def entry(i: int, j: int) -> fmpq:
        return packed[i * (i + 1) // 2 + j] * (1 if i == j else off_diagonal)

    return fmpq_mat([[entry(max(i, j), min(i, j)) for j in range(size)] for i in range(size)])
