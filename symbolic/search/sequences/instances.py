"""Takes facts about all integers at the indices that the goal speaks of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...kernel.binding import instantiate, replace
from ...kernel.logic import conjuncts, disjuncts, negate
from ...kernel.rules import Instance, Resolve, Rewrite
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, ZERO, Term, subterms, variable
from ..budget import Budget
from ..goal import Goal
from .forms import has_entries, is_counted_power, is_entry, linear_form, mentions, tidy
from .steps import shown, use

_INDEX = variable("the index", NATURAL)
_MAX_INSTANCES = (8, 16, 24, 32)  # by effort


def is_universal(fact: Term) -> bool:
    return fact.op == "forall" and fact.args[0].data.fits(INTEGER)


def laws(goal: Goal) -> list[Term]:
    """The facts about all integers that say something of a sequence, a sum or a power."""
    return [fact for fact in goal.facts if is_universal(fact) and _patterns(fact)]


def _body(law: Term) -> Term:
    return instantiate("forall", law, [_INDEX])


def _conclusions(law: Term) -> list[Term]:
    parts = conjuncts(_body(law))
    return [part for whole in parts for case in disjuncts(whole)[-1:] for part in conjuncts(case)]


def scalar_relations(laws: list[Term], index: Term) -> list[Term]:
    """The inequalities and equations that laws conclude at `index`, whatever their conditions."""
    found = [part for law in laws for part in _conclusions(law) if part.op in ("lt", "le", "eq") and has_entries(part)]
    return [replace(fact, {_INDEX: index}) for fact in found if fact.args[0].sort.is_scalar]


def drop_instances(goal: Goal) -> None:
    """Set aside the instances that were taken for other methods, as each would lead to more of them here."""
    forms = [part for law in laws(goal) for part in (*conjuncts(_body(law)), *_conclusions(law)) if has_entries(part)]
    for fact in [fact for fact in goal.facts if forms and fact not in goal.focus and fact.op != "forall"]:
        indices = [part for _, index in _slots([fact]) for part in (index, *index.args[:1], ZERO)]
        values = [part for part in dict.fromkeys(indices) if part.sort.fits(INTEGER)]
        if any(replace(form, {_INDEX: value}) is fact for form in forms if form.op == fact.op for value in values):
            goal.drop(fact)


def _slots(terms: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    """Each index in `terms`, after what it is an index of."""
    for part in subterms(*terms):
        if is_entry(part):
            yield from ((part.args[0], arg) for arg in part.args[1:] if arg.sort.fits(INTEGER) and not arg.loose)
        elif (part.op == "sum" or is_counted_power(part)) and not part.loose:
            yield part.args[0], part.args[-1]


@lru_cache(maxsize=1 << 10)
def _patterns(law: Term) -> list[tuple[Term, Term]]:
    """What the law has an index of, and by how much that index exceeds its variable."""
    slots = [slot for slot in _slots([_body(law)]) if mentions(slot[1], _INDEX)]
    entries = [slot for slot in slots if slot[0].op != "lambda" and slot[0].sort.kind == "function"]
    forms = [(head, linear_form(index, [_INDEX])) for head, index in entries or slots]
    return list(dict.fromkeys((head, form[1]) for head, form in forms if form and form[0][0] is ONE))


def order(law: Term) -> int:
    """How far apart the indices of a law lie."""
    offsets = [int(offset.data) for _, offset in _patterns(law) if offset.op == "number"]
    return max(offsets, default=0) - min(offsets, default=0)


def instantiate_laws(goal: Goal, budget: Budget) -> None:
    for law, value in _wanted(goal, budget.effort):
        _take(goal, law, value, budget)


def suppose_instances(goal: Goal, effort: int) -> None:
    """As `instantiate_laws` with no proof, for a goal that is only sampled."""
    for law, value in _wanted(goal, effort):
        goal.assume(replace(_body(law), {_INDEX: value}))


def _wanted(goal: Goal, effort: int) -> Iterator[tuple[Term, Term]]:
    """Instances that speak of the goal's entries, and then of the entries which those have brought in."""
    patterns = {law: _patterns(law) for law in laws(goal)}
    taken: set[tuple[Term, Term]] = set()
    for is_first in (True, False) if patterns else ():
        slots = list(dict.fromkeys((head, tidy(index)) for head, index in _slots([*goal.focus, *goal.relations])))
        for law, wanted in patterns.items():
            for value in _values(wanted, slots, is_first or effort > 0, is_first and effort > 0):
                if (law, value) not in taken and len(taken) < _MAX_INSTANCES[effort]:
                    taken.add((law, value))
                    yield law, value


def _values(
    patterns: list[tuple[Term, Term]], slots: list[tuple[Term, Term]], may_look_back: bool, may_look_ahead: bool
) -> list[Term]:
    values = []
    for head, offset in patterns:
        others = [tidy(other - offset) for name, other in patterns if name is head and other is not offset]
        if not may_look_ahead and any(other.op == "number" and other.data > 0 for other in others):
            continue
        for index in (index for name, index in slots if name is head):
            present = {tidy(other - index) for name, other in slots if name is head}
            if (may_look_back and not (others and _is_reached(others, present))) or present.issuperset(others):
                values.append(tidy(index - offset))
    return values


def _is_reached(others: list[Term], present: set[Term]) -> bool:
    """Whether the goal has the entry that the law derives from this one, so that there is no need to look back."""
    return any(-other in present for other in others)


def _take(goal: Goal, law: Term, value: Term, budget: Budget) -> None:
    """Add the law at `value`, if its conditions on the index are met."""
    if value.sort.fits(law.args[0].data):
        (instance,) = goal.add(Instance(law, (value,)))
    elif exists := use(goal, "as_natural", value, budget=budget):
        name, equation = goal.obtain(exists)
        (named,) = goal.add(Instance(law, (name,)))
        goal.drop(equation, *conjuncts(named))
        (instance,) = goal.add(Rewrite(equation, (named,), backwards=True))
    else:
        return
    for fact in conjuncts(instance):
        if fact.op == "or" and (needed := tuple(negate(case) for case in fact.args[:-1] if not has_entries(case))):
            goal.drop(fact)
            if all(shown(goal, condition, budget) for condition in needed):
                goal.add(Resolve(fact, needed))
