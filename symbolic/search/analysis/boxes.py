"""Interval arithmetic, where the claim has room to spare: on the whole domain, or around the turns of a function."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor

import numpy as np
from flint import fmpq

from ...kernel import replay
from ...kernel.errors import Rejected
from ...kernel.logic import negate
from ...kernel.rules import Enclose, Have, Proof
from ...kernel.terms import Term, le, lt, number
from .difficulty import EASY
from .domain import Domain
from .forms import variables_of
from .slopes import Curve, curves
from .step import Claim, Option, Step, Stuck
from .values import Values

Box = dict[Term, tuple[Term | None, Term | None]]  # the facts that bound each variable below and above
_FEW_BOXES = 24


def _box(step: Step, domain: Domain, names: tuple[Term, ...], accepts: Callable[[Term], bool]) -> Box:
    """From the hypotheses that bound a variable by a numeral, and from better guesses, if they are accepted."""
    box: Box = {}
    for x in names:
        about = [fact for fact in domain.essential if x in variables_of(fact)]
        bounds = [bound for bound in domain.bounds(x, about) if bound.end.op == bound.slope.op == "number"]
        stated = [le(x, bound.end) if bound.slope.data < 0 else le(bound.end, x) for bound in bounds]
        guessed = domain.rounded_range(x, 2) if len(bounds) < len(about) else []
        ends = []
        for side, sign in ((1, -1), (0, 1)):
            facts = sorted((f for f in stated + guessed if f.args[side] is x), key=lambda f: sign * _end(f))
            best = next((fact for fact in facts if fact in stated or accepts(fact)), None)
            ends.append(lt(*best.args) if best and lt(*best.args) in step.hypotheses else best)
        box[x] = ends[0], ends[1]
    return box


def _end(fact: Term) -> fmpq:
    end: fmpq = next(side.data for side in fact.args if side.op == "number")
    return end


def _bisect(false: Term, box: Box, allowance: list[int]) -> Proof:
    """Refute `false` on `box`, halving it for as long as the allowance of boxes lasts."""
    allowance[0] -= 1
    rule = Enclose(false, tuple(fact for ends in box.values() for fact in ends if fact is not None))
    try:
        replay.refute([false, *rule.bounds], (rule,))
        return (rule,)
    except Rejected:
        if allowance[0] < 2 or not box:
            raise Stuck from None
    (x, (lower, upper)), *others = box.items()
    middle = number(_middle(*(None if fact is None else _end(fact) for fact in (lower, upper))))
    if middle.data.height_bits() > 40:
        raise Stuck
    above = _bisect(false, {**dict(others), x: (lt(middle, x), upper)}, allowance)
    return (Have(le(x, middle), above), *_bisect(false, {**dict(others), x: (lower, le(x, middle))}, allowance))


def _middle(low: fmpq | None, high: fmpq | None) -> fmpq:
    if low is None:
        return fmpq(0) if high is None else high - 1 - abs(high)
    return low + 1 + abs(low) if high is None else (low + high) / 2


def _enclose(step: Step, claim: Claim, boxes: int) -> Proof:
    box = _box(step, claim.domain, variables_of(claim.fact), step.shows_plainly)
    for fact in (fact for ends in box.values() for fact in ends if fact is not None):
        step.need(fact)
    return step.goal.close(*_bisect(negate(claim.fact), box, [boxes]))


def by_enclosure(step: Step, fact: Term) -> Proof:
    """Prove a fact about constants."""
    return step.goal.close(*_bisect(negate(fact), {}, [1]))


def bisections(step: Step, claim: Claim) -> Iterator[Option]:
    """A few boxes are tried at once, on bounds that are only guessed; many boxes are a last resort."""
    gap, error = claim.domain.values.slack(claim.fact)
    if (gap < 1e9 * error).any():
        return
    boxes = step.search.limits.boxes
    try:
        guess = _box(step, claim.domain, variables_of(claim.fact), lambda _: True)
        is_bounded = all(None not in ends for ends in guess.values())
        proof = _bisect(negate(claim.fact), guess, [min(boxes, _FEW_BOXES) if is_bounded else 1])
        yield 0 if len(proof) == 1 else EASY + 0.1, partial(_enclose, claim=claim, boxes=boxes)
    except Stuck:
        if boxes > _FEW_BOXES:
            yield EASY + claim.difficulty, partial(_enclose, claim=claim, boxes=boxes)


def brackets(step: Step, claim: Claim) -> Iterator[Option]:
    """In one variable: cut out a short interval around a turn, so that the function has fewer turns on each side."""
    if len(variables_of(claim.fact)) == 1:
        for curve in curves(step, claim)[:2]:
            if (turn := _turn(step, claim, curve)) is not None:
                yield max(curve.difficulty, EASY) + 0.5, partial(_around, claim=claim, x=curve.x, turn=turn)


def _turn(step: Step, claim: Claim, curve: Curve) -> float | None:
    """A point, as central as may be, at which the slope changes sign."""
    slope, values = step.forms.term(curve.slope), claim.domain.values
    turn = None
    for _ in range(5):
        signs = values.sign(slope) * np.ones_like(values(curve.x))
        order = np.argsort(values(curve.x)[signs != 0])
        points, signs = values(curve.x)[signs != 0][order], signs[signs != 0][order]
        if not len(changes := np.flatnonzero(signs[1:] != signs[:-1])):
            break
        low, high = points[changes[len(changes) // 2] :][:2]
        turn, values = float(low + high) / 2, Values({curve.x: np.linspace(low, high, 64)})
    return turn


def _around(step: Step, claim: Claim, x: Term, turn: float) -> Proof:
    exact = number(Fraction(turn).limit_denominator(100))
    gap, error = Values({x: np.array([float(exact.data)])}).slack(claim.fact)
    if abs(float(exact.data) - turn) < 1e-3 and not gap > error:
        return step.cases(lt(exact, x), claim.fact)
    for scale in range(1, 24):
        unit = Fraction(2) ** (floor(np.log2(abs(turn) + 1e-9)) - scale)
        low = floor(Fraction(turn) / unit - Fraction(1, 8)) * unit
        high = ceil(Fraction(turn) / unit + Fraction(1, 8)) * unit
        lower, upper = le(number(low), x), le(x, number(high))
        try:
            middle = _bisect(negate(claim.fact), {x: (lower, upper)}, [1])
        except Stuck:
            continue
        for fact in (lower, upper):
            if not (claim.domain.allows(fact) and step.shows(fact)):
                step.goal.add(Have(fact, step.under(negate(fact)).finish(claim.fact)))
        return step.goal.close(*middle)
    raise Stuck
