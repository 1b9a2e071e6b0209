"""Picks the hypotheses that can bear on some variables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...kernel.terms import Term, le
from .forms import Forms, variables_of


def connected(facts: Sequence[Term], names: Iterable[Term], names_in: Callable[[Term], Sequence[Term]]) -> list[Term]:
    """The facts that mention one of `names`, or share a name with such a fact, and so on; and those with no names."""
    reached, size = set(names), -1
    while size != len(reached):
        size = len(reached)
        for fact in facts:
            if not reached.isdisjoint(names_in(fact)):
                reached.update(names_in(fact))
    return [fact for fact in facts if reached.issuperset(names_in(fact))]


def relevant(forms: Forms, hypotheses: Sequence[Term], names: Sequence[Term]) -> tuple[Term, ...]:
    """Leaves out, too, the facts about another variable that a large or small enough value of it would satisfy."""
    weaker = [le(*fact.args) for fact in hypotheses if fact.op == "lt"]
    kept = connected([fact for fact in dict.fromkeys(hypotheses) if fact not in weaker], names, variables_of)
    for other in dict.fromkeys(name for fact in kept for name in variables_of(fact) if name not in names):
        about = [fact for fact in kept if other in variables_of(fact)]
        bounds = [forms.bound(fact, other) for fact in about if fact.op != "ne"]
        sides = {bound.slope.data > 0 if bound and bound.slope.op == "number" else None for bound in bounds}
        if len(sides) == 1 and None not in sides:
            return relevant(forms, [fact for fact in kept if fact not in about], names)
    return tuple(kept)
