"""Brings a goal down to inequalities between variables, `exp`, `log` and `sqrt`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ...kernel.binding import abstract
from ...kernel.binding import replace as substitute
from ...kernel.logic import negate
from ...kernel.ring import Ring
from ...kernel.rules import Axiom, Have, Identity, Product, Proof, Resolve
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, ZERO, Term, eq, le, lt, number
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from ..scalars.pieces import split_piece
from .algebra import by_contradiction
from .forms import FUNCTIONS, constant_of, parts_of, variables_of
from .step import MINUS, Step, Stuck

_PIECEWISE = ("abs", "max", "min")
_OPEN = ("add", "mul", "neg", "div", "pow", "number", "pi", "lt", "le", "eq", "ne", *FUNCTIONS, *_PIECEWISE)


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


def refute_prepared(step: Step, is_case: bool = False) -> Proof:
    """Remove equations, general powers and piecewise terms, innermost first, and then prove the claim."""
    goal = step.goal
    facts = goal.relations
    step.hypotheses = tuple(fact for fact in facts if _is_plain(fact) and fact not in goal.focus[-1:])
    if is_case:
        with suppress(Stuck):
            return step.goal.close(*_impossible(step.branch()))
    for fact in facts:
        if fact.op == "eq" and fact not in goal.focus[-1:] and _is_plain(fact, "eq"):
            _use_equation(step, fact, facts)
            return refute_prepared(step)
    if pending := [part for fact in facts for part in _unprepared(fact)]:
        part = min(pending, key=lambda part: part.depth)
        return _remove_power(step, part, facts) if part.op == "pow" else _remove_piece(step, part, facts)
    step.search.open_case()
    with suppress(Stuck):
        return goal.close(*step.branch().finish(negate(goal.focus[-1] if goal.focus else facts[-1])))
    return _impossible(step)


def _impossible(step: Step) -> Proof:
    """Refute the hypotheses of a case that does not arise. They may have no variable in common with the claim."""
    if not step.domain(*step.hypotheses).size:
        with suppress(Stuck):
            return by_contradiction(step)
        for fact in reversed(step.hypotheses) if step.search.seeks_contradictions else ():
            others = replace(step.branch(), hypotheses=tuple(other for other in step.hypotheses if other is not fact))
            if not step.domain(fact).size and others.domain(fact).size:
                return step.goal.close(*others.finish(negate(fact)))
    raise Stuck


def _unprepared(fact: Term) -> Iterator[Term]:
    for part in parts_of(fact, "pow", *_PIECEWISE):
        if part.op != "pow" or _is_general_power(part):
            yield part


def _is_plain(fact: Term, *ops: str) -> bool:
    return fact.op in ("lt", "le", "ne", *ops) and not any(_unprepared(fact))


def _rewrite(step: Step, equation: Term, facts: list[Term]) -> None:
    """Rewrite `facts`, and set aside what was added on the way to `equation`."""
    step.goal.facts = dict.fromkeys(facts)
    rewrite(step.goal, equation)


def _use_equation(step: Step, equation: Term, facts: list[Term]) -> None:
    """Eliminate a variable with `equation`, or else keep it as two inequalities."""
    forms, facts = step.forms, [fact for fact in facts if fact is not equation]
    gap = forms.gap(equation)
    solutions = [(x, value) for x in variables_of(equation) if (value := forms.solve(gap, x)) is not None]
    inner = {x for fact in facts for atom in parts_of(fact, *FUNCTIONS, "pow") for x in variables_of(atom)}
    for x, value in sorted(solutions, key=lambda pair: (pair[0] not in equation.args, pair[0] in inner)):
        try:
            multiplier = forms.term((forms.scalar(value) - forms.scalar(x)) / gap)
            return _rewrite(step, step.equate(x, value, [(multiplier, equation)]), facts)
        except Stuck:
            continue
    left, right = equation.args
    halves = (le(left, right), ONE), (le(right, left), MINUS)
    facts += [step.follows(half, multiples=[(sign, equation)]) for half, sign in halves]
    step.goal.facts = dict.fromkeys(facts)
    return None


def _remove_power(step: Step, power: Term, facts: list[Term]) -> Proof:
    base, exponent = power.args
    if (times := constant_of(step.forms.scalar(exponent))) is not None and times.q == 1:
        _rewrite(step, step.equate(power, base ** number(times)), facts)
    elif step.shows(lt(0, base)):
        _rewrite(step, step.use("pow_exp", base, exponent), [*facts, lt(0, base)])
    elif not step.shows(le(0, base)):
        _rewrite(step, step.name(power)[1], facts)
    elif not step.shows(le(base, 0)):
        return _each_case(step, lt(0, base), [*facts, le(0, base)])
    elif step.shows(lt(0, exponent)):
        is_zero = step.squeeze(base, ZERO)
        _rewrite(step, step.use("zero_pow", base, exponent), [*facts, is_zero])
    elif step.shows(le(exponent, 0)):
        is_zero = step.squeeze(exponent, ZERO)
        at_zero = step.goal.add(Axiom("congruence", (_raising(step, base), exponent, ZERO)))[0]
        step.goal.add(Resolve(at_zero, (is_zero,)))
        _rewrite(step, eq(power, base**0), [*facts, is_zero])
    else:
        return _each_case(step, lt(0, exponent), [*facts, step.need(le(0, exponent))])
    return refute_prepared(step)


def _raising(step: Step, base: Term) -> Term:
    unknown = step.search.name(step.names)
    return abstract(unknown, base**unknown)


def _each_case(step: Step, fact: Term, facts: list[Term]) -> Proof:
    step.goal.facts = dict.fromkeys(facts)
    step.goal.add(Have(negate(fact), refute_prepared(step.branch(fact))))
    return refute_prepared(step)


def _remove_piece(step: Step, piece: Term, facts: list[Term]) -> Proof:
    step.goal.facts = dict.fromkeys(facts)
    if _open_hypothesis(step, piece, facts):
        return refute_prepared(step)

    def each(goal: Goal, _budget: Budget) -> Proof:
        return refute_prepared(replace(step, goal=goal), is_case=True)

    return step.goal.close(*split_piece(step.goal.branch(), piece, each, step.search.budget) or ())


def _open_hypothesis(step: Step, piece: Term, facts: list[Term]) -> bool:
    """Read a hypothesis such as `max(a, b) <= c` or `abs(a) <= c` as two, which needs no cases."""
    forms = step.forms
    for fact in facts:
        if fact.op in ("lt", "le") and fact not in step.goal.focus and piece in parts_of(fact, *_PIECEWISE):
            values = (piece.args[0], -piece.args[0]) if piece.op == "abs" else piece.args
            limits = [le(piece, value) if piece.op == "min" else le(value, piece) for value in values]
            halves = [substitute(fact, {piece: value}) for value in values]
            changes = [forms.gap(half) - forms.gap(fact) for half in halves]
            if any(forms.gap(limit).top.is_zero() for limit in limits):
                continue
            weights = [forms.term(change / forms.gap(limit)) for change, limit in zip(changes, limits, strict=True)]
            if all(not any(_unprepared(weight)) and step.shows(le(0, weight)) for weight in weights):
                step.goal.add(Axiom(f"{piece.op}_bounds", piece.args))
                for half, limit, weight in zip(halves, limits, weights, strict=True):
                    step.follows(half, [fact], [limit, le(0, weight)])
                step.goal.facts = dict.fromkeys([*(other for other in facts if other is not fact), *halves])
                return True
    return False
