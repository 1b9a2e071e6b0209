"""A guessed bound on sums: a potential for the terms, with the first few of them taken exactly."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from ...kernel.binding import replace
from ...kernel.evaluation import truth
from ...kernel.logic import conjuncts
from ...kernel.meaning import defined
from ...kernel.rules import Proof
from ...kernel.sorts import INTEGER
from ...kernel.terms import ZERO, Term, le, total, variable
from ..budget import Budget
from ..goal import Goal, Method
from .counting import reach
from .direct import directly, pointwise
from .forms import distinct, tidy
from .instances import laws, suppose_instances
from .limits import length, peel
from .potentials import potentials
from .samples import is_hopeless
from .steps import narrowed, shown
from .summands import difference
from .termwise import Combination, about_one_term, across, estimate, summand_of

_PEELED = ((0, 1), (0, 1, 2, 3, 5), (0, 1, 2, 3, 5, 8, 13, 21), (0, 1, 2, 3, 5, 8, 13, 21, 34))  # by effort
_GUESSES = (12, 40, 80, 120)
_START = variable("the first index", INTEGER)
ATTEMPTS = (2, 4, 6, 8)


@dataclass(frozen=True)
class Bound:
    """Each term of `combination` but the first `peeled` is at most the difference of `potential` in `k`."""

    combination: Combination
    k: Term
    potential: Term
    peeled: int

    @property
    def _limits(self) -> tuple[Term, Term]:
        _, low, high = self.combination[0][1].args
        return tidy(low + self.peeled), high

    @property
    def value(self) -> Term:
        """What the combination is then at most, if it has that many terms."""
        low = self.combination[0][1].args[1]
        first = [summand_of(self.combination, tidy(low + i)) for i in range(self.peeled)]
        return total([*first, across(self.potential, self.k, *self._limits)])

    @property
    def is_long_enough(self) -> Term:
        return le(self.peeled, length(self.combination[0][1]))

    def is_plausible(self, goal: Goal, budget: Budget) -> bool:
        low, high = self._limits
        if truth(defined(replace(self.potential, {self.k: low})), {}) is False:
            return False
        claim = le(summand_of(self.combination, self.k), difference(self.potential, self.k))
        return may_be_refuted(about_one_term(goal, claim, le(low, self.k), le(self.k, high)), budget)

    def prove(self, goal: Goal, method: Method, budget: Budget) -> bool:
        """Add the bound, after refuting the goal wherever the sums are too short for it."""
        combination = list(self.combination)
        is_zero = self.potential is ZERO
        conditions = conjuncts(defined(replace(self.potential, {self.k: self._limits[0]})))
        # Where there is no term to bound, nothing says that the potential has a value.
        least = self.peeled + (not all(shown(goal, fact, budget) for fact in conditions))
        if (least or not is_zero) and not reach(goal, length(combination[0][1]), least, directly, budget):
            return False
        for _ in range(self.peeled):
            rests = [peel(goal, whole, "sum_first", budget) for _, whole in combination]
            if not all(rests):
                return False
            combination = [(factor, rest) for (factor, _), rest in zip(combination, rests, strict=True) if rest]
        return bool(estimate(goal, combination, "le", None if is_zero else self.potential, self.k, method, budget))


def guessed_bounds(
    goal: Goal, combination: Combination, k: Term, budget: Budget, first: Iterable[Term] = ()
) -> list[Bound]:
    _, low, high = combination[0][1].args
    found = potentials(summand_of(combination, k), k, _START, high, laws(goal), budget.effort)
    guesses = [group[0] for group in distinct([ZERO, *first, *islice(found, _GUESSES[budget.effort])])]
    return [
        Bound(combination, k, replace(guess, {_START: tidy(low + peeled)}), peeled)
        for peeled in _PEELED[budget.effort]
        for guess in guesses
    ]


def may_be_refuted(goal: Goal, budget: Budget) -> bool:
    suppose_instances(goal, budget.effort)
    return not is_hopeless(narrowed(goal))


def with_bounds(goal: Goal, bounds: list[Bound], method: Method, budget: Budget) -> Proof | None:
    goal = goal.branch()
    proof = pointwise(goal, budget) if all(bound.prove(goal, method, budget) for bound in bounds) else None
    return proof and goal.close(*proof)
