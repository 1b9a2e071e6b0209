"""Chooses the `given` facts under which the kernel's ring opens quotients and squares roots."""

from __future__ import annotations

from collections.abc import Container, Iterable
from functools import lru_cache

from ...kernel.logic import negate
from ...kernel.rules import Have
from ...kernel.terms import ZERO, Term, le, lt, ne
from ..budget import Budget
from ..goal import Goal, Method


@lru_cache(maxsize=1 << 14)
def conditions(part: Term) -> tuple[Term, ...]:
    """`divisor != 0` and `0 <= radicand` for the closed subterms of `part`, innermost first."""
    found = [condition for arg in part.args if arg.args for condition in conditions(arg)]
    if part.op == "sqrt":
        found.append(le(ZERO, part.args[0]))
    elif part.op == "div":
        found.append(ne(part.args[1], ZERO))
    elif part.op == "pow" and part.args[1].op == "number" and part.args[1].data < 0 and part.args[1].data.q == 1:
        found.append(ne(part.args[0], ZERO))
    return tuple(c for c in dict.fromkeys(found) if not c.loose and any(side.op != "number" for side in c.args))


def licences(terms: Iterable[Term], known: Container[Term]) -> tuple[Term, ...]:
    """The facts among `known` that meet, by their form alone, the conditions of `terms`."""
    needed = dict.fromkeys(condition for part in terms for condition in conditions(part))
    return tuple(dict.fromkeys(fact for condition in needed for fact in meeting(condition, known) or ()))


def prove_licences(goal: Goal, terms: Iterable[Term], method: Method, budget: Budget) -> tuple[Term, ...]:
    """As `licences`, after adding to `goal` each missing condition that `method` proves."""
    terms = list(terms)
    for condition in dict.fromkeys(condition for part in terms for condition in conditions(part)):
        if meeting(condition, goal.known) is None:
            side = goal.branch(focus=[negate(condition)])
            # Without the facts that lack a licence, the side goal cannot ask for this one again.
            side.drop(*(fact for fact in goal.facts if not is_licensed(fact, goal.known)))
            if is_licensed(condition, goal.known) and (proof := method(side, budget)):
                goal.add(Have(condition, proof))
    return licences(terms, goal.known)


def is_licensed(part: Term, known: Container[Term]) -> bool:
    return all(meeting(condition, known) is not None for condition in conditions(part))


def meeting(condition: Term, known: Container[Term]) -> tuple[Term, ...] | None:
    if condition.op == "ne":
        return _nonzero(condition.args[0], known)
    return next(((fact,) for fact in (condition, lt(*condition.args)) if fact in known), None)


def _nonzero(part: Term, known: Container[Term]) -> tuple[Term, ...] | None:
    if part.op == "number":
        return () if part.data else None
    for fact in (lt(ZERO, part), ne(part, ZERO)):
        if fact in known:
            return (fact,)
    if part.op in ("mul", "neg", "div"):
        factors = part.args
    elif part.op == "pow" and part.args[1].op == "number" and part.args[1].data.q == 1:
        factors = part.args[:1]
    else:
        return None
    found: tuple[Term, ...] = ()
    for factor in factors:
        if (facts := _nonzero(factor, known)) is None:
            return None
        found += facts
    return found
