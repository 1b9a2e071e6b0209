"""Picks the hypotheses that can bear on some variables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...kernel.terms import Term, le
from .forms import Forms, variables_of
from .unknowns import is_plain, unknowns_in


def connected(facts: Sequence[Term], names: Iterable[Term], names_in: Callable[[Term], Sequence[Term]]) -> list[Term]:
    """The facts that mention one of `names`, or share a name with such a fact, and so on; and those with no names."""
    reached, size = set(names), -1
    while size != len(reached):
        size = len(reached)
        for fact in facts:
            if not reached.isdisjoint(names_in(fact)):
                reached.update(names_in(fact))
    return [fact for fact in facts if reached.issuperset(names_in(fact))]


def selections(facts: Sequence[Term], focus: Sequence[Term]) -> list[tuple[Term, ...]]:
    """The facts about the claim's unknowns alone; then also those that cost no cases; then all."""
    own = {unknown for fact in focus for unknown in unknowns_in(fact)}
    nearest = tuple(fact for fact in facts if own.issuperset(unknowns_in(fact)))
    plain = tuple(fact for fact in facts if fact in nearest or is_plain(fact))
    return list(dict.fromkeys((nearest, plain, tuple(facts)))) if focus else [tuple(facts)]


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
