"""A name that two parties chose must not join their variables, and a binder must not drop a hypothesis."""

import pytest
import sympy as sp

from proofaudit import StatementError, check, dimension, exists, forall, function, naturals, reals, sequence, vectors
from proofaudit.symbolic.derivations.laws import point_mass
from proofaudit.symbolic.statements.operators import laws
from proofaudit.theorems.cited import LAW_FACTS, gradient_of_mean, linearity

x, y, w = reals("x y w")


def test_subs_renames_a_bound_variable_that_would_capture():
    assert forall(y, y >= x).subs(x, y).term is forall(w, w >= y).term


def test_subs_leaves_a_term_about_the_bound_variable():
    impossible = exists(y, y * y < 0)
    assert impossible.subs(y * y, x) == impossible


def test_a_quantifier_refuses_a_plain_symbol():
    positive = sp.Symbol("p", positive=True)
    with pytest.raises(StatementError, match="cannot be bound"):
        exists(positive, positive + x < x)


def test_a_quantifier_does_not_capture_a_plain_namesake():
    with pytest.raises(StatementError, match="both named x"):
        check(exists(x, sp.Eq(sp.Symbol("x", real=True) + y, 5)))


def test_a_numeral_is_an_example_of_a_real():
    assert check(sequence("s", of=0)[naturals("t")[0]] >= 0).verdict == "refuted"


def test_the_line_does_not_share_its_dimension_with_a_space():
    assert dimension(x).term is not dimension(vectors("u")[0]).term


@pytest.mark.parametrize("z", reals("a c x"))
def test_a_cited_fact_does_not_depend_on_the_name_of_the_outcome(z):
    (P,), loss = laws("P", w), function("loss", w, y)
    assert linearity(z).formula is linearity(w).formula
    assert gradient_of_mean(z, P, loss, y).fact.formula is gradient_of_mean(w, P, loss, y).fact.formula


def test_the_formula_on_the_line_refuses_the_plane():
    with pytest.raises(StatementError, match="on the line"):
        LAW_FACTS["line"](point_mass((0, 0)), point_mass((0, 1)), [])
