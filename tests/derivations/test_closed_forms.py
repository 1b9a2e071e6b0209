import re
from pathlib import Path

import pytest
import sympy as sp

from proofaudit import Derivation, StatementError, Theory, reals
from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.symbolic.derivations import Finite, Gaussian, Interval, point_mass
from proofaudit.symbolic.performative.closed_form import ClosedForm
from proofaudit.symbolic.performative.regularity import convex, lipschitz_in_z, smooth
from proofaudit.theorems.cited import LAW_FACTS

x, y, theta, phi, mu, sigma, epsilon = reals("x y theta phi mu sigma epsilon")
half = sp.Rational(1, 2)


def squared(y, theta):
    return (y - theta) ** 2


def audited(problem, *lines, examples=0):
    theory = Theory("test")
    with theory.theorem("it", assume=problem.given, claim=[line.statement for line in lines]) as proof:
        proof.qed(by=Derivation(proof, LAW_FACTS).all(list(lines)))
    (item,) = audit([theory], Options(examples=examples, timeout=20))
    assert all(step.statement for step in item.walk())
    return item


def same(derived, expected):
    return sp.simplify((derived - expected + 0 * theta).doit()) == 0


def test_the_manual_runs_and_is_proved():
    manual = (Path(__file__).parents[2] / "docs" / "derivations.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    (item,) = audit([names["theory"]], Options(timeout=60))
    assert (item.verdict, item.examples) == ("proved", 25)
    assert item.rests_on == ["gaussian-moments", "wasserstein/gaussians"]


def test_a_gaussian_whose_deviation_moves():
    problem = ClosedForm(y, squared, lambda theta: Gaussian(mu, sigma * theta), Interval(0), [sigma > 0, mu > 0])
    assert same(problem.optimum.point, mu / (1 + sigma**2))
    lines = problem.valid, problem.sensitive(sigma), problem.stable_point.equals(mu)
    assert audited(problem, *lines, problem.optimum.equals(mu / (1 + sigma**2))).verdict == "proved"


def test_higher_moments_of_a_gaussian():
    problem = ClosedForm(y, lambda y, theta: (y**2 - theta) ** 2, lambda theta: Gaussian(0, sigma), given=[sigma > 0])
    risk = problem.risk.equals(3 * sigma**4 - 2 * sigma**2 * theta + theta**2)
    assert audited(problem, risk, problem.retrains_to(sigma**2)).verdict == "proved"


def bernoulli(given):
    def law(theta):
        return Finite((1 - mu - epsilon * theta, 0), (mu + epsilon * theta, 1))

    return ClosedForm(y, squared, law, Interval(0, 1), given)


VALID = [mu >= 0, epsilon >= 0, mu + epsilon < 1]


def test_a_finite_law_on_the_line_has_an_exact_distance():
    problem = bernoulli(VALID)
    assert [line.links[0].sign for line in problem.distances] == ["eq", "eq"]
    lines = problem.valid, problem.sensitive(epsilon), problem.stable_point.equals(mu / (1 - epsilon))
    item = audited(problem, *lines, lipschitz_in_z(problem, 1))
    assert (item.verdict, item.rests_on) == ("proved", ["wasserstein/line"])


def test_features_that_shift_are_coupled_in_pairs():
    def law(theta):
        return Finite((half, (1 - epsilon * theta, 1)), (half, (-1 - epsilon * theta, 0)))

    problem = ClosedForm((x, y), lambda x, y, theta: (y - x - theta) ** 2, law, given=[epsilon > 0, epsilon < 1])
    item = audited(problem, problem.sensitive(epsilon), problem.stable_point.equals(1 / (2 - 2 * epsilon)))
    assert (item.verdict, item.rests_on) == ("proved", ["wasserstein/coupling"])


@pytest.mark.parametrize(
    ("loss", "on", "given", "expected"),
    [
        (squared, Interval(0, 1), [mu > 0, mu < 1], mu),
        (squared, Interval(0, 1), [mu >= 1], 1),
        (squared, Interval(low=0), [mu < 0], 0),
        (lambda y, theta: y * theta, Interval(-1, 2), [mu < 0], 2),
        (lambda y, theta: y * theta - theta**2, Interval(0, 1), [mu > 0, mu < 1], 1),
        (lambda y, theta: abs(theta - y), None, [], mu),
        (lambda y, theta: abs(theta) + (theta - y) ** 2 / 2, None, [abs(mu) <= 1], 0),
        (lambda y, theta: abs(theta) + (theta - y) ** 2 / 2, None, [mu > 1], mu - 1),
    ],
    ids=["inside", "upper end", "half line", "linear", "concave", "median", "at a kink", "beside a kink"],
)
def test_the_minimiser_is_found_and_proved(loss, on, given, expected):
    problem = ClosedForm(y, loss, lambda theta: point_mass(mu), on, given)
    assert same(problem.optimum.point, expected)
    assert audited(problem, problem.optimum.equals(expected)).verdict == "proved"


@pytest.mark.parametrize(
    "wrong",
    [
        lambda problem: problem.risk.equals(mu + theta**2),
        lambda problem: problem.decoupled_risk.equals((mu + epsilon * theta - phi) ** 2),
        lambda problem: problem.retrains_to(mu - epsilon * theta),
        lambda problem: problem.stable_point.equals(mu / (1 + epsilon)),
        lambda problem: problem.sensitive(epsilon / 2),
        lambda problem: smooth(problem, 1),
        lambda problem: convex(problem, 3),
    ],
)
def test_a_wrong_formula_is_refuted(wrong):
    problem = bernoulli(VALID)
    assert audited(problem, wrong(problem)).verdict == "refuted"


@pytest.mark.parametrize(
    ("given", "ask", "note"),
    [
        ([mu >= 0, epsilon >= 0, epsilon < 1], lambda problem: problem.valid, "D(θ) is a probability law"),
        (
            [mu > 0, mu < 1 / 4, epsilon >= 0, epsilon < 1],
            lambda problem: problem.retrains_to(mu + epsilon * theta),
            "the minimiser lies in the set",
        ),
    ],
)
def test_a_missing_side_condition_is_refuted_at_its_own_line(given, ask, note):
    problem = bernoulli(given)
    item = audited(problem, ask(problem))
    assert [(fault.source.note, fault.verdict) for fault in item.faults()] == [(note, "refuted")]


def test_curvature_of_unknown_sign_is_refuted():
    problem = ClosedForm(y, lambda y, theta: epsilon * theta**2 + y, point_mass, given=[epsilon > -1e-6])
    item = audited(problem, problem.retrains_to(0))
    assert "the curvature is positive" in [fault.source.note for fault in item.faults() if fault.verdict == "refuted"]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Finite(), "1 to 8 pairs"),
        (lambda: Finite(*[(1, k) for k in range(9)]), "1 to 8 pairs"),
        (lambda: Finite((half, 0), (half, (0, 1))), "same number of coordinates"),
        (lambda: ClosedForm((x, y), squared, point_mass), "law of things like"),
        (lambda: ClosedForm(y, squared, lambda theta: theta), "law of things like"),
        (lambda: ClosedForm(y + 1, squared, point_mass), "declared variable"),
        (lambda: ClosedForm(y, squared, point_mass, given=[phi > 0]), "cannot be a parameter"),
        (lambda: ClosedForm(y, lambda y, theta: sp.exp(y), lambda theta: Gaussian(theta, 1)).risk, "not a polynomial"),
        (lambda: ClosedForm(y, lambda y, theta: (y - theta) ** 4, point_mass).G, "not quadratic"),
        (lambda: ClosedForm(y, lambda y, theta: sp.exp(theta) - y * theta, point_mass).G, "not quadratic"),
        (lambda: ClosedForm(y, lambda y, theta: y * theta, point_mass).G, "no unique minimiser"),
        (lambda: ClosedForm(y, squared, lambda theta: point_mass(1 + theta)).stable_point, "cannot solve"),
        (lambda: ClosedForm(y, squared, point_mass, given=[mu > 1, mu < 0]).G, "found no point"),
        (lambda: smooth(ClosedForm(y, lambda y, theta: abs(y - theta), point_mass), 1), "no gradient"),
    ],
)
def test_what_has_no_closed_form_is_named(attempt, cause):
    with pytest.raises(StatementError, match=cause):
        attempt()


def test_a_cited_fact_is_never_used_unasked():
    line = bernoulli(VALID).sensitive(epsilon)
    with pytest.raises(StatementError, match="LAW_FACTS"):
        Derivation(Theory("test").theorem("it", assume=VALID, claim=line.statement))(line)
