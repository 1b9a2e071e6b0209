"""Judges settled pencils at the sample points, so that only likely sign conditions go to the scalar prover."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ...kernel.quotients import Quotient
from .forms import Combination, Part
from .pencil import Pencil
from .squares import complete_squares

_LEAST_SHARE = 0.15  # of the points, for a combination to be worth a case of its own


def candidates(pencils: Iterable[Pencil], *, partial: bool) -> Iterator[Combination]:
    """First those that seem to hold everywhere, then one that needs a boundary treated apart.

    With `partial`, that last one may hold on only a part of the region.
    """
    fallbacks: list[tuple[float, int, Combination]] = []
    for pencil in pencils:
        if (judged := _judged(pencil, _LEAST_SHARE if partial else 1.0)) is not None:
            share, combination = judged
            if (poles := _poles(combination, pencil)) == 0 and share == 1:
                yield combination
            else:
                fallbacks.append((-share, poles, combination))
    if fallbacks:
        yield min(fallbacks, key=lambda fallback: fallback[:2])[2]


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


def _poles(combination: Combination, pencil: Pencil) -> int:
    """How many factors of the denominators vanish somewhere."""
    region = pencil.reading.region
    bottoms = [part.weight.bottom for part in combination if part.weight.bottom is not None]
    factors = chain.from_iterable(bottom.factor()[1] for bottom in bottoms)
    return len({str(factor) for factor, _ in factors if not (region.sign(factor) and region.signs(factor).all())})
