"""The ways to find multipliers for a reading, cheapest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ..budget import Budget
from .candidates import Candidate, candidates
from .fitting import fitted_cases
from .forms import Form, Reading, linked
from .guesses import settle
from .linear import linear_support
from .pencil import Pencil
from .polynomial import polynomial_combination
from .sampled import rational_combination, support_of
from .scaling import Scaling

_TRIES = (30, 120, 400, 1200)
_MAX_UNKNOWNS = (3, 4, 5, 6)
_MAX_ANCHORS = (3, 4, 5, 6)


def combinations(reading: Reading, budget: Budget) -> Iterator[Candidate]:
    """Those that are new at the budget's effort."""
    for anchor in islice(reading.anchors, _MAX_ANCHORS[budget.effort]):
        forms = linked(reading.forms, anchor)
        if (pencil := Pencil.of(reading, forms).given()) is None:
            continue
        forms = [form for form, multiplier in zip(forms, pencil.multipliers, strict=True) if not multiplier.is_zero()]
        if not budget.effort or not pencil.unknowns:
            if len(pencil.unknowns) > 2 and (needed := linear_support(reading, forms)):
                pencil = Pencil.of(reading, needed).given() or pencil
            found = _guessed(pencil, budget, partial=budget.effort > 0)
            yield from (candidate for candidate in found if candidate.is_simple or budget.effort)
        elif all(entry.is_constant() for form in forms for entry in form.entries.values()):
            yield from map(Candidate, filter(None, [rational_combination(reading, forms, budget)]))
        elif (needed := support_of(reading, forms, budget)) is not None:
            yield from _guided(reading, needed, forms, budget)


def linear_combinations(reading: Reading, budget: Budget) -> Iterator[Candidate]:
    """Only those that a linear program suggests."""
    for anchor in reading.anchors[:1]:
        if needed := linear_support(reading, linked(reading.forms, anchor)):
            yield from _guessed(Pencil.of(reading, needed).given(), budget, partial=False)


def _guessed(pencil: Pencil | None, budget: Budget, *, partial: bool) -> Iterator[Candidate]:
    if pencil is not None and len(pencil.unknowns) <= _MAX_UNKNOWNS[budget.effort]:
        yield from candidates(settle(pencil, _TRIES[budget.effort], budget), partial=partial)


def _guided(reading: Reading, needed: list[Form], forms: list[Form], budget: Budget) -> Iterator[Candidate]:
    """`needed` are those of `forms` that sufficed at some sample points."""
    awkward = []
    for candidate in _guessed(Pencil.of(reading, needed).given(), budget, partial=budget.effort > 1):
        if candidate.is_simple:
            yield candidate
        else:
            awkward.append(candidate)
    for chosen in [needed, forms] if len(needed) < len(forms) and budget.effort > 1 else [needed]:
        scaling = Scaling(reading, chosen)
        for candidate in _in_units(scaling.reading, scaling.forms, budget, chosen is forms and budget.effort == 2):
            if combination := scaling.restored(candidate.combination):
                yield Candidate(combination)
    if budget.effort > 1:
        yield from awkward


def _in_units(reading: Reading, forms: list[Form], budget: Budget, is_new: bool) -> Iterator[Candidate]:
    pencil = Pencil.of(reading, forms)
    cases = fitted_cases(reading, forms, budget)
    if equations := [equation for case in cases for equation in pencil.vanishing_at(case)]:
        if (narrowed := pencil.given(*equations)) is None:
            cases = []
        yield from (candidate for candidate in _guessed(narrowed, budget, partial=False) if candidate.is_simple)
    if combination := polynomial_combination(reading, forms, cases, budget, is_new):
        yield Candidate(combination)
