"""What to try for a claim, by its shape. One that is normal, irreducible and beyond algebra goes to the moves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...kernel.logic import negate
from ...kernel.rules import Proof
from ...kernel.terms import Term, le, lt, number
from .algebra import by_algebra, by_contradiction
from .boxes import by_enclosure
from .difficulty import difficulty
from .domain import Domain
from .factors import by_factors, is_irreducible
from .forms import constant_of, is_algebraic, parts_of, variables_of
from .moves import by_laws, by_moves
from .normal import normalise
from .roots import by_sign_of_root, lower_powers
from .step import Attempt, Claim, Step


def attempts(step: Step, fact: Term) -> Iterator[Attempt]:
    if not step.domain(fact).size:
        yield by_contradiction
        yield partial(by_algebra, fact=fact)
    if (normal := negate(normalise(step, negate(fact)))) is not fact:
        yield partial(Step.finish, fact=normal)
    elif not (domain := step.domain(fact)).size:
        yield from _contradictions(step, fact)
    elif fact.op == "eq":
        yield partial(_equation, fact=fact)
    elif fact.op == "ne":
        yield from _distinct(step, fact, domain)
    else:
        yield from _inequality(step, fact, domain)
        if not variables_of(fact):
            yield partial(by_enclosure, fact=fact)


def _inequality(step: Step, fact: Term, domain: Domain) -> Iterator[Attempt]:
    forms = step.forms
    if not is_irreducible(forms, gap := forms.gap(fact)):
        yield partial(by_factors, fact=fact)
        if gap.bottom is None and constant_of(gap) is None:
            yield partial(by_algebra, fact=fact)
    elif (atom := forms.term(gap)).op == "exp":
        yield lambda inner: inner.absurd([negate(fact)], [inner.need(lt(0, atom))])
    elif atom.op == "sqrt":
        yield partial(by_sign_of_root, fact=fact, root=atom)
    elif attempt := lower_powers(step, fact):
        yield attempt
    elif not variables_of(fact) and domain.signs(atom):
        yield from by_laws(step, Claim(fact, gap.top, domain, 0))
    else:
        yield partial(by_algebra, fact=fact)
        if parts_of(fact, "sqrt") or not all(map(is_algebraic, (fact, *domain.essential))):
            yield from by_moves(step, Claim(fact, gap.top, domain, difficulty(forms, gap)))


def _contradictions(step: Step, claim: Term) -> Iterator[Attempt]:
    """No point meets the hypotheses, so one of them may be refuted by the others, perhaps with the negated claim."""
    for fact in step.hypotheses if step.depth > 0 else ():
        if fact.op == "le" and le(*fact.args[::-1]) in step.hypotheses:  # an equation, of which one half may do
            others = tuple(other for other in step.hypotheses if other is not fact)
            yield partial(_exchanged, hypotheses=others, fact=claim)
    for extra in ((), (negate(claim),)) if step.depth > 0 and step.search.seeks_contradictions else ():
        for fact in reversed(step.hypotheses):
            others = (*(other for other in step.hypotheses if other is not fact), *extra)
            if all(other.op != "eq" for other in extra) and step.search.domain(others, [fact]).size:
                step.search.spend()
                yield partial(_exchanged, hypotheses=others, fact=negate(fact))


def _exchanged(step: Step, hypotheses: tuple[Term, ...], fact: Term) -> Proof:
    return replace(step, hypotheses=hypotheses, depth=step.depth - 1).finish(fact)


def _equation(step: Step, fact: Term) -> Proof:
    if step.forms.gap(fact).top.is_zero():
        return step.absurd([negate(fact)])
    return step.clash(step.squeeze(*fact.args))


def _distinct(step: Step, fact: Term, domain: Domain) -> Iterator[Attempt]:
    left, right = fact.args
    if sign := domain.sign(right - left):
        order = lt(left, right) if sign > 0 else lt(right, left)
        yield lambda inner: inner.absurd([inner.need(order)], multiples=[(number(-sign), negate(fact))])
    if not is_irreducible(step.forms, step.forms.gap(fact)):
        yield lambda inner: inner.absurd([], multiples=[(1 / (left - right), negate(fact))])
    yield partial(by_algebra, fact=fact)
    for other in domain.essential if step.depth > 0 else ():
        if other.op == "ne" and not domain.sign(other.args[1] - other.args[0]):
            yield partial(Step.cases, fact=lt(*other.args), claim=fact)
