"""Terms defined by cases: once a condition is known, every `if` on it is replaced by its branch."""

from __future__ import annotations

from collections.abc import Iterable

from ..kernel.logic import negate
from ..kernel.rules import Axiom, Clash, Have, Resolve
from ..kernel.terms import Term
from .goal import Goal


def choices(facts: Iterable[Term]) -> list[Term]:
    """The `if`s that arithmetic meets, innermost first: not those inside a function's argument or a quantifier."""
    seen: dict[Term, None] = {}

    def visit(part: Term) -> None:
        if part not in seen and part.op not in ("apply", "lambda"):
            for arg in part.args:
                visit(arg)
            seen[part] = None

    for fact in facts:
        visit(fact)
    return [part for part in seen if part.op == "if"]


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
