"""Witness search: an exact point at which some formulas are true. Floats propose, and the kernel confirms.

Preparing
    problem     leaves only scalars and vectors: `tables` stands in for functions and sets, `binders` unrolls sums
    cases       drops impossible alternatives, and splits on the others and on maxima
    equations   solves equations for variables: definitions, planes, spheres, roots
    bounds      places each scalar between its bounds, so that boundaries are reached exactly
    chart       maps free numbers, the genes, to points that respect those equations and bounds
    margins     says by how much the formulas hold; `landscape` joins it to a chart

Searching, in the order that `schedule` gives
    walker      samples simple values, boundaries and extreme scales, in several dimensions at once
    evolution   improves the best samples by random changes
    newton      steps towards the inequalities, which reaches narrow regions
    worst_case  solves a semidefinite program on the linear form that `gram` finds, for many vectors
    extremes    evaluates exactly where floats overflow or cannot tell two sides apart
    models      asks Z3 in dimensions 1 and 2, for witnesses on a thin set

Simplifying
    shrinking   lowers the dimension and rounds; `pinning` does so where the values must move together

What stays unfound: points where the kernel cannot confirm an equality, as with cube roots or `log(exp(1))`;
values beyond about 1e280; sums of more than some 30,000 terms; and any point for a fact with an unbounded
quantifier, an operator such as expectation, or a function of a function.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from ...symbolic.kernel.errors import TooLarge
from ...symbolic.kernel.intervals import Unknown
from ...symbolic.kernel.terms import Term
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from .problem import problems
from .schedule import sample_once, search

_LENGTHS = (3, 6, 6, 4)  # to try, for sums over an unknown sequence


def find_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """A point that the kernel accepts, at which all of `facts` and `focus`, the negated claim, are true."""
    return _first(search(problem, budget) for problem in problems(facts, focus, _LENGTHS[budget.effort]))


def find_obvious_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Point | None:
    """As `find_point`, from one small sample. It costs less than an attempt at a proof, so it can go first."""
    return _first(sample_once(problem, budget.at(0)) for problem in problems(facts, focus, 1))


def _first(points: Iterator[Point | None]) -> Point | None:
    with np.errstate(all="ignore"), suppress(TooLarge, Unknown):
        return next((point for point in points if point is not None), None)
    return None
