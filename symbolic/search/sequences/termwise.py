"""The one lemma about sums: a combination of them is bounded by, or equal to, a sum that telescopes."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.binding import abstract, apply, replace
from ...kernel.logic import disjuncts, negate
from ...kernel.rules import Clash, Have, Resolve, Rewrite
from ...kernel.sorts import INTEGER
from ...kernel.terms import ONE, Term, make, number, total, zero
from ..budget import Budget
from ..goal import Goal, Method
from .forms import closed, tidy, times
from .logarithms import join_logarithms
from .steps import cite, use

Combination = Sequence[tuple[Term, Term]]  # coefficients, and sums over one range


def index_for(goal: Goal) -> Term:
    return goal.fresh(INTEGER, "k")


def summand_of(combination: Combination, k: Term) -> Term:
    return total(times(factor, apply(whole.args[0], k)) for factor, whole in combination)


def across(potential: Term, k: Term, low: Term, high: Term) -> Term:
    """What the differences of `potential` add up to."""
    return replace(potential, {k: tidy(high + 1)}) - replace(potential, {k: tidy(low)})


def about_one_term(goal: Goal, claim: Term, *range_: Term) -> Goal:
    """The goal of proving `claim` for one index, without the facts about other sums."""
    inner = goal.branch(*range_, focus=[negate(claim)])
    needed = set(closed("sum", [claim]))
    inner.drop(*(fact for fact in goal.focus if fact not in inner.focus))
    inner.drop(*(fact for fact in goal.relations if not needed.issuperset(closed("sum", [fact]))))
    return inner


def estimate(
    goal: Goal,
    combination: Combination,
    relation: str,
    potential: Term | None,
    k: Term,
    method: Method,
    budget: Budget,
) -> Term | None:
    """Add that the combination is at most ("le") or exactly ("eq") the change in `potential`, or zero without one.

    `method` proves the same of each term.
    """
    first = combination[0][1]
    _, low, high = first.args
    inner = goal.branch()
    left, laws = _as_one_sum(inner, combination)
    if potential is None:
        right, bound = cite(inner, "sum_linear", first, number(-1), first.args[0]), zero(first.sort)
    else:
        if (found := use(inner, "sum_telescope", abstract(k, potential), low, high, budget=budget)) is None:
            return None
        right, bound = found, across(potential, k, low, high)
    instance = cite(inner, "sum_monotone" if relation == "le" else "sum_congruent", left, right.args[0].args[0])
    inner.drop(*(fact for fact in inner.facts.copy() if fact not in goal.facts))
    exception = disjuncts(instance)[0]
    term = inner.branch(exception)
    _, facts = term.obtain(exception)
    one = about_one_term(term, negate(facts.args[-1]))
    if relation == "le":
        join_logarithms(one, budget)
    if (proof := method(one.branch(), budget)) is None:
        return None
    inner.add(Have(negate(exception), term.close(*one.close(*proof))))
    (fact,) = inner.add(Resolve(instance, (negate(exception),)))
    for law in (right, *reversed(laws)):
        (fact,) = inner.add(Rewrite(law, (fact,)))
    wanted = make(relation, total(times(factor, whole) for factor, whole in combination), bound)
    goal.add(Have(wanted, inner.close(Clash(fact, negate(wanted)))))
    return wanted


def _as_one_sum(goal: Goal, combination: Combination) -> tuple[Term, list[Term]]:
    """One sum that equals the combination, and the equations that take it apart again."""
    (factor, whole), *others = combination
    laws = []
    for weight, other in others if factor is ONE else [(factor - 1, whole), *others]:
        laws.append(cite(goal, "sum_linear", whole, weight, other.args[0]))
        whole = laws[-1].args[0]
    return whole, laws
