"""Each cited fact about concrete laws, on models that meet its conditions."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import strategies as st

from proofaudit import reals
from proofaudit.numeric.properties import run_examples
from proofaudit.numeric.properties.model import Model
from proofaudit.numeric.properties.numbers import norm, tanh
from proofaudit.symbolic.derivations import Finite, Gaussian
from proofaudit.symbolic.derivations.distances import Move
from proofaudit.symbolic.statements.lowering import term_of
from proofaudit.theorems.cited import laws
from proofaudit.theory.facts import prefix

(y,) = reals("y")
numbers = st.integers(-30, 30).map(lambda n: Fraction(n, 10))


def shares(count):
    counts = st.lists(st.integers(0, 5), min_size=count, max_size=count).filter(any)
    return counts.map(lambda parts: [Fraction(part, sum(parts)) for part in parts])


def outcome_of(citation, values, without=lambda condition: False):
    """The fact with its quantifiers opened, on `values` for its variables in order."""
    names, body = prefix(citation.fact.statement)
    premise, claim = body.args if body.op == "implies" else (None, body)
    conditions = [] if premise is None else premise.args if premise.op == "and" else [premise]
    models = values.map(lambda drawn: Model("", dict(zip((name.name for name in names), drawn, strict=True))))
    assume = [term_of(condition) for condition in conditions if not without(condition)]
    return run_examples(assume, term_of(claim), models, examples=25, seconds=60)


def assert_holds(outcome):
    assert (outcome.violation, outcome.examples) == (None, 25)


def blank(atoms, dimension=1):
    return Finite(*[(y, (y,) * dimension)] * atoms)


@st.composite
def couplings(draw, cells, dimension, is_sorted=False, has_lengths=False):
    masses = dict(zip(cells, draw(shares(len(cells))), strict=True))
    values, points = [], []
    for side in (0, 1):
        atoms = 1 + max(cell[side] for cell in cells)
        drawn = [[draw(numbers) for _ in range(dimension)] for _ in range(atoms)]
        points.append(sorted(drawn) if is_sorted else drawn)
        values += [sum(mass for cell, mass in masses.items() if cell[side] == atom) for atom in range(atoms)]
        values += [coordinate for point in points[-1] for coordinate in point]
    for (i, j), mass in masses.items():
        squares = sum((a - b) ** 2 for a, b in zip(points[0][i], points[1][j], strict=True))
        values += [mass, norm(squares) ** 0.5 * (1 + 1e-6)] if has_lengths else [mass]
    return values


def plan(cells):
    return [Move(i, j, y, y) for i, j in cells]


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("cells", [list(product(range(2), range(3))), [(0, 0), (1, 1), (1, 2)]])
def test_the_coupling_bound(cells, dimension):
    fact = laws.coupling_bound(blank(2, dimension), blank(3, dimension), plan(cells))
    assert_holds(outcome_of(fact, couplings(cells, dimension, has_lengths=True)))


STAIRS = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]


def test_the_distance_on_a_line():
    fact = laws.distance_on_line(blank(3), blank(3), plan(STAIRS))
    assert_holds(outcome_of(fact, couplings(STAIRS, 1, is_sorted=True)))


def test_the_distance_on_a_line_needs_moves_that_do_not_cross():
    fact = laws.distance_on_line(blank(3), blank(3), plan(STAIRS))
    assert outcome_of(fact, couplings(STAIRS, 1), without=lambda condition: condition.lhs.op == "mul").violation


def test_the_distance_between_gaussians():
    fact = laws.between_gaussians(Gaussian(y, y), Gaussian(y, y))
    assert_holds(outcome_of(fact, st.tuples(numbers, numbers, numbers, numbers)))
    assert_holds(outcome_of(fact, st.tuples(numbers, numbers, numbers).map(lambda drawn: (*drawn, drawn[1]))))


@pytest.mark.parametrize("degree", [1, 2, 5, 8])
def test_the_moments_of_a_gaussian(degree):
    def with_polynomial(drawn):
        return [lambda u: sum(c.numerator * u**k / c.denominator for k, c in enumerate(drawn[2:])), *drawn]

    fact = laws.gaussian_moments(Gaussian(y, y), y, y, [y] * (degree + 1))
    assert_holds(outcome_of(fact, st.tuples(*[numbers] * (degree + 3)).map(with_polynomial)))


def test_the_mean_under_a_finite_law():
    values = st.tuples(st.sampled_from([tanh, abs]), shares(3), st.tuples(numbers, numbers, numbers))
    fact = laws.finite_mean(blank(3), y, y)
    assert_holds(outcome_of(fact, values.map(lambda drawn: [drawn[0], *drawn[1], *drawn[2]])))
