"""Equal arguments give equal values: `x = y` relates `f(x)` to `f(y)`."""

from __future__ import annotations

from contextlib import suppress

from ..kernel.errors import Rejected
from ..kernel.logic import negate
from ..kernel.ring import Ring
from ..kernel.rules import Clash, Proof
from ..kernel.terms import ZERO, Term, subterms
from .goal import Goal

_ATOMS = ("variable", "apply")
_MOST = 40


def rewrite_arguments(goal: Goal) -> None:
    """Eliminates each variable or application that an equation defines and that some function takes as an argument."""
    used: set[Term] = set()
    while len(used) < _MOST and (found := _next_definition(goal, used)) is not None:
        used.add(found[0])
        with suppress(Rejected):  # the other side may have too wide a sort
            goal.rewrite(*found)


def _next_definition(goal: Goal, used: set[Term]) -> tuple[Term, bool] | None:
    equations = [fact for fact in goal.facts if fact.op == "eq" and fact not in used]
    if not equations:
        return None
    ground = [fact for fact in goal.facts if fact.op != "forall"]
    arguments = set(subterms(*(arg for part in subterms(*ground) if part.op == "apply" for arg in part.args[1:])))
    for equation in equations:
        for backwards in (False, True):
            old, new = equation.args[:: -1 if backwards else 1]
            is_argument = old in arguments and (new in arguments or new.op not in _ATOMS)
            if old.op in _ATOMS and (is_argument or old.sort.kind == "object") and old not in subterms(new):
                return equation, backwards
    return None


def opposite(goal: Goal, literal: Term) -> Proof | None:
    """The clash of a predicate with a known one whose arguments are the same by algebra."""
    denial = negate(literal)
    if (head := _head(literal)) is None:
        return None
    rivals = [fact for fact in goal.known if fact.op == denial.op and _head(fact) is head]
    if not rivals:
        return None
    given = tuple(fact for fact in goal.known if fact.op == "ne" and fact.args[1] is ZERO)
    ring = Ring.of([denial, *rivals], given)
    return next(((Clash(literal, rival, given),) for rival in rivals if ring.key(rival) == ring.key(denial)), None)


def _head(literal: Term) -> Term | None:
    atom = literal.args[0] if literal.op == "untrue" else literal
    return atom.args[0] if atom.op == "apply" else None
