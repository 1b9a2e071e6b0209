"""Substitution under binders captures nothing."""

from proofaudit.symbolic.kernel.binding import abstract, instantiate, quantify, replace
from proofaudit.symbolic.kernel.binding import apply as at
from proofaudit.symbolic.kernel.sorts import BOOL, REAL, function
from proofaudit.symbolic.kernel.terms import lt, number, variable

x, y, w = variable("x"), variable("y"), variable("w")
S, R = variable("S", function(REAL, BOOL)), variable("R", function(REAL, REAL, BOOL))


def test_a_bound_argument_is_not_captured_by_the_functions_own_binder():
    has_larger = abstract(x, quantify("exists", [y], lt(x, y)))
    assert replace(quantify("forall", [y], at(S, y)), {S: has_larger}) is quantify(
        "forall", [x], quantify("exists", [y], lt(x, y))
    )


def test_outer_variables_keep_their_binders_when_an_inner_one_is_opened():
    swapped = abstract(x, abstract(y, lt(y, x)))
    assert replace(quantify("forall", [x, y, w], at(R, x, w)), {R: swapped}) is quantify("forall", [x, y, w], lt(w, x))


def test_values_go_to_the_quantifiers_in_order():
    one, two = number(1), number(2)
    assert instantiate("forall", quantify("forall", [x, y, w], lt(x, y + w)), [one, two]) is quantify(
        "forall", [w], lt(one, two + w)
    )
