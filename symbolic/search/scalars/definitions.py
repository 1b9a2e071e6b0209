"""Substitutes the equations that define a scalar or vector variable."""

from __future__ import annotations

from ...kernel.rules import Rewrite
from ...kernel.terms import Term, variables
from ..goal import Goal

_DEEPEST = 60  # of a value that is substituted, so that a long chain of definitions stays within the kernel's limit


def substitute_definitions(goal: Goal) -> None:
    """Rewrite `goal` in place with each fact `x = ...` or `... = x`, until no active fact mentions that `x`."""
    while found := next(filter(None, map(_definition, goal.facts)), None):
        equation, backwards = found
        rewrite(goal, equation, backwards)


def rewrite(goal: Goal, equation: Term, backwards: bool = False) -> None:
    """Replace the left side of `equation` by its right in the active facts and the focus, and set it aside."""
    goal.drop(equation)
    old = equation.args[backwards]
    if stale := tuple(fact for fact in goal.facts if occurs(old, fact)):
        goal.drop(*stale)
        renewed = dict(zip(stale, goal.add(Rewrite(equation, stale, backwards)), strict=True))
        was_focus = equation in goal.focus
        goal.focus = [renewed.get(fact, fact) for fact in goal.focus if fact is not equation]
        if was_focus:
            goal.focus += [fact for fact in renewed.values() if fact not in goal.focus]


def occurs(part: Term, whole: Term) -> bool:
    waiting, seen = [whole], set()
    while waiting:
        top = waiting.pop()
        if top is part:
            return True
        if top.depth > part.depth and top not in seen:
            seen.add(top)
            waiting += top.args
    return False


def _definition(fact: Term) -> tuple[Term, bool] | None:
    if fact.op == "eq":
        for backwards in (False, True):
            name, value = fact.args[backwards], fact.args[not backwards]
            if (
                name.op == "variable"
                and value.sort.fits(name.sort)
                and value.depth <= _DEEPEST
                and name not in variables(value)
            ):
                return fact, backwards
    return None
