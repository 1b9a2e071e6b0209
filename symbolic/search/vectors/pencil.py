"""A sum of forms with unknown multipliers, which must be minus a positive semidefinite matrix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..floats import Array
from ..scalars.polynomials import Poly
from .forms import Case, Form, Reading, common_factor

Matrix = dict[tuple[int, int], Poly]  # the upper triangle, without its zeros


@dataclass(frozen=True)
class Pencil:
    """Everything is affine in the unknowns, and is to be divided by the first multiplier, which holds none of them."""

    reading: Reading
    forms: Sequence[Form]
    multipliers: list[Poly]
    matrix: Matrix
    zeros: list[Poly]  # equations that are still to be solved
    unknowns: list[int]  # generators; each is the multiplier of a form

    @classmethod
    def of(cls, reading: Reading, forms: Sequence[Form]) -> Pencil:
        unknowns = [len(reading.parameters) + k for k in range(1, len(forms))]
        multipliers = [reading.context.constant(1), *map(reading.context.gen, unknowns)]
        rows: dict[tuple[int, ...], Poly] = {}
        for form, multiplier in zip(forms, multipliers, strict=True):
            for row, entry in form.entries.items():
                rows[row] = rows[row] - multiplier * entry if row in rows else -multiplier * entry
        matrix = {(row[0], row[1]): p if row[0] == row[1] else p / 2 for row, p in rows.items() if len(row) == 2}
        return cls(reading, forms, multipliers, matrix, [p for row, p in rows.items() if len(row) < 2], unknowns)

    @cached_property
    def scale(self) -> Array:
        return self.reading.region.signs(self.multipliers[0])

    @property
    def nonnegative(self) -> list[Poly]:
        signed = [m for form, m in zip(self.forms, self.multipliers, strict=True) if form.relation != "eq"]
        return [m for m in signed[1:] if not m.is_zero()] + [p for (i, j), p in self.matrix.items() if i == j]

    def slopes(self, poly: Poly) -> dict[int, Poly]:
        return {k: slope for k in self.unknowns if not (slope := poly.derivative(k)).is_zero()}

    def is_signed(self, unknown: int) -> bool:
        return self.forms[unknown - len(self.reading.parameters)].relation != "eq"

    def vanishing_at(self, case: Case) -> list[Poly]:
        """The equations which say that the sum of squares is zero in `case`."""
        rows = dict.fromkeys((i for pair in self.matrix for i in pair), self.multipliers[0] * 0)
        for (i, j), entry in self.matrix.items():
            for row, column in {(i, j): None, (j, i): None}:
                rows[row] = rows[row] + entry * case.get(column, 0)
        return [row for row in map(self.reading.reduced, rows.values()) if not row.is_zero()]

    def given(self, *zeros: Poly) -> Pencil | None:
        """With `zeros` solved, and all that follows from them plainly. None if that is impossible."""
        pencil = Pencil(self.reading, self.forms, self.multipliers, self.matrix, [*self.zeros, *zeros], self.unknowns)
        while True:
            while pencil.zeros:
                if not (slopes := pencil.slopes(equation := min(pencil.zeros, key=len))):
                    return None
                unknown = min(slopes, key=lambda k: (len(slopes[k]), slopes[k].total_degree(), pencil.is_signed(k), -k))
                pencil = pencil._without(unknown, equation, slopes[unknown])
            if (forced := pencil._forced()) is None:
                return None
            if not forced:
                return pencil
            pencil.zeros.extend(forced)

    def _without(self, unknown: int, equation: Poly, slope: Poly) -> Pencil:
        content = slope * 1 if slope.is_constant() else slope.gcd(equation)
        equation, slope = equation / content, slope / content
        polys = [*self.multipliers, *self.matrix.values(), *self.zeros]
        if slope.is_one():
            polys = [p - p.derivative(unknown) * equation for p in polys]
        else:
            polys = [p * slope - p.derivative(unknown) * equation for p in polys]
        if self.reading.relations:
            polys = list(map(self.reading.reduced, polys))
        if not polys[0].is_constant() and not (common := common_factor(polys)).is_one():
            polys = [p / common for p in polys]
        count, end = len(self.multipliers), len(self.multipliers) + len(self.matrix)
        matrix = {row: p for row, p in zip(self.matrix, polys[count:end], strict=True) if not p.is_zero()}
        zeros = [p for p in polys[end:] if not p.is_zero()]
        return Pencil(
            self.reading, self.forms, polys[:count], matrix, zeros, [k for k in self.unknowns if k != unknown]
        )

    def _forced(self) -> list[Poly] | None:
        """A row is zero if its diagonal is, and so are the terms of a non-negative sum that has no positive one."""
        if rows := [p for (i, j), p in self.matrix.items() if (i, i) not in self.matrix or (j, j) not in self.matrix]:
            return rows
        for poly in self.nonnegative:
            slopes = self.slopes(poly)
            if all(self.is_signed(k) and self._is_never_positive(slope) for k, slope in slopes.items()):
                for k, slope in slopes.items():
                    poly = poly - slope * self.reading.context.gen(k)
                if poly.is_zero():
                    return [self.reading.context.gen(k) for k in slopes]
                if self._is_never_positive(poly):
                    return None
        return []

    def _is_never_positive(self, poly: Poly) -> bool:
        if poly.is_constant() and self.multipliers[0].is_constant():
            return bool(poly.leading_coefficient() * self.multipliers[0].leading_coefficient() < 0)
        return bool((self.reading.region.signs(poly) * self.scale).max() <= 0)
