"""Seeded points at which the parameters meet their conditions. They tell which signs are worth proving."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from flint import fmpq

from ...kernel.quotients import Quotient
from ..floats import Array
from ..scalars.polynomials import Poly, coefficients

_DRAWS, _KEPT = 192, 64
_ON_BOUNDARY = 0.12
_NOISE = 1e-11


@dataclass(eq=False)
class Condition:
    """`value` is positive, non-negative, or zero. An equation is solved for the parameter `solved`."""

    value: Quotient
    is_strict: bool = False
    solved: int | None = None

    @cached_property
    def degrees(self) -> tuple[Sequence[int], Sequence[int]]:
        return self.value.top.degrees(), self.value.denominator.degrees()


class Stage(NamedTuple):
    """A parameter, with the conditions that mention it and none that is drawn later."""

    variable: int
    bounds: list[Condition]  # linear in it
    others: list[Condition]


class Region:
    def __init__(self, count: int, conditions: Sequence[Condition]) -> None:
        self.count, self.conditions = count, conditions
        self.stages = _stages(count, conditions)
        self._signs: dict[str, Array] = {}

    @cached_property
    def points(self) -> Array:
        """One row for each parameter."""
        points = self.draw(_DRAWS) if self.count else np.zeros((0, 1))
        return (points if points.shape[1] >= 8 or not self.count else self.draw(30 * _DRAWS))[:, :_KEPT]

    @cached_property
    def typical(self) -> Array:
        """Points of moderate size, away from the boundary."""
        points = self.draw(4 * _DRAWS, central=True)
        return (
            points
            if points.shape[1] >= _KEPT
            else np.hstack([points, self.draw(30 * _DRAWS, central=True), self.points])
        )

    @property
    def is_empty(self) -> bool:
        """As far as sampling can tell."""
        return not self.points.shape[1]

    def rational_point(self, size: int) -> list[fmpq] | None:
        """A point off the boundary, to a few digits and padded with zeros."""
        is_inside = np.ones(self.points.shape[1], dtype=bool)
        for condition in self.conditions:
            is_inside &= self.signs(condition.value.top) != 0
        if not is_inside.any():
            return None
        inside = self.points[:, is_inside]
        point = inside[:, np.abs(np.log(np.abs(inside))).sum(axis=0).argmin()]
        return [fmpq(*float(np.float32(x)).as_integer_ratio()) for x in point] + [fmpq(0)] * (size - self.count)

    def draw(self, draws: int, *, central: bool = False) -> Array:
        """Unless `central`, many points lie on a boundary, near one, or far out."""
        chances = np.random.default_rng(0).random((self.count, 3, draws))
        points, is_inside = np.ones((self.count, draws)), np.ones(draws, dtype=bool)
        with np.errstate(all="ignore"):
            for stage in self.stages:
                points[stage.variable] = _draw(stage, points, chances[stage.variable], central)
                is_inside &= np.isfinite(points[stage.variable])
                for condition in (*stage.bounds, *stage.others):
                    value, is_strict, solved = condition.value, condition.is_strict, condition.solved
                    sign = np.sign(evaluate(value.top, points))
                    if value.bottom is not None:
                        sign *= np.sign(bottom := evaluate(value.bottom, points))
                        is_inside &= bottom != 0
                    is_inside &= sign == 0 if solved is not None else sign > 0 if is_strict else sign >= 0
        return points[:, is_inside]

    def signs(self, poly: Poly) -> Array:
        """-1, 0 or 1 at each point."""
        if (signs := self._signs.get(name := str(poly))) is None:
            signs = self._signs[name] = np.sign(evaluate(poly, self.points))
        return signs

    def sign(self, poly: Poly) -> int:
        """1 if `poly` is never negative, -1 if it is never positive, and otherwise 0."""
        if poly.is_constant():
            return 1 if poly.leading_coefficient() >= 0 else -1
        signs = self.signs(poly)
        return 1 if signs.min(initial=0) >= 0 else -1 if signs.max() <= 0 else 0


def evaluate(poly: Poly, points: Array) -> Array:
    """A value that may be rounding error alone is given as zero."""
    value, size = np.zeros(points.shape[1]), 0.0
    for powers, weight in poly.terms():
        term = float(weight)
        for row, power in zip(points, powers, strict=False):
            if power:
                term = term * (row if power == 1 else row ** int(power))
        value, size = value + term, size + abs(term)
    return value if len(poly) < 2 else value * (abs(value) > _NOISE * size)


def stage_of(index: int, conditions: Sequence[Condition]) -> Stage:
    bounds, others = [], []
    for condition in conditions:
        top, bottom = condition.degrees
        if top[index] == 1 and not bottom[index] and condition.solved is None:
            bounds.append(condition)
        elif top[index] > 0 or bottom[index]:
            others.append(condition)
    return Stage(index, bounds, others)


def _stages(count: int, conditions: Sequence[Condition]) -> list[Stage]:
    """Last comes a parameter that its conditions only bound, and that has few of them."""
    stages: list[Stage] = []
    remaining = list(range(count))

    def awkwardness(stage: Stage) -> tuple[bool, int, int, int]:
        is_early = any(condition.solved not in (None, stage.variable) for condition in stage.others)
        return is_early, len(stage.others), max(2, len(stage.bounds)), -stage.variable

    while remaining:
        last = min((stage_of(index, conditions) for index in remaining), key=awkwardness)
        stages.insert(0, last)
        remaining.remove(last.variable)
        conditions = [c for c in conditions if c not in last.bounds and c not in last.others]
    return stages


def _draw(stage: Stage, points: Array, chances: Array, central: bool) -> Array:
    place, kind, side = chances
    for condition in stage.others:
        if condition.solved == stage.variable and len(parts := coefficients(condition.value.top, stage.variable)) == 3:
            c, b, a = (evaluate(part, points) for part in parts)
            return np.asarray((np.copysign(np.sqrt(b * b - 4 * a * c), side - 0.3) - b) / (2 * a))
    low, high = np.full(len(place), -np.inf), np.full(len(place), np.inf)
    is_closed = [False, False]
    for condition in stage.bounds:
        value = condition.value
        rest, slope = (evaluate(part, points) for part in coefficients(value.top, stage.variable))
        limit = -rest / slope
        if value.bottom is not None:
            slope = slope * evaluate(value.bottom, points)
        low, high = np.where(slope > 0, np.fmax(low, limit), low), np.where(slope < 0, np.fmin(high, limit), high)
        is_closed[int(slope[0] < 0)] |= not condition.is_strict
    reach = np.exp((2 * place - 1) * (1.8 if central else np.where(kind > 0.6, 6, 2)))
    has_low, has_high = np.isfinite(low), np.isfinite(high)
    drawn = np.where(has_high, high - reach, np.copysign(reach, side - 0.4))
    drawn = np.where(has_low, np.where(has_high, (low + high * reach) / (1 + reach), low + reach), drawn)
    if is_closed[0] and not central:
        drawn = np.where(has_low & (kind < _ON_BOUNDARY), low, drawn)
    if is_closed[1] and not central:
        drawn = np.where(has_high & (abs(kind - 0.3) < _ON_BOUNDARY), high, drawn)
    return np.asarray(drawn)
