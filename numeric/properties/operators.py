"""The meaning of the operators that statements use. A model adds others through `Model.operators`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .laws import Law, gaussian, mixture, point_mass, wasserstein
from .model import Function, Region
from .numbers import Scalar, norm, resolution


def gradient(function: Callable[[Any], Scalar], point: Any) -> Any:
    """By central differences, unless the function knows its own."""
    if isinstance(function, Function) and function.gradient:
        return function.gradient(point)
    step = resolution(point) ** (1 / 3) * (1 + norm(point))
    if not isinstance(point, np.ndarray):
        return (function(point + step) - function(point - step)) / (2 * step)
    steps = np.eye(len(point), dtype=int) * step
    return np.array([function(point + move) - function(point - move) for move in steps]) / (2 * step)


def differentiable(function: Callable[[Any], Scalar], point: Any) -> bool:
    """Whether the slopes on the two sides agree, along a direction that no kink is likely to contain."""
    if isinstance(function, Function) and function.gradient:
        return True
    step = resolution(point) ** (1 / 2) * (1 + norm(point))
    move = step * np.cos(1.0 + np.arange(len(point))) if isinstance(point, np.ndarray) else step
    behind, here, ahead = function(point - move), function(point), function(point + move)
    return bool(abs(behind - 2 * here + ahead) <= 1e-4 * step * (1 + abs(here)))


def closed(region: Callable[..., bool]) -> bool:
    """No sample can show this, so a set says it of itself."""
    if not isinstance(region, Region):
        raise ArithmeticError("only a Region knows whether it is closed")
    return region.is_closed


OPERATORS: dict[str, Callable[..., Any]] = {
    "E": lambda law, function: law.expect(function),
    "supports": lambda law, outcome: law.supports(outcome),
    "W1": wasserstein,
    "dirac": lambda *outcome: point_mass(outcome if len(outcome) > 1 else outcome[0]),
    "mixture": lambda *parts: mixture(parts[::2], parts[1::2]),
    "normal": gaussian,
    "grad": gradient,
    "differentiable": differentiable,
    "closed": closed,
    "image": lambda law, mapping: Law(law.weights, np.array([mapping(point) for point in law.points])),
}
