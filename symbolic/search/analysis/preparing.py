"""Brings a goal down to inequalities between variables, `exp`, `log` and `sqrt`."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from ...kernel.binding import abstract
from ...kernel.binding import replace as substitute
from ...kernel.logic import negate
from ...kernel.rules import Axiom, Have, Proof, Resolve
from ...kernel.terms import ONE, ZERO, Term, eq, le, lt, number
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from ..scalars.pieces import split_piece
from .algebra import by_contradiction
from .forms import FUNCTIONS, constant_of, parts_of, variables_of
from .step import MINUS, Step, Stuck
from .unknowns import PIECEWISE, is_plain, unprepared


def refute_prepared(step: Step, is_case: bool = False) -> Proof:
    """Remove equations, general powers and piecewise terms, innermost first, and then prove the claim."""
    step.search.budget.check()
    goal = step.goal
    facts = goal.relations
    step.hypotheses = tuple(fact for fact in facts if is_plain(fact) and fact not in goal.focus[-1:])
    if is_case:
        with suppress(Stuck):
            return step.goal.close(*_impossible(step.branch()))
    for fact in facts:
        if fact.op == "eq" and fact not in goal.focus[-1:] and is_plain(fact, "eq"):
            _use_equation(step, fact, facts)
            return refute_prepared(step)
    if pending := [part for fact in facts for part in unprepared(fact)]:
        step.goal.facts = dict.fromkeys(facts)
        if any(_open_hypothesis(step, part, facts) for part in reversed(pending) if part.op != "pow"):
            return refute_prepared(step)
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
        for i, fact in enumerate(step.hypotheses) if step.search.seeks_contradictions else ():
            if not step.search.domain(step.hypotheses[: i + 1], [fact]).size:
                return replace(step, hypotheses=step.hypotheses[:i]).finish(negate(fact))
    raise Stuck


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
    if exponent.args and (times := constant_of(step.forms.scalar(exponent))) is not None and times.q == 1:
        _rewrite(step, step.equate(power, base ** number(times)), facts)
    elif step.shows_plainly(lt(0, base)):
        _rewrite(step, step.use("pow_exp", base, exponent), [*facts, lt(0, base)])
    elif not step.shows(le(0, base)):
        _rewrite(step, step.name(power)[1], facts)
    elif not step.shows_plainly(le(base, 0)):
        return _each_case(step, lt(0, base), [*facts, le(0, base)])
    elif step.shows_plainly(lt(0, exponent)):
        is_zero = step.squeeze(base, ZERO)
        _rewrite(step, step.use("zero_pow", base, exponent), [*facts, is_zero])
    elif step.shows_plainly(le(exponent, 0)):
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

    def each(goal: Goal, _budget: Budget) -> Proof:
        return refute_prepared(replace(step, goal=goal), is_case=True)

    return step.goal.close(*split_piece(step.goal.branch(), piece, each, step.search.budget) or ())


def _open_hypothesis(step: Step, piece: Term, facts: list[Term]) -> bool:
    """Read a hypothesis such as `max(a, b) <= c` or `abs(a) <= c` as two, which needs no cases."""
    forms = step.forms
    for fact in facts:
        if fact.op in ("lt", "le") and fact not in step.goal.focus and piece in parts_of(fact, *PIECEWISE):
            values = (piece.args[0], -piece.args[0]) if piece.op == "abs" else piece.args
            limits = [le(piece, value) if piece.op == "min" else le(value, piece) for value in values]
            halves = [substitute(fact, {piece: value}) for value in values]
            changes = [forms.gap(half) - forms.gap(fact) for half in halves]
            if any(forms.gap(limit).top.is_zero() for limit in limits):
                continue
            weights = [forms.term(change / forms.gap(limit)) for change, limit in zip(changes, limits, strict=True)]
            if all(not any(unprepared(weight)) and step.shows(le(0, weight)) for weight in weights):
                step.goal.add(Axiom(f"{piece.op}_bounds", piece.args))
                for half, limit, weight in zip(halves, limits, weights, strict=True):
                    step.follows(half, [fact], [limit, le(0, weight)])
                step.goal.facts = dict.fromkeys([*(other for other in facts if other is not fact), *halves])
                return True
    return False
