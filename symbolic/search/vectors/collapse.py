"""Finds vectors that the assumptions force to be zero. Until they are gone, multipliers need not exist."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...kernel.terms import Term
from ..budget import Budget
from .candidates import candidates
from .forms import CONSTANT, Form, Reading, linked
from .guesses import settle
from .lengths import vector_term
from .pencil import Pencil

_MAX_FORMS = 8
_TRIES = 8


def null_vectors(reading: Reading, budget: Budget, *, jointly: bool) -> Iterator[Term]:
    """Those in a sum of squares that one form, or with `jointly` a sum of forms, bounds by zero."""
    weak = [form for form in reading.forms if form.relation != "lt" and CONSTANT not in form.entries]
    flipped = [_negated(form) for form in weak if form.relation == "eq"]
    for form in [*weak, *flipped] if reading.region.points.shape[1] else []:
        if jointly and len(weak) <= _MAX_FORMS and form not in flipped:
            forms = linked(weak, form)
        elif all(len(row) == 2 and (row[0], row[0]) in form.entries for row in form.entries):
            forms = [form]
        else:
            continue
        pencil = Pencil.of(reading, forms).given()
        if pencil is not None and len(pencil.unknowns) <= 2:
            for combination, *_ in candidates(settle(pencil, _TRIES, budget)):
                squares = [part.of for part in combination if isinstance(part.of, dict)]
                yield from (vector_term(square, reading.parameters, reading.basis) for square in squares[:1])


def _negated(form: Form) -> Form:
    return replace(form, entries={row: -entry for row, entry in form.entries.items()})
