"""A concave function lies above its chord, so a claim that holds at both ends of an interval holds inside."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...kernel.binding import replace
from ...kernel.calculus import derivative
from ...kernel.logic import negate
from ...kernel.meaning import defined
from ...kernel.rules import Proof
from ...kernel.terms import Term, le, lt
from .difficulty import EASY, difficulty
from .forms import below, variables_of
from .mean_value import mean_value
from .slopes import Curve, anchors, curves, on_curve
from .step import Claim, Option, Step


def concave(step: Step, claim: Claim) -> Iterator[Option]:
    forms, domain = step.forms, claim.domain
    for curve in curves(step, claim):
        x, slope = curve.x, forms.term(curve.slope)
        if domain.sign(slope) or len(domain.bounds(x, domain.essential)) < 2:
            continue
        bend = derivative(slope, x)
        if not domain.allows(le(bend, 0)):
            continue
        ends: dict[int, Term] = {}
        for anchor in anchors(step, claim, curve):
            start = replace(curve.value, {x: anchor})
            if domain.allows(le(0, start)) and domain.suffices(defined(start)):
                ends.setdefault(domain.sign(x - anchor), anchor)
        if 1 in ends and -1 in ends:
            attempt = partial(_above_chord, low=ends[1], high=ends[-1])
            cost = max(EASY, difficulty(forms, forms.scalar(bend))) + 0.2
            yield cost, partial(on_curve, claim=claim, curve=curve, attempt=attempt)


def _above_chord(step: Step, fact: Term, curve: Curve, low: Term, high: Term) -> Proof:
    x, slope, denial = curve.x, step.forms.term(curve.slope), negate(fact)
    is_curved = fact.op == "lt" and not all(step.shows(replace(fact, {x: end})) for end in (low, high))
    at_low, at_high = (step.need(replace(le(*fact.args) if is_curved else fact, {x: end})) for end in (low, high))
    after, before = lt(low, x), lt(x, high)
    for order, end in ((after, low), (before, high)):
        if not step.shows(order):
            step.have(order, partial(_at_end, order=order, x=x, end=end, fact=fact))
    step.learn(after, before)
    first, left_chord = mean_value(step, curve.value, x, low, x)
    second, right_chord = mean_value(step, curve.value, x, x, high)
    third, slopes = mean_value(step, slope, x, first, second)
    inside = step.need(lt(low, third)), step.need(lt(third, high))
    hypotheses = step.hypotheses
    step.hypotheses = (*(known for known in hypotheses if {x, first, second}.isdisjoint(variables_of(known))), *inside)
    bend = step.need(below(replace(step.forms.tidy(derivative(slope, x)), {x: third}), 0, is_curved))
    step.hypotheses = hypotheses
    products = (
        [before, denial],
        [after, denial],
        [before, at_low],
        [after, at_high],
        [after, before, bend, lt(first, second)],
    )
    multiples = (x - high, left_chord), (x - low, right_chord), ((x - low) * (high - x), slopes)
    return step.absurd(*products, multiples=multiples)


def _at_end(step: Step, order: Term, x: Term, end: Term, fact: Term) -> Proof:
    """Where `x` is at an end, the claim is known."""
    step.learn(negate(order))
    return step.clash(step.need(negate(step.rewrite(step.squeeze(x, end), negate(fact)))))
