"""Floating-point values of terms at many points at once. They are hints, and never evidence."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from flint import arb
from numpy.typing import NDArray

from ..kernel.terms import Term, subterms

Array: TypeAlias = NDArray[Any]


def _finite(value: Any) -> Any:
    return value + 0 * value


def _power(base: Any, exponent: Any) -> Any:
    return _finite(base**exponent) + 0 * (base + exponent)  # NumPy gives NaN**0 and 1**NaN a value


def _varies(value: Any) -> bool:
    return np.shape(value)[-1:] not in ((), (1,))


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "neg": operator.neg, "div": lambda top, bottom: _finite(top / bottom), "pow": _power, "sqrt": np.sqrt,
    "exp": np.exp, "log": lambda x: _finite(np.log(x)), "abs": np.abs, "max": np.maximum, "min": np.minimum,
    "pi": lambda: np.float64(np.pi), "if": np.where, "apply": lambda function, *arguments: function(*arguments),
    "inner": lambda u, v: np.add.reduce(u * v), "norm": lambda u: np.sqrt(np.add.reduce(u * u)),
    "lt": operator.lt, "le": operator.le, "whole": lambda x: x == np.floor(x), "untrue": np.logical_not,
}  # fmt: skip
_FOLDS: dict[str, Callable[[Any, Any], Any]] = {"add": operator.add, "mul": operator.mul}


class Floats:
    """Scalars are arrays of shape (points,), vectors of shape (dimension, points), and functions are callables.

    `values` may give any closed term a value, not only a variable. A term that is the same at all points may come
    back with a shape that only broadcasts to these. What is undefined or has no value is NaN, and a relation
    with NaN is false, as is a quantifier.
    """

    def __init__(self, values: Mapping[Term, Any], dimension: int = 1, summands: int = 200_000) -> None:
        self.known: dict[Term, Any] = dict(values)
        self.dimension = dimension
        self._summands = summands  # in one sum, over all points; past this, those with the longest sums get NaN

    def __call__(self, part: Term) -> Any:
        with np.errstate(all="ignore"):
            return self.value(part)

    def value(self, part: Term) -> Any:
        """As calling this object, for a caller that has silenced NumPy's warnings itself."""
        if (value := self.known.get(part)) is None:
            value = self.known[part] = self._compute(part)
        return value

    def _compute(self, part: Term) -> Any:
        op, args = part.op, part.args
        if op in _FOLDS:
            return reduce(_FOLDS[op], map(self.value, args))
        if op == "number":
            return np.float64(float(part.data) if part.data.height_bits() < 1000 else float(arb(part.data)))
        if op == "pow" and args[1].op == "number" and args[1].data == 2:
            base = self.value(args[0])
            return base * base
        if op in _OPERATIONS and (op != "apply" or args[0] in self.known):
            return _OPERATIONS[op](*map(self.value, args))
        match op:
            case "eq" | "ne":
                left, right = map(self.value, args)
                distance = np.add.reduce(abs(left - right)) if args[0].sort.is_vector else abs(left - right)
                return distance == 0 if op == "eq" else distance > 0
            case "and" | "or":
                return reduce(np.logical_and if op == "and" else np.logical_or, map(self.value, args), op == "and")
            case "zero":
                return np.zeros((self.dimension, 1))
            case "sum":
                return self._sum(part)
        if part.sort.kind == "statement":
            return np.False_
        return np.full((self.dimension, 1), np.nan) if part.sort.is_vector else np.float64(np.nan)

    def _sum(self, part: Term) -> Array:
        """Lays the summands of all points side by side, and adds up each point's run of them."""
        function, low, high = part.args[0], self.value(part.args[1]), self.value(part.args[2])
        (body,) = function.args
        inputs = {leaf: self.known[leaf] for leaf in subterms(body) if leaf in self.known and not leaf.loose}
        indices = {index: self.known[index] for index in function.loose}
        varying = [value for value in (*inputs.values(), *indices.values(), low) if _varies(value)]
        counts = np.maximum(high - low + 1, 0) + np.zeros(varying[0].shape[-1] if varying else 1)
        order = np.argsort(counts)
        counts[order[~((np.cumsum(counts[order]) if varying else counts[order]) <= self._summands)]] = -1
        lengths = np.maximum(counts, 0).astype(int)
        if varying:
            owners, starts = np.repeat(np.arange(len(lengths)), lengths), np.cumsum(lengths) - lengths
            steps = np.arange(len(owners)) - starts[owners]
        else:  # the points share one run
            owners, steps = lengths[:0], np.arange(lengths.max(initial=0))

        def spread(value: Any) -> Any:
            return value[..., owners] if _varies(value) else value

        inside = Floats({leaf: spread(value) for leaf, value in inputs.items()}, self.dimension, self._summands)
        outer = {index.data + 1: spread(value) for index, value in indices.items()} | {0: spread(low) + steps}
        inside.known |= {index: outer[index.data] for index in body.loose}
        summands = inside.value(body) + np.zeros(len(steps))
        padding = np.zeros((*summands.shape[:-1], 1))
        if varying:
            totals = np.where(lengths > 0, np.add.reduceat(np.concatenate([summands, padding], -1), starts, -1), 0)
        else:
            totals = np.cumsum(np.concatenate([padding, summands], -1), -1)[..., lengths]
        return np.where(counts < 0, np.nan, totals)
