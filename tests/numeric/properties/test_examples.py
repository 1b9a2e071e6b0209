"""`run_examples`: what it counts, what it reports, and what it leaves alone."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import pytest
import sympy as sp
from hypothesis import strategies as st

from proofaudit import (
    W1,
    E,
    convex,
    exists,
    forall,
    function,
    grad,
    inner,
    lambda_,
    laws,
    naturals,
    norm,
    reals,
    sequence,
    vectors,
)
from proofaudit.numeric.performative import problems
from proofaudit.numeric.properties import Models, Outcome, run_examples
from proofaudit.numeric.properties.laws import Law, gaussian, point_mass
from proofaudit.numeric.properties.model import Function, Lazy, Model, Region
from proofaudit.numeric.properties.operators import OPERATORS
from proofaudit.symbolic.kernel.sorts import REAL
from proofaudit.symbolic.statements.declarations import subset
from proofaudit.symbolic.statements.operators import closed, differentiable, law_sort, operator, supports

x, y, L, eta = reals("x y L eta")
n, k = naturals("n k")
d, g = vectors("d g")
f, S, a = function("f", x), subset("S", x), sequence("a")
P, Q = laws("P Q", x)
COCOERCIVE = [L > 0, eta > 0, eta <= 2 / L, inner(g, d) >= norm(g) ** 2 / L]
NEARLY = sp.Rational(99, 100)


def outcome(assume, claim, models=None, seconds=300, **options):
    return run_examples([fact.term for fact in assume], claim.term, models, seconds=seconds, **options)


def one(**values):
    return st.just(Model("", values))


TRUE = {
    "vectors": (COCOERCIVE, norm(d - eta * g) <= norm(d)),
    "no assumptions": ([], inner(d, g) <= norm(d) * norm(g)),
    "an equation": ([sp.Eq(x**2 + y**2, 1)], x + y <= sp.sqrt(2)),
    "a thin set": ([x > 3, x < 3.001, sp.Eq(y, x**2)], y > 9),
    "function values": ([f(x) <= f(y) - 1, f(y) <= f(L)], f(x) < f(L) + f(eta) ** 2),
    "an identity with cancellation": ([], sp.Eq((x + 10**9) ** 2 - 10**18 - 2 * 10**9 * x, x**2)),
    "a tiny positive number": ([x > 0], sp.exp(-100 - x) > 0),
    "sixths": ([], sp.Sum(x / 6, (k, 1, 6)) >= x),
    "a sequence": ([], sp.Eq(sp.Sum(a[k + 1] - a[k], (k, 0, n)), a[n + 1] - a[0])),
    "every law and function": ([], forall([P, f], E(x, P)[f(x)] ** 2 <= E(x, P)[f(x) ** 2])),
}


@pytest.mark.parametrize("name", TRUE)
def test_inputs_are_built_and_a_true_claim_passes(name):
    found = outcome(*TRUE[name], examples=10)
    assert (found.examples, found.violation) == (10, None)


@pytest.mark.parametrize(
    ("assume", "claim"),
    [
        (COCOERCIVE, norm(d - eta * g) <= NEARLY * norm(d)),
        ([], inner(d, g) <= NEARLY * norm(d) * norm(g)),
        ([x >= 0, x <= 1], x < 1),
        ([], sp.Eq(x / x, 1)),
        ([], forall(x, x**2 <= 48.9, where=[x >= 0, x <= 7])),
        ([], forall(n, n**2 > 37 * 37, where=n >= 37)),
        ([], forall([P, f], E(x, P)[f(x)] ** 2 >= E(x, P)[f(x) ** 2])),
    ],
)
def test_a_false_claim_is_reported(assume, claim):
    assert " fails" in outcome(assume, claim).violation


def test_a_claim_about_many_bound_variables_gets_built_inputs():
    weights = reals("a b c d e u v")
    premises = [*(weight >= 0 for weight in weights), sp.Eq(sum(weights), 1), forall(x, sp.Eq(f(x), weights[0] * x))]
    assert outcome([], forall([f, *weights], f(7) <= 7, where=premises)).violation is None
    assert outcome([], forall([f, *weights], f(7) <= 7, where=premises)).examples == 25
    assert outcome([], forall([f, *weights], f(7) <= 1, where=premises)).violation


def test_built_vectors_reach_dimension_ten(monkeypatch):
    seen = set()
    monkeypatch.setitem(OPERATORS, "probe", lambda vector: seen.add(len(vector)) or 0)
    outcome(COCOERCIVE, operator("probe", REAL, d) >= 0, examples=120)
    assert {1, 10} <= seen <= set(range(1, 11))


def test_a_violation_is_shrunk_and_shows_both_sides():
    models = st.integers(0, 1000).map(lambda value: Model("", {"x": value}))
    violation = outcome([], x**2 <= 99, models).violation
    assert violation == "x² ≤ 99 fails: the left side is 100 and the right side is 99, on x = 10"


def test_only_distinct_inputs_that_meet_the_assumptions_count():
    models = st.integers(0, 9).map(lambda value: Model("", {"x": value}))
    assert outcome([x >= 7], x > 6, models).examples == 3
    assert outcome([x > 9], x < 0, models) == Outcome()
    assert outcome([], forall(y, y > 0, where=[y > x, y < x]), models) == Outcome()


@pytest.mark.parametrize("assume", [[x > 0, x < 0], [convex(f)], [E(x, P)[x] > 0], [forall(y, f(y) > x)]])
def test_no_input_is_made_up_where_none_can_be_built(assume):
    assert outcome(assume, x > 1) == Outcome()


def test_an_existence_claim_fails_only_on_a_models_own_proposals():
    claim = exists(y, sp.Eq(f(y), 5))
    values = {"f": lambda y: y**3 + y}
    assert outcome([], claim, one(**values)) == Outcome()
    assert "all that the model proposes" in outcome([], claim, st.just(Model("", values, {REAL: [1]}))).violation
    assert outcome([], exists(y, sp.Eq(f(y), 10)), st.just(Model("", values, {REAL: [1, 2]}))).examples == 1


def test_a_point_that_only_looks_like_a_minimiser_raises_no_alarm():
    model = Model("", {"f": lambda y: (y - 1) ** 2, "x": 1.01}, {REAL: [-3, 0, 4]})
    assert outcome([forall(y, f(x) <= f(y))], sp.Eq(x, 1), st.just(model)).violation is None


def test_a_wrong_gradient_is_not_trusted_for_a_violation():
    wrong = Function(lambda y: y * y, gradient=lambda y: 3 * y)
    assert outcome([], sp.Eq(grad(f)(x), 2 * x), one(f=wrong, x=1)).violation is None


THIRDS = Law([1, 2], [0, 3])


@pytest.mark.parametrize(
    ("value", "exact", "values"),
    [
        (E(x, P)[x**2], 6, {"P": THIRDS}),
        (E(x, P)[1 / (x + 1)], sp.Rational(1, 2), {"P": THIRDS}),
        (E(x, P)[x**4], 1 + 6 * 4 + 3 * 16, {"P": gaussian(1, 2)}),
        (W1(P, Q), sp.Rational(5, 3), {"P": THIRDS, "Q": point_mass(1)}),
        (W1(P, Q), sp.sqrt(2 / sp.pi), {"P": gaussian(0, 1), "Q": gaussian(0, 2)}),
        (grad(lambda_(y, E(x, P)[(x - y) ** 2]))(L), 6, {"P": THIRDS, "L": 5}),
        (x + y, 1, {"x": Fraction(1, 3), "y": Lazy(lambda: Fraction(2, 3)), "L": Lazy(lambda: 1 / 0)}),
    ],
)
def test_operators_have_their_meaning(value, exact, values):
    assert outcome([], sp.Eq(value, exact), one(**values)).examples == 1
    assert outcome([], sp.Eq(value, exact), one(**values)).violation is None
    assert outcome([], sp.Eq(value, exact * (1 + sp.Rational(1, 10**5))), one(**values)).violation


@pytest.mark.parametrize(
    ("claim", "good", "bad"),
    [
        (differentiable(f, x), {"f": abs, "x": 1}, {"f": abs, "x": 0}),
        (supports(P, x), {"P": THIRDS, "x": 3}, {"P": THIRDS, "x": 2}),
        (closed(S), {"S": Region(lambda x: x >= 0)}, {"S": Region(lambda x: x > 0, is_closed=False)}),
        (forall(x, x < 7.5, within=S), {"S": Region(lambda x: x <= 7, [7])}, {"S": Region(lambda x: x <= 8, [8])}),
    ],
)
def test_predicates_have_their_meaning(claim, good, bad):
    passed = outcome([], claim, one(**good))
    assert (passed.examples, passed.violation) == (1, None)
    assert outcome([], claim, one(**bad)).violation


def test_quadrature_error_raises_no_alarm():
    assert outcome([], sp.Eq(E(x, P)[abs(x)], sp.sqrt(2 / sp.pi)), one(P=gaussian(0, 1))).violation is None


def test_a_model_can_add_an_operator():
    claim = sp.Eq(E(y, operator("delta", law_sort(x), x))[y**2], x**2)
    assert outcome([], claim, st.just(Model("", operators={"delta": point_mass})), examples=5).examples == 5
    assert outcome([], claim, one()) == Outcome()


def test_a_run_is_seeded_and_its_outcome_can_be_stored():
    first, again, other = (outcome(*TRUE["an equation"], examples=3, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert pickle.loads(pickle.dumps(first)) == Outcome(**json.loads(json.dumps(asdict(first)))) == first


def test_the_time_limit_ends_a_run():
    assert outcome(*TRUE["vectors"], seconds=0) == Outcome()
    assert outcome([], x <= x, st.integers().map(lambda value: Model("", {"x": value})), seconds=0) == Outcome()


def test_only_the_librarys_strategies_have_a_cache_key():
    assert problems(below="rgd").key == problems(below="rgd").key != problems().key
    assert Models("mine:strategy").key is None


def test_naming_a_strategy_imports_nothing_heavy_and_a_run_leaves_no_trace(tmp_path):
    script = """
import sys
from proofaudit import reals
from proofaudit.numeric.performative import problems
from proofaudit.numeric.properties import run_examples
models = problems()
assert not {"numpy", "scipy", "hypothesis"} & set(sys.modules)
(beta,) = reals("beta")
assert run_examples([], (beta < 3).term, models, seconds=300).violation
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr, list(tmp_path.iterdir())) == (0, "", "", [])


def test_the_code_in_the_manual_runs():
    manual = (Path(__file__).parents[3] / "docs" / "models.md").read_text(encoding="utf-8")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(block, names)
    assert names["outcome"].examples == 25
