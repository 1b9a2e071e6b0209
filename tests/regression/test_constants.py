import pytest
import sympy as sp
from test_docs import code_of

from proofaudit import StatementError, best_constant, reals, verify

C, x, y = reals("C x y")


def test_the_manuals_examples():
    exec(code_of("docs/regression.md").replace(").value", ", timeout=300).value"), {})


def test_an_exact_constant_has_a_certificate_and_a_witness_that_approaches_it():
    best = best_constant(C, x / (1 + x) <= C, [x >= 0], timeout=300)
    assert (best.direction, best.value) == ("least", 1)
    assert verify(x / (1 + x) <= 1, [x >= 0], certificate=best.certificate)
    (constant,) = best.witness["x"].free_symbols
    assert sp.limit(best.witness["x"], constant, 1, "-") == sp.oo


def test_a_root_is_found():
    assert best_constant(C, x * y <= C * (x**2 + 2 * y**2), timeout=300).value == sp.sqrt(2) / 4


def test_otherwise_the_constant_is_enclosed():
    best = best_constant(C, x - x**4 <= C, timeout=300)
    assert best.value is None and best.fails_at < sp.Rational(3, 4) / sp.cbrt(4) < best.holds_at < best.fails_at + 0.001


def test_a_claim_that_always_holds_has_no_best_constant():
    best = best_constant(C, C**2 >= 0, timeout=300)
    assert (best.value, best.fails_at) == (None, None)
    with pytest.raises(StatementError):
        best_constant(C, x**2 >= 0)
