"""The search that goes before all others: a few batches of simple points, drawn beforehand."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from random import Random

import numpy as np

from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from .genes import CHOICES
from .landscape import Landscape
from .plane import Batch, Unsupported
from .shrinking import height, witness

_POINTS, _ROWS = 32, 47
_READABLE = 10  # bits, which is three digits
_RIVALS = 4  # of one batch
_ATTEMPTS = 2  # points that hold in floats and that the kernel may reject


def _ranks(seed: int, width: int) -> list[bytes]:
    """For each gene, its place among the first `width` simple values at each point."""
    random = Random(seed)
    return [bytes(random.sample(range(width), _POINTS, counts=[-(-_POINTS // width)] * width)) for _ in range(_ROWS)]


# The ranks of each batch, and its dimension if there are vectors.
_MODERATE = _ranks(1, 14)
_BATCHES = [(_ranks(0, 5), 1), (_ranks(2, 32), 1), (_ranks(3, 5), 2), (_MODERATE, 2), (_ranks(4, CHOICES), 2)]


class FirstLook:
    """`is_telling` says whether most of the points met the facts, so that a larger sample would add little."""

    def __init__(self, landscape: Landscape) -> None:
        self._landscape = landscape
        self.is_telling = False

    def point(self) -> Point | None:
        try:
            attempts = zip(range(_ATTEMPTS), self._candidates(), strict=False)
            return next((point for _, found in attempts if (point := self._exact(*found)) is not None), None)
        except Unsupported:
            return None

    def _candidates(self) -> Iterator[tuple[list[list[float]], int]]:
        """The simplest genes of each batch at which the formulas seem true."""
        chart, formulas = self._landscape.chart, self._landscape.formulas[::-1]  # the claim rules out most
        for ranks, dimension in _BATCHES:
            dimension = dimension if chart.has_vectors else 1
            batch = Batch(chart, cycle(ranks), _POINTS, dimension)
            if positions := batch.meeting(formulas):
                yield sorted(map(batch.genes, positions), key=_length)[:_RIVALS], dimension
            if ranks is _MODERATE and not any(map(_fixes_an_angle, formulas)):
                self.is_telling = 2 * len(batch.meeting(self._landscape.problem.facts)) > _POINTS

    def _exact(self, rivals: list[list[float]], dimension: int) -> Point | None:
        """The first of `rivals` with readable values; or else the very first, made simpler."""
        landscape = self._landscape
        exact = []
        for genes in rivals:
            if (values := landscape.values(genes, dimension)) is not None:
                if height(values) <= _READABLE:
                    return landscape.problem.confirmed(values, dimension)
                exact.append((genes, values))
        if not exact or (point := landscape.problem.confirmed(exact[0][1], dimension)) is None:
            return None
        return witness(landscape, np.array(exact[0][0]), landscape.chart.layout(dimension)) or point


def _fixes_an_angle(formula: Term) -> bool:
    """In the plane, that leaves a vector no direction to choose."""
    return formula.op == "eq" and any(side.op == "inner" for side in formula.args)


def _length(genes: list[float]) -> int:
    return len(repr(genes))
