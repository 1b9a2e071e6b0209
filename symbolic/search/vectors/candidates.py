"""Judges settled pencils at the sample points, so that only likely sign conditions go to the scalar prover."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...kernel.quotients import Quotient
from ..scalars.polynomials import Poly
from .forms import Combination, Part
from .pencil import Pencil
from .squares import complete_squares

_LEAST_SHARE = 0.15  # of the points, for a combination to be worth a case of its own


class Candidate(NamedTuple):
    combination: Combination
    share: float = 1.0  # of the sample points, at which its weights have the right signs
    poles: Sequence[Poly] = ()  # factors of its denominators that vanish somewhere

    @property
    def is_clean(self) -> bool:
        return self.share == 1 and not self.poles

    @property
    def is_simple(self) -> bool:
        """Whether it holds but for boundaries, each of which is an equation that is easily solved."""
        return self.share == 1 and all(len(pole) <= 3 and 1 in pole.degrees() for pole in self.poles)

    @property
    def cost(self) -> tuple[bool, float, int]:
        return not self.is_simple, -self.share, sum(len(pole) + 2 for pole in self.poles)


def candidates(pencils: Iterable[Pencil], *, partial: bool = False) -> Iterator[Candidate]:
    """The clean ones, and then the best of the others. Only with `partial` may that fail at some points."""
    others: list[Candidate] = []
    for pencil in pencils:
        if (judged := _judged(pencil, _LEAST_SHARE if partial else 1.0)) is not None:
            candidate = Candidate(judged[1], judged[0], _poles(judged[1], pencil))
            if candidate.is_clean:
                yield candidate
            else:
                others.append(candidate)
    yield from sorted(others, key=lambda candidate: candidate.cost)[:1]


def _judged(pencil: Pencil, least: float) -> tuple[float, Combination] | None:
    region, scale = pencil.reading.region, pencil.multipliers[0]
    holds = np.ones(len(pencil.scale), dtype=bool)
    for poly in pencil.nonnegative:
        holds &= region.signs(poly) * pencil.scale >= 0
        if holds.mean() < least:
            return None
    pairs = zip(pencil.forms, pencil.multipliers, strict=True)
    combination = [Part(Quotient(multiplier, scale), form) for form, multiplier in pairs if not multiplier.is_zero()]
    for part in complete_squares(pencil.matrix, combination[0].weight / Quotient(scale), pencil.reading):
        if part is None:
            return None
        holds &= region.signs(part.weight.top) * region.signs(part.weight.denominator) >= 0
        if holds.mean() < least:
            return None
        combination.append(part)
    return float(holds.mean()), combination


def _poles(combination: Combination, pencil: Pencil) -> list[Poly]:
    region = pencil.reading.region
    bottoms = [part.weight.bottom for part in combination if part.weight.bottom is not None]
    factors = {str(factor): factor for bottom in bottoms for factor, _ in bottom.factor()[1]}
    return [factor for factor in factors.values() if not (region.sign(factor) and region.signs(factor).all())]
