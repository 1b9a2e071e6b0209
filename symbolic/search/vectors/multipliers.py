"""The ways to find multipliers for a reading, cheapest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..budget import MAX_EFFORT, Budget
from .candidates import candidates
from .forms import Combination, Form, Reading, linked
from .guesses import settle
from .pencil import Pencil
from .polynomial import polynomial_combination
from .sampled import rational_combination, support_of
from .scaling import Scaling

_TRIES = (30, 120, 400, 1200)
_MAX_UNKNOWNS = (3, 4, 5, 6)
_MAX_ANCHORS = (2, 3, 4, 6)


def combinations(reading: Reading, budget: Budget) -> Iterator[Combination]:
    for anchor in reading.anchors[: _MAX_ANCHORS[budget.effort]]:
        forms = linked(reading.forms, anchor)
        if (pencil := Pencil.of(reading, forms).given()) is None:
            continue
        forms = [form for form, multiplier in zip(forms, pencil.multipliers, strict=True) if not multiplier.is_zero()]
        if not budget.effort or not pencil.unknowns:
            yield from _guessed(pencil, budget)
        else:
            yield from _guided(reading, forms, budget)


def _guessed(pencil: Pencil | None, budget: Budget, *, partial: bool = False) -> Iterator[Combination]:
    if pencil is not None and len(pencil.unknowns) <= _MAX_UNKNOWNS[budget.effort]:
        yield from candidates(settle(pencil, _TRIES[budget.effort], budget), partial=partial)


def _guided(reading: Reading, forms: Sequence[Form], budget: Budget) -> Iterator[Combination]:
    if all(entry.is_constant() for form in forms for entry in form.entries.values()):
        if combination := rational_combination(reading, forms, budget):
            yield combination
    elif (needed := support_of(reading, forms, budget)) is not None:
        yield from _guessed(Pencil.of(reading, needed).given(), budget)
        for chosen in [needed, forms] if len(needed) < len(forms) and budget.effort > 1 else [needed]:
            scaling = Scaling(reading, chosen)
            found = polynomial_combination(
                scaling.reading, scaling.forms, budget, chosen is forms and budget.effort == 2
            )
            if combination := found and scaling.restored(found):
                yield combination
        if budget.effort == MAX_EFFORT:
            yield from _guessed(Pencil.of(reading, needed).given(), budget, partial=True)
