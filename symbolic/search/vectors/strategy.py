"""The order in which a goal meets the methods of this package."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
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
from .abstraction import refute_abstractly
from .collapse import null_vectors
from .conditions import have_sign, refute_as_scalars
from .equations import solve_equations
from .forms import Form, Reading
from .homogeneity import extract_factors
from .identities import identity
from .lengths import is_geometric, measures
from .multipliers import combinations, linear_combinations
from .peeling import peel
from .pieces import add_bounds, pieces_of
from .products import refute_by_products
from .reading import Style, gaps_of, read
from .roles import Gap
from .triangles import add_instances, suits_instances
from .writing import write

_MAX_PIECES = (3, 4, 5, 6)
_DEPTHS = (3, 4, 4, 5)  # how many boundaries and regions may be nested, by effort
_MAX_BULK = (30, 30, 40, 400)  # the degrees of a fact's terms, added up
_REMEMBERED = 256
_OUTCOMES: dict[Hashable, Proof | None] = {}


def refute(goal: Goal, budget: Budget) -> Proof | None:
    if not any(map(is_geometric, goal.relations)):
        return None
    if goal.focus and not budget.effort and all(fact.op == "eq" or not is_geometric(fact) for fact in goal.focus):
        if proof := refute_as_scalars(goal, budget):  # most such goals say that a divisor is not zero
            return proof
    try:
        return _refute(goal, budget, 0)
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
        proof = _by_pieces(goal, budget, depth)
    return proof and goal.close(*proof)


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
    if can_split and (proof := split_piece(goal, next(iter(hard)), partial(_refute, depth=depth), budget)):
        return proof
    return _whole(goal.branch(), budget, depth) if is_aimed and can_split else None


def _whole(goal: Goal, budget: Budget, depth: int) -> Proof | None:
    """Refute a goal with no case split, but for those that its multipliers call for."""
    for effort in range(budget.effort + 1):
        # Each effort starts again from the top, and would otherwise repeat the work of all lower ones.
        key = tuple(goal.known), tuple(goal.facts), tuple(goal.focus), effort, depth
        if key not in _OUTCOMES:
            if len(_OUTCOMES) >= _REMEMBERED:
                _OUTCOMES.clear()
            _OUTCOMES[key] = next(filter(None, _attempts(goal, budget.at(effort), depth)), None)
        if proof := _OUTCOMES[key]:
            return proof
    return None


def _attempts(plain: Goal, budget: Budget, depth: int) -> Iterator[Proof | None]:
    add_bounds(goal := plain.branch())
    problem = _problem(goal)
    ring, gaps = gaps_of(*problem[::2])
    if is_about_lengths := not budget.effort and suits_instances(ring, gaps, goal.focus):
        yield _by_instances(plain.branch(), budget, True)
    if peel(peeled := plain.branch(), ring, budget):
        yield (proof := _refute(peeled, budget, depth)) and peeled.close(*proof)
    reading = read(*problem, Style.MODEST)
    assert reading is not None
    yield (proof := _by_reading(goal, reading, budget, depth)) and goal.close(*proof)
    whole = read(*problem, Style.WHOLE)
    if whole is not None:
        yield (proof := _by_reading(goal, whole, budget, depth)) and goal.close(*proof)
    is_lossy = whole is not None or any(map(is_geometric, reading.parameters))
    if not is_about_lengths and (is_lossy or not budget.effort):
        yield _by_instances(plain.branch(), budget, is_lossy)


def _by_reading(goal: Goal, reading: Reading, budget: Budget, depth: int) -> Proof | None:
    region = reading.region
    if not region.points.shape[1]:
        return refute_as_scalars(goal.branch(focus=_about(reading, goal)), budget)
    for poly in (condition.value.top for condition in region.conditions if condition.solved is None):
        if not poly.is_constant() and not region.signs(poly).any():
            fact, flat = eq(as_term(poly, reading.parameters), ZERO), goal.branch()
            if fact not in goal.known and have_sign(flat, fact, budget):  # the conditions hide an equation
                return (proof := _refute(flat, budget, depth)) and flat.close(*proof)
    proof = _by_collapse(goal, reading, budget, depth, jointly=False) or _by_forms(goal, reading, budget, depth)
    if proof is None and (budget.effort or depth):
        return _by_collapse(goal, reading, budget, depth, jointly=True)
    return proof


def _about(reading: Reading, goal: Goal) -> list[Term]:
    """The facts whose norms and inner products are all parameters."""
    return [fact for fact in goal.relations if measures(fact) <= set(reading.parameters)]


def _problem(goal: Goal) -> tuple[tuple[Term, ...], tuple[Term, ...], tuple[Term, ...]]:
    facts = tuple(f for f in goal.relations if f.args[0].sort.is_scalar or (f.op == "ne" and f.args[0].sort.is_vector))
    return facts, tuple(goal.focus), licences(facts, goal.known)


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
    reading = read(*_problem(goal), Style.LENGTHS)
    if reading is None or not reading.region.points.shape[1]:
        return None
    clean = (candidate for candidate in linear_combinations(reading, budget) if candidate.is_clean)
    return next((write(candidate.combination, reading, goal, budget, None) for candidate in clean), None)


def _by_instances(goal: Goal, budget: Budget, is_lossy: bool) -> Proof | None:
    """Where the forms lose nothing, this is only a short cut for facts about plain lengths."""
    facts, _, given = _problem(goal)
    ring, gaps = gaps_of(facts, given)
    goal.drop(*(fact for fact in facts if fact.args[0].sort.is_vector))
    bulky = [gap for gap in gaps if _bulk(gap) > _MAX_BULK[budget.effort]]
    if not is_lossy:
        squares = {(i, 2 if atom.op == "norm" else 1) for i, atom in enumerate(ring.atoms) if is_geometric(atom)}
        bulky += [gap for gap in gaps if any(power in squares for powers, _ in gap.terms for power in powers)]
    if any(gap.fact in goal.focus for gap in bulky):
        return None
    goal.drop(*(gap.fact for gap in bulky if gap.fact))
    ring, gaps = gaps_of(*_problem(goal)[::2])
    add_instances(goal, ring, gaps, budget)
    facts, _, given = _problem(goal)
    proof = refute_by_products(goal, *gaps_of(facts, given), budget) if budget.effort else None
    proof = proof or refute_abstractly(goal, facts, budget.at(budget.effort - 1))
    return proof and goal.close(*proof)


def _bulk(gap: Gap) -> int:
    return sum(power for powers, _ in gap.terms for _, power in powers)


def _by_collapse(goal: Goal, reading: Reading, budget: Budget, depth: int, *, jointly: bool) -> Proof | None:
    for vector, used in null_vectors(reading, budget, jointly=jointly):
        fact = eq(vector, zero(vector.sort))
        side = goal.branch(focus=[negate(fact)])
        side.drop(
            *(other for other in goal.facts if is_geometric(other) and other not in (*used, *_about(reading, goal)))
        )
        if fact not in goal.known and (proof := _by_plain_forms(side, budget.at(0))):
            goal = goal.branch()
            goal.add(Have(fact, proof))
            return (proof := _refute(goal, budget, depth)) and goal.close(*proof)
    return None


def _by_plain_forms(goal: Goal, budget: Budget) -> Proof | None:
    reading = read(*_problem(goal), Style.MODEST)
    return reading and _by_forms(goal, reading, budget, max(_DEPTHS))
