"""Values of any sort, for the variables and quantifiers that a model says nothing about.

The functions and sets on one space share a centre c, so that a minimiser or a fixed point is among the vectors.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from ...symbolic.kernel.sorts import BOOL, INTEGER, NATURAL, REAL, Sort, space
from .laws import Law
from .model import Function, Region
from .numbers import Real, array, norm, shown, tanh

_LAWS = "laws of a "
_SHAPES: dict[str, Callable[[Any], Any]] = {
    "(x − c)₁": lambda x: x[0],
    "‖x − c‖²/2": lambda x: x.dot(x) / 2,
    "‖x − c‖": norm,
    "tanh (x − c)₁": lambda x: tanh(x[0]),
}


class Stock:
    def __init__(self, dimension: Callable[[Sort], int], real: Real, salt: int) -> None:
        self._dimension, self._real, self._salt = dimension, real, salt

    def values(self, sort: Sort) -> list[Any]:
        """A few values of `sort`, the simplest first."""
        pick = Random(self._salt).randint
        if sort == BOOL:
            return [False, True]
        if sort in (NATURAL, INTEGER):
            return [0, 1, 2, pick(3, 6), pick(7, 20), pick(7, 60), *([-1, -pick(2, 9)] if sort == INTEGER else [])]
        if sort == REAL:
            return [1, 0, 0.5, self._points(sort, 1)[0], pick(1, 19) / 20, pick(11, 50) / 10, -pick(1, 30) / 10]
        if sort.is_vector:
            centre, *others = self._points(sort, 4)
            return [centre, 0 * centre, -centre / 2, others[0], others[1], 3 * others[2]]
        if sort.kind == "function":
            return self._functions(sort)
        if sort.name.startswith(_LAWS):
            outcome = sort.name.removeprefix(_LAWS)
            points = self._points(space(outcome.partition(" in ")[2]) if outcome.startswith("vector") else REAL, 5)
            supports = (points[:1], points[1:2], points[1:3], points[2:])
            return [Law(array([pick(1, 4) for _ in at], float), np.array(at)).converted(self._real) for at in supports]
        return []

    def _points(self, sort: Sort, count: int) -> list[Any]:
        """Short decimals. The first is the centre."""
        random, size = Random(f"{self._salt} {sort}"), self._dimension(sort) if sort.is_vector else 1
        rows = array([[random.randint(-20, 20) / 10 for _ in range(size)] for _ in range(count)], self._real)
        return list(rows) if sort.is_vector else rows[:, 0].tolist()

    def _functions(self, sort: Sort) -> list[Any]:
        """Shapes of the offset x − c, where x is all the numbers among the arguments."""
        inputs = []
        while sort.kind == "function":
            inputs.append(sort.parts[0])
            sort = sort.parts[1]
        numeric = [position for position, each in enumerate(inputs) if each.is_scalar or each.is_vector]
        centre = np.hstack([self._points(inputs[position], 1)[0] for position in numeric] or [0])
        where = f" with c = {shown(centre)}"

        def offset(*arguments: Any) -> Any:
            return np.hstack([arguments[position] for position in numeric] or [0]) - centre

        if sort == BOOL:
            return self._sets(inputs, offset, where)
        if not self.values(sort):
            return []
        functions = [self._along(sort, name, shape, offset, where) for name, shape in _SHAPES.items()]
        if inputs == [sort] and (sort.is_vector or sort == REAL):
            middle = self._points(sort, 1)[0]
            functions.append(Function(lambda x: (x + middle) / 2, f"x ↦ (x + c)/2{where}"))
        return functions

    def _along(
        self, sort: Sort, name: str, shape: Callable[[Any], Any], offset: Callable[..., Any], where: str
    ) -> Function:
        """A real `shape`, made to give values of `sort`."""
        if sort == REAL:
            return Function(lambda *x: shape(offset(*x)), f"x ↦ {name}{where}")
        if sort.is_scalar:
            return Function(lambda *x: int(abs(shape(offset(*x)))), f"x ↦ ⌊|{name}|⌋{where}")
        value = self.values(sort)[3]
        if sort.is_vector:
            return Function(lambda *x: value * shape(offset(*x)), f"x ↦ {name}·{shown(value)}{where}")
        return Function(
            lambda *x: Law(value.weights, value.points + shape(offset(*x))), f"x ↦ {value} moved by {name}{where}"
        )

    def _sets(self, inputs: list[Sort], offset: Callable[..., Any], where: str) -> list[Region]:
        samples = []
        if inputs == [REAL] or (len(inputs) == 1 and inputs[0].is_vector):
            centre, *others = self._points(inputs[0], 5)
            samples = [centre, *(centre + (other - centre) / max(norm(other - centre), 1) for other in others)]
        ball = Region(lambda *x: norm(offset(*x)) <= 1 + 1e-12, samples, description=f"‖x − c‖ ≤ 1{where}")
        return [Region(lambda *_: True, description="everything"), ball]
