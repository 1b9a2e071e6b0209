"""Unknown functions, sequences and sets, as one variable for each value that the formulas mention."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

import numpy as np

from ...symbolic.kernel.evaluation import Table
from ...symbolic.kernel.logic import FALSE, TRUE, any_of
from ...symbolic.kernel.sorts import BOOL, REAL, Sort
from ...symbolic.kernel.terms import ZERO, Term, eq, lt, ne, variable
from ...symbolic.kernel.verdicts import Value
from ...symbolic.search.floats import Array, Floats


class Tables:
    """A statement is a table with no arguments. Its cell is the formula that some new scalar is positive."""

    def __init__(self) -> None:
        self.names: list[Term] = []
        self._cells: dict[Term, dict[tuple[Term, ...], Term]] = {}

    def cell(self, function: Term, arguments: tuple[Term, ...], sort: Sort) -> Term:
        cells = self._cells.setdefault(function, {})
        if arguments not in cells:
            self.names.append(name := variable(f"value {len(self.names)}", REAL if sort == BOOL else sort))
            cells[arguments] = lt(0, name) if sort == BOOL else name
        return cells[arguments]

    def _shared(self) -> Iterator[dict[tuple[Term, ...], Term]]:
        return (cells for cells in self._cells.values() if len(cells) > 1)

    def clashes(self, at: Floats, points: int) -> Array:
        """The points at which some function would need two values at one argument."""
        found = np.zeros(points, bool)
        for cells in self._shared():
            keys = np.array([_digest(arguments, at, points) for arguments in cells])
            values = np.array([_digest((cell,), at, points) for cell in cells.values()])
            order = np.argsort(keys, 0), np.arange(points)
            keys, values = keys[order], values[order]
            found |= (_agree(keys[1:], keys[:-1]) & ~_agree(values[1:], values[:-1])).any(0)
        return found

    def ties(self, at: Floats, points: int) -> Iterator[Term]:
        """Equations between cells whose arguments agree at all of the points."""
        for cells in self._shared():
            keys, values = np.array([_digest(arguments, at, points) for arguments in cells]), list(cells.values())
            is_tied = (_agree(keys[:, None], keys) | np.isnan(keys[:, None] + keys)).all(-1)
            is_tied &= _agree(keys[:, None], keys).any(-1)
            for later, earliest in enumerate(is_tied.argmax(0).tolist()):
                if earliest < later and is_tied[earliest, later]:
                    yield _same(values[later], values[earliest])

    def congruences(self) -> Iterator[Term]:
        """The formulas that say that there is no clash."""
        for cells in self._shared():
            for (first, left), (second, right) in combinations(cells.items(), 2):
                yield any_of([*(ne(a, b) for a, b in zip(first, second, strict=True)), _same(left, right)])

    def value(self, function: Term, exact: Callable[[Term], Value], dimension: int) -> Value:
        rows = {tuple(map(exact, arguments)): exact(cell) for arguments, cell in self._cells.get(function, {}).items()}
        if function.sort == BOOL:
            return TRUE if rows.get(()) is TRUE else FALSE
        result = result_of(function.sort)
        otherwise = FALSE if result == BOOL else (ZERO,) * dimension if result.is_vector else ZERO
        return Table(tuple(row for row in rows.items() if row[1] != otherwise), otherwise)


def result_of(sort: Sort) -> Sort:
    return result_of(sort.parts[1]) if sort.kind == "function" else sort


def _same(left: Term, right: Term) -> Term:
    return eq(left.args[1], right.args[1]) if left.sort == BOOL else eq(left, right)


def _digest(parts: tuple[Term, ...], at: Floats, points: int) -> Array:
    """One number per point, which differs, but for a fluke, wherever the values of `parts` do."""
    digest = np.zeros(points)
    for part in parts:
        for coordinate in at.value(part) if part.sort.is_vector else [at.value(part)]:
            digest = digest * (np.pi / 4) + coordinate
    return digest


def _agree(left: Array, right: Array) -> Any:
    return np.abs(left - right) <= 1e-12 * np.abs(left) + 1e-14
