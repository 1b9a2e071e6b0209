"""Bounds a function by its value at an anchor and the sign of its derivative, through the mean value theorem."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from flint import fmpq_mpoly

from ...kernel.binding import replace
from ...kernel.calculus import derivative
from ...kernel.logic import negate
from ...kernel.meaning import defined
from ...kernel.quotients import Quotient
from ...kernel.rules import Have, Proof
from ...kernel.terms import ONE, ZERO, Term, le, lt, ne
from .difficulty import EASY, difficulty
from .forms import FUNCTIONS, below, exp, is_algebraic, log, parts_of, variables_of
from .mean_value import mean_value, narrow
from .step import MINUS, Claim, Option, Step


@dataclass(frozen=True)
class Curve:
    """The claim's polynomial over `divisor`, which is positive, as a function of `x`."""

    x: Term
    divisor: fmpq_mpoly
    value: Term
    slope: Quotient
    difficulty: float


def curves(step: Step, claim: Claim) -> list[Curve]:
    """Dividing by the coefficient of an atom lets the derivative remove that atom. The best come first."""
    if (key := (claim.fact, claim.domain)) not in step.search.curves:
        step.search.curves[key] = sorted(_curves(step, claim), key=lambda curve: curve.difficulty)
    return step.search.curves[key]


def _curves(step: Step, claim: Claim) -> Iterator[Curve]:
    forms = step.forms
    atoms = forms.atoms_in(claim.polynomial)
    for x in dict.fromkeys(x for atom in atoms if atom.op in FUNCTIONS for x in variables_of(atom)):
        moving = [atom for atom in atoms if x in variables_of(atom)]
        divisors = [forms.context.constant(1)]
        for atom in moving:
            coefficients = forms.coefficients(claim.polynomial, atom)
            divisors.append(coefficients[-1])
            if atom.op == "exp":
                divisors += [coefficients[-1] * forms.scalar(atom).top ** (len(coefficients) - 1), coefficients[0]]
        for divisor in {str(d): d for whole in divisors if (d := _moving_part(step, whole, x)) is not None}.values():
            value = forms.term(Quotient(claim.polynomial, divisor))
            if not (slope := forms.scalar(derivative(value, x))).top.is_zero():
                yield Curve(x, divisor, value, slope, difficulty(forms, slope))


def _moving_part(step: Step, polynomial: fmpq_mpoly, x: Term) -> fmpq_mpoly | None:
    """The product of the factors that depend on `x`, if it keeps its sign."""
    result = step.forms.context.constant(1)
    for factor, times in step.forms.factors(Quotient(polynomial))[1]:
        if x in variables_of(step.forms.term(factor)):
            factor, sign = step.oriented(factor)
            if not sign:
                return None
            result *= factor**times
    return result


def anchors(step: Step, claim: Claim, curve: Curve) -> list[Term]:
    """Values of `x` at which functions take plain values, the slope vanishes, or a hypothesis is tight."""
    forms, x = step.forms, curve.x
    functions = [atom for atom in parts_of(curve.value, "exp", "log") if x in variables_of(atom)]
    vanishing = [forms.scalar(atom.args[0] if atom.op == "exp" else atom.args[0] - 1) for atom in functions]
    for value in (curve.slope, *(forms.gap(fact) for fact in claim.domain.essential if x in variables_of(fact))):
        for factor, times in forms.factors(value)[1]:
            if times > 0:
                vanishing += _inverted(step, Quotient(factor), x)
    peers = parts_of(curve.value, "exp", "log")
    vanishing += [forms.scalar(a.args[0] - b.args[0]) for a in functions for b in peers if a.op == b.op and a is not b]
    found = [forms.solve(value, x) for value in vanishing]
    about = [fact for fact in claim.domain.essential if x in variables_of(fact)]
    is_vague = len(claim.domain.bounds(x, about)) < len(about)
    guesses = (
        [side for fact in claim.domain.rounded_range(x, 3) for side in fact.args if side is not x] if is_vague else []
    )
    return list(dict.fromkeys(anchor for anchor in (*found, ZERO, ONE, *guesses) if anchor is not None))


