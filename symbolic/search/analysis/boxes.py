"""Interval arithmetic, where the claim has room to spare: on the whole domain, or around the turns of a function."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor, log10

import numpy as np
from flint import fmpq

from ...kernel import replay
from ...kernel.errors import Rejected
from ...kernel.logic import negate
from ...kernel.rules import Enclose, Have, Proof
from ...kernel.terms import Term, le, lt, number
from .difficulty import EASY
from .domain import Domain, Values
from .forms import variables_of
from .slopes import Curve, curves
from .step import Claim, Option, Step, Stuck

Box = dict[Term, tuple[Term | None, Term | None]]  # the facts that bound each variable below and above
_FAR = 1e6  # points that reach this far suggest that there is no bound


def _simple(value: float, digits: int, upwards: bool) -> Term:
    """A numeral that `value` seems to be or to approach, or else `value` rounded."""
    near = Fraction(value).limit_denominator(100)
    if abs(near - value) <= 1e-8 and (near >= value - 1e-13 if upwards else near <= value + 1e-13):
        return number(near)
    unit = Fraction(10) ** (floor(log10(abs(value))) - digits + 1)
    return number((ceil if upwards else floor)(Fraction(value) / unit) * unit)


def rounded_range(domain: Domain, part: Term, digits: int) -> list[Term]:
    """Guesses at numeric bounds on `part`."""
    values = np.atleast_1d(domain.values(part))
    if not len(values := values[~np.isnan(values)]):
        return []
    low, high = float(values.min()), float(values.max())
    lower = [le(_simple(low, digits, upwards=False), part)] if abs(low) < _FAR else []
    return lower + ([le(part, _simple(high, digits, upwards=True))] if abs(high) < _FAR else [])


def _box(step: Step, domain: Domain, names: tuple[Term, ...], prove: bool) -> Box:
    box: Box = {}
    for x in names:
        ends: list[Term | None] = [None, None]
        for bound in domain.bounds(x, domain.essential):
            if bound.end.op == bound.slope.op == "number":
                is_upper = bound.slope.data < 0
                fact = le(x, bound.end) if is_upper else le(bound.end, x)
                known = ends[is_upper]
                if known is None or (bound.end.data < _end(known)) == is_upper:
                    ends[is_upper] = bound.fact if bound.fact.args == fact.args else fact
        for fact in rounded_range(domain, x, 2):
            is_upper = fact.args[0] is x
            known = ends[is_upper]
            is_better = known is None or (_end(fact) < _end(known) if is_upper else _end(fact) > _end(known))
            if is_better and any(
                len(variables_of(f)) > 1 or not step.forms.bound(f, x) or f.depth > 2 for f in domain.essential
            ):
                ends[is_upper] = fact if not prove or step.shows_plainly(fact) else known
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
    if max(middle.data.height_bits(), 0) > 40:
        raise Stuck
    above = _bisect(false, {**dict(others), x: (lt(middle, x), upper)}, allowance)
    return (Have(le(x, middle), above), *_bisect(false, {**dict(others), x: (lower, le(x, middle))}, allowance))


def _middle(low: fmpq | None, high: fmpq | None) -> fmpq:
    if low is None:
        return fmpq(0) if high is None else high - 1 - abs(high)
    return low + 1 + abs(low) if high is None else (low + high) / 2


def _enclose(step: Step, claim: Claim, box: Box, boxes: int) -> Proof:
    for fact in (fact for ends in box.values() for fact in ends if fact is not None):
        step.need(fact)
    return step.goal.close(*_bisect(negate(claim.fact), box, [boxes]))


def _has_room(claim: Claim) -> bool:
    gap, error = claim.domain.values.slack(claim.fact)
    return not (gap < 1e9 * error).any()


def by_enclosure(step: Step, fact: Term) -> Proof:
    """Prove a fact about constants."""
    return step.goal.close(*_bisect(negate(fact), {}, [1]))


def one_box(step: Step, claim: Claim) -> Iterator[Option]:
    names = variables_of(claim.fact)
    if _has_room(claim):
        box = _box(step, claim.domain, names, prove=False)
        try:
            _bisect(negate(claim.fact), box, [1])
        except Stuck:
            return
        yield 0, partial(_enclose, claim=claim, box=box, boxes=1)


def bisection(step: Step, claim: Claim) -> Iterator[Option]:
    if (names := variables_of(claim.fact)) and _has_room(claim):
        box = partial(_box, domain=claim.domain, names=names, prove=True)
        yield EASY + claim.difficulty * 0.9, lambda inner: _enclose(inner, claim, box(inner), step.search.limits.boxes)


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
