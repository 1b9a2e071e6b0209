"""Values of any sort, for the variables and quantifiers that a model says nothing about."""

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


def stock(sort: Sort, dimension: Callable[[Sort], int], real: Real, salt: int) -> list[Any]:
    """A few values of `sort`, the simplest first. `salt` chooses them."""
    return _Stock(dimension, real, Random(f"{salt} {sort}")).values(sort)


class _Stock:
    def __init__(self, dimension: Callable[[Sort], int], real: Real, random: Random) -> None:
        self._dimension, self._real, self._random = dimension, real, random

    def values(self, sort: Sort) -> list[Any]:
        pick = self._random.randint
        if sort == BOOL:
            return [False, True]
        if sort in (NATURAL, INTEGER):
            return [
                0,
                1,
                2,
                pick(3, 6),
                pick(7, 20),
                pick(7, 60),
                pick(21, 99),
                *([-1, -pick(2, 9)] if sort == INTEGER else []),
            ]
        if sort == REAL:
            return [1, 0, pick(1, 19) / 20, pick(11, 50) / 10, -pick(1, 30) / 10, pick(1, 9) / 100]
        if sort.is_vector:
            first = self._point(sort)
            return [first, 0 * first, -first / 2, self._point(sort), self._point(sort), 3 * self._point(sort)]
        if sort.kind == "function":
            return self._functions(sort)
        if sort.name.startswith(_LAWS):
            outcome = sort.name.removeprefix(_LAWS)
            outcomes = space(outcome.partition(" in ")[2]) if outcome.startswith("vector") else REAL
            return [self._law(outcomes, atoms) for atoms in (1, 2, 3, 4)]
        return []

    def _point(self, sort: Sort) -> Any:
        if sort.is_vector:
            return array([self._random.randint(-20, 20) / 10 for _ in range(self._dimension(sort))], self._real)
        return self._real(self._random.randint(-20, 20) / 10)

    def _law(self, outcomes: Sort, atoms: int) -> Law:
        weights = np.array([self._random.randint(1, 4) for _ in range(atoms)])
        return Law(weights, np.array([self._point(outcomes) for _ in range(atoms)])).converted(self._real)

    def _functions(self, sort: Sort) -> list[Any]:
        """Shapes of the offset `x - c`, where `x` is all the numbers among the arguments."""
        inputs = []
        while sort.kind == "function":
            inputs.append(sort.parts[0])
            sort = sort.parts[1]
        numeric = [position for position, each in enumerate(inputs) if each.is_scalar or each.is_vector]
        centre = np.hstack([self._point(inputs[position]) for position in numeric] or [0])

        def offset(*arguments: Any) -> Any:
            return np.hstack([arguments[position] for position in numeric] or [0]) - centre

        if sort == BOOL:
            return self._sets(inputs, offset, centre)
        shapes: dict[str, Callable[[Any], Any]] = {
            "(x − c)₁": lambda x: x[0], "‖x − c‖²/2": lambda x: x.dot(x) / 2, "‖x − c‖": norm,
            "tanh Σ(x − c)": lambda x: tanh(x.sum()),
        }  # fmt: skip
        functions = [self._along(sort, name, shape, offset, shown(centre)) for name, shape in shapes.items()]
        functions = [function for function in functions if function]
        if inputs == [sort] and sort.is_vector:
            functions += [Function(lambda x: offset(x) / 2, f"x ↦ (x − {shown(centre)})/2")]
        return functions

    def _along(
        self, sort: Sort, name: str, shape: Callable[[Any], Any], offset: Callable[..., Any], centre: str
    ) -> Function | None:
        """A real `shape`, made to give values of `sort`."""
        if sort == REAL:
            return Function(lambda *x: shape(offset(*x)), f"x ↦ {name} with c = {centre}")
        if sort.is_scalar:
            return Function(lambda *x: int(abs(shape(offset(*x)))), f"x ↦ ⌊|{name}|⌋ with c = {centre}")
        if not (values := self.values(sort)):
            return None
        value = self._random.choice(values)
        if sort.is_vector:
            return Function(lambda *x: value * shape(offset(*x)), f"x ↦ {name}·{shown(value)} with c = {centre}")
        return Function(
            lambda *x: Law(value.weights, value.points + shape(offset(*x))),
            f"x ↦ {value} moved by {name} with c = {centre}",
        )

    def _sets(self, inputs: list[Sort], offset: Callable[..., Any], centre: Any) -> list[Region]:
        everything = Region(lambda *_: True, description="everything")
        samples = []
        if inputs == [REAL] or (len(inputs) == 1 and inputs[0].is_vector):
            moves = [np.hstack([self._point(inputs[0])]) for _ in range(4)]
            points = [centre, *(centre + move / max(norm(move), 1) for move in moves)]
            samples = points if inputs[0].is_vector else [point[0] for point in points]
        return [
            everything,
            Region(lambda *x: norm(offset(*x)) <= 1 + 1e-12, samples, True, f"‖x − {shown(centre)}‖ ≤ 1"),
        ]
