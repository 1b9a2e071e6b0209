"""Puts a bound in the place of an atom: one from a hypothesis, a tangent line, monotonicity or an enclosure."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...kernel.binding import replace as substitute
from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Product, Proof
from ...kernel.terms import ONE, ZERO, Term, le, lt, number, product
from .difficulty import EASY, difficulty
from .forms import FUNCTIONS, TRANSCENDENTAL, below, constant_of, exp, log, parts_of, power, variables_of
from .step import MINUS, Claim, Option, Step

_TANGENT = 0.6  # added to the difficulty, as a bound gives up slack
Lemma = tuple[Term, Callable[[Step], object]]  # an inequality, and what puts it at hand


def standard_bounds(step: Step, claim: Claim) -> Iterator[Option]:
    atoms = [atom for atom in step.forms.atoms_in(claim.polynomial) if atom.op in TRANSCENDENTAL]
    for root in step.forms.atoms_in(claim.polynomial):
        if root.op == "sqrt":
            yield from _replacements(step, claim, root, (le(0, root), partial(Step.need, fact=le(0, root))), 0.8)
    for source, penalty in ((_tangents, _TANGENT), (_orders, 0.8)):
        for atom in sorted(atoms, key=lambda atom: -atom.depth):
            for lemma in source(step, claim, atom, [other for other in atoms if other.op == atom.op]):
                yield from _replacements(step, claim, atom, lemma, penalty)


def numeric_bounds(step: Step, claim: Claim) -> Iterator[Option]:
    for atom in step.forms.atoms_in(claim.polynomial):
        if atom.op in TRANSCENDENTAL:
            for digits in (2, 4, 9) if not variables_of(atom) else (3,):
                attempts = (
                    attempt
                    for fact in claim.domain.rounded_range(atom, digits)
                    for attempt in _replacements(step, claim, atom, (fact, partial(Step.need, fact=fact)), 0.9)
                )
                if attempt := next(attempts, None):
                    yield attempt
                    break


def hypotheses_as_bounds(step: Step, claim: Claim) -> Iterator[Option]:
    atoms = step.forms.atoms_in(claim.polynomial)
    inner = {x for atom in parts_of(claim.fact, *FUNCTIONS) for x in variables_of(atom)}
    for fact in sorted(claim.domain.essential, key=lambda fact: -fact.depth):
        for atom in atoms:
            if fact.op != "ne" and atom not in inner and not set(variables_of(atom)).isdisjoint(variables_of(fact)):
                yield from _replacements(step, claim, atom, (fact, lambda _: None), -0.3)


def tails(step: Step, claim: Claim) -> Iterator[Option]:
    """Bounds one exponential of a sum, as in a union bound, by its value where a hypothesis is tight."""
    forms, domain = step.forms, claim.domain
    exps = [atom for atom in forms.atoms_in(claim.polynomial) if atom.op == "exp" and variables_of(atom)]
    for atom in exps if len(exps) > 1 else ():
        for x in variables_of(atom):
            for bound in domain.bounds(x, domain.essential):
                rest, bases = forms.whole_logarithms(forms.scalar(substitute(atom.args[0], {x: bound.end})))
                if bases and constant_of(rest) is not None:
                    factors = [power(base, times) for base, times in bases]
                    value = forms.tidy(product(factors + [exp(forms.term(rest))] * (not rest.top.is_zero())))
                    fact = le(atom, value) if domain.sign(value - atom) > 0 else le(value, atom)
                    if domain.allows(fact):
                        yield from _replacements(step, claim, atom, (fact, partial(Step.need, fact=fact)), -1)


def _replacements(step: Step, claim: Claim, atom: Term, lemma: Lemma, penalty: float) -> Iterator[Option]:
    forms, domain = step.forms, claim.domain
    if (bound := forms.root(forms.gap(lemma[0]), atom)) is None:
        return
    written, weaker = forms.term(bound), ZERO
    if atom in parts_of(written, atom.op):
        return
    for coefficient in reversed(forms.coefficients(claim.polynomial, atom)):
        weaker = forms.term(coefficient) if weaker is ZERO else weaker * written + forms.term(coefficient)
    if domain.allows(le(0, weaker)) and domain.allows(le(weaker, forms.term(claim.polynomial))):
        lowered = forms.scalar(weaker)
        multiple = (Quotient(claim.polynomial) - lowered) / forms.gap(lemma[0])
        cost = max(difficulty(forms, lowered), difficulty(forms, multiple))
        attempt = partial(_through_bound, claim=claim, weaker=lowered, multiple=multiple, lemma=lemma)
        if penalty == _TANGENT and EASY <= cost < 2.3 * EASY:  # a second tangent may finish it
            yield 0, lambda inner: attempt(replace(inner, depth=min(inner.depth, 0)))
        yield cost if cost < EASY else max(EASY, cost + penalty), attempt


def _through_bound(step: Step, claim: Claim, weaker: Quotient, multiple: Quotient, lemma: Lemma) -> Proof:
    """The claim's gap is `weaker`, plus a multiple of the lemma's gap."""
    forms, (fact, justify) = step.forms, lemma
    justify(step)
    is_strict = claim.strict and fact.op == "lt" and step.shows(forms.positive(multiple, strict=True))
    rest = (
        []
        if weaker.top.is_zero() and (is_strict or not claim.strict)
        else [forms.positive(weaker, claim.strict and not is_strict)]
    )
    for needed in rest:
        step.need(needed)
    if (weight := constant_of(multiple)) is not None and weight > 0:
        used = Product(number(weight), (fact,))
    else:
        used = Product(ONE, (fact, step.need(forms.positive(multiple, is_strict))))
    return step.absurd([negate(claim.fact)], used, *([needed] for needed in rest))


def _tangents(step: Step, claim: Claim, atom: Term, peers: list[Term]) -> Iterator[Lemma]:
    """Tangents at the plain point and at the argument of each peer; and the tangent at this atom, read there."""
    if atom.op == "pi":
        return
    (u,) = atom.args
    if atom.op == "exp":
        yield lt(0, atom), lambda inner: inner.use("exp_pos", u)
        yield le(1 + u, atom), lambda inner: inner.use("exp_tangent", u)
    else:
        yield le(atom, u - 1), lambda inner: inner.use("log_tangent", u)
    plain = ZERO if atom.op == "exp" else ONE
    tangent = _exp_tangent if atom.op == "exp" else _log_tangent
    yield tangent(plain, u)
    for peer in peers:
        if peer is not atom:
            yield tangent(u, peer.args[0])
            yield tangent(peer.args[0], u)


def _exp_tangent(u: Term, at: Term) -> Lemma:
    fact = le(exp(at) * (1 + u - at), ONE if u is ZERO else exp(u))

    def justify(step: Step) -> None:
        laws = [(ONE, step.use("exp_add", u - at, at)), *([(MINUS, step.use("exp_zero"))] if u is ZERO else [])]
        product = [step.use("exp_tangent", u - at), step.use("exp_pos", at)]
        step.follows(fact, product, multiples=[(-weight, law) for weight, law in laws])

    return fact, justify


def _log_tangent(u: Term, at: Term) -> Lemma:
    fact = le(ZERO if u is ONE else log(u), log(at) + u / at - 1)

    def justify(step: Step) -> None:
        laws = [(ONE, step.use("log_mul", u / at, at)), *([(MINUS, step.use("log_one"))] if u is ONE else [])]
        step.follows(fact, [step.use("log_tangent", u / at)], multiples=laws)

    return fact, justify


def _orders(step: Step, claim: Claim, atom: Term, peers: list[Term]) -> Iterator[Lemma]:
    """Comparisons with the value at the plain point, and with each peer."""
    if atom.op == "pi":
        return
    plain = exp(ZERO) if atom.op == "exp" else log(ONE)
    for other in (plain, *peers):
        if other is not atom and (sign := claim.domain.sign(atom.args[0] - other.args[0])):
            pair = (other, atom) if sign > 0 else (atom, other)
            small, large = ((ONE if atom.op == "exp" else ZERO) if side is plain else side for side in pair)
            for strict in dict.fromkeys((claim.strict, False)):
                fact = below(small, large, strict)
                yield fact, partial(_compare, fact=fact, pair=pair, plain=plain)


def _compare(step: Step, fact: Term, pair: tuple[Term, Term], plain: Term) -> None:
    name = f"{plain.op}_{'increasing' if fact.op == 'lt' else 'monotone'}"
    order = step.use(name, *(side.args[0] for side in pair))
    if plain in pair:
        law = step.use("exp_zero" if plain.op == "exp" else "log_one")
        step.follows(fact, [order], multiples=[(ONE if plain is pair[1] else MINUS, law)])
