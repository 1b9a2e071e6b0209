"""The methods end as the paper says, and a run's ending is read correctly."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofaudit.numeric.performative import catalogue, credit
from proofaudit.numeric.performative.concentration import allowed_failures, count_failures, sample_size
from proofaudit.numeric.performative.domains import Ball, Domain
from proofaudit.numeric.performative.losses import Quadratic
from proofaudit.numeric.performative.plots import plot_runs, plot_surfaces
from proofaudit.numeric.performative.problem import BadProblem, Constants, Problem
from proofaudit.numeric.performative.runs import Ending, follow
from proofaudit.numeric.performative.simulation import Settings, simulate
from proofaudit.numeric.performative.strategies import recipes
from proofaudit.numeric.performative.surface import surface
from proofaudit.numeric.properties.laws import Law, wasserstein

ONE = np.ones(1)
sensitivities = st.integers(1, 400).map(lambda hundredths: hundredths / 100)


def turn(angle, scale=1):
    matrix = scale * np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    return lambda point, _: matrix @ point


@pytest.mark.parametrize(
    ("step", "start", "ending", "period"),
    [
        (lambda x, _: -0.99 * x, [1], Ending.CONVERGES, None),
        (lambda x, _: -0.99999 * x, [1], Ending.UNSETTLED, None),
        (lambda x, _: 1 + 0.9999 * x, [0], Ending.UNSETTLED, None),
        (lambda x, _: 1e15 + x / 2, [0], Ending.CONVERGES, None),
        (lambda x, _: 3.3 * x * (1 - x), [0.3], Ending.CYCLES, 2),
        (lambda x, _: 3.44 * x * (1 - x), [0.3], Ending.CYCLES, 2),
        (lambda x, _: 3.5 * x * (1 - x), [0.3], Ending.CYCLES, 4),
        (lambda x, _: 3.83 * x * (1 - x), [0.3], Ending.CYCLES, 3),
        (lambda x, _: 3.9 * x * (1 - x), [0.3], Ending.UNSETTLED, None),
        (turn(2 * math.pi / 7), [1, 0], Ending.CYCLES, 7),
        (turn(1), [1, 0], Ending.UNSETTLED, None),
        (turn(1, 1.001), [1, 0], Ending.DIVERGES, None),
        (lambda x, _: x + 1, [0], Ending.DIVERGES, None),
        (lambda x, _: -2 * x, [1], Ending.DIVERGES, None),
    ],
)
def test_endings_are_told_apart(step, start, ending, period):
    run = follow(step, np.array(start, float), 2500, 1e-9)
    assert (run.ending, run.period) == (ending, period)


@settings(max_examples=25)
@given(sensitivities)
def test_the_counterexamples_oscillate_or_diverge(epsilon):
    linear, hinge, squared = (
        simulate(build(epsilon), Settings(rounds=200))
        for build in (catalogue.linear, catalogue.hinge, catalogue.squared)
    )
    assert (linear.run.period, sorted(linear.run.points[-2:, 0])) == (2, [-1, 1])
    assert (hinge.run.period, sorted(hinge.run.points[-2:, 0])) == (2, pytest.approx([-1 / (2 * epsilon), 2]))
    assert (squared.run.ending is Ending.DIVERGES) == (epsilon >= 1)


@settings(max_examples=30)
@given(recipes(below="rerm"), st.sampled_from(["rrm", "rgd"]))
def test_runs_reach_the_stable_point_within_their_bounds(recipe, method):
    instance = recipe.instance(float)
    simulation = simulate(instance.problem, Settings(method))
    assert simulation.stable == pytest.approx(instance.stable(), abs=1e-9)
    assert simulation.rates and not simulation.broken_bounds
    assert all((simulation.distances <= simulation.bound(label) + 1e-9).all() for label in simulation.rates)


def test_misstated_constants_break_the_bound():
    assert simulate(replace(catalogue.tight(0.4), constants=Constants(1, 2, 0.396)), Settings()).broken_bounds


@pytest.mark.parametrize("method", ["rerm", "regd"])
def test_sampling_error_falls_with_the_root_of_the_sample_size(method):
    few, many = (simulate(catalogue.coin(0.3), Settings(method, samples=size)) for size in (10**2, 10**6))
    assert few.stable == pytest.approx(0.1 / (1 - 0.3))
    assert few.run.ending is many.run.ending is Ending.UNSETTLED
    assert 50 < few.distances[30:].mean() / many.distances[30:].mean() < 200


def signs(epsilon):
    """y = εθ ± 1, under a squared loss."""
    weights, points = np.full(2, 0.5), np.array([[-1.0], [1.0]])
    loss, constants = Quadratic(ONE, 1, 0 * ONE), Constants(1, 1, epsilon)
    return Problem("signs", loss, lambda theta: Law(weights, points + epsilon * theta), ONE, constants=constants)


@pytest.mark.parametrize(("method", "epsilon"), [("rerm", 0.25), ("rerm", 0.45), ("regd", 0.05)])
def test_theorem_3_10_fails_no_more_often_than_it_says(method, epsilon):
    count = count_failures(simulate(signs(epsilon), Settings(method)), trials=150, delta=0.01, p=0.05)
    assert count.passes and count.allowed < 30


def test_the_printed_sample_size_fails_in_one_dimension():
    epsilon, delta, p = 0.25, 1e-4, 0.05

    def printed(_, t):
        return math.ceil(10 * math.log((t + 1) / p) / (epsilon * delta))

    assert not count_failures(simulate(signs(epsilon), Settings("rerm")), 150, delta, p, printed).passes


def test_the_sample_size_keeps_every_sample_near_its_law():
    law, random, p, trials = signs(0).distribution(ONE), np.random.default_rng(0), 0.2, 200

    def failures(radius):
        sizes = [sample_size(0.1, p, law, t) for t in range(5)]
        return sum(any(wasserstein(law.empirical(n, random), law) > radius for n in sizes) for _ in range(trials))

    assert failures(0.1) <= allowed_failures(trials, p) < failures(0.04)


def test_the_allowance_is_the_least_with_the_stated_false_alarm_rate():
    def tail(most):
        return sum(math.comb(100, k) * 0.05**k * 0.95 ** (100 - k) for k in range(most + 1, 101))

    assert tail(allowed_failures(100, 0.05)) <= 1e-6 < tail(allowed_failures(100, 0.05) - 1)


@pytest.mark.parametrize(("method", "epsilon"), [("rrm", 0.25), ("rerm", 0.5), ("rerm", 0), ("regd", 0.15)])
def test_theorem_3_10_is_not_checked_outside_its_hypotheses(method, epsilon):
    with pytest.raises(BadProblem, match="does not cover"):
        count_failures(simulate(signs(epsilon), Settings(method)), 10, 0.1, 0.1)


@pytest.mark.parametrize("epsilon", [0, 1, 1000, 1e6])
def test_newton_finds_the_minimiser_of_the_logistic_risk(epsilon):
    problem = credit.strategic(credit.synthetic(5000), epsilon)
    law = problem.distribution(problem.start)
    found = problem.loss.minimiser(law, Domain(), 30 * problem.start)
    assert abs(problem.loss.mean_gradient(law, found)).max() < 1e-9 * (1 + epsilon)
    if epsilon <= 1:
        assert found == pytest.approx(problem.loss.minimiser(law, Ball(1e9), problem.start), abs=1e-9)


def test_the_experiment_slows_and_then_fails_as_the_sensitivity_grows():
    applicants = credit.synthetic()
    assert (applicants.features.shape, round(applicants.labels.mean(), 4)) == ((18_357, 10), 0.4552)
    *converging, last = (simulate(credit.strategic(applicants, epsilon), Settings()).run for epsilon in credit.EPSILONS)
    assert [run.ending for run in converging] == [Ending.CONVERGES] * 3
    assert converging[0].rounds < converging[1].rounds < converging[2].rounds
    assert last.period == 2


def test_the_surface_marks_the_stable_point_and_the_optimum():
    base, two = Law(ONE, np.array([[1.0, 2.0]])), np.ones(2)
    problem = Problem("$", Quadratic(two, 1, 0 * two), lambda theta: Law(ONE, base.points + theta / 4), 0 * two)
    found = surface(simulate(problem, Settings()), grid=9)
    assert found.risks[1, 7] == problem.risk(np.array([found.axes[0][7], found.axes[1][1]]))
    marks = {line.get_label(): line.get_xydata()[0] for line in plot_surfaces([found]).axes[0].lines}
    assert marks["stable point"] == pytest.approx([4 / 3, 8 / 3])
    assert marks["optimum"] == pytest.approx([2, 4], abs=1e-4)
    unbounded = replace(problem, distribution=lambda theta: Law(ONE, base.points + 0.75 * theta))
    assert surface(simulate(unbounded, Settings()), grid=9).optimum is None


def test_the_plot_draws_the_run_and_its_bound():
    run, bound = plot_runs([simulate(catalogue.tight(0.25), Settings())]).axes[2].lines
    assert bound.get_label() == "3.5b: rate 0.5"
    assert [line.get_ydata()[8] for line in (run, bound)] == pytest.approx([0.5**8] * 2)
