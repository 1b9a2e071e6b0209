"""Shows that a constant is the best: one family of points refutes the claim at every value just beyond it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from time import monotonic
from typing import Any

from ..deciding import decide
from ..judging import Sequent
from ..symbolic.kernel import verdicts
from ..symbolic.kernel.binding import rebuild, replace
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.evaluation import Table
from ..symbolic.kernel.logic import all_of, conjuncts, negate
from ..symbolic.kernel.terms import ZERO, Term, eq, le, lt, make, number, total, variables
from ..symbolic.kernel.verdicts import Point, Verdict
from ..symbolic.statements.plain import plain


def failing_beyond(sequent: Sequent, name: Term, best: Term, beyond: Fraction, deadline: float) -> Point | None:
    """A point in terms of the constant `name`, proved to be a witness from `best`, excluded, to `beyond`."""
    assert sequent.conclusion is not None
    failure, end = all_of([*sequent.premises, negate(sequent.conclusion)]), number(beyond)
    is_above = bool(plain(end) > plain(best))
    between = (lt(best, name), le(name, end)) if is_above else (lt(name, best), le(end, name))
    for point in _starts(sequent, name, best, end, deadline):
        for family in _families(point, (name - best) / (end - best)):
            if _seems_to_fail(failure, family, name, best + (end - best) / 10**6):
                size = max((len(value) for value in point.values() if isinstance(value, tuple)), default=1)
                scalar = _in_coordinates(failure, family, size)
                if decide(Sequent(between, scalar), min(5.0, deadline - monotonic())).verdict == Verdict.PROVED:
                    return family
    return None


def _starts(sequent: Sequent, name: Term, best: Term, end: Term, deadline: float) -> Iterator[Point]:
    """Witnesses at `end`: one that attains the bound at `best` if there is one, and then any."""
    assert sequent.conclusion is not None
    premises = tuple(replace(fact, {name: end}) for fact in sequent.premises)
    bound = replace(conjuncts(sequent.conclusion)[-1], {name: best})
    tight = [replace(fact, {name: end}) for fact in sequent.premises if name in variables(fact)] or [bound]
    for extra in ([eq(*fact.args) for fact in tight if fact.op == "le"], []):
        question = Sequent((*premises, *extra), replace(sequent.conclusion, {name: end}))
        point = decide(question, min(2.0, deadline - monotonic()), effort=2).finding.point
        if point is not None and not any(isinstance(value, Table) for value in point.values()):
            yield point


def _families(point: Point, nearness: Term) -> Iterator[Point]:
    """`nearness` is 1 at the point, and tends to 0. A value stays, tends to a simple number, or runs off."""
    yield point
    for name, value in point.items():
        if isinstance(value, Term) and value.op == "number" and value is not ZERO:
            exact = Fraction(str(value.data))
            for limit in dict.fromkeys(exact.limit_denominator(most) for most in (1, 4, 16)):
                yield {**point, name: number(limit) + number(exact - limit) * nearness}
            yield {**point, name: value / nearness}


def _seems_to_fail(failure: Term, family: Point, name: Term, value: Term) -> bool:
    point = {key: replace(part, {name: value}) if isinstance(part, Term) else part for key, part in family.items()}
    with suppress(Rejected):
        return bool(verdicts.satisfy([failure], {**point, name: value}))
    return False


def _in_coordinates(part: Term, point: Point, size: int) -> Any:
    """`part` at `point`: a term with no vector in it, or a tuple of them."""
    if part in point or not part.args:
        return point.get(part, (ZERO,) * size if part.op == "zero" else part)
    args = [_in_coordinates(arg, point, size) for arg in part.args]
    if not any(isinstance(arg, tuple) for arg in args):
        return rebuild(part, args)
    rows = list(zip(*(arg if isinstance(arg, tuple) else (arg,) * size for arg in args), strict=True))
    match part.op:
        case "inner":
            return total(left * right for left, right in rows)
        case "norm":
            return make("sqrt", total(row[0] ** 2 for row in rows))
        case "eq" | "ne":
            return make(part.op, total((left - right) ** 2 for left, right in rows), ZERO)
    return tuple(make(part.op, *row) for row in rows)
