"""Witness search: an exact point at which some formulas are true. Floats propose, and the kernel confirms.

Preparing
    components  sets apart the assumptions that share no variable with the claim
    problem     leaves only scalars and vectors: `tables` stands in for functions and sets, `binders` unrolls sums
    cases       drops impossible alternatives, and splits on the others and on maxima
    equations   solves equations for variables: definitions, planes, spheres, roots
    bounds      places each scalar between its bounds, so that boundaries are reached exactly
    chart       maps free numbers, the genes, to points that respect those equations and bounds
    margins     says by how much the formulas hold; `landscape` joins it to a chart

Searching, in the order that `schedule` gives
    first_look  tries a few simple points on a line and in the plane, which `plane` evaluates without NumPy
    walker      samples simple values, boundaries and extreme scales, in several dimensions at once
    evolution   improves the best samples by random changes
    newton      steps towards the inequalities, which reaches narrow regions
    worst_case  solves a semidefinite program on the linear form that `gram` finds, for many vectors
    extremes    evaluates exactly where floats overflow or cannot tell two sides apart
    models      asks Z3 in dimensions 1 and 2, for witnesses on a thin set
    tight       converges onto a boundary and pins values there, for a strict claim that fails only by equality

Simplifying
    shrinking   lowers the dimension and rounds; `pinning` does so where the values must move together
    costs       keeps exact arithmetic away from points where it would take too long

`lazily` stands in front of all this for a step with many facts, and hands over only those that matter.

What stays unfound: points where the kernel cannot confirm an equality, as with cube roots or `log(exp(1))`; some
witnesses that fail a claim only by equality and need irrational values or many dimensions; values beyond about
1e280; sums of more than some 30,000 terms; and any point for a fact with an unbounded quantifier, an operator such
as expectation, or a function of a function.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from ...symbolic.kernel.errors import TooLarge
from ...symbolic.kernel.intervals import Unknown
from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .components import components, merged
from .problem import Problem, problems
from .schedule import sample_once, search, simplest

_Method = Callable[[Problem, Budget], Point | None]
_LENGTHS = 5  # to try, for sums over an unknown sequence


def find_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """A point that the kernel accepts, at which all of `facts` and `focus`, the negated claim, are true."""
    return _in_parts(search, facts, focus, budget) if focus else _example(facts, budget)


def find_obvious_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """As `find_point`, from one sample. It costs less than an attempt at a proof, so it can go first."""
    return _in_parts(sample_once, facts, focus, budget.at(0), lengths=1)


def _in_parts(
    method: _Method, facts: Sequence[Term], focus: Sequence[Term], budget: Budget, lengths: int = _LENGTHS
) -> Point | None:
    relevant, *others = components(facts, focus)
    point = _first(method, relevant, focus, budget, lengths)
    if point is None or not others:
        return point
    rest = _example([fact for group in others for fact in group], budget)
    return None if rest is None else merged([point, rest])


def _example(facts: Sequence[Term], budget: Budget) -> Point | None:
    if (point := _first(simplest, facts, (), budget, 1)) is not None:
        return point
    points = []
    for group in filter(None, components(facts, ())):
        attempts = (
            _first(search, group, (), budget.at(effort), _LENGTHS) for effort in dict.fromkeys([0, budget.effort])
        )
        if (point := next((found for found in attempts if found is not None), None)) is None:
            return None
        points.append(point)
    return merged(points)


def _first(method: _Method, facts: Sequence[Term], focus: Sequence[Term], budget: Budget, lengths: int) -> Point | None:
    with np.errstate(all="ignore"), suppress(TooLarge, Unknown):
        for problem in problems(facts, focus, lengths):
            if (point := method(problem, budget)) is not None:
                return point
    return None
