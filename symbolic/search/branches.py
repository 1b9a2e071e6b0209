"""Terms defined by cases: once a condition is known, every `if` on it is replaced by its branch."""

from __future__ import annotations

from collections.abc import Iterable

from ..kernel.logic import negate
from ..kernel.rules import Axiom, Clash, Have, Resolve
from ..kernel.terms import Term, subterms
from .goal import Goal


def choices(facts: Iterable[Term]) -> list[Term]:
    return [part for part in subterms(*facts) if part.op == "if" and not part.loose]


def take_branches(goal: Goal) -> None:
    while decided := next((part for part in choices(goal.relations) if _known_side(goal, part) is not None), None):
        (cases,) = goal.add(Axiom("piecewise", (decided,)))
        goal.drop(cases)
        condition, excluded = decided.args[0], negate(cases.args[bool(_known_side(goal, decided))])
        goal.add(Have(excluded, (Clash(condition, negate(condition)),)))
        goal.drop(excluded)
        equation = goal.add(Resolve(cases, (excluded,)))[0].args[1]
        goal.drop(equation)
        goal.rewrite(equation, backwards=False)


def _known_side(goal: Goal, choice: Term) -> bool | None:
    return True if choice.args[0] in goal.known else False if negate(choice.args[0]) in goal.known else None
