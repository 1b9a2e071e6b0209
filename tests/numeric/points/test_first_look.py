"""The plain-Python look at simple points agrees with NumPy's, and finds witnesses alone."""

from itertools import cycle
from random import Random

import numpy as np
import pytest
import sympy as sp

from proofaudit import inner, naturals, norm, reals, vectors
from proofaudit.numeric.points.first_look import FirstLook
from proofaudit.numeric.points.landscape import Landscape
from proofaudit.numeric.points.plane import Batch
from proofaudit.numeric.points.problem import problems
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.verdicts import disprove

x, y = reals("x y")
n, k = naturals("n k")
u, v = vectors("u v")
FALSE_CLAIMS = [
    (sp.log(x) + 1 / y <= sp.sqrt(y - x), []),
    (sp.Max(x, y) ** 2 >= abs(x * y), [x <= 3]),
    (2**n >= n**2, [n >= 1]),
    (sp.Eq(inner(u, v) ** 2, norm(u) ** 2 * norm(v) ** 2), []),
    (norm(u - x * v) <= norm(u), [x > 0, x <= 1, sp.Eq(norm(v), 1)]),
]


def landscape(claim, facts):
    problem = next(problems([holds(fact.term) for fact in facts], [negate(holds(claim.term))], 1))
    return Landscape(problem, problem.formulas, 0)


@pytest.mark.parametrize(("claim", "facts"), FALSE_CLAIMS)
def test_both_evaluators_choose_the_same_points(claim, facts):
    whole, random = landscape(claim, facts), Random(0)
    batch = Batch(whole.chart, cycle([random.choices(range(12), k=200) for _ in range(7)]), 200, 2)
    genes = np.array([batch.genes(position) for position in range(200)]).T
    with np.errstate(all="ignore"):
        expected = np.flatnonzero(whole.holds(genes, whole.chart.layout(2))).tolist()
    assert 0 < len(expected) < 200
    assert batch.meeting(whole.formulas) == expected


@pytest.mark.parametrize(("claim", "facts"), FALSE_CLAIMS)
def test_the_first_look_finds_a_witness(claim, facts):
    point = FirstLook(landscape(claim, facts)).point()
    assert disprove(claim.term, [fact.term for fact in facts], point).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "facts", "is_telling"),
    [
        (x + 1 / x >= 2, [x > 0], True),
        (x <= 2, [x**2 + y**2 <= sp.Rational(1, 1000)], False),
        (sp.Sum(k, (k, 0, n)) <= n, [], False),
    ],
)
def test_a_look_tells_little_if_its_points_miss_the_facts_or_it_cannot_evaluate_them(claim, facts, is_telling):
    look = FirstLook(landscape(claim, facts))
    assert look.point() is None
    assert look.is_telling is is_telling
