"""Tells the parts of a goal that this search can open from those that it must treat as variables."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ...kernel.logic import negate
from ...kernel.ring import Ring
from ...kernel.rules import Axiom, Have, Identity, Product
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, Term, eq
from ..scalars.definitions import rewrite
from .forms import FUNCTIONS, MAX_POWER, parts_of, variables_of
from .step import Step

PIECEWISE = ("abs", "max", "min")
_OPEN = ("add", "mul", "neg", "div", "pow", "number", "pi", "lt", "le", "eq", "ne", *FUNCTIONS, *PIECEWISE)


@lru_cache(maxsize=1 << 12)
def unknowns_in(part: Term) -> tuple[Term, ...]:
    """The variables, and the terms that count as such: norms, sums, function values."""
    if part.op not in _OPEN:
        return (part,)
    return tuple(dict.fromkeys(unknown for arg in part.args for unknown in unknowns_in(arg)))


@lru_cache(maxsize=1 << 12)
def is_analytic(part: Term) -> bool:
    if part.op in ("exp", "log", "pi"):
        return True
    return part.op in _OPEN and (_is_general_power(part) or any(map(is_analytic, part.args)))


def _is_general_power(part: Term) -> bool:
    return part.op == "pow" and not (part.args[1].op == "number" and part.args[1].data.q == 1)


def _is_high_power(part: Term) -> bool:
    """A whole power that is better not expanded."""
    base, exponent = part.args
    return base.op == "add" and bool(variables_of(base)) and abs(exponent.data) > MAX_POWER


def name_unknowns(step: Step) -> None:
    """Put a variable in the place of each other unknown, and note what its form says about it."""
    goal = step.goal
    for fact in list(goal.facts):
        if fact.op == "lt" and all(side.sort.fits(INTEGER) for side in fact.args) and fact not in goal.focus:
            step.use("discrete", *fact.args)
    unknowns = list(dict.fromkeys(unknown for fact in goal.relations for unknown in unknowns_in(fact)))
    for unknown in unknowns:
        if unknown.sort == NATURAL:
            goal.add(Axiom("natural_nonneg", (unknown,)))
        elif unknown.op == "norm":
            goal.add(Axiom("norm_nonneg", unknown.args))
    opaque = sorted((unknown for unknown in unknowns if unknown.op != "variable"), key=lambda part: -part.depth)
    ring = Ring.of(opaque)
    for i, unknown in enumerate(opaque):
        twin = next((other for other in opaque[i + 1 :] if ring.key(other) == ring.key(unknown)), None)
        rewrite(goal, step.name(unknown)[1] if twin is None else _same(step, unknown, twin))


def _same(step: Step, unknown: Term, twin: Term) -> Term:
    equation = eq(unknown, twin)
    step.goal.add(Have(equation, (Identity((Product(ONE, (negate(equation),)),)),)))
    return equation


def unprepared(fact: Term) -> Iterator[Term]:
    for part in parts_of(fact, "pow", *PIECEWISE):
        if part.op != "pow" or _is_general_power(part) or _is_high_power(part):
            yield part


def is_plain(fact: Term, *ops: str) -> bool:
    return fact.op in ("lt", "le", "ne", *ops) and not any(unprepared(fact))
