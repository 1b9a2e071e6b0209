"""Chooses the points at which to use a `forall` fact: those at which the goal speaks of the same functions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from ..kernel.binding import apply, replace
from ..kernel.logic import conjuncts, disjuncts
from ..kernel.rules import Instance
from ..kernel.sorts import BOOL, INTEGER
from ..kernel.terms import ONE, ZERO, Term, subterms, variable, variables
from .goal import Goal
from .matching import Binding, match

_MOST_BINDINGS = 400
_MOST_INSTANCES = (6, 16, 40, 80)  # of one fact in one round, by effort


@dataclass(frozen=True)
class Schema:
    """A `forall` fact, opened."""

    unknowns: tuple[Term, ...]
    body: Term
    patterns: tuple[Term, ...]  # its applications that have unknowns, largest first
    is_rewriting: bool  # it is an equation whose left side has every unknown


@lru_cache(maxsize=1 << 10)
def schema(fact: Term) -> Schema:
    unknowns: list[Term] = []
    while fact.op == "forall":
        unknowns.append(variable(f"unknown {len(unknowns)}", fact.args[0].data))
        fact = apply(fact.args[0], unknowns[-1])
    conclusion = conjuncts(disjuncts(fact)[-1])[-1] if fact.args else fact
    left = conclusion.args[0] if conclusion.op == "eq" else fact
    if left.op == "apply" and left.args[0].op == "constant" and set(unknowns) <= set(variables(left)):
        return Schema(tuple(unknowns), fact, (left,), True)
    patterns = [part for part in applications(fact) if part.args[0] not in unknowns and _among(unknowns, part)]
    patterns.sort(key=lambda part: (part.sort == BOOL, -len(_among(unknowns, part)), -part.depth))
    return Schema(tuple(unknowns), fact, tuple(patterns), False)


def _among(unknowns: list[Term] | tuple[Term, ...], part: Term) -> list[Term]:
    return [name for name in variables(part) if name in unknowns]


def applications(*facts: Term) -> list[Term]:
    return [part for part in subterms(*facts) if part.op == "apply" and not part.loose]


class Vocabulary:
    """The closed terms that a goal speaks of."""

    def __init__(self, facts: list[Term]) -> None:
        self.terms = dict.fromkeys(part for part in subterms(*facts) if not part.loose)
        self.by_head: dict[Term, list[Term]] = {}
        for part in self.terms:
            if part.op == "apply":
                self.by_head.setdefault(part.args[0], []).append(part)


def candidates(fact: Term, known: Vocabulary, guess: bool) -> list[tuple[Term, ...]]:
    """Values for the variables of `fact`: first those whose instance has the fewest terms new to the goal."""
    opened = schema(fact)
    ranked: dict[tuple[Term, ...], int] = {}
    for partial in islice(_bindings(opened, known), _MOST_BINDINGS):
        for binding in _completions(opened, partial, known, guess):
            values = tuple(binding[name] for name in opened.unknowns)
            if values not in ranked:
                new = [part for part in opened.patterns if replace(part, binding) not in known.terms]
                ranked[values] = sum(part.sort != BOOL for part in new) + 3 * (len(set(values)) < len(values))
    return sorted(ranked, key=ranked.__getitem__)


def instantiate(goal: Goal, done: set[tuple[Term, tuple[Term, ...]]], effort: int, near: bool) -> list[Term]:
    """One round: adds instances that are not `done`, and returns them. If `near`, only at the claim's own terms."""
    general = [fact for fact in goal.facts if fact.op == "forall" and not _is_about_summands(fact)]
    rewriting = [fact for fact in general if schema(fact).is_rewriting]
    added: list[Term] = []

    def add(facts: list[Term], known: Vocabulary, most: int) -> list[Term]:
        start = len(added)
        for fact in facts:
            new = [values for values in candidates(fact, known, effort > 0) if (fact, values) not in done]
            for values in new[:most]:
                done.add((fact, values))
                added.extend(goal.add(Instance(fact, values)))
        return added[start:]

    def rewrite(facts: list[Term]) -> None:  # to the end, as each such equation makes its term smaller
        while rewriting and facts and len(added) < _MOST_BINDINGS:
            facts = add(rewriting, Vocabulary(facts), _MOST_BINDINGS)

    if general:
        ground = [fact for fact in goal.facts if fact.op != "forall"]
        rewrite(ground)
        # A closed term inside a general fact, such as f(0), is as much the goal's as any other.
        known = Vocabulary([*goal.focus, *added] if near else [*goal.focus, *ground, *added, *general])
        rewrite(add([fact for fact in general if fact not in rewriting], known, _MOST_INSTANCES[effort]))
    return added


def _is_about_summands(fact: Term) -> bool:
    """Whether it only says that a sum's terms are defined. Guessed instances of that are noise to every method."""
    return fact.args[0].data == INTEGER and not schema(fact).patterns


def _bindings(opened: Schema, known: Vocabulary) -> Iterator[Binding]:
    """Starts from each pattern in turn, and matches further ones until no unknown that they have is left."""

    def extend(binding: Binding, remaining: tuple[Term, ...]) -> Iterator[Binding]:
        wanted = [part for part in remaining if any(name not in binding for name in _among(opened.unknowns, part))]
        if not wanted:
            yield binding
        for position, pattern in enumerate(wanted):
            targets = known.by_head.get(pattern.args[0], [])
            found = [more for target in targets if (more := match(pattern, target, opened.unknowns, binding))]
            for more in found:
                yield from extend(more, tuple(wanted[position + 1 :]))
            if found and binding:
                return

    return extend({}, opened.patterns)


def _completions(opened: Schema, binding: Binding, known: Vocabulary, guess: bool) -> Iterator[Binding]:
    """Values for unknowns that no application has: from a term of the same shape, or the goal's own variables."""
    missing = [name for name in opened.unknowns if name not in binding]
    if not missing:
        yield binding
        return
    if any(_among(missing, part) for part in opened.patterns):
        return
    shapes = [part for part in subterms(opened.body) if part.depth > 1 and not part.loose and _among(missing, part)]
    for shape in reversed(shapes):
        for target in known.terms:
            more = match(shape, target, opened.unknowns, binding) if target.op == shape.op else None
            if more and len(more) == len(opened.unknowns):
                yield more
    if not guess:
        return
    pool = [part for part in known.terms if part.op in ("variable", "apply") and part.sort.kind != "function"]
    pool += [ZERO, ONE]
    choices = [[part for part in pool if part.sort.fits(name.sort)] for name in missing]
    for values in islice(product(*choices), 40):
        yield binding | dict(zip(missing, values, strict=True))
