"""Bounds a sum of exponentials term by term, as a union bound shares out its failure probability."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flint import fmpq_mpoly

from ...kernel.logic import negate
from ...kernel.rules import Proof
from ...kernel.terms import Term
from .difficulty import EASY
from .forms import variables_of
from .step import Claim, Option, Step


def equal_shares(step: Step, claim: Claim) -> Iterator[Option]:
    forms, rest = step.forms, claim.polynomial
    tails: list[fmpq_mpoly] = []
    for atom in forms.atoms_in(rest):
        if atom.op == "exp" and variables_of(atom) and len(coefficients := forms.coefficients(rest, atom)) > 1:
            tails.append(rest - coefficients[0])
            rest = coefficients[0]
    parts = [forms.positive(rest / len(tails) + tail, claim.strict) for tail in tails]
    if len(parts) > 1 and all(map(claim.domain.allows, parts)):
        yield EASY, partial(_add_up, claim=claim, parts=parts)


def _add_up(step: Step, claim: Claim, parts: list[Term]) -> Proof:
    return step.absurd([negate(claim.fact)], *([step.need(part)] for part in parts))
