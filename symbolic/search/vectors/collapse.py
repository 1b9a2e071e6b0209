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


def null_vectors(reading: Reading, budget: Budget, *, jointly: bool) -> Iterator[tuple[Term, list[Term]]]:
    """Those in a sum of squares that one form, or with `jointly` a sum of forms, bounds by zero; and the facts used."""
    weak = [form for form in reading.forms if form.relation != "lt" and form.axiom is None]
    flipped = {_negated(form): form for form in weak if form.relation == "eq"}
    if jointly:
        # A norm's definition says nothing of its vector unless the length is zero, and then has no constant.
        starts = [form for form in weak if form.fact is not None or CONSTANT not in form.entries]
        choices = [linked(weak, form) for form in starts]
        choices += [
            linked([other if other is not form else new for other in weak], new)
            for new, form in flipped.items()
            if form in starts
        ]
        choices = choices if len(weak) <= _MAX_FORMS else []
    else:
        choices = [[form] for form in (*weak, *flipped) if _may_be_negative(form, reading)]
    for forms in choices:
        pencil = Pencil.of(reading, forms).given()
        if pencil is not None and len(pencil.unknowns) <= 2 + 2 * bool(budget.effort):
            for combination, *_ in candidates(settle(pencil, _TRIES * (1 + 2 * budget.effort), budget)):
                squares = [part.of for part in combination if isinstance(part.of, dict)]
                facts = [part.of.source for part in combination if isinstance(part.of, Form) and part.of.source]
                yield from ((vector_term(square, reading.parameters, reading.basis), facts) for square in squares[:1])


def _may_be_negative(form: Form, reading: Reading) -> bool:
    entries = form.entries
    if not all(len(row) == 2 and (row[0], row[0]) in entries and (row[1], row[1]) in entries for row in entries):
        return False
    return all(reading.region.sign(poly) < 0 for (i, j), poly in entries.items() if i == j)


def _negated(form: Form) -> Form:
    return replace(form, entries={row: -entry for row, entry in form.entries.items()})
