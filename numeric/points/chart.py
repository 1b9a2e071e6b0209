"""A map from genes to points, built so that many of the facts hold whatever the genes are."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from flint import ctx, fmpq

from ...symbolic.kernel.evaluation import Evaluator
from ...symbolic.kernel.intervals import Number, Unknown, form
from ...symbolic.kernel.sorts import INTEGER
from ...symbolic.kernel.terms import Term, variables
from ...symbolic.kernel.verdicts import PRECISIONS, Value
from ...symbolic.search.floats import Array, Floats
from .equations import axis, gene
from .genes import COORDINATE, FREE, Kind, Layout


class Chart:
    """`formulas` gives some variables in terms of their genes and of other variables. The rest are their own genes."""

    def __init__(self, names: list[Term], formulas: Mapping[Term, Term], kinds: Mapping[Term, Kind]) -> None:
        self.names, self.formulas = names, formulas
        self.order: dict[Term, None] = {}
        self._inputs: set[Term] = set()
        for name in names:
            self._schedule(name)
        self.genes = {name: gene(name) if name in formulas else name for name in names}
        self.genes = {name: free for name, free in self.genes.items() if free is name or free in self._inputs}
        self.kinds = [COORDINATE if name.sort.is_vector else kinds.get(name, FREE) for name in self.genes]
        self.axes = [axis(name.sort) for name in formulas if name.sort.is_vector and axis(name.sort) in self._inputs]
        self.has_vectors = any(name.sort.is_vector for name in names)

    def _schedule(self, name: Term) -> None:
        if name not in self._inputs:
            self._inputs.add(name)
            if name in self.formulas:
                for other in variables(self.formulas[name]):
                    self._schedule(other)
            if name in self.formulas or (name.sort.fits(INTEGER)):
                self.order[name] = None

    def layout(self, dimension: int) -> Layout:
        return Layout(self.kinds, dimension)

    def _spread(self, rows: Any, dimension: int) -> dict[Term, Any]:
        values, row = {}, 0
        for free in self.genes.values():
            is_vector = free.sort.is_vector
            values[free] = rows[row : row + dimension] if is_vector else rows[row]
            row += dimension if is_vector else 1
        return values

    def floats(self, genes: Array, dimension: int, summands: int) -> Floats:
        """The points of a batch."""
        at = Floats(self._spread(genes, dimension), dimension, summands)
        for first in self.axes:
            at.known[first] = np.eye(dimension, 1)
        for name in self.order:
            value = at.value(self.formulas.get(name, name))
            at.known[name] = np.ceil(value - 1e-9) if name.sort.fits(INTEGER) else value
        return at

    def genes_near(self, values: Mapping[Term, Any], points: int) -> Array:
        """The genes of given points, if no variable is placed between bounds."""
        return stacked(values, self.genes, points)

    def exact(self, genes: list[fmpq], dimension: int) -> dict[Term, Value]:
        """One point, as closed terms. Raises `Unknown` if a formula has no value there."""
        values = self._spread(tuple(genes), dimension)
        values |= dict.fromkeys(self.axes, tuple(fmpq(int(i == 0)) for i in range(dimension)))
        with ctx.workprec(PRECISIONS[0]):
            for name in self.order:
                value = Evaluator(values, dimension).value(self.formulas.get(name, name))
                values[name] = _ceiling(value) if name.sort.fits(INTEGER) else value
        return {
            name: tuple(map(form, values[name])) if name.sort.is_vector else form(values[name]) for name in self.names
        }


def _ceiling(value: Number) -> fmpq:
    if isinstance(value, fmpq):
        return fmpq(value.ceil())
    if not math.isfinite(rough := float(value.low)):  # FLINT aborts the process on a number too large to write out
        raise Unknown
    return fmpq(math.ceil(rough))


def stacked(values: Mapping[Term, Any], names: Iterable[Term], points: int) -> Array:
    row = np.zeros((1, points))
    return np.concatenate([row[:0], *(values[name] + row for name in names)])


def rational(value: float) -> fmpq:
    """The simplest fraction that `value` could have been rounded from."""
    top, bottom = value.as_integer_ratio()
    if bottom <= 1024 and abs(top) < 10**6:
        return fmpq(top, bottom)
    if value.is_integer():
        return fmpq(int(Fraction(f"{value:.15g}")))
    decimal = Fraction(repr(value))
    simple = decimal.limit_denominator(1000) if decimal.denominator > 10**12 else decimal
    best = simple if abs(simple - value) <= 1e-15 * abs(value) else decimal
    return fmpq(best.numerator, best.denominator)
