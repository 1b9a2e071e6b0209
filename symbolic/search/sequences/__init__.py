"""The prover for claims about every natural number: finite sums, recurrences and powers such as `q**t`.

The methods, in the order in which they are tried:

direct          no guess: align the sums, put in closed forms and signs, and calculate
summation       all sums over one range together, against a potential that telescopes
separate        each sum against a potential of its own, for quotients and functions of sums
induction       on a variable of the claim, from the right start, in steps of one or two
triangle, inner_products, recurrences    lemmas about sums of vectors and unknown sequences, and then the above again

What they are built from:

exponents, bases, powers     relations among powers, and bounds on them
limits, counting             common limits for sums, and changes of an integer variable
instances                    facts about all integers, at the goal's indices
termwise, bounds             the lemma that compares sums term by term, and its use with a guess
logarithms                   one logarithm for the two in the difference of a potential
summands, potentials, antiderivatives    the guesses
samples                      points that rule out false guesses
forms, steps                 algebra on terms, and small steps of proof

These stay undecided: a bound that is the exact limit of a sum with no closed form (pi**2/6, log(1 - q)); a sum that
is like none of the guesses (exp(-k**2), 1/sqrt(k*(T - k))); an induction whose hypothesis needs a new idea; and a
claim with more than some forty values to check one by one.
"""

from __future__ import annotations

from ...kernel.errors import TooLarge
from ...kernel.rules import Proof
from ...kernel.terms import subterms
from ..budget import Budget
from ..goal import Goal
from .direct import directly
from .forms import is_counted_power
from .induction import by_induction
from .inner_products import with_inner_products
from .instances import drop_instances, laws
from .recurrences import with_history, with_invariants, with_solutions
from .samples import is_hopeless
from .separate import by_separate_bounds
from .steps import narrowed
from .summation import by_potential
from .triangle import with_triangle


def refute(goal: Goal, budget: Budget) -> Proof | None:
    if not _is_about_sequences(goal) or not _is_about_sequences(goal := narrowed(goal)):
        return None
    try:
        return _refute(goal, budget)
    except TooLarge:  # a guess went past one of the kernel's limits, and the other provers may still succeed
        return None


def _refute(goal: Goal, budget: Budget) -> Proof | None:
    if not laws(goal) and is_hopeless(goal):
        return None
    drop_instances(goal)
    if not goal.focus:
        return directly(goal, budget)
    if not budget.effort:
        return _by_known_facts(goal, budget)
    lighter = budget.at(budget.effort - 1)  # for the methods that try several lemmas, each with a whole search
    return (
        with_triangle(goal, _by_known_facts, budget)
        or with_inner_products(goal, _by_known_facts, budget)
        or _by_known_facts(goal, budget)
        or with_history(goal, _by_known_facts, lighter)
        or with_solutions(goal, _by_known_facts, lighter)
        or with_invariants(goal, _by_known_facts, lighter)
    )


def _by_known_facts(goal: Goal, budget: Budget) -> Proof | None:
    for method in (directly, by_potential, *([by_separate_bounds] if budget.effort else []), by_induction):
        budget.check()
        if proof := method(goal.branch(), budget):
            return proof
    return None


def _is_about_sequences(goal: Goal) -> bool:
    return bool(laws(goal)) or any(part.op == "sum" or is_counted_power(part) for part in subterms(*goal.relations))
