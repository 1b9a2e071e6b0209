"""The search: a claim is normalised and factored, and then the moves are tried in turn, each giving simpler claims."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice

import numpy as np

from ...kernel.logic import negate
from ...kernel.meaning import holds
from ...kernel.rules import Clash, Identity, Product, Proof
from ...kernel.terms import ONE, Term, lt, number, variable, variables
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from .algebra import by_algebra, by_contradiction
from .boxes import by_enclosure
from .difficulty import EASY, difficulty
from .domain import Domain
from .factors import by_factors
from .forms import Forms, constant_of, is_algebraic, parts_of, variables_of
from .moves import MOVES
from .normal import normalise
from .preparing import is_analytic
from .relevance import relevant
from .slopes import Curve
from .step import Attempt, Claim, Step, Stuck


class Exhausted(Exception):
    """The search has done all the work that its effort allows."""


@dataclass(frozen=True)
class Limits:
    depths: tuple[int, ...]  # of the rounds, in moves
    cases: int
    attempts: int
    atoms: int
    boxes: int  # in one bisection
    algebra: int  # the effort of the prover for algebra


LIMITS = (
    Limits((7,), 12, 24, 128, 12, 0),
    Limits((6, 9), 64, 200, 256, 32, 1),
    Limits((8, 11, 14), 256, 1200, 512, 200, 1),
    Limits((12, 18), 1024, 8000, 1024, 1500, 2),
)
Key = tuple[frozenset[Term], Term, int]


class Search:
    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.budget, self.limits = budget, LIMITS[budget.effort]
        self.forms = Forms(self.limits.atoms)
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
        if fact in hypotheses:
            return (Clash(fact, negate(fact)),)
        if proof := self._at_sight(hypotheses, fact, names):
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
            proof = self._first(step, _attempts(step, fact))
            self._failed[key] = depth
            if proof:
                self._proved[key] = proof
        return proof

    def _at_sight(self, hypotheses: tuple[Term, ...], fact: Term, names: int) -> Proof | None:
        """If `fact` is a polynomial inequality that is true of numbers, is an axiom, or repeats a hypothesis."""
        if fact.op not in ("lt", "le") or parts_of(fact, "div") or (gap := self.forms.gap(fact)).bottom is not None:
            return None
        strict, value = fact.op == "lt", constant_of(gap)
        products: list[Product] | None = None
        if value is not None and (value > 0 or (value == 0 and not strict)):
            products = [Product(number(value))] if value else []
        for known in hypotheses if value is None else ():
            if known.op == "lt" or (known.op == "le" and not strict):
                other = self.forms.gap(known)
                if other.bottom is None and len(other.top) == len(gap.top) and not parts_of(known, "div"):
                    ratio = gap.top.leading_coefficient() / other.top.leading_coefficient()
                    if ratio > 0 and other.top * ratio == gap.top:
                        products = [Product(number(ratio), (known,))]
                        break
        return None if products is None else (Identity((Product(ONE, (negate(fact),)), *products)),)

    def _first(self, step: Step, attempts: Iterator[Attempt]) -> Proof | None:
        try:
            for attempt in attempts:
                try:
                    return step.goal.close(*attempt(step.branch()))
                except Stuck:
                    continue
        except Stuck:
            pass
        return None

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


def _attempts(step: Step, fact: Term) -> Iterator[Attempt]:
    forms = step.forms
    if not step.domain(fact).size:
        yield by_contradiction
        yield partial(by_algebra, fact=fact)
    if (normal := negate(normalise(step, negate(fact)))) is not fact:
        yield partial(Step.finish, fact=normal)
        return
    domain = step.domain(fact)
    if not domain.size:
        yield from _contradictions(step, fact)
        return
    if fact.op == "eq":
        yield partial(_equation, fact=fact)
        return
    if fact.op == "ne":
        yield from _distinct(step, fact, domain)
        return
    if not variables_of(fact):
        yield partial(by_enclosure, fact=fact)
    gap = forms.gap(fact)
    if [times for _, times in forms.factors(gap)[1]] != [1]:
        yield partial(by_factors, fact=fact)
    elif (atom := forms.term(gap)).op in ("exp", "sqrt"):
        yield partial(_sign_of_atom, fact=fact, atom=atom)
        return
    elif (reduced := forms.without_squares(gap)) is not gap and not is_algebraic(fact):
        restated = forms.positive(reduced, fact.op == "lt")
        yield lambda inner: inner.absurd([negate(fact)], [inner.need(restated)], roots=True)
        return
    if gap.bottom is not None:
        return
    yield partial(by_algebra, fact=fact)
    is_hard = not all(map(is_algebraic, (fact, *domain.essential))) or parts_of(fact, "sqrt")
    if step.depth >= 0 and is_hard and [times for _, times in forms.factors(gap)[1]] == [1]:
        yield from _moves(step, Claim(fact, gap.top, domain, difficulty(forms, gap)))


def _sign_of_atom(step: Step, fact: Term, atom: Term) -> Proof:
    if atom.op == "exp":
        return step.absurd([negate(fact)], [step.use("exp_pos", atom.args[0])])
    sign = step.use("sqrt_nonneg", atom.args[0])
    if fact.op == "le":
        return step.absurd([negate(fact)], [sign])
    return step.absurd([negate(fact), sign], [step.need(lt(0, atom.args[0]))], roots=True)


def _moves(step: Step, claim: Claim) -> Iterator[Attempt]:
    """Each move that has had a fair try and failed leaves less depth to the next."""
    step.depth -= 1
    for attempt in _by_promise(step, claim):
        before = step.search.spend()
        yield attempt
        step.depth -= step.search.attempts > before + 1
        if step.depth < -1:
            return


def _by_promise(step: Step, claim: Claim) -> Iterator[Attempt]:
    """Those that leave only algebra, as they are found; then the others, the easiest first."""
    later = []
    for move in MOVES:
        for option in move(step, claim):
            if option[0] < EASY:
                yield option[1]
            else:
                later.append(option)
    if step.depth > 0:
        yield from (attempt for _, attempt in sorted(later, key=lambda option: option[0]))


def _contradictions(step: Step, claim: Term) -> Iterator[Attempt]:
    """No point meets the hypotheses, so one of them may be refuted by the others, perhaps with the negated claim."""
    for extra in ((), (negate(claim),)) if step.depth > 0 and step.search.seeks_contradictions else ():
        for fact in reversed(step.hypotheses):
            others = (*(other for other in step.hypotheses if other is not fact), *extra)
            if all(other.op != "eq" for other in extra) and step.search.domain(others, [fact]).size:
                step.search.spend()
                yield partial(_exchanged, hypotheses=others, fact=negate(fact))


def _exchanged(step: Step, hypotheses: tuple[Term, ...], fact: Term) -> Proof:
    return replace(step, hypotheses=hypotheses, depth=step.depth - 1).finish(fact)


def _equation(step: Step, fact: Term) -> Proof:
    if step.forms.gap(fact).top.is_zero():
        return step.absurd([negate(fact)])
    return step.clash(step.squeeze(*fact.args))


def _distinct(step: Step, fact: Term, domain: Domain) -> Iterator[Attempt]:
    left, right = fact.args
    if sign := domain.sign(right - left):
        order = lt(left, right) if sign > 0 else lt(right, left)
        yield lambda inner: inner.absurd([inner.need(order)], multiples=[(number(-sign), negate(fact))])
    if [times for _, times in step.forms.factors(step.forms.gap(fact))[1]] != [1]:
        yield lambda inner: inner.absurd([], multiples=[(1 / (left - right), negate(fact))])
    yield partial(by_algebra, fact=fact)
    for other in domain.essential if step.depth > 0 else ():
        if other.op == "ne" and not domain.sign(other.args[1] - other.args[0]):
            yield partial(Step.cases, fact=lt(*other.args), claim=fact)
