"""Each family has the constants that it states, on many more points than a property test samples."""

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings

from proofaudit.numeric.performative.strategies import recipes
from proofaudit.numeric.properties.laws import wasserstein
from proofaudit.numeric.properties.numbers import norm, precise
from proofaudit.numeric.properties.operators import gradient

SLACK = 1e-9


@settings(max_examples=150)
@given(recipes())
def test_the_hypotheses_hold_by_construction(recipe):
    instance, random = recipe.instance(float), np.random.default_rng(0)
    problem, constants, loss = instance.problem, instance.constants, instance.problem.loss
    stable = instance.stable()
    optimum = instance.optimum() if instance.lipschitz else None
    for scale in (0.01, 0.1, 1, 1, 3, 10, 100):
        u, v = (problem.domain.project(stable + scale * random.normal(size=len(stable))) for _ in range(2))
        z, w = (random.permutation(problem.distribution(theta).points)[0] for theta in (u, v))
        apart, slope = norm(u - v), loss.gradient(z, v)
        assert instance.data(z)
        assert slope == pytest.approx(gradient(lambda theta, z=z: loss.value(z, theta), v), rel=1e-5, abs=1e-5)
        assert loss.value(z, u) >= loss.value(z, v) + slope @ (u - v) + constants.gamma / 2 * apart**2 - SLACK
        assert norm(loss.gradient(z, u) - slope) <= constants.beta * apart + SLACK
        assert norm(loss.gradient(w, v) - slope) <= constants.beta * norm(z - w) + SLACK
        assert wasserstein(problem.distribution(u), problem.distribution(v)) <= constants.epsilon * apart + SLACK
        assert loss.risk(problem.distribution(stable), u) >= problem.risk(stable) - SLACK
        if optimum is not None:
            assert problem.risk(u) >= problem.risk(optimum) - SLACK
            assert abs(loss.value(z, u) - loss.value(w, u)) <= instance.lipschitz["L_z"] * norm(z - w) + SLACK
            assert norm(slope) <= instance.lipschitz["L_theta"] + SLACK


@settings(max_examples=25)
@given(recipes())
def test_a_rebuilt_problem_is_the_same_one_to_more_digits(recipe):
    rough = recipe.instance(float).stable()
    with mpmath.workdps(40):
        instance = recipe.instance(precise)
        problem, stable = instance.problem, instance.stable()
        assert (
            norm(problem.loss.minimiser(problem.distribution(stable), problem.domain, problem.start) - stable) < 1e-30
        )
    assert stable.astype(float) == pytest.approx(rough, abs=1e-9)
