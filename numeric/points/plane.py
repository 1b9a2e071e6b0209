"""Floating-point values at a few simple points on a line or in the plane, where a vector is a complex number.

It uses plain Python: for so few points, NumPy's code and arrays cost more to bring into memory than they save.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count
from typing import Any

from ...symbolic.kernel.sorts import INTEGER
from ...symbolic.kernel.terms import Term
from .chart import Chart
from .genes import COORDINATE, SIMPLE

Column = Sequence[Any]  # a value at each point
_TOLERANCE = 1e-11
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "neg": operator.neg, "div": operator.truediv, "pow": math.pow, "sqrt": math.sqrt, "exp": math.exp, "log": math.log,
    "abs": abs, "norm": abs, "max": max, "min": min, "whole": lambda x: x % 1 == 0,
    "inner": lambda u, v: (u * v.conjugate()).real, "if": lambda condition, x, y: x if condition else y,
    "le": lambda x, y: x - y <= _TOLERANCE * (1 + abs(x)), "lt": lambda x, y: y - x > _TOLERANCE * (1 + abs(x)),
    "eq": lambda x, y: abs(x - y) <= _TOLERANCE * (1 + abs(x)),
    "ne": lambda x, y: abs(x - y) > _TOLERANCE * (1 + abs(x)),
}  # fmt: skip
_FOLDS = {"add": operator.add, "mul": operator.mul, "and": operator.and_, "or": operator.or_}
_CONSTANTS = {"pi": math.pi, "zero": 0.0, "and": True, "or": False}


class Unsupported(Exception):
    """The formulas have a sum, a function or a number too long for floats."""


class Batch:
    """The points of `chart` whose genes have the given ranks among the simple values. What is undefined is NaN."""

    def __init__(self, chart: Chart, ranks: Iterator[Sequence[int]], points: int, dimension: int) -> None:
        self._chart, self._points = chart, points
        self._rows: list[Column] = []
        self._known: dict[Term, Column] = dict.fromkeys(chart.axes, [1.0] * points)
        for gene, kind in zip(chart.genes.values(), chart.kinds, strict=True):
            size = dimension if kind == COORDINATE else 1
            rows = [list(map(SIMPLE[kind].__getitem__, next(ranks))) for _ in range(size)]
            self._rows += rows
            self._known[gene] = rows[0] if size == 1 else list(map(complex, *rows))
        for name in chart.order:
            column = self._column(chart.formulas.get(name, name))
            self._known[name] = [-((1e-9 - x) // 1) for x in column] if name.sort.fits(INTEGER) else column

    def meeting(self, formulas: Sequence[Term]) -> list[int]:
        """The positions of the points at which all of `formulas` seem true."""
        holds: Column = [True] * self._points
        for formula in formulas:
            if formula.op != "eq" or self._chart.formulas.get(formula.args[0]) is not formula.args[1]:
                holds = list(map(operator.and_, holds, self._column(formula)))
                if not any(holds):
                    break
        return list(compress(count(), holds))

    def genes(self, position: int) -> list[float]:
        return [row[position] for row in self._rows]

    def _column(self, part: Term) -> Column:
        if (column := self._known.get(part)) is None:
            column = self._known[part] = self._compute(part)
        return column

    def _compute(self, part: Term) -> Column:
        op = part.op
        if op == "number" and part.data.height_bits() < 1000:
            return [int(part.data.p) / int(part.data.q)] * self._points
        if op in _CONSTANTS and not part.args:
            return [_CONSTANTS[op]] * self._points
        if op in _FOLDS:
            column = self._column(part.args[0])
            for arg in part.args[1:]:
                column = list(map(_FOLDS[op], column, self._column(arg)))
            return column
        if op not in _OPERATIONS:
            raise Unsupported
        results, found = map(_OPERATIONS[op], *map(self._column, part.args)), list[Any]()
        while len(found) < self._points:
            try:
                found += results
            except (ArithmeticError, ValueError):  # `results` goes on from the next point
                found.append(math.nan if part.sort.kind != "statement" else False)
        return found
