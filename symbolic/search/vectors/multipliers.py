"""The ways to find multipliers for a reading, cheapest first."""

from __future__ import annotations

from collections.abc import Iterator

from ..budget import Budget
from .candidates import Candidate, candidates
from .extremes import tight_cases
from .fitting import fitted_cases
from .forms import Form, Reading, linked
from .guesses import settle
from .linear import linear_support
from .pencil import Pencil
from .polynomial import polynomial_combination
from .sampled import rational_combination, support_of
from .scaling import Scaling

_TRIES = (30, 50, 300, 1200)  # guesses, by effort
_MAX_UNKNOWNS = (3, 4, 5, 6)
_MAX_ANCHORS = (3, 4, 5, 6)
_MAX_LINEAR = 12  # unknowns; with more, the exact linear program costs as much as the solver


def combinations(reading: Reading, budget: Budget) -> Iterator[Candidate]:
    """Those that are new at the budget's effort."""
    for anchor in [] if reading.region.is_empty else reading.anchors[: _MAX_ANCHORS[budget.effort]]:
        forms = linked(reading.forms, anchor)
        if (pencil := Pencil.of(reading, forms).given()) is None:
            continue
        forms = [form for form, multiplier in zip(forms, pencil.multipliers, strict=True) if not multiplier.is_zero()]
        if budget.effort and pencil.unknowns:
            yield from _with_solver(reading, forms, budget)
            continue
        if 2 < len(pencil.unknowns) <= _MAX_LINEAR and (needed := linear_support(reading, forms)):
            pencil = Pencil.of(reading, needed).given() or pencil
        found = _guessed(pencil, budget, partial=budget.effort > 0)
        yield from (candidate for candidate in found if candidate.is_simple or budget.effort)
        if len(pencil.unknowns) > _MAX_UNKNOWNS[budget.effort] and not reading.relations:
            yield from _all_tight(reading, [form for form in forms if form.axiom is None], budget)


def _all_tight(reading: Reading, forms: list[Form], budget: Budget) -> Iterator[Candidate]:
    for cases in tight_cases(forms):
        pencil = Pencil.of(reading, forms)
        narrowed = pencil.given(*(equation for case in cases for equation in pencil.vanishing_at(case)))
        found = _guessed(narrowed, budget, partial=False)
        yield from (candidate for candidate in found if all(len(pole) == 1 for pole in candidate.poles))


def linear_combinations(reading: Reading, budget: Budget) -> Iterator[Candidate]:
    """Only those that a linear program suggests."""
    for anchor in reading.anchors[:1]:
        if needed := linear_support(reading, linked(reading.forms, anchor)):
            yield from _guessed(Pencil.of(reading, needed).given(), budget, partial=False)


def _guessed(pencil: Pencil | None, budget: Budget, *, partial: bool) -> Iterator[Candidate]:
    if pencil is not None and len(pencil.unknowns) <= _MAX_UNKNOWNS[budget.effort]:
        yield from candidates(settle(pencil, _TRIES[budget.effort], budget), partial=partial)


def _with_solver(reading: Reading, forms: list[Form], budget: Budget) -> Iterator[Candidate]:
    """First with the few forms that suffice at some sample points."""
    if _are_numeric(forms):
        yield from _exactly(reading, forms, budget)
        return
    scaling = Scaling(reading, forms)
    if _are_numeric(scaling.forms):
        yield from scaling.restored(_exactly(scaling.reading, scaling.forms, budget))
    elif (
        not scaling.reading.region.is_empty
        and (needed := support_of(scaling.reading, scaling.forms, budget)) is not None
    ):
        originals = [form for form, scaled in zip(forms, scaling.forms, strict=True) if scaled in needed]
        fewer = Scaling(reading, originals) if len(needed) < len(forms) else scaling  # which may have more units
        yield from fewer.restored(_in_units(fewer.reading, fewer.forms, budget))
        if fewer is not scaling:
            yield from scaling.restored(_in_units(scaling.reading, scaling.forms, budget))


def _are_numeric(forms: list[Form]) -> bool:
    return all(entry.is_constant() for form in forms for entry in form.entries.values())


def _exactly(reading: Reading, forms: list[Form], budget: Budget) -> Iterator[Candidate]:
    if budget.effort == 1 and (combination := rational_combination(reading, forms, budget)):
        yield Candidate(combination)


def _in_units(reading: Reading, forms: list[Form], budget: Budget) -> Iterator[Candidate]:
    """A candidate that needs awkward cases comes last."""
    if reading.region.is_empty:
        return
    pencil, awkward = Pencil.of(reading, forms), []
    for candidate in _guessed(pencil.given(), budget, partial=budget.effort > 1):
        if candidate.is_simple:
            yield candidate
        else:
            awkward.append(candidate)
    cases = fitted_cases(reading, forms, budget)
    if equations := [equation for case in cases for equation in pencil.vanishing_at(case)]:
        if (narrowed := pencil.given(*equations)) is None:
            cases = []
        yield from (candidate for candidate in _guessed(narrowed, budget, partial=False) if candidate.is_simple)
    if combination := polynomial_combination(reading, forms, cases, budget):
        yield Candidate(combination)
    if budget.effort > 1:
        yield from awkward
