from time import monotonic

import pytest
import sympy as sp
from sympy import Eq

from proofaudit.numeric.points import find_point
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.terms import variables
from proofaudit.symbolic.kernel.verdicts import disprove
from proofaudit.symbolic.search.budget import Budget
from proofaudit.symbolic.statements import (
    exists,
    forall,
    function,
    inner,
    integers,
    naturals,
    norm,
    reals,
    sequence,
    subset,
    vectors,
)
from proofaudit.symbolic.statements.claims import read_claim

pytestmark = pytest.mark.filterwarnings("error")
a, b, eta = reals("a b eta")
t, n = naturals("t n")
(k,) = integers("k")
u, v, w = vectors("u v w")
(z,) = vectors("z", "data")
f, g, h, loss = function("f", u), function("g", u, to=u), function("h", a), function("loss", u, z)
r, x, S = sequence("r"), sequence("x", u), subset("S", u)


def search(claim, assume, most):
    goal, facts = read_claim(claim, assume)
    for effort in range(most + 1):
        point = find_point([*map(holds, facts)], [negate(holds(goal))], Budget(monotonic() + 600, effort))
        if point is not None:
            assert set(point) == set(variables(goal, *facts))
            return disprove(goal, facts, point)
    return None


def descent(start, end):
    return f(end) <= f(start) + inner(g(start), end - start) + norm(end - start) ** 2 / 2


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (h(a) <= h(b), [a <= b]),
        (Eq(h(h(a)), a), [Eq(h(a), b), h(b) > 7]),
        (h(a + b) < 0, [h(b + a) > 1 / sp.Integer(3), Eq(h(2 * a + b - a) ** 2, 2)]),
        (loss(u, z) >= loss(v, z), [norm(u - v) <= 1]),
        (S(v), [S(u), norm(u - v) < 1]),
        (a > 0, [S(u), sp.Not(S(v)), S(w), Eq(w, 2 * u)]),
        (r[t + 2] <= r[t] / 5, [r[t + 1] <= r[t] / 2, r[t + 2] <= r[t + 1] / 2, r[t + 2] >= 0]),
        (r[t] <= r[0], [r[t + 1] <= r[t]]),
        (
            f(x[t + 1]) <= f(x[t]),
            [Eq(x[t + 1], x[t] - eta * g(x[t])), descent(x[t], x[t] - eta * g(x[t])), eta > 0, eta <= 2.01],
        ),
        (sp.Sum(r[k], (k, 0, n)) ** 2 <= 3 * sp.Sum(r[k] ** 2, (k, 0, n)), []),
        (sp.Sum(1 / r[k], (k, 1, n)) >= 0, [n >= 10, forall(k, r[k] >= 0, where=[k >= 1, k <= n])]),
        (sp.Sum(norm(x[k]) ** 2, (k, t, n)) >= norm(sp.Sum(x[k], (k, t, n))) ** 2, []),
        (forall(k, k**2 <= 50 * k, where=[k >= 0, k <= n]), []),
        (n < 5, [exists(k, Eq(k * k, n), where=[k >= 0, k <= n])]),
    ],
    ids=str,
)
def test_unknown_functions_get_tables(claim, assume):
    assert search(claim, assume, most=2) is not None


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (Eq(h(a), h(b)), [a <= b, b <= a]),
        (S(v), [S(u), norm(u - v) <= 0]),
        (r[t + 1] <= 1, [r[1 + t] <= 1]),
        (h(0) > 0, [forall(a, h(a) > 0)]),
    ],
    ids=str,
)
def test_a_function_has_one_value_at_each_argument(claim, assume):
    assert search(claim, assume, most=2) is None
