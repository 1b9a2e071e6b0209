"""Splits the domain where the claim changes its character, and exchanges the claim with a hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Proof
from ...kernel.terms import Term, le, lt
from .difficulty import EASY, difficulty
from .forms import FUNCTIONS, is_algebraic, parts_of
from .slopes import anchors, curves
from .step import Claim, Option, Step


def contrapositives(step: Step, claim: Claim) -> Iterator[Option]:
    """A hypothesis with functions in it can be worked on only as the claim."""
    for fact in claim.domain.essential:
        if not is_algebraic(fact) and fact.op != "ne":
            cost = difficulty(step.forms, step.forms.gap(fact))
            yield max(cost, EASY) + 2 * claim.difficulty, partial(_exchange, claim=claim, fact=fact)


def _exchange(step: Step, claim: Claim, fact: Term) -> Proof:
    step.hypotheses = (*(other for other in step.hypotheses if other is not fact), negate(claim.fact))
    return step.finish(negate(fact))


def splits(step: Step, claim: Claim) -> Iterator[Option]:
    seen = set()
    for source, penalty in ((_equalities, 0.3), (_turns, 1.2)):
        for divide in source(step, claim):
            value = step.forms.scalar(divide)
            if not claim.domain.sign(divide) and str(value) not in seen:
                seen |= {str(value), str(-value)}
                attempt = partial(Step.cases, fact=step.forms.positive(value, strict=True), claim=claim.fact)
                yield max(claim.difficulty, EASY) + penalty + len(seen) / 10, attempt


def faces(step: Step, claim: Claim) -> Iterator[Option]:
    """A strict claim may hold for one reason inside the domain, and for another on its boundary."""
    for fact in claim.domain.faces if claim.strict else ():
        if claim.domain.signs(fact.args[1] - fact.args[0]):
            yield max(claim.difficulty, EASY) + 0.4, partial(Step.cases, fact=lt(*fact.args), claim=claim.fact)


def _equalities(step: Step, claim: Claim) -> Iterator[Term]:
    """Terms that vanish where a hypothesis with `!=` fails, where the claim is tight, or where two such places meet."""
    domain = claim.domain
    yield from (fact.args[1] - fact.args[0] for fact in domain.essential if fact.op == "ne")
    for curve in curves(step, claim):
        ends = anchors(step, claim, curve)
        tight = [end for end in ends if domain.towards(curve.x, end, between=False).allows(le(curve.value, 0))]
        yield from (first - second for first, second in combinations(tight, 2))
        yield from (curve.x - end for end in tight)


def _turns(step: Step, claim: Claim) -> Iterator[Term]:
    """Terms whose signs decide which function is the larger, which bound on it helps, or which way the claim slopes."""
    forms = step.forms
    for first, second in combinations(parts_of(claim.fact, "exp", "log"), 2):
        if first.op == second.op and is_algebraic(first.args[0] - second.args[0]):
            yield first.args[0] - second.args[0]
    for atom in forms.atoms_in(claim.polynomial):
        if atom.op in FUNCTIONS:
            for coefficient in forms.coefficients(claim.polynomial, atom):
                factors = (forms.term(factor) for factor, _ in forms.factors(Quotient(coefficient))[1])
                yield from filter(is_algebraic, factors)
    for curve in curves(step, claim):
        yield from filter(is_algebraic, (forms.term(f) for f, times in forms.factors(curve.slope)[1] if times > 0))
