"""A conjunction of formulas seen through a chart: what every search moves about in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...symbolic.kernel.errors import Rejected
from ...symbolic.kernel.intervals import Unknown
from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.floats import Array
from .bounds import confine
from .chart import Chart, rational
from .equations import solve_affine, solve_curved
from .genes import Layout
from .grounding import Ground
from .margins import Margins
from .signs import Signs

_SUMMANDS = (8_000, 40_000, 200_000, 200_000)
_NOISE = (1e-14, 1e-14, 1e-20, 1e-200)


class Landscape:
    """Equations among `formulas` are solved where that is easy, and the inequalities in `bounds` confine scalars."""

    def __init__(
        self, ground: Ground, formulas: Sequence[Term], bounds: Sequence[Term], signs: Signs, effort: int
    ) -> None:
        self.ground, self.formulas, self.signs, self.effort = ground, formulas, signs, effort
        definitions, unsolved = solve_affine(formulas, ground.names)
        definitions |= solve_curved(unsolved, ground.names)
        confined = confine(bounds, ground.names, definitions, signs) if bounds else {}
        kinds = {name: kind for name, (_, kind) in confined.items()}
        self.chart = Chart(ground.names, definitions | {name: value for name, (value, _) in confined.items()}, kinds)
        self.is_confined = bool(confined)

    @cached_property
    def margins(self) -> Margins:
        defines = self.chart.formulas.get
        return Margins([f for f in self.formulas if f.op != "eq" or defines(f.args[0]) is not f.args[1]])

    @cached_property
    def unconfined(self) -> Landscape:
        """The same formulas, with each variable that no equation determines as its own gene."""
        return Landscape(self.ground, self.formulas, (), self.signs, self.effort) if self.is_confined else self

    def measure(self, genes: Array, layout: Layout) -> tuple[Array, Array]:
        at = self.chart.floats(genes, layout.dimension, _SUMMANDS[self.effort])
        return self.margins.measure(at, genes.shape[1], _NOISE[self.effort])

    def holds(self, genes: Array, layout: Layout) -> Array:
        return np.logical_and.reduce(self.measure(genes, layout)[0] >= 0)

    def point(self, genes: Array, layout: Layout) -> Point | None:
        """The exact point for one column of genes, if the kernel accepts it."""
        if not np.isfinite(genes).all():
            return None
        try:
            values = self.chart.exact(list(map(rational, genes.tolist())), layout.dimension)
        except (Unknown, Rejected):
            return None
        return self.ground.confirmed(values, layout.dimension)
