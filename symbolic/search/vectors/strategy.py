"""The order in which a goal meets the methods of this package."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice

from ...kernel.errors import TooLarge
from ...kernel.logic import negate
from ...kernel.ring import Ring
from ...kernel.rules import Have, Product, Proof
from ...kernel.terms import ONE, ZERO, Term, eq, le, zero
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from ..scalars.licences import licences, prove_licences
from ..scalars.pieces import split_piece
from ..scalars.polynomials import as_term
from .balls import balls
from .changes import use_difference, use_directions
from .collapse import null_vectors
from .conditions import have_sign, refute_as_scalars
from .coordinates import refute_in_coordinates, suits_coordinates
from .equations import solve_equations
from .facts import Facts
from .forms import Form, Reading
from .homogeneity import extract_factors
from .identities import identity
from .instances import refute_by_instances, suits_instances
from .isolation import isolate_lengths, take_roots
from .lengths import is_geometric
from .multipliers import combinations, linear_combinations
from .peeling import peel
from .pieces import add_bounds, pieces_of
from .reading import Style, read
from .relevance import remote
from .writing import write

_MAX_PIECES = (3, 4, 5, 6)
_DEPTHS = (3, 4, 4, 5)  # how many boundaries and regions may be nested, by effort
_FEW_FACTS = 6  # which are cheaper to use than to choose among
_FEW_NORMS = 10  # with more, there are too many triangles for a short cut
_REMEMBERED = 256
_OUTCOMES: dict[Hashable, Proof | None] = {}
Attempts = Callable[[Goal, Budget, int], Iterator[Proof | None]]


def refute(goal: Goal, budget: Budget) -> Proof | None:
    if not any(map(is_geometric, goal.relations)):
        return None
    is_side_condition = goal.focus and all(fact.op == "eq" or not is_geometric(fact) for fact in goal.focus)
    try:
        quick = refute_as_scalars(goal, budget) if is_side_condition and not budget.effort else None
        return quick or _refute(goal, budget, 0)
    except TooLarge:
        return None


def _refute(goal: Goal, budget: Budget, depth: int) -> Proof | None:
    budget.check()
    goal = goal.branch()
    solve_equations(goal, budget)
    prove_licences(goal, goal.relations, refute_as_scalars, budget.at(0))
    extract_factors(goal, budget.at(0))
    if not any(map(is_geometric, goal.relations)):
        proof = scalars.refute(goal.branch(), budget)
    elif aim := next((fact for fact in goal.focus if fact.op == "ne" and fact.args[0].sort.is_scalar), None):
        proof = _both_sides(goal.branch(), aim, budget, depth)
    else:
        proof = _remembered(_short_cuts, goal, budget.at(0), depth) or _by_pieces(goal, budget, depth)
    return _after(goal, proof)


def _both_sides(goal: Goal, aim: Term, budget: Budget, depth: int) -> Proof | None:
    """An equation between scalars is an identity, or else two inequalities."""
    left, right = aim.args
    if Ring.of([difference := right - left], licences([aim], goal.known)).is_zero(difference):
        return (identity([Product(ONE, (aim,))], [], goal),)
    goal.drop(aim)
    bounds, others = (le(left, right), le(right, left)), [fact for fact in goal.focus if fact is not aim]
    for bound in bounds:
        if (proof := _refute(goal.branch(focus=[*others, negate(bound)]), budget, depth)) is None:
            return None
        goal.add(Have(bound, proof))
        goal.drop(bound)
    return goal.close(identity([Product(ONE, (aim,)), Product(ONE, bounds)], [], goal))


def _by_pieces(goal: Goal, budget: Budget, depth: int) -> Proof | None:
    facts = dict.fromkeys([*(fact for fact in goal.focus if fact in goal.relations), *goal.relations])
    hard = {piece: None for fact in facts for piece, needs_cases in pieces_of(fact) if needs_cases}
    is_aimed = any(needs_cases for fact in facts if fact in goal.focus for _, needs_cases in pieces_of(fact))
    can_split = 0 < len(hard) <= _MAX_PIECES[budget.effort] or (is_aimed and budget.effort > 0)
    if not (is_aimed and can_split) and (proof := _whole(goal.branch(), budget, depth)):
        return proof
    return split_piece(goal, next(iter(hard)), partial(_refute, depth=depth), budget) if can_split else None


def _whole(goal: Goal, budget: Budget, depth: int) -> Proof | None:
    """Refute a goal with no case split, but for those that its multipliers call for."""
    outcomes = (_remembered(_attempts, goal, budget.at(effort), depth) for effort in range(budget.effort + 1))
    return next(filter(None, outcomes), None)


def _remembered(attempts: Attempts, goal: Goal, budget: Budget, depth: int) -> Proof | None:
    """Each effort starts again from the top, and would otherwise repeat the work of all lower ones."""
    key = attempts, tuple(goal.known), tuple(goal.facts), tuple(goal.focus), budget.effort, depth
    if key not in _OUTCOMES:
        if len(_OUTCOMES) >= _REMEMBERED:
            _OUTCOMES.clear()
        _OUTCOMES[key] = next(filter(None, attempts(goal, budget, depth)), None)
    return _OUTCOMES[key]


def _short_cuts(goal: Goal, budget: Budget, _depth: int) -> Iterator[Proof | None]:
    """Before any case split, since one translation into coordinates serves all cases."""
    if suits_coordinates(goal):
        yield refute_in_coordinates(goal, budget)


def _attempts(goal: Goal, budget: Budget, depth: int) -> Iterator[Proof | None]:
    goal = goal.branch()
    isolate_lengths(goal)
    add_bounds(goal)
    facts = Facts.of(goal)
    if absurd := [gap.fact for gap in facts.gaps if gap.fact and gap.is_absurd and gap.fact.args[0].sort.is_scalar]:
        yield _after(goal, refute_as_scalars(goal.branch(focus=absurd[:1]), budget))
    if budget.effort < 2 and len(facts.gaps) > _FEW_FACTS and (far := remote(facts)):
        # What is remote may still serve as a form, which costs little.
        (near := goal.branch()).drop(*far)
        yield from (_after(goal, proof) for proof in _methods(near, budget, depth))
        yield _after(goal, _by_reading(goal, read(facts), budget, depth))
    else:
        yield from (_after(goal, proof) for proof in _methods(goal.branch(), budget, depth))


def _methods(goal: Goal, budget: Budget, depth: int) -> Iterator[Proof | None]:
    facts = Facts.of(goal)
    if is_about_lengths := budget.effort <= 1 and suits_instances(facts):
        yield refute_by_instances(goal, budget, with_squares=True)
    if peel(peeled := goal.branch(), facts.ring, budget):
        yield _after(peeled, _refute(peeled, budget, depth))
    if not budget.effort and not is_about_lengths:
        yield _by_balls(goal.branch(), facts, budget)
    if budget.effort and use_directions(changed := goal.branch(), facts):
        yield _after(changed, _refute(changed, budget, depth))
    reading = read(facts)
    if budget.effort and use_difference(changed := goal.branch(), facts, reading):
        yield _after(changed, _refute(changed, budget, depth))
        return
    yield _by_reading(goal, reading, budget, depth)
    if (whole := read(facts, Style.WHOLE)) is not reading:
        yield _by_reading(goal, whole, budget, depth)
    rooted = goal.branch()
    if not depth and take_roots(rooted, facts.ring, budget) and peel(rooted, Facts.of(rooted).ring, budget):
        yield _after(rooted, _refute(rooted, budget, depth))
    # Where no norm is a parameter the forms lose nothing, and instances are only a short cut.
    is_lossy = any(map(is_geometric, whole.parameters))
    if not is_about_lengths and (is_lossy or (not budget.effort and len(facts.ring.norms) <= _FEW_NORMS)):
        yield refute_by_instances(goal, budget, with_squares=is_lossy)
    if is_lossy and budget.effort:
        yield refute_in_coordinates(goal, budget)


def _after(goal: Goal, proof: Proof | None) -> Proof | None:
    return proof and goal.close(*proof)


def _by_reading(goal: Goal, reading: Reading, budget: Budget, depth: int) -> Proof | None:
    region = reading.region
    if region.is_empty:
        return refute_as_scalars(goal.branch(focus=reading.plain), budget)
    for poly in (condition.value.top for condition in region.conditions if condition.solved is None):
        if not poly.is_constant() and not region.signs(poly).any():
            fact, flat = eq(as_term(poly, reading.parameters), ZERO), goal.branch()
            if fact not in goal.known and have_sign(flat, fact, budget):  # the conditions hide an equation
                return _after(flat, _refute(flat, budget, depth))
    proof = _by_collapse(goal, reading, budget, depth, jointly=False) or _by_forms(goal, reading, budget, depth)
    if proof is None and (budget.effort or depth):
        return _by_collapse(goal, reading, budget, depth, jointly=True)
    return proof


def _by_forms(goal: Goal, reading: Reading, budget: Budget, depth: int) -> Proof | None:
    rest = partial(_refute, depth=depth + 1) if depth < _DEPTHS[budget.effort] else None
    for candidate in islice(combinations(reading, budget), 3):
        uses_lengths = any(isinstance(of, Form) and of.squared_from for _, of in candidate.combination[1:])
        if candidate.poles and uses_lengths and (proof := _by_lengths(goal, budget.at(0))):
            return proof  # Cauchy-Schwarz needs no cases where Young's inequality divides by zero
        if proof := write(candidate.combination, reading, goal, budget, rest):
            return proof
    return None


def _by_lengths(goal: Goal, budget: Budget) -> Proof | None:
    reading = read(Facts.of(goal), Style.LENGTHS)
    clean = (candidate for candidate in linear_combinations(reading, budget) if candidate.is_clean)
    return next((write(candidate.combination, reading, goal, budget, None) for candidate in clean), None)


def _by_balls(goal: Goal, facts: Facts, budget: Budget) -> Proof | None:
    reading = read(facts)
    for bound, source in balls(facts, reading):
        if proof := _from(bound, [source], goal, reading, budget):
            goal.add(Have(bound, proof))
    return _after(goal, refute_by_instances(goal, budget, with_squares=False)) if goal.steps else None


def _from(fact: Term, used: list[Term], goal: Goal, reading: Reading, budget: Budget) -> Proof | None:
    """A proof of `fact` from `used` and the facts about parameters, with no cases."""
    side = goal.branch(focus=[negate(fact)])
    side.drop(*(other for other in goal.facts if is_geometric(other) and other not in (*used, *reading.plain)))
    return _by_forms(side, read(Facts.of(side)), budget.at(0), max(_DEPTHS))


def _by_collapse(goal: Goal, reading: Reading, budget: Budget, depth: int, *, jointly: bool) -> Proof | None:
    for vector, used in null_vectors(reading, budget, jointly=jointly):
        fact = eq(vector, zero(vector.sort))
        if fact not in goal.known and (proof := _from(fact, used, goal, reading, budget)):
            goal = goal.branch()
            goal.add(Have(fact, proof))
            return _after(goal, _refute(goal, budget, depth))
    return None
