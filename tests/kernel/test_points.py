"""Witnesses: the kernel accepts a point only if it is certain."""

import pytest

from proofaudit.symbolic.kernel import verdicts
from proofaudit.symbolic.kernel.binding import abstract, apply, quantify
from proofaudit.symbolic.kernel.errors import Rejected, TooLarge
from proofaudit.symbolic.kernel.evaluation import Table
from proofaudit.symbolic.kernel.logic import FALSE, TRUE, negate
from proofaudit.symbolic.kernel.rules import Cases, Enclose
from proofaudit.symbolic.kernel.sorts import BOOL, INTEGER, NATURAL, REAL, function, space
from proofaudit.symbolic.kernel.terms import ONE, PI, ZERO, constant, eq, le, lt, make, ne, number, variable, zero

x, y, n, k = variable("x"), variable("y"), variable("n", NATURAL), variable("k", INTEGER)
u, v = variable("u", space()), variable("v", space())
f, S = variable("f", function(REAL, REAL)), variable("S", function(REAL, BOOL))
TWO = number(2)


def sqrt(value):
    return make("sqrt", value if not isinstance(value, int) else number(value))


def total(body, low, high):
    return make("sum", abstract(k, body), number(low), high)


REFUTED = {
    "a false claim": (lt(x, 1), [lt(0, x)], {x: ONE}),
    "x/x at zero": (eq(x / x, 1), [], {x: ZERO}),
    "a root of a negative": (le(0, sqrt(x) ** 4), [], {x: -ONE}),
    "a logarithm of zero": (eq(make("log", x), make("log", x)), [], {x: ZERO}),
    "a negative base": (eq(x**y, x**y), [], {x: -ONE, y: ONE / 2}),
    "a negative base to an irrational power": (eq(x**y, x**y), [], {x: -ONE, y: PI}),
    "zero to a negative power": (eq(x**k, x**k), [], {x: ZERO, k: -TWO}),
    "zero to the zero": (eq(x**n, 0), [], {x: ZERO, n: ZERO}),
    "an undefined disjunct": (make("or", eq(x, 0), eq(x / x, 1)), [], {x: ZERO}),
    "an undefined negation": (make("not", lt(1 / x, 1 / x)), [], {x: ZERO}),
    "an undefined summand": (le(0, total(1 / k, 0, n)), [], {n: TWO}),
    "an undefined branch": (le(0, make("if", lt(x, 1), 1 / x, ONE)), [], {x: ZERO}),
    "a backwards sum is zero": (ne(total(k, 5, n), 0), [], {n: ONE}),
    "six sixths": (lt(total(ONE / 6, 1, n), 1), [], {n: number(6)}),
    "a surd on the boundary": (lt(x * sqrt(3), sqrt(6)), [eq(x * x, 2)], {x: sqrt(2)}),
    "a rational power": (lt(x ** (ONE / 3), 2), [], {x: number(8)}),
    "a tiny gap": (le(make("exp", x), 1 + x), [], {x: ONE / 10**100}),
    "vectors": (eq(u / 2 + v, zero(u.sort)), [eq(make("inner", u, v), 0)], {u: (ONE, ZERO), v: (ZERO, ONE)}),
    "a function": (le(apply(f, x), apply(f, y)), [], {x: ONE, y: TWO, f: Table((((ONE,), TWO),), ZERO)}),
    "a set": (apply(S, x), [apply(S, y)], {x: ONE, y: TWO, S: Table((((TWO,), TRUE),), FALSE)}),
}
NOT_REFUTED = {
    "a true claim": (le(x, 1), [], {x: ONE}),
    "a false assumption": (lt(x, 0), [lt(1, x)], {x: ONE}),
    "an undefined assumption": (lt(1, x), [le(1 / x, 1 / x)], {x: ZERO}),
    "a negative base to a whole power": (eq(x**y, 1), [], {x: -ONE, y: TWO}),
    "an unused branch": (le(0, make("if", lt(0, x), 1 / x, ONE)), [], {x: ZERO}),
    "an implication with an undefined premise": (make("implies", lt(1 / x, 0), lt(x, 0)), [], {x: ZERO}),
    "a missing value": (lt(x, y), [], {x: ONE}),
    "a negative natural": (le(0, n), [], {n: -ONE}),
    "a fractional natural": (ne(2 * n, 1), [], {n: ONE / 2}),
    "an undefined value": (lt(x, x), [], {x: ONE / 0}),
    "a value with a variable": (lt(x, x), [], {x: y, y: ONE}),
    "a scalar for a vector": (ne(u, u), [], {u: ONE}),
    "a vector for a scalar": (lt(x, x), [], {x: (ONE,)}),
    "vectors of two lengths": (eq(u, v), [], {u: (ONE,), v: (ONE, ONE)}),
    "a value for a term": (le(0, x * x), [], {x * x: -ONE}),
    "a value for an operator": (le(0, constant("c", REAL)), [], {constant("c", REAL): -ONE}),
    "an equality that enclosures cannot see": (eq(make("log", x * x), 2 * make("log", x)), [], {x: TWO}),
    "one argument with two values": (
        eq(apply(f, x), apply(f, y)),
        [],
        {x: ONE, y: ONE, f: Table((((ONE,), TWO), ((ONE,), ZERO)), ZERO)},
    ),
    "a table of the wrong width": (lt(apply(f, x), 0), [], {x: ONE, f: Table((((ONE, ONE), TWO),), ZERO)}),
    "an assumption about all reals": (lt(x, 0), [quantify("forall", [y], le(y, x))], {x: ONE}),
    "an assumption about all integers": (lt(x, 0), [quantify("forall", [k], le(k, x))], {x: ONE}),
}


@pytest.mark.parametrize("name", REFUTED)
def test_a_witness_is_accepted(name):
    assert verdicts.disprove(*REFUTED[name]).verdict == "refuted"


@pytest.mark.parametrize("name", NOT_REFUTED)
def test_a_false_witness_is_rejected(name):
    with pytest.raises(Rejected):
        verdicts.disprove(*NOT_REFUTED[name])


def test_an_endless_sum_is_refused():
    with pytest.raises(TooLarge):
        verdicts.disprove(lt(total(k, 0, n), 0), [], {n: number(10**9)})


def test_a_model_refutes_only_through_a_theorem_about_that_model():
    claim, model = le(apply(f, ONE), 0), {f: abstract(x, x)}
    failure = verdicts.failure_on(claim, [], model)
    theorem = verdicts.derive(failure, [], (Enclose(negate(failure)),))
    assert verdicts.disprove_on(claim, [], model, theorem).verdict == "refuted"
    with pytest.raises(Rejected):
        verdicts.disprove_on(claim, [], {f: abstract(x, -x)}, theorem)
    with pytest.raises(Rejected):
        verdicts.disprove_on(claim, [], model, verdicts.contradict([FALSE], (Cases(FALSE, ()),)))
    with pytest.raises(Rejected):
        verdicts.failure_on(le(0, n), [], {n: -ONE})
