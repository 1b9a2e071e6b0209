"""Relates powers with one exponent whose bases are products or quotients of each other."""

from __future__ import annotations

from functools import reduce
from itertools import combinations_with_replacement, permutations

from ...kernel.logic import negate
from ...kernel.rules import Clash, Have, Proof, Rewrite
from ...kernel.terms import ONE, Term, eq, le, lt
from ..budget import Budget
from ..goal import Goal, Method
from ..scalars.definitions import rewrite
from ..scalars.licences import conditions
from .forms import opened, tidy
from .samples import Samples
from .steps import cite, shown

_MAX_BASES = 6


def relate_bases(goal: Goal, powers: list[Term], budget: Budget) -> None:
    """Add an equation wherever two products of a few bases are equal."""
    for n in dict.fromkeys(power.args[1] for power in powers):
        bases = [power.args[0] for power in powers if power.args[1] is n and power.args[0] is not ONE][:_MAX_BASES]
        ring = opened(*bases)
        seen: dict[int, tuple[Term, ...]] = {ring.key(ONE): ()}
        found: list[set[Term]] = []
        for factors in (group for size in (1, 2, 3) for group in combinations_with_replacement(bases, size)):
            equal = seen.setdefault(ring.key(reduce(Term.__mul__, factors)), factors)
            involved = {*equal, *factors}
            if set(equal).isdisjoint(factors) and not any(earlier <= involved for earlier in found):
                found.append(involved)
                if (equation := _equate(goal, equal, factors, n, budget)) and len(equal) == 1:
                    rewrite(goal, equation)


def _power_of_product(goal: Goal, factors: tuple[Term, ...], n: Term) -> Term:
    """Adds that the power of a product is the product of the powers."""
    if len(factors) < 2:
        return cite(goal, "reflexive", factors[0] ** n) if factors else cite(goal, "one_pow", n)
    law = cite(goal, "mul_pow", reduce(Term.__mul__, factors[:-1]), factors[-1], n)
    return law if len(factors) == 2 else goal.add(Rewrite(_power_of_product(goal, factors[:-1], n), (law,)))[0]


def _equate(goal: Goal, left: tuple[Term, ...], right: tuple[Term, ...], n: Term, budget: Budget) -> Term | None:
    licences = tuple(fact for base in (*left, *right) for fact in conditions(base))
    if not all(shown(goal, fact, budget) for fact in licences):
        return None
    inner = goal.branch()
    first, second = _power_of_product(inner, left, n), _power_of_product(inner, right, n)
    same = eq(first.args[0], second.args[0])
    inner.add(Have(same, (Clash(cite(inner, "reflexive", first.args[0]), negate(same), licences),)))
    (same,) = inner.add(Rewrite(second, (same,)))
    wanted = eq(first.args[1], second.args[1])
    if same is not wanted:
        inner.add(Rewrite(first, (same,)))
    if wanted not in inner.known:
        return None
    goal.add(Have(wanted, inner.close(Clash(wanted, negate(wanted)))))
    return wanted


def through_ratios(goal: Goal, powers: list[Term], method: Method, budget: Budget) -> Proof | None:
    """Write the power of a smaller base as that of a larger, times that of their ratio."""
    samples = Samples.around(goal)
    for (small, m), (large, n) in permutations((power.args for power in powers), 2):
        if m is n and not samples.denies(le(small, large)) and shown(goal, lt(0, large), budget):
            branch = goal.branch()
            if equation := _equate(branch, (small,), (tidy(small / large), large), n, budget):
                rewrite(branch, equation)
                if proof := method(branch.branch(), budget):
                    return branch.close(*proof)
    return None