def _inverted(step: Step, value: Quotient, x: Term) -> list[Quotient]:
    """Something simpler that vanishes with `value`, when `x` occurs only inside one function."""
    forms = step.forms
    moving = [atom for atom in forms.atoms_in(value.top) if x in variables_of(atom)]
    if len(moving) != 1 or moving[0] is x or (root := forms.root(value, moving[0])) is None:
        return [value]
    level = forms.term(root)
    if moving[0].op == "exp" and level.op == "number" and level.data <= 0:
        return []
    inverse = {"exp": log(level), "log": exp(level), "sqrt": level**2}[moving[0].op]
    plain = {log(ONE): ZERO, exp(ZERO): ONE}.get(inverse, inverse)
    return _inverted(step, forms.scalar(moving[0].args[0] - plain), x)


def monotone(step: Step, claim: Claim) -> Iterator[Option]:
    """The function rises as `x` moves away from an anchor at which the claim holds."""
    forms, domain = step.forms, claim.domain
    for curve in curves(step, claim):
        slope, x = forms.term(curve.slope), curve.x
        for anchor in anchors(step, claim, curve):
            rising = le(0, slope * (x - anchor))
            if not domain.allows(rising):
                continue
            there = domain.towards(x, anchor, between=False)
            if there.allows(le(0, curve.value)) and domain.towards(x, anchor, between=True).allows(rising):
                cost = curve.difficulty
                if not domain.suffices(defined(start := replace(curve.value, {x: anchor}))):
                    continue
                if there.signs(curve.value) and variables_of(start):
                    at_anchor = difficulty(forms, forms.scalar(start))
                    cost = max(
                        cost, at_anchor if at_anchor < EASY else max(EASY, min(at_anchor - 0.4, claim.difficulty))
                    )
                if variables_of(anchor) and not is_algebraic(anchor):
                    cost = max(cost, EASY) + 0.6
                attempt = partial(on_curve, claim=claim, curve=curve, attempt=partial(_from_anchor, anchor=anchor))
                yield cost + 0.2 * (cost >= EASY), attempt
                break


def on_curve(step: Step, claim: Claim, curve: Curve, attempt: Callable[..., Proof]) -> Proof:
    """Prove the claim by having `attempt` prove it of the curve."""
    fact = below(0, curve.value, claim.strict)
    divisor = [] if curve.divisor.is_one() else [step.need(step.forms.positive(curve.divisor, strict=True))]
    step.have(fact, partial(attempt, fact=fact, curve=curve))
    return step.absurd([negate(claim.fact)], [fact, *divisor])


def _from_anchor(step: Step, fact: Term, curve: Curve, anchor: Term) -> Proof:
    x, start = curve.x, replace(fact, {curve.x: anchor})
    is_steep = fact.op == "lt" and not step.shows(start)  # then the slope must make the inequality strict
    if is_steep:
        step.need(ne(x, anchor))
    start = step.need(le(*start.args) if is_steep else start)
    sides = step.domain(x, anchor).signs(x - anchor)
    for sign in sorted(sides):
        ends = (anchor, x) if sign > 0 else (x, anchor)
        is_known = lt(*ends) in step.goal.known
        inner = step.under(lt(*ends))
        point, chord = mean_value(inner, curve.value, x, *ends)
        hypotheses = inner.hypotheses
        narrow(inner, x, point, step.domain(fact, anchor).essential)
        slope = replace(step.forms.term(curve.slope if sign > 0 else -curve.slope), {x: point})
        rise = inner.need(below(0, slope, is_steep))
        inner.hypotheses = hypotheses
        proof = inner.absurd(
            [negate(fact)], [start], [rise, lt(*ends)], multiples=[(MINUS if sign > 0 else ONE, chord)]
        )
        if is_known:
            return step.goal.close(*proof)
        step.goal.add(Have(negate(lt(*ends)), proof))
    if is_steep:
        return step.absurd([ne(x, anchor)], [step.need(le(x, anchor)), step.need(le(anchor, x))])
    return step.clash(step.rewrite(step.squeeze(x, anchor), negate(fact)))
