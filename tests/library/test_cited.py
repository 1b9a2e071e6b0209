"""Each fact that the library cites is tried on concrete models."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st

from proofaudit.audit.auditing import plans_for
from proofaudit.numeric.performative.domains import Box
from proofaudit.numeric.properties import run_examples
from proofaudit.numeric.properties.laws import Law
from proofaudit.numeric.properties.model import Model, Region
from proofaudit.symbolic.statements.probability import RUN
from proofaudit.theory.facts import prefix
from proofaudit.theory.loading import load

RESULTS = [result for theory in load([]) for result in theory.results.values()]
FACTS = {formula: fact for plan in plans_for(RESULTS, RESULTS) for formula, fact in plan.cited.items()}


def finite_space(name, chances, values, **operators):
    def probability(event):
        return sum(chance for run, chance in enumerate(chances) if event(run))

    return Model(name, values, {RUN: list(range(len(chances)))}, operators={"Pr": probability, **operators})


def coin_samples(n, bias, x, dimension):
    """The run is the number of heads. Hoeffding's inequality gives valid constants, as ψ(x) is at most x²."""
    points = np.eye(dimension)[:1] * [[1], [0]]
    values = {
        "nu": lambda _: Law(np.array([bias, 1 - bias]), points),
        "nu_n": lambda heads: Law(np.array([heads / n, 1 - heads / n]), points),
        "n": n, "x": x, "alpha": 2, "mu": 1, "xi": 3,
    }  # fmt: skip
    chances = [math.comb(n, heads) * bias**heads * (1 - bias) ** (n - heads) for heads in range(n + 1)]
    operators = {"sampled": lambda *_: True, "c_1": lambda *_: 2, "c_2": lambda *_: 2, "dim Z": lambda: dimension}
    return finite_space(f"{n} tosses", chances, values, **operators)


def failures_at(times):
    """Each of eight equally likely runs fails at one time, or never, so the union bound is tight."""
    values = {"A": lambda t, run: times[run] != t, "p": sum(time is not None for time in times) / 8}
    return finite_space(f"failures at {times}", [1 / 8] * 8, values)


def nested_events(levels):
    values = {"A": lambda run: levels[run] > 1, "B": lambda run: levels[run] > 0}
    return finite_space(f"levels {levels}", [1 / 8] * 8, values)


def parabola_on_a_box(seed):
    bottom, centre, other = np.random.default_rng(seed).integers(-20, 21, (3, 1 + seed % 4)) / 10
    box, weight = Box(-np.ones_like(bottom), np.ones_like(bottom)), seed % 3
    values = {
        "f": lambda x: (x - bottom).dot(x - bottom) / 2, "S": Region(box.contains, [box.project(other), box.low]),
        "a": weight, "c": centre, "u": box.project((bottom + weight * centre) / (1 + weight)), "v": box.project(other),
    }  # fmt: skip
    return Model(f"seed {seed}", values)


def eight(choices):
    return st.tuples(*[st.sampled_from(choices)] * 8)


MODELS = {
    "fournier-guillin": st.builds(
        coin_samples, st.integers(1, 60), st.sampled_from([0.5, 0.2]), st.sampled_from([0.1, 0.3, 1]), st.integers(1, 3)
    ),
    "first-order-optimality/ridge": st.integers(0, 999).map(parabola_on_a_box),
    "union-bound": eight([None, 0, 1, 2]).map(failures_at),
    "union-bound/monotone": eight([0, 1, 2]).map(nested_events),
}


@pytest.mark.parametrize("fact", FACTS.values(), ids=lambda fact: fact.label)
def test_a_cited_fact_holds_on_concrete_models(fact):
    models = MODELS.get(fact.label)
    statement = fact.statement if models is None else prefix(fact.statement)[1]  # a model names free variables
    outcome = run_examples([], statement.term, models, examples=25, seconds=120)
    assert outcome.violation is None
    assert outcome.examples >= 25
