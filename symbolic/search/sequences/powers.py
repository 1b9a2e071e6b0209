"""Bounds on natural powers, in stages: signs first, then Bernoulli's inequality and comparisons."""

from __future__ import annotations

from itertools import permutations

from ...kernel.rules import Proof, Rewrite
from ...kernel.sorts import NATURAL
from ...kernel.terms import ONE, Term, le, lt, number
from .. import analysis
from ..budget import Budget
from ..goal import Goal
from .bases import relate_bases, through_ratios
from .counting import count_from, lowest
from .exponents import counted_powers, split_exponents, through_roots
from .forms import are_equal, closed, distinct, names_in
from .samples import Samples
from .steps import arithmetic, cite, narrowed, shown, use


def with_powers(goal: Goal, budget: Budget) -> Proof | None:
    goal = narrowed(goal)
    through_roots(goal, budget)
    if not counted_powers(goal):
        proof = arithmetic(goal, budget)
        return proof and goal.close(*proof)
    split_exponents(goal, budget)
    relate_bases(goal, _natural_powers(goal), budget)
    proof = _in_stages(goal.branch(), budget)
    if proof is None and budget.effort:
        proof = through_ratios(goal, _natural_powers(goal), _in_stages, budget)
    if proof is None and budget.effort and not any(closed(op, goal.focus) for op in ("sum", "apply")):
        proof = analysis.refute(goal.branch(), budget)
    return proof and goal.close(*proof)


def _natural_powers(goal: Goal) -> list[Term]:
    return [group[0] for group in distinct(counted_powers(goal)) if group[0].args[1].sort == NATURAL]


def _in_stages(goal: Goal, budget: Budget) -> Proof | None:
    powers = _natural_powers(goal)
    bounds = _Bounds(goal, powers, budget)
    if goal.focus and goal.focus[-1].op == "ne" and (proof := arithmetic(goal.branch(), budget.at(0))):
        return proof  # an identity seldom needs a bound
    stages: list[Goal] = []
    for stage in (bounds.signs, bounds.comparisons, bounds.bernoulli):
        count = len(goal.facts)
        stage()
        if not stages or len(goal.facts) > count:
            stages.append(goal.branch())
            if proof := arithmetic(goal.branch(), budget.at(0)):
                return goal.close(*proof)
    for fewer in dict.fromkeys([stages[0], stages[-1]]) if budget.effort else ():
        if proof := arithmetic(fewer, budget):
            return goal.close(*proof)
    return None


class _Bounds:
    def __init__(self, goal: Goal, powers: list[Term], budget: Budget) -> None:
        self._goal, self._powers, self._budget = goal, powers, budget
        self._samples = Samples.around(goal)
        self._failed: set[Term] = set()

    def _holds(self, *facts: Term) -> bool:
        if any(fact in self._failed or self._samples.denies(fact) for fact in facts):
            return False
        for fact in facts:
            if not self._goal.have(fact, _on_bases, self._budget.at(min(1, self._budget.effort))):
                self._failed.add(fact)
                return False
            if not names_in(fact):
                self._goal.drop(fact)
        return True

    def _use(self, name: str, *arguments: Term) -> Term | None:
        return use(self._goal, name, *arguments, budget=self._budget)

    def signs(self) -> None:
        goal = self._goal
        for base, n in (power.args for power in self._powers):
            if base is ONE:
                cite(goal, "one_pow", n)
            elif not self._samples.denies(le(0, base)) and shown(goal, lt(0, base), self._budget):
                self._use("pow_pos", base, n)
            elif self._holds(le(0, base)):
                self._use("pow_nonneg", base, n)
            if self._holds(le(-1, base), le(base, 1)):
                self._against_one(base, ONE, n)
            elif self._holds(le(-base, 1), le(1, base)):
                self._against_one(ONE, base, n)

    def _against_one(self, smaller: Term, larger: Term, n: Term) -> None:
        goal = self._goal
        if both := self._use("pow_monotone", smaller, larger, n):
            unit = cite(goal, "one_pow", n)
            is_signed = larger is ONE and not any(sign(0, smaller**n) in goal.known for sign in (lt, le))
            goal.drop(unit, *both.args)
            goal.add(Rewrite(unit, both.args if is_signed else both.args[1:]))

    def comparisons(self) -> None:
        for power in self._powers:
            base, n = power.args
            if least := lowest(self._goal, n, self._budget):
                self._by_exponent(base, number(min(least, 8) if base.op != "number" else min(least, 1000)), n)
        for (x, m), (y, n) in permutations((power.args for power in self._powers), 2):
            if m is n and self._holds(le(x, y), le(-y, x)):
                self._use("pow_monotone", x, y, n)
            elif are_equal(x, y):
                if self._holds(le(m, n)):
                    self._by_exponent(x, m, n)
            elif m is not n and self._holds(le(0, x), le(x, y)):
                for common in (m, n):
                    self._use("pow_monotone", x, y, common)
                for base in (x, y):
                    for low, high in ((m, n), (n, m)):
                        if self._holds(le(low, high)):
                            self._by_exponent(base, low, high)

    def _by_exponent(self, base: Term, low: Term, high: Term) -> None:
        if self._holds(le(1, base)):
            ordered = le(base**low, base**high)
        elif self._holds(le(0, base), le(base, 1)):
            ordered = le(base**high, base**low)
        else:
            return

        def by_difference(goal: Goal, budget: Budget) -> Proof | None:
            goal.drop(*(fact for fact in goal.relations if fact not in goal.focus and counted_powers(Goal([fact]))))
            if count_from(goal, high, low, budget) is None:
                return None
            split_exponents(goal, budget)
            _Bounds(goal, _natural_powers(goal), budget).signs()
            proof = arithmetic(goal.branch(), budget)
            return proof and goal.close(*proof)

        self._goal.have(ordered, by_difference, self._budget)

    def bernoulli(self) -> None:
        for base, n in (power.args for power in self._powers):
            if self._holds(le(0, base)):
                self._use("bernoulli", base, n)


def _on_bases(goal: Goal, budget: Budget) -> Proof | None:
    return arithmetic(narrowed(goal), budget)
