"""Definedness under binders, and the corners of evaluation and of the ring."""

import pytest
from flint import arb, fmpq

from proofaudit.symbolic.kernel import intervals, terms
from proofaudit.symbolic.kernel.axioms import axiom
from proofaudit.symbolic.kernel.binding import abstract, apply, quantify
from proofaudit.symbolic.kernel.errors import IllSorted, TooLarge
from proofaudit.symbolic.kernel.evaluation import Table, truth
from proofaudit.symbolic.kernel.limits import metered
from proofaudit.symbolic.kernel.logic import TRUE, negate
from proofaudit.symbolic.kernel.meaning import defined, holds
from proofaudit.symbolic.kernel.ring import MAX_ATOMS, Ring
from proofaudit.symbolic.kernel.sorts import BOOL, INTEGER, REAL, function, space
from proofaudit.symbolic.kernel.terms import ONE, constant, eq, le, lt, make, ne, number, total, variable

x, y, k, u = variable("x"), variable("y"), variable("k", INTEGER), variable("u", space())
f = variable("f", function(REAL, REAL))
mean = constant("E", function(f.sort, REAL))
pole = lt(0, 1 / x)


def test_definedness_passes_through_connectives_and_binders():
    nowhere_zero = quantify("forall", [x], ne(x, 0))
    assert holds(make("and", pole, lt(0, y))) is make("and", ne(x, 0), pole, lt(0, y))
    assert defined(make("implies", lt(0, y), pole)) is make("or", le(y, 0), ne(x, 0))
    assert defined(quantify("forall", [x], pole)) is defined(abstract(x, 1 / x)) is nowhere_zero
    assert defined(quantify("exists", [x], pole)) is TRUE


def test_an_operator_may_ignore_a_pole_in_its_variable_and_no_other():
    assert defined(apply(mean, abstract(x, x / y))) is ne(y, 0)
    everywhere, accepted = defined(apply(mean, abstract(x, 1 / x))).args
    assert everywhere is quantify("forall", [x], ne(x, 0)) and accepted.args[0].data == "accepts"


def test_a_numeral_exponent_decides_the_domain():
    third = number(fmpq(1, 3))
    assert [defined(x**power) for power in (-2, third, -third)] == [ne(x, 0), le(0, x), lt(0, x)]


def test_a_formula_as_written_has_no_negation():
    with pytest.raises(IllSorted):
        negate(make("not", pole))


@pytest.mark.parametrize(("op", "args"), [("add", (x, u)), ("and", (x,)), ("variable", ())])
def test_an_ill_sorted_term_is_refused(op, args):
    with pytest.raises(IllSorted):
        make(op, *args)


def test_what_cannot_be_evaluated_is_not_certain():
    one, table = fmpq(1), Table((((fmpq(1), fmpq(1)), fmpq(1)),), fmpq(0))
    assert truth(lt(0, apply(variable("F", mean.sort), abstract(x, x))), {variable("F", mean.sort): table}) is None
    assert truth(lt(0, apply(f, x)), {f: table, x: one}) is None
    assert truth(lt(0, make("sum", abstract(k, k), ONE, number(3) ** 10**9)), {}) is None
    assert truth(quantify("forall", [k], make("or", lt(k, k), lt(k, 0))), {}) is None
    assert truth(variable("p", BOOL), {}) is None
    with pytest.raises(intervals.Unknown):
        intervals.add(intervals.Interval(arb.nan(), arb.nan(), x))


def test_a_squared_norm_is_exact():
    assert truth(eq(make("norm", u) ** 2, 2), {u: (fmpq(1), fmpq(1))}, 2)


def test_the_mean_value_theorem_asks_for_an_interval():
    assert axiom("mean_value", [abstract(x, x * x), x, y]).args[0] is le(y, x)


def test_an_equation_licenses_no_division():
    assert not Ring([eq(x, 0)]).is_zero(x / x - 1)
    ring = Ring()
    assert ring.key(x * (u / x)) != ring.key(u)


def test_too_many_unknowns_and_too_high_a_degree_are_refused():
    with pytest.raises(TooLarge):
        Ring.of([total(variable(f"x{i}") for i in range(MAX_ATOMS + 1))])
    with pytest.raises(TooLarge):
        Ring.of([(x**1000) ** 1000])


def test_running_out_of_stack_is_a_refusal():
    with pytest.raises(TooLarge), metered():
        raise RecursionError


def test_a_term_prints_its_form():
    assert repr(abstract(x, x + y)) == "lambda(add(#0, y))"


def test_vector_atoms_with_equal_arguments_are_one():
    field, ring = variable("F", function(REAL, u.sort)), Ring()
    assert ring.key(apply(field, x + y)) == ring.key(apply(field, y + x)) != ring.key(apply(field, x))


def test_forgetting_a_dead_term_keeps_its_live_successor():
    stale = terms._Entry(y)
    stale.key = ("variable", "x", REAL)
    terms._forget(stale)
    assert variable("x") is x
