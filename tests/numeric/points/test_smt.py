from fractions import Fraction
from pathlib import Path
from time import monotonic

import claimset
import pytest
from score import statement

from proofaudit.numeric.smt import z3_says_contradictory
from proofaudit.symbolic.kernel.binding import abstract, apply
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.sorts import INTEGER, NATURAL, REAL, function, space
from proofaudit.symbolic.kernel.terms import ONE, PI, ZERO, eq, le, lt, make, ne, number, variable
from proofaudit.symbolic.search.budget import Budget
from proofaudit.symbolic.statements.claims import read_claim

x, y, n = variable("x"), variable("y"), variable("n", NATURAL)
u, v, w = (variable(name, space()) for name in "uvw")
f, g = variable("f", function(space(), REAL)), variable("g", function(REAL, space()))
CLAIMS = claimset.load([Path(claimset.__file__).with_name("claims.toml")])


def inner(left, right):
    return make("inner", left, right)


def contradictory(*facts, seconds=60):
    return z3_says_contradictory(facts, Budget(monotonic() + seconds))


@pytest.mark.parametrize(
    "facts",
    [
        [lt(x**2 + y**2, 2 * x * y)],
        [lt(0, x), ne(x / x, 1)],
        [le(0, x), ne(make("sqrt", x) ** 2, x)],
        [lt(0, x), ne(x**-2 * x**2, 1)],
        [ne(x**0, 1)],
        [lt(0, n), lt(n, 1)],
        [lt(make("norm", u) * make("norm", v), inner(u, v))],
        [eq(w, u - v), lt(inner(w, u), inner(w, v))],
        [eq(u, v), lt(apply(f, u), apply(f, v))],
        [le(x, y), le(y, x), ne(apply(g, x), apply(g, y))],
        [le(make("exp", x), 0)],
    ],
    ids=str,
)
def test_contradictions_are_recognised(facts):
    assert contradictory(*facts)


@pytest.mark.parametrize(
    "facts",
    [
        [eq(x, 0), eq(1 / x, 7)],
        [eq(x, 0), eq(x / x, 0)],
        [eq(x, 0), eq(x**-2, -3)],
        [eq(x, 0), eq(y, 0), eq(x**y, 1)],
        [lt(x, 0), lt(make("sqrt", x), 0)],
        [lt(x, 0), lt(x ** number(Fraction(2, 3)), 0)],
        [eq(x, 0), eq(inner(u, u), 0), lt(0, make("norm", u / x))],
        [lt(3, PI), lt(make("log", x), 0)],
        [lt(make("sum", abstract(variable("k", INTEGER), x), ZERO, ONE), 0)],
        [make("exists", abstract(x, lt(x, y))), make("forall", abstract(x, le(0, x * x)))],
        [*(eq(inner(a, a), 1) for a in (u, v, w)), eq(inner(u, v), 0), eq(inner(u, w), 0), eq(inner(v, w), 0)],
        [le(make("norm", u), 0)],
    ],
    ids=str,
)
def test_nothing_is_assumed_of_what_is_undefined_or_of_the_dimension(facts):
    assert not contradictory(*facts, seconds=2)


def test_no_false_claim_of_the_set_is_trusted():
    for claim in CLAIMS[::2]:
        if not claim.holds:
            goal, facts = read_claim(*statement(claim))
            assert not contradictory(*map(holds, facts), negate(holds(goal)), seconds=0.05), claim.id
