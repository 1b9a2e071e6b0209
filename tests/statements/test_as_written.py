"""The traps of SymPy, Z3, SDP solvers and floats, through `check`."""

import pickle

import pytest
import sympy as sp

from proofaudit import (
    E,
    StatementError,
    Theory,
    check,
    exists,
    forall,
    function,
    inner,
    laws,
    naturals,
    norm,
    reals,
    vectors,
    verify,
)

x, y = reals("x y")
(t,) = naturals("t")
u, v = vectors("u v")
k = sp.Symbol("k", integer=True)
positive_part = sp.Max(x, 0)

UNDEFINED_SOMEWHERE = [
    sp.Eq(x / x, 1),
    sp.Eq(sp.sqrt(x) ** 2, x),
    sp.sqrt(x) ** 4 >= 0,
    sp.Eq(0 * (1 / x), 0),
    sp.Eq(sp.Integer(0) * sp.log(x), 0),
    sp.Eq(sp.log(x) - sp.log(x), 0),
    sp.Eq(sp.exp(sp.log(x)), x),
    sp.Eq(sp.Abs(x) / sp.Abs(x), 1),
    sp.Eq(positive_part / positive_part, 1),
    sp.Eq(sp.Mul(0, 1 / x), 0),
    sp.Eq(sp.Pow(1 / x, 0), 1),
    sp.Eq(sp.Add(1 / x, -1 / x), 0),
    sp.Eq(1 / x, 1 / x),
    sp.Le(1 / x, 1 / x),
    sp.Or(1 / x > 0, 1 / x <= 0),
    sp.Not(sp.And(1 / x > 0, 1 / x <= 0)),
    sp.Max(1 / x, 1 / x) >= 1 / x,
    sp.Eq(sp.Sum(1 / k, (k, 0, t)) - sp.Sum(1 / k, (k, 0, t)), 0),
    sp.Eq(norm(u) / norm(u), 1),
    x**-2 >= 0,
    x**y * x**y >= 0,
]


@pytest.mark.parametrize("claim", UNDEFINED_SOMEWHERE, ids=str)
def test_sympy_cancels_nothing(claim):
    assert check(claim, timeout=30).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (sp.Eq(x / x, 1), [sp.Ne(x, 0)]),
        (sp.Eq(sp.sqrt(x) ** 2, x), [x >= 0]),
        (sp.Ne(x, 0), [1 / x < 5]),  # Z3 would offer x = 0
        (x >= 0, [sp.sqrt(x) < 5]),
        (sp.Eq(x**0, 1), []),
        (sp.Eq(x**t, 1), [sp.Eq(x, 0), sp.Eq(t, 0)]),
        (sp.Eq(sp.Sum(k, (k, t + 5, t)), 0), []),
        (sp.Eq(0.1 * x + 0.2 * x, 0.3 * x), []),
        (sp.Eq(sum([x / 6] * 6), x), []),
        (sp.Implies(x > 0, x / x > 0), []),
        (sp.Piecewise((1 / x, x > 0), (0, True)) >= 0, []),
        (forall(y, exists(x, x >= y)), []),
        (sp.Eq(sum([u, v]) - v - u, 0), []),
    ],
    ids=str,
)
def test_what_holds_is_proved(claim, assume):
    result = check(claim, assume, timeout=30)
    assert result.verdict == "proved"
    assert verify(claim, assume, certificate=result.certificate)


def test_nearly_a_square_is_refuted():
    assert check(x**2 + 2 * (1 + sp.Rational(1, 10**9)) * x * y + y**2 >= 0, timeout=30).verdict == "refuted"


def test_sympys_own_answers_are_not_believed():
    """`Sum.doit` gives t(t + 1)/2 - 3 for every t, which is wrong where the sum is empty."""
    assert check(sp.Eq(sp.Sum(k, (k, 3, t)), t * (t + 1) / 2 - 3), timeout=30).verdict == "refuted"


def test_quantifiers_do_not_commute():
    assert check(exists(x, forall(y, x >= y)), timeout=2).verdict in ("undecided", "refuted")


@pytest.mark.parametrize("vanished", [x != y, x == y], ids=["!=", "=="])
def test_a_python_bool_is_an_error(vanished):
    for attempt in (
        lambda: check(x > 0, [vanished]),
        lambda: check(vanished),
        lambda: check(sp.And(x > 0, vanished)),
        lambda: check((x > 0) & vanished),
        lambda: Theory("T").theorem("a", assume=[vanished], claim=x > 0),
    ):
        with pytest.raises(StatementError, match=r"sp\.Ne"):
            attempt()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: u + x, "cannot add a vector and a scalar"),
        (lambda: u * v, "cannot multiply"),
        (lambda: u <= v, "cannot order"),
        (lambda: u + vectors("z", space="Z")[0], "cannot add"),
        (lambda: inner(u, x), "inner product"),
        (lambda: 0 < x < 1, "no truth value"),
        (lambda: check(sp.sin(x) <= 1), "unsupported function sin"),
        (lambda: check(x + 1), "not a statement"),
        (lambda: check("x > 0"), "neither a number nor"),
        (lambda: check(x < sp.oo), "not a real number"),
        (lambda: check(x < float("nan")), "not a real number"),
        (lambda: sp.Sum(x, (k, 0, y)), "must be integers"),
        (lambda: function("f", x)(u), "cannot"),
        (lambda: E(t, laws("P", x)[0])[t], "draws real numbers"),
        (lambda: check(x > naturals("x")[0]), "both named x"),
        (lambda: check(sp.Symbol("z") ** 2 >= 0), "not declared real"),
        (lambda: check(sp.Symbol("z", even=True) > 1), "not supported"),
    ],
)
def test_bad_statements_say_why(attempt, cause):
    with pytest.raises(StatementError, match=cause):
        attempt()


def test_plain_symbols_bring_their_assumptions():
    a, n = sp.Symbol("a", positive=True), sp.Symbol("n", integer=True, nonnegative=True)
    assert check(a + 1 / a >= 2, timeout=30).verdict == "proved"
    assert check(n**2 >= n, timeout=30).verdict == "proved"
    assert check(a >= 1, timeout=30).witness["a"] > 0
    assert check(a / a >= 1).verdict == "proved"  # SymPy made it True
    with pytest.raises(StatementError, match=r"reals\("):
        Theory("T").theorem("a", claim=a + 1 / a >= 2)


def test_ordinary_sympy_is_left_alone():
    a = sp.Symbol("a", positive=True)
    assert (a / a, sp.log(sp.exp(a)), sp.Max(a, 0), sp.And(a > 0, True)) == (1, a, a, sp.true)


def test_a_statement_is_a_sympy_object_in_the_authors_order():
    claim = y - 2 * x / x >= norm(v + u) ** 2
    assert str(claim) == "y − 2·x/x ≥ ‖v + u‖²"
    assert claim.free_symbols == {x, y, u, v}
    assert pickle.loads(pickle.dumps(claim)) == claim
    assert (x / x + y).subs({x: 2, y: 3}).doit() == 4


def test_long_sums_are_taken_and_deep_nesting_is_refused():
    assert sum(x * i for i in range(10_000)).term.depth < 100
    tower = x
    with pytest.raises(StatementError, match="nested more than"):
        for _ in range(1000):
            tower = sp.exp(tower)
