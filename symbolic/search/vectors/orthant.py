"""New coordinates for the parameters, in which their bounds say only that each coordinate is not negative."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...kernel.quotients import Quotient
from ..scalars.polynomials import Poly, coefficients
from .forms import Reading, substituted
from .region import Condition, Region, Stage, evaluate, stage_of

_MAX_TERMS = 8  # in a bound that shapes a coordinate


class Axis(NamedTuple):
    """One generator stands for the parameter and for its coordinate. The other parameters in a value come earlier."""

    parameter: Quotient
    coordinate: Quotient
    reaches_zero: bool
    reaches_infinity: bool


class Orthant:
    def __init__(self, reading: Reading) -> None:
        self.axes: dict[int, Axis] = {}  # a parameter with no bound stays as it is
        self.leftovers: list[Quotient] = []  # conditions that the coordinates do not express
        region = reading.region
        waiting = [part for c in region.conditions if c.solved is None for part in _factors(c.value, region)]
        for index in (stage.variable for stage in reversed(region.stages)):
            stage = stage_of(index, waiting)
            waiting = [c for c in waiting if c not in stage.bounds and c not in stage.others]
            low, high = (_bound(stage, side, region) for side in (1, -1))
            self.leftovers += [c.value for c in (*stage.bounds, *stage.others) if c is not low and c is not high]
            if low and high:
                waiting += _factors(_limit(high, index) - _limit(low, index), region)
            if low or high:
                self.axes = {index: _axis(index, low, high, reading.context.gen(index))} | self.axes
        small = [value for value in self.leftovers if len(value.top) <= _MAX_TERMS]
        plain = [value for value in small if min(self.forward(value).top.coeffs(), default=0) < 0]
        self.leftovers = list({str(value): value for value in plain}.values())

    def forward(self, value: Quotient) -> Quotient:
        for index, axis in reversed(self.axes.items()):
            value = substituted(value, index, axis.parameter)
        return value

    def back(self, value: Quotient) -> Quotient:
        for index, axis in self.axes.items():
            value = substituted(value, index, axis.coordinate)
        return value


def _factors(value: Quotient, region: Region) -> list[Condition]:
    """That `value` is not negative, as a condition on each factor if each seems to keep its sign."""
    factors = [factor for factor, power in (value.top * value.denominator).factor()[1] if power % 2]
    polys = [factor * region.sign(factor) for factor in factors]
    if any(poly.is_zero() for poly in polys):
        polys = [value.top * value.denominator]
    return [Condition(Quotient(poly), bool(region.signs(poly).all())) for poly in polys]


def _limit(condition: Condition, index: int) -> Quotient:
    rest, slope = coefficients(condition.value.top, index)
    return Quotient(-rest, slope)


def _bound(stage: Stage, side: int, region: Region) -> Condition | None:
    """The bound that is the tightest at all sample points, or else the simplest."""
    bounds = [
        c for c in stage.bounds if region.sign(c.value.top.derivative(stage.variable) * c.value.denominator) == side
    ]
    bounds = [condition for condition in bounds if len(condition.value.top) <= _MAX_TERMS]
    bounds.sort(key=lambda condition: (not condition.is_strict, len(condition.value.top)))
    limits = [_limit(condition, stage.variable) for condition in bounds]
    with np.errstate(all="ignore"):
        heights = [side * evaluate(q.top, region.points) / evaluate(q.denominator, region.points) for q in limits]
    tightest = (c for c, mine in zip(bounds, heights, strict=True) if not any((mine < h - 1e-9).any() for h in heights))
    return next(tightest, min(bounds, key=lambda condition: len(condition.value.top), default=None))


def _axis(index: int, low: Condition | None, high: Condition | None, generator: Poly) -> Axis:
    x, one = Quotient(generator), Quotient(generator**0)
    if low and high:
        a, b = _limit(low, index), _limit(high, index)
        if not (a - b).top.is_zero():
            return Axis((a + b * x) / (one + x), (x - a) / (b - x), not low.is_strict, not high.is_strict)
    bound = low or high
    assert bound is not None
    limit = _limit(bound, index)
    return Axis(limit + x if low else limit - x, x - limit if low else limit - x, not bound.is_strict, False)
