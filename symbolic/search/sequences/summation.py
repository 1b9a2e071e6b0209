"""Bounds the sums of a claim term by term, against a guessed potential, with the first few terms taken exactly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ...kernel.binding import apply, replace
from ...kernel.evaluation import truth
from ...kernel.logic import conjuncts
from ...kernel.meaning import defined
from ...kernel.quotients import Quotient
from ...kernel.replay import gap
from ...kernel.rules import Proof
from ...kernel.sorts import INTEGER
from ...kernel.terms import ONE, ZERO, Term, le, lt, number, total, variable
from ..budget import Budget
from ..goal import Goal
from .counting import reach, solved_for
from .direct import add_signs, directly, evaluate, pointwise
from .forms import closed, distinct, has_entries, is_entry, linear_form, mentions, numeral, opened, tidy, times, written
from .instances import instantiate_laws, laws
from .limits import align, length, peel, run_forwards, share_range, sums
from .potentials import potentials
from .samples import Samples, is_hopeless
from .steps import narrowed, shown
from .summands import difference
from .termwise import Combination, about_one_term, across, estimate, index_for, summand_of

_PEELED = ((0, 1), (0, 1, 2, 3, 5), (0, 1, 2, 3, 5, 8, 13, 21), (0, 1, 2, 3, 5, 8, 13, 21, 34))  # by effort
_GUESSES = (12, 40, 80, 120)
_START = variable("the first index", INTEGER)
_ATTEMPTS = (2, 4, 6, 8)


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
        return _is_plausible(about_one_term(goal, claim, le(low, self.k), le(self.k, high)), budget)

    def prove(self, goal: Goal, budget: Budget) -> bool:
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
        return bool(
            estimate(goal, combination, "le", None if is_zero else self.potential, self.k, _for_one_term, budget)
        )


def _for_one_term(goal: Goal, budget: Budget) -> Proof | None:
    return directly(goal, budget) or (by_potential(goal, budget) if budget.effort and sums(goal) else None)


def _is_plausible(goal: Goal, budget: Budget) -> bool:
    instantiate_laws(goal, budget)
    return not is_hopeless(narrowed(goal))


def by_potential(goal: Goal, budget: Budget) -> Proof | None:
    """For a claim that is linear in sums over one range."""
    goal = goal.branch()
    align(goal, budget)
    run_forwards(goal, lambda summand, _: not has_entries(summand))
    for combination, allowance in _as_combinations(goal, budget):
        k = index_for(goal)
        promising = (
            bound
            for bound in _guesses(goal, combination, k, budget, _from_claim(allowance, combination[0][1], k))
            if _is_plausible(about_one_term(goal, le(bound.value, allowance), bound.is_long_enough), budget)
            and bound.is_plausible(goal, budget)
        )
        if proof := _try_each(goal, promising, budget):
            return goal.close(*proof)
    return None


def _try_each(goal: Goal, bounds: Iterable[Bound], budget: Budget) -> Proof | None:
    """All at the least effort first, since a guess with room to spare is much cheaper than a tight one."""
    tried: list[Bound] = []
    for bound in bounds:
        if sum(other.potential is bound.potential for other in tried) < 2:  # to peel yet more seldom saves a guess
            tried.append(bound)
            if proof := _with_bounds(goal, [bound], budget.at(0)):
                return proof
            if len(tried) == _ATTEMPTS[budget.effort]:
                break
    return next(filter(None, (_with_bounds(goal, [bound], budget) for bound in tried if budget.effort)), None)


def _with_bounds(goal: Goal, bounds: list[Bound], budget: Budget) -> Proof | None:
    goal = goal.branch()
    proof = pointwise(goal, budget) if all(bound.prove(goal, budget) for bound in bounds) else None
    return proof and goal.close(*proof)


def _guesses(goal: Goal, combination: Combination, k: Term, budget: Budget, first: Iterable[Term] = ()) -> list[Bound]:
    _, low, high = combination[0][1].args
    found = potentials(summand_of(combination, k), k, _START, high, laws(goal), budget.effort)
    guesses = [group[0] for group in distinct([ZERO, *first, *islice(found, _GUESSES[budget.effort])])]
    return [
        Bound(combination, k, replace(guess, {_START: tidy(low + peeled)}), peeled)
        for peeled in _PEELED[budget.effort]
        for guess in guesses
    ]


def _from_claim(allowance: Term, whole: Term, k: Term) -> Iterator[Term]:
    """The claim's bound with its first entries moved to k, or its limit to k - 1; and an equal share for each term."""
    entries = [entry for entry in closed("apply", [allowance]) if is_entry(entry) and len(entry.args) == 2]
    offsets = {entry: numeral(entry.args[1] - whole.args[1]) for entry in entries}
    if moved := {entry: apply(entry.args[0], tidy(k + by)) for entry, by in offsets.items() if by is not None}:
        yield -replace(allowance, moved)
    if solution := solved_for(whole.args[2]):
        name, origin = solution
        yield replace(allowance, {name: tidy(origin + k - 1)})
    yield k * tidy(allowance / length(whole))


