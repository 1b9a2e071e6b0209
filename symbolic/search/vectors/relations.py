"""Equations between parameters, such as those that define roots: each is solved, or else kept to reduce by."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...kernel.quotients import Quotient
from ...kernel.terms import Term
from ..scalars.polynomials import Poly, coefficients, degrees
from .forms import Form, Relation, cleared, common_multiple, variables_of
from .region import Condition


def with_relations(
    forms: list[Form], conditions: list[Condition], equations: Sequence[tuple[Poly, Term | None]]
) -> tuple[list[Form], list[Condition], list[Relation]]:
    """An equation with no fact defines its last generator as a root."""
    relations: list[Relation] = []
    for poly, fact in equations:
        for relation in relations:
            poly = relation.rewritten(Quotient(poly)).top
        if not (powers := degrees(poly)):
            continue
        monic = [i for i in powers if coefficients(poly, i)[-1].is_constant()]
        # The kernel's ring knows a root's square, so only there may a denominator be brought in unproved.
        options = [i for i in powers if i in monic or (fact is None and powers[i] == 1)]
        index = min(options, key=lambda i: (i not in monic, powers[i], -i), default=max(powers))
        if options and (fact is not None or max(powers) in variables_of(forms)):
            relations.append(relation := Relation(poly, index, fact))
            forms = [_rewritten(form, relation) for form in forms]
            conditions = [replace(c, value=relation.rewritten(c.value)) for c in conditions]
        else:
            index = max(powers)
        if powers[index] == 2:
            conditions = [*conditions, Condition(Quotient(poly), solved=index)]
    return forms, conditions, relations


def _rewritten(form: Form, relation: Relation) -> Form:
    values = {row: relation.rewritten(Quotient(entry, form.bottom)) for row, entry in form.entries.items()}
    bottom = common_multiple(values.values(), form.bottom**0)
    entries = {row: cleared(value, bottom) for row, value in values.items() if not value.top.is_zero()}
    return replace(form, entries=entries, bottom=bottom)
