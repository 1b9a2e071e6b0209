"""Every axiom is evaluated at many points, degenerate ones above all."""

import random
from fractions import Fraction

import mpmath
import pytest
import sympy as sp

from proofaudit.symbolic.kernel.axioms import AXIOMS, axiom
from proofaudit.symbolic.kernel.binding import abstract, apply, replace
from proofaudit.symbolic.kernel.calculus import derivative, regular
from proofaudit.symbolic.kernel.evaluation import truth
from proofaudit.symbolic.kernel.intervals import Unknown
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.sorts import INTEGER, NATURAL, space
from proofaudit.symbolic.kernel.terms import eq, le, lt, make, number, variable
from proofaudit.symbolic.kernel.verdicts import evaluator
from proofaudit.symbolic.statements.plain import plain

x, k, n = variable("x"), variable("k", INTEGER), variable("n", NATURAL)
u, v = variable("u", space()), variable("v", space())
REALS = [0, 0, 1, 1, -1, 2, -2, 3, Fraction(1, 2), Fraction(-1, 2), Fraction(1, 3), Fraction(7, 3), Fraction(1, 100)]
QUANTIFIED = {"as_natural", "archimedes", "induction", "mean_value"}


def real(dice):
    return number(dice.choice(REALS))


def summand(dice):
    return abstract(k, dice.choice([k, k * k - 2, real(dice) * k + 1, make("abs", k), number(1)]))


def argument(dice, name, parameter, kind):
    if kind != "Term":
        return real(dice) if kind == "Real" else number(dice.randint(0 if kind == "Natural" else -3, 4))
    if parameter in ("u", "v"):
        return dice.choice([u, v, u + v, real(dice) * u])
    if parameter == "whole" and name == "piecewise":
        a, b = real(dice), real(dice)
        return dice.choice([make("abs", a), make("max", a, b), make("min", a, b), make("if", lt(a, b), a, b + 1)])
    if parameter == "whole":
        return make("sum", summand(dice), number(dice.randint(-2, 3)), number(dice.randint(-3, 4)))
    if parameter == "f":
        return abstract(x, dice.choice([x * x + x, lt(0, x)]))
    return summand(dice) if parameter == "g" else real(dice)


@pytest.mark.parametrize("name", sorted(set(AXIOMS) - QUANTIFIED))
def test_an_axiom_is_never_false(name):
    dice, seen_true = random.Random(name), 0
    parameters = [item for item in AXIOMS[name].__annotations__.items() if item[0] != "return"]
    for _ in range(150):
        instance = axiom(name, [argument(dice, name, *parameter) for parameter in parameters])
        point = {vector: (real(dice), real(dice)) for vector in (u, v)}
        try:
            assert evaluator(point).value(instance), instance
            seen_true += 1
        except Unknown:  # two enclosures of one transcendental number overlap; they must not be apart
            assert truth(negate(instance), {}) is not True
    assert seen_true


def test_the_quantified_axioms_say_what_the_textbooks_say():
    def exists(body):
        return make("exists", abstract(n, body))

    def forall(body):
        return make("forall", abstract(n, body))

    assert axiom("as_natural", [k]) is make("or", lt(k, 0), exists(eq(k, n)))
    assert axiom("archimedes", [x]) is exists(lt(x, n))
    inherits = forall(make("or", lt(x, n), le(n + 1, x)))
    assert axiom("induction", [abstract(n, le(n, x))]) is make("or", lt(x, 0), negate(inherits), forall(le(n, x)))


def test_an_axioms_own_bound_variable_captures_nothing():
    trap = variable("_", NATURAL)
    assert apply(axiom("archimedes", [trap]).args[0], n) is lt(trap, n)


def random_function(dice, depth):
    if depth == 0:
        return dice.choice([x, x, real(dice)])
    a, b = random_function(dice, depth - 1), random_function(dice, dice.randrange(depth))
    unary = [make(op, a) for op in ("exp", "log", "sqrt", "neg")]
    return dice.choice([a + b, a * b, a / b, a**b, a**3, a**0, a**-2, *unary])


def test_derivatives_agree_with_differences_wherever_they_are_declared_valid():
    dice, compared = random.Random(0), 0
    for _ in range(400):
        body, at = random_function(dice, dice.randint(1, 3)), number(dice.choice([-2, Fraction(1, 3), Fraction(3, 2)]))
        step = number(Fraction(1, 10**12))
        try:
            if not evaluator({x: at}).value(regular(body, x, smooth=True)):
                continue
            chord = (replace(body, {x: at + step}) - replace(body, {x: at - step})) / (2 * step)
            slope = replace(derivative(body, x), {x: at})
            close = le(make("abs", chord - slope), (1 + make("abs", slope)) / 10**6)
            assert evaluator({}).value(close), (body, at)
            compared += 1
        except Unknown:
            continue
    assert compared > 150


@pytest.mark.parametrize(
    ("body", "continuous"), [(1 / x, False), (make("log", x), False), (x**x, False), (make("sqrt", x), True)]
)
def test_the_mean_value_conditions_exclude_poles_and_cusps(body, continuous):
    at_zero = evaluator({x: number(0)})
    assert at_zero.value(regular(body, x, smooth=False)) is continuous
    assert at_zero.value(regular(body, x, smooth=True)) is False


def test_enclosures_contain_the_value():
    from flint import arb

    from proofaudit.symbolic.kernel.evaluation import Evaluator
    from proofaudit.symbolic.kernel.intervals import Interval, ends

    dice, compared = random.Random(1), 0
    for _ in range(500):
        body = random_function(dice, dice.randint(1, 3))
        body = dice.choice([body, make("abs", body), make("max", body, x), make("min", body, x), body**2])
        low = dice.choice([-3, -1, 0, 1, 2])
        high = dice.choice([low, low + 1, low + 3, None])
        inside = sp.Rational(low) + sp.Rational(dice.randint(0, 4), 4) * (5 if high is None else high - low)
        try:
            box = Interval(arb(low), arb.pos_inf() if high is None else arb(high), x)
            bottom, top = ends(Evaluator({x: box}).value(body))
        except Unknown:
            continue
        value = plain(replace(body, {x: number(Fraction(inside.p, inside.q))})).evalf(30)
        if abs(value) < 1e50:
            slack = arb(1e-12) * (1 + abs(float(value)))
            assert not arb(str(mpmath.mpf(value))) + slack < bottom and not arb(str(mpmath.mpf(value))) - slack > top
            compared += 1
    assert compared > 200
