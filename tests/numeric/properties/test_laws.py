import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from proofaudit.numeric.properties.laws import Law, gaussian, wasserstein

atoms = st.tuples(st.integers(1, 5), st.tuples(st.integers(-4, 4), st.integers(-4, 4)))
finite_laws = st.lists(atoms, min_size=1, max_size=5).map(lambda rows: Law(*zip(*rows, strict=True)).converted(float))


def by_linear_programming(first, second):
    rows, columns = len(first.weights), len(second.weights)
    costs = np.linalg.norm(first.points[:, None] - second.points, axis=2)
    sums = np.vstack([np.kron(np.eye(rows), np.ones(columns)), np.kron(np.ones(rows), np.eye(columns))])
    return linprog(costs.ravel(), A_eq=sums, b_eq=np.r_[first.weights, second.weights]).fun


@settings(max_examples=150)
@given(finite_laws, finite_laws)
def test_the_distance_is_that_of_the_best_coupling(first, second):
    assert wasserstein(first, second) == pytest.approx(by_linear_programming(first, second), abs=1e-9)


@settings(max_examples=30)
@given(finite_laws, st.sampled_from([1, -1, 2]))
def test_laws_with_the_same_weights_need_not_be_coupled_in_order(law, scale):
    moved = Law(law.weights, scale * law.points + 1)
    assert wasserstein(law, moved) == pytest.approx(by_linear_programming(law, moved), abs=1e-9)


def test_the_distance_between_gaussians_is_that_between_sorted_samples():
    first, second, random = gaussian(0.0, 1.0), gaussian(1.0, 3.0), np.random.default_rng(0)
    samples = [np.sort(law.empirical(200_000, random).points) for law in (first, second)]
    assert wasserstein(first, second) == pytest.approx(abs(samples[0] - samples[1]).mean(), rel=0.02)
