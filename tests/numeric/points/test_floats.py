import numpy as np
import pytest

from proofaudit.symbolic.kernel.binding import abstract, apply
from proofaudit.symbolic.kernel.sorts import INTEGER, NATURAL, REAL, function, space
from proofaudit.symbolic.kernel.terms import ONE, ZERO, eq, lt, make, ne, number, variable
from proofaudit.symbolic.search.floats import Floats

pytestmark = pytest.mark.filterwarnings("error")
x, n, u, v = variable("x"), variable("n", NATURAL), variable("u", space()), variable("v", space())
j, k, f = variable("j", INTEGER), variable("k", INTEGER), variable("f", function(REAL, REAL))
nan = np.nan
VALUES = {
    x: np.array([-1.0, 0, 4]),
    n: np.array([3.0, 0, 2]),
    u: np.array([[3.0, 0, 1], [4, 0, 0]]),
    v: np.array([[1.0, 0, 1], [1, 0, 1]]),
    f: np.square,
}


def total(index, body, low, high):
    return make("sum", abstract(index, body), low, high)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (1 / x, [-1, nan, 0.25]),
        ((1 / x) ** 0, [1, nan, 1]),
        (x**n, [-1, 1, 16]),
        (x**-1, [-1, nan, 0.25]),
        (make("sqrt", x), [nan, 0, 2]),
        (make("exp", make("log", x)), [nan, nan, 4]),
        (make("norm", u), [5, 0, 1]),
        (make("inner", x * u, v), [-7, 0, 4]),
        (make("if", lt(0, x), 1 / x, x), [-1, 0, 0.25]),
        (apply(f, x + 1), [0, 1, 25]),
        (variable("unknown") + x, [nan, nan, nan]),
        (eq(u, v), [False, True, False]),
        (ne(1 / x, 7), [True, False, True]),
        (total(k, k**2, ONE, n), [14, 0, 5]),
        (total(k, k * x, ONE, n), [-6, 0, 12]),
        (total(k, k, n, number(2)), [0, 3, 2]),
        (total(k, 1 / (k + x), ONE, n), [nan, 0, 11 / 30]),
        (total(k, total(j, j * k, ZERO, k), ONE, n), [25, 0, 7]),
        (total(k, total(j, j, ZERO, k), ONE, n), [10, 0, 4]),
        (total(k, total(j, x, ZERO, k), number(9), n), [0, 0, 0]),
        (make("norm", total(k, k * u, ONE, n)), [30, 0, 3]),
        (total(k, x, ONE, n * 10**9), [nan, 0, nan]),
    ],
)
def test_values(term, expected):
    np.testing.assert_allclose(Floats(VALUES, 2)(term), expected)
