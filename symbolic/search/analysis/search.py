"""The recursive search for a proof of a claim: what it remembers, and how much work it may do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from ...kernel.logic import negate
from ...kernel.meaning import holds
from ...kernel.rules import Proof
from ...kernel.terms import Term, variable, variables
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from .algebra import at_sight
from .attempts import attempts
from .domain import Domain
from .forms import Forms, is_algebraic, variables_of
from .relevance import relevant
from .slopes import Curve
from .step import Attempt, Step, Stuck
from .unknowns import is_analytic


class Exhausted(Exception):
    """The search has done all the work that its effort allows."""


@dataclass(frozen=True)
class Limits:
    depths: tuple[int, ...]  # of the rounds, in moves
    cases: int  # of piecewise terms and powers
    attempts: int  # in one case
    boxes: int  # in one bisection
    algebra: int  # the effort of the prover for algebra


LIMITS = (
    Limits((7,), 12, 24, 12, 0),
    Limits((6, 9), 64, 200, 32, 1),
    Limits((8, 11, 14), 256, 1200, 200, 1),
    Limits((12, 18), 1024, 8000, 1500, 2),
)
Key = tuple[frozenset[Term], Term, int]


class Search:
    def __init__(self, goal: Goal, budget: Budget, atoms: int) -> None:
        self.budget, self.limits = budget, LIMITS[budget.effort]
        self.forms = Forms(atoms)
        self.normal: set[tuple[Term, ...]] = set()  # lists of atoms to which no law applies
        self.curves: dict[tuple[Term, Domain], list[Curve]] = {}
        # Callers ask, at effort 0 and often, whether a side condition follows from a negated claim that is false.
        self.seeks_contradictions = budget.effort > 0 or any(map(is_analytic, goal.focus))
        self._outer = goal
        self._names: list[Term] = []
        self.attempts = self.cases = 0
        self._domains: dict[tuple[tuple[Term, ...], tuple[Term, ...]], Domain] = {}
        self._relevant: dict[tuple[tuple[Term, ...], tuple[Term, ...]], Domain] = {}
        self._proved: dict[Key, Proof] = {}
        self._failed: dict[Key, float] = {}  # the greatest depth tried; infinite while the claim is being tried
        self._beyond_algebra: set[tuple[Term, ...]] = set()

    def name(self, index: int) -> Term:
        if index >= len(self._names):
            taken = {name.data for name in variables(*self._outer.known)}
            free = (text for i in count(1) if (text := f"z_{i}") not in taken)
            self._names = [variable(text) for text in islice(free, 2 * index + 8)]
        return self._names[index]

    def domain(self, hypotheses: tuple[Term, ...], about: Sequence[Term]) -> Domain:
        """Where the hypotheses that bear on the variables of `about` are true."""
        names = tuple(dict.fromkeys(name for part in about for name in variables_of(part)))
        if (hypotheses, names) not in self._relevant:
            kept = relevant(self.forms, hypotheses, names)
            every = tuple(dict.fromkeys([*(name for fact in kept for name in variables_of(fact)), *names]))
            if (kept, every) not in self._domains:
                self._domains[kept, every] = Domain(self.forms, kept, every)
            self._relevant[hypotheses, names] = self._domains[kept, every]
        return self._relevant[hypotheses, names]

    def algebra(self, goal: Goal) -> Proof | None:
        if (key := tuple(goal.facts)) in self._beyond_algebra:
            return None
        if (proof := scalars.refute(goal, self.budget.at(self.limits.algebra))) is None:
            self._beyond_algebra.add(key)
        return proof

    def prove(self, hypotheses: tuple[Term, ...], fact: Term, depth: int, names: int) -> Proof | None:
        """A refutation of the negation of `fact`, which names no other facts than `hypotheses`."""
        if proof := at_sight(self.forms, hypotheses, fact):
            return proof
        domain, own = self.domain(hypotheses, [fact]), set(variables_of(fact))
        plain = tuple(filter(is_algebraic, domain.hypotheses))
        nearest = tuple(known for known in plain if own.issuperset(variables_of(known)))
        for fewer in dict.fromkeys((nearest, plain)):  # fewer hypotheses make a simpler search, and one more often met
            if len(fewer) < len(domain.hypotheses):
                wider = self.domain(fewer, [fact])
                if not wider.size or wider.suffices(holds(fact)):
                    proof = self._prove(wider, fact, depth, names)
                    if proof or (self.budget.effort < 2 and wider.size and domain.size and not is_algebraic(fact)):
                        return proof
        return self._prove(domain, fact, depth, names)

    def _prove(self, domain: Domain, fact: Term, depth: int, names: int) -> Proof | None:
        key = frozenset(domain.hypotheses), fact, names
        if key in self._proved or self._failed.get(key, -np.inf) >= depth:
            return self._proved.get(key)
        self.budget.check()
        self._failed[key] = np.inf
        proof = None
        if not domain.size or domain.allows(fact):
            step = Step(self, Goal(domain.hypotheses, [negate(fact)]), domain.hypotheses, depth, names)
            proof = _first_success(step, attempts(step, fact))
            self._failed[key] = depth
            if proof:
                self._proved[key] = proof
        return proof

    def open_case(self) -> None:
        """Each case of a piecewise term or a power may have as many attempts as a goal of its own."""
        self.cases, self.attempts = self.cases + 1, 0
        if self.cases > self.limits.cases:
            raise Exhausted

    def spend(self) -> int:
        self.attempts += 1
        if self.attempts > self.limits.attempts:
            raise Exhausted
        return self.attempts


def _first_success(step: Step, candidates: Iterator[Attempt]) -> Proof | None:
    with suppress(Stuck):  # from normalising the claim
        for attempt in candidates:
            with suppress(Stuck):
                return step.goal.close(*attempt(step.branch()))
    return None