def _as_combinations(goal: Goal, budget: Budget) -> Iterator[tuple[Combination, Term]]:
    """Combinations of sums, each with a term that it need only stay below."""
    for fact in goal.focus[-1:]:
        if fact.op in ("lt", "le") and (excess := _cleared(goal, gap(fact), budget)):
            yield from _linear(excess)
            for other in goal.relations:  # a multiple of a fact about sums may stand for the allowance
                if other is not fact and other.op != "ne" and other.args[0].sort.is_scalar:
                    for (_, mine), (_, theirs) in zip(_linear(excess), _linear(gap(other)), strict=False):
                        if theirs is not ZERO and mine is not ZERO:
                            yield from _linear(excess - mine / theirs * gap(other))


def _cleared(goal: Goal, excess: Term, budget: Budget) -> Term | None:
    """A positive multiple of `excess` with no sum in a divisor."""
    ring = opened(excess)
    value = ring.scalar(excess)
    top, bottom = written(ring, Quotient(value.top)), written(ring, Quotient(value.denominator))
    if not closed("sum", [bottom]):
        return excess
    return -top if Samples.around(goal).denies(le(0, bottom)) else top


def _linear(excess: Term) -> Iterator[tuple[Combination, Term]]:
    found = [atom for atom in opened(excess).atoms if atom.op == "sum" and not atom.loose]
    if found and (form := linear_form(excess, found)):
        combination = [(factor, whole) for factor, whole in zip(form[0], found, strict=True) if factor is not ZERO]
        is_plain = not closed("sum", [form[1], *form[0]])
        if combination and is_plain and all(share_range(combination[0][1], whole) for _, whole in combination):
            yield sorted(combination, key=lambda pair: pair[0] is not ONE), tidy(-form[1])


def by_separate_bounds(goal: Goal, budget: Budget) -> Proof | None:
    """For any other claim: bound each sum by itself, on the side where the claim needs it."""
    goal = goal.branch()
    align(goal, budget)
    evaluate(goal, budget)
    add_signs(goal, budget)
    proof = _bound_each(goal, [group[0] for group in distinct(sums(goal)) if group[0].sort.is_scalar], budget)
    return proof and goal.close(*proof)


def _bound_each(goal: Goal, waiting: list[Term], budget: Budget) -> Proof | None:
    def choose(trial: Goal, rest: list[Term]) -> Iterator[list[Bound]]:
        if not rest:
            yield []
            return
        whole, k = rest[0], index_for(goal)
        for sign in _sides(trial, whole):
            for bound in (bound for bound in _guesses(goal, [(sign, whole)], k, budget) if bound.peeled < 3):
                change = partial(replace, replacements={whole: times(sign, bound.value)})
                after = Goal(map(change, [*trial.facts, bound.is_long_enough]), map(change, trial.focus))
                if bound.is_plausible(goal, budget) and _may_close(trial, after, budget):
                    yield from ([bound, *others] for others in choose(after, rest[1:]))
        if has_entries(whole):
            yield from choose(trial, rest[1:])

    for bounds in islice(choose(goal, waiting[:4]), _ATTEMPTS[budget.effort]):
        if bounds and (proof := _with_bounds(goal, bounds, budget)):
            return proof
    return None


def _may_close(before: Goal, after: Goal, budget: Budget) -> bool:
    """A bound that no point meets, such as zero for a divisor, is of no use."""
    is_met = Samples.around(after).valid.any() or not Samples.around(before).valid.any()
    return bool(is_met) and _is_plausible(after.branch(), budget)


def _sides(goal: Goal, whole: Term) -> list[Term]:
    """1 if a greater value of the sum makes the facts easier to meet, -1 if a smaller one does, or else both."""
    facts = [fact for fact in [*goal.focus, *goal.relations] if fact.op in ("lt", "le") and mentions(fact, whole)]
    if not facts:
        return []
    values = {other: variable(f"sum {i}") for i, other in enumerate(sums(goal)) if other.sort.is_scalar}
    excess, name = replace(gap(facts[0]), values), values[whole]
    others = [fact for fact in goal.relations if not closed("sum", [fact])]
    greater = replace(excess, {name: 2 * name})
    samples = Samples([*others, *(lt(0, value) for value in values.values())], [excess])
    sides = [sign for sign in (ONE, number(-1)) if not samples.denies(le(sign * excess, sign * greater))]
    return sides or [ONE, number(-1)]
