"""Adds the instances of the triangle and Cauchy-Schwarz inequalities that a goal's own vectors suggest."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Axiom, Have, Product
from ...kernel.terms import ONE, ZERO, Term, le, make, ne, number, total
from ..budget import Budget
from ..floats import Array
from ..goal import Goal
from .conditions import have_sign
from .dependence import circuits_of
from .facts import Facts, Gap
from .identities import identity
from .lengths import Lengths, factored_term, quotient_term, scaled_term

_MAX_NORMS = 24


def add_instances(goal: Goal, facts: Facts, budget: Budget) -> None:
    ring, gaps = facts.ring, facts.gaps
    pairs = _pairs(ring)
    large, small = _polarities(gaps)
    for pair in pairs:
        goal.add(Axiom("cauchy_schwarz", pair))
    atoms = ring.norms
    vectors = {i: ring.vector(atom.args[0]) for i, atom in atoms.items()}
    for circuit in circuits_of(vectors, ring.number(1).top) if len(atoms) <= _MAX_NORMS else []:
        for bounded in circuit:
            if bounded in large and all(i in small for i in circuit if i != bounded):
                parts = [(-c / circuit[bounded], atoms[i].args[0]) for i, c in circuit.items() if i != bounded]
                add_triangle(goal, atoms[bounded], parts, ring, budget)


def add_triangle(
    goal: Goal, whole: Term, parts: Sequence[tuple[Quotient, Term]], ring: Lengths, budget: Budget
) -> tuple[Term, list[Term]] | None:
    """Bound the norm `whole` of a combination of vectors. Returns the bound, and the size of each coefficient."""
    before = dict(goal.facts)
    summands = [scaled_term(factor, ring.atoms, vector) for factor, vector in parts]
    for factor, _ in parts:
        if factor.bottom is not None and not have_sign(
            goal, ne(factored_term(factor.bottom, ring.atoms), ZERO), budget.at(0)
        ):
            return None
    sizes = [_size(goal, factor, ring, budget) for factor, _ in parts]
    bounds = [
        make("norm", v) if size is ONE else size * make("norm", v) for size, (_, v) in zip(sizes, parts, strict=True)
    ]
    steps = [goal.add(Axiom("triangle", (total(summands[:k]), summands[k])))[0] for k in range(1, len(parts))]
    for summand, size, bound in zip(summands, sizes, bounds, strict=True):
        if size is not ONE:
            steps.append(_scaling(goal, le(make("norm", summand), bound), size))
    fact = le(whole, total(bounds))
    if len(steps) == 1 and all(size is ONE for size in sizes):
        fact = steps[0]
    elif fact not in goal.known:
        goal.add(Have(fact, (identity([Product(ONE, (step,)) for step in (negate(fact), *steps)], [], goal),)))
    goal.facts = before | {fact: None}
    return fact, sizes


def _size(goal: Goal, factor: Quotient, ring: Lengths, budget: Budget) -> Term:
    """A term for the absolute value, known not to be negative."""
    if factor.bottom is None and factor.top.is_constant():
        return number(abs(factor.top.leading_coefficient()))
    options = [quotient_term(value, ring.atoms) for value in (factor, -factor)]
    for option in options[:: 1 if factor.top.leading_coefficient() > 0 else -1]:
        if have_sign(goal, le(ZERO, option), budget.at(0)):
            return option
    goal.add(Axiom("abs_bounds", (options[0],)))
    return make("abs", options[0])


def _scaling(goal: Goal, fact: Term, size: Term) -> Term:
    """‖cv‖ <= |c|‖v‖, since the two sides have one square."""
    (sign,) = goal.add(Axiom("norm_nonneg", fact.args[1].args[1].args))
    opposite = negate(fact)
    if size.op == "number":
        cross = Product(number(2 * size.data), (sign, opposite))
    else:
        cross = Product(number(2), (le(ZERO, size), sign, opposite))
    goal.add(Have(fact, (identity([Product(ONE, (opposite, opposite)), cross], [], goal),)))
    return fact


def _polarities(gaps: Sequence[Gap]) -> tuple[set[int], set[int]]:
    """The atoms that some fact may bound from below, and from above."""
    large, small = set(), set()
    for gap in gaps:
        for powers, weight in gap.terms:
            is_plain = gap.fact is not None and gap.fact.op != "eq" and (gap.value.bottom is None)
            for i, _ in powers:
                if weight > 0 or not is_plain or len(powers) > 1:
                    large.add(i)
                if weight < 0 or not is_plain or len(powers) > 1:
                    small.add(i)
    return large, small


def _pairs(ring: Lengths) -> list[tuple[Term, Term]]:
    """Vectors with norms, whose inner product is a combination of the inner products and squares in the goal."""
    atoms = [atom for atom in ring.atoms if atom.op in ("norm", "inner")]
    if all(atom.op == "norm" for atom in atoms):
        return []
    point = [(k * k + 3 * k + 5) % 17 + 2 * k + 1 for k in range(ring.context.nvars())]

    def coordinates(part: Term) -> Array:
        values = np.zeros(len(ring.basis))
        for i, c in ring.vector(part).items():
            values[i] = float(c.top(*point)) / (float(c.denominator(*point)) or 1)
        return np.asarray(values / (np.linalg.norm(values) or 1))

    ends = {arg: coordinates(arg) for atom in atoms for arg in atom.args}

    def gram(u: Term, v: Term) -> Array:
        return np.ravel(np.outer(ends[u], ends[v]) + np.outer(ends[v], ends[u]))

    lengths = [atom.args[0] for atom in atoms if atom.op == "norm"][:_MAX_NORMS]
    pairs = [(u, v) for u, v in combinations(lengths, 2) if u.sort == v.sort and abs(ends[u] @ ends[v]) < 1 - 1e-12]
    if not pairs:
        return []
    written = np.array([gram(atom.args[0], atom.args[-1]) for atom in atoms]).T
    wanted = np.array([gram(*pair) for pair in pairs]).T
    shares = np.linalg.lstsq(written, wanted, rcond=1e-12)[0]
    errors = np.abs(written @ shares - wanted).max(axis=0)
    through_inner = np.abs(shares[[atom.op == "inner" for atom in atoms]]).max(axis=0) > 1e-9
    return [pair for pair, error, is_new in zip(pairs, errors, through_inner, strict=True) if error < 1e-9 and is_new]
