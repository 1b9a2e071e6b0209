"""What the reader adds to a declaration holds on concrete models."""

import numpy as np
import pytest
from hypothesis import strategies as st

from proofaudit import function, reals, vectors
from proofaudit.numeric.properties import run_examples
from proofaudit.numeric.properties.model import Model
from proofaudit.symbolic.statements import expectations, notions
from proofaudit.theory.facts import prefix

(u,), (z, mu, L) = vectors("u"), reals("z mu L")
f = function("f", u)


def bowl(low, high, x, y):
    """A quadratic whose curvatures are `low` and `high`, with two points."""
    values = {"f": lambda v: (low * v[0] ** 2 + high * v[1] ** 2) / 2, "x": np.array(x), "y": np.array(y)}
    return Model("a bowl", values | {"mu": low, "L": high})


POINTS = st.tuples(*[st.integers(-9, 9).map(float)] * 2)
BOWLS = st.builds(bowl, st.integers(0, 3), st.integers(3, 9), POINTS, POINTS)
TWO_FORMS = st.integers(0, 99).map(
    lambda a: Model("squares", {"f": lambda t: t * (t + a), "g": lambda t: t * t + a * t})
)
LAWS = {
    "congruence": (expectations.respects_equality(z, z), TWO_FORMS),
    "quadratic bounds": (notions.quadratic_bounds(f, L), BOWLS),
    "cocoercivity": (notions.interpolates(f, 0, L), BOWLS),
    "sharp cocoercivity": (notions.interpolates(f, mu, L), BOWLS),
}


def on_models(statement, models):
    return run_examples([], prefix(statement)[1].term, models, examples=15, seconds=60)


@pytest.mark.parametrize("name", LAWS)
def test_a_law_holds_on_models(name):
    outcome = on_models(*LAWS[name])
    assert outcome.examples > 0 and outcome.violation is None


def test_the_models_would_show_a_wrong_constant():
    assert on_models(notions.interpolates(f, 0, L / 2), BOWLS).violation
