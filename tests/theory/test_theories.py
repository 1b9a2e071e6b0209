"""Steps, citations and the status that is computed from them."""

import pytest
import sympy as sp

from proofaudit import (
    E,
    StatementError,
    Theory,
    assumption,
    cited,
    exists,
    forall,
    function,
    lambda_,
    laws,
    naturals,
    reals,
    sequence,
)
from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.symbolic.kernel import certificates, verdicts
from proofaudit.theory.places import InputError

a, b, x, y, q = reals("a b x y q")
t, s = naturals("t s")
f, r = function("f", x), sequence("r")


@pytest.fixture
def theory():
    return Theory("A test")


def audited(theory):
    return {item.label: item for item in audit([theory], Options(timeout=20, examples=0))}


def verdicts_of(item):
    return [str(step.verdict) for step in item.steps]


def test_a_step_uses_only_what_it_cites(theory):
    large = assumption("large", x > 2)
    with theory.theorem("cites", assume=[large], claim=x > 1) as proof:
        proof.step(x > 1, by=large)
    with theory.theorem("forgets", assume=[large], claim=x > 1) as proof:
        proof.step(x > 1, by=large)
        proof.step(x > 1)
    items = audited(theory)
    assert items["cites"].verdict == "proved"
    assert verdicts_of(items["forgets"]) == ["proved", "refuted"]
    assert items["forgets"].verdict == "refuted" and not items["forgets"].is_false


def test_each_link_of_a_chain_is_judged_alone(theory):
    with theory.theorem("chain", assume=[x > 1], claim=x**2 > 0) as proof:
        proof.chain(x**2).ge(x).gt(2).ge(3).ge(0)
    (chain,) = audited(theory)["chain"].steps
    assert verdicts_of(chain) == ["proved", "refuted", "refuted", "proved"]
    assert chain.steps[1].sides["2"] == 2 and 1 < chain.steps[1].witness["x"] <= 2


def test_true_steps_do_not_prove_an_unrelated_claim(theory):
    with theory.theorem("unrelated", claim=x > 0) as proof:
        proof.step(x * x >= 0)
    item = audited(theory)["unrelated"]
    assert (item.verdict, item.is_false, verdicts_of(item)) == ("refuted", True, ["proved"])


def test_a_result_is_no_better_than_what_it_uses(theory):
    wrong = theory.lemma("wrong", claim=x > 0)
    hollow = theory.lemma("hollow", assume=[x > 1, x < 0], claim=x > 5)
    theory.theorem("on wrong", claim=x > -1, uses=[wrong])
    theory.theorem("further", claim=x > -2, uses=["on wrong"])
    theory.theorem("on hollow", claim=x <= x, uses=[hollow])
    found = {label: str(item.verdict) for label, item in audited(theory).items()}
    assert list(found.values()) == ["refuted", "vacuous", "blocked", "blocked", "blocked"]


def test_a_lemmas_hypotheses_are_proved_where_it_is_used(theory):
    above = assumption("above", forall(x, f(x) >= x))
    lemma = theory.lemma("positive", assume=[above, a > 0], claim=f(a) > 0)
    for label, point in {"met": b * b + 1, "not met": b * b}.items():
        with theory.theorem(label, assume=[above], claim=f(point) > 0) as proof:
            proof.step(f(point) > 0, by=lemma.at({a: point}))
    with theory.theorem("other function", assume=[above, b > 0], claim=-f(b) > 0) as proof:
        proof.step(-f(b) > 0, by=lemma.at({a: b, f: lambda_(y, -f(y))}))
    theory.theorem("not assumed", assume=[a > 0], claim=f(a) > 0, uses=lemma)
    items = audited(theory)
    assert [items[label].verdict for label in ("met", "not met")] == ["proved", "refuted"]
    assert not items["other function"].passes() and not items["not assumed"].passes()


def test_induction_needs_both_cases(theory):
    falls = assumption("falls", forall(t, r[t + 1] <= r[t]))
    for label, claim in {"right": r[s] <= r[0], "no base": r[s] <= r[0] - 1, "no step": r[s] >= r[0]}.items():
        with theory.theorem(label, assume=[falls], claim=forall(s, claim)) as proof:
            proof.induction(t, claim.subs(s, t), by=falls)
    items = audited(theory)
    cases = [verdicts_of(item.steps[0]) for item in items.values()]
    assert cases == [["proved", "proved"], ["refuted", "proved"], ["proved", "refuted"]]
    assert items["right"].verdict == "proved"


def test_a_variable_that_is_bound_anew_loses_what_was_known_of_it(theory):
    with theory.theorem("anew", assume=[x > 0], claim=x > -1) as proof:
        proof.step(forall(x, x > 0))
    assert verdicts_of(audited(theory)["anew"]) == ["refuted"]
    proof.step(forall(x, x > 0), by=proof.step(x > 0))
    with pytest.raises(InputError, match="binds x anew"):
        audited(theory)


def test_what_exists_can_be_obtained_and_supplied(theory):
    has_root = assumption("root", exists(x, sp.Eq(f(x), 0)))
    with theory.theorem("moved", assume=[has_root], claim=exists(y, sp.Eq(f(y - 1), 0))) as proof:
        proof.obtain(a, sp.Eq(f(a), 0), by=has_root)
        proof.qed(value=a + 1)
    assert audited(theory)["moved"].verdict == "proved"


def test_a_blocks_premise_can_be_cited_at_a_point(theory):
    proof = theory.theorem("unbounded", claim=~exists(a, forall(x, x <= a)))
    with proof.step(forall(a, sp.false, where=forall(x, x <= a))) as absurd:
        absurd.step(a + 1 <= a, by=absurd.premises[0].at(a + 1))
    assert audited(theory)["unbounded"].verdict == "proved"


def test_rests_on_is_inherited_and_is_what_the_kernel_assumed(theory):
    (P,) = laws("P", x)
    fact = cited("constants", forall([P, a], sp.Eq(E(x, P)[a], a)))
    lemma = theory.lemma("one", claim=sp.Eq(E(x, P)[1], 1), uses=fact)
    theory.theorem("two", claim=E(x, P)[1] < 2, uses=lemma)
    item = audited(theory)["two"]
    assert (item.verdict, item.rests_on, item.theorem.premises) == ("proved", ["constants"], (fact.formula,))


def test_a_cited_fact_that_is_plainly_false_supports_nothing(theory):
    theory.theorem("absurd", claim=y > 0, uses=cited("all positive", forall(x, x > 0)).at(y))
    assert audited(theory)["absurd"].verdict == "blocked"


def test_a_whole_theorem_is_one_certificate(theory):
    with theory.theorem("whole", assume=[x > 1], claim=x**3 > 1) as proof:
        proof.chain(x**3).ge(x**2).ge(x).gt(1)
    item = audited(theory)["whole"]
    stored = certificates.read_proof(certificates.write_proof(item.proof))
    assert verdicts.derive(item.source.formula, [], stored).verdict == "proved"


def test_a_step_about_functions_is_refuted_but_not_the_theorem(theory):
    above = assumption("above", forall(x, f(x) >= x))
    with theory.theorem("written", assume=[above], claim=f(q) >= q - 1) as proof:
        proof.step(f(q) >= q + 1, by=above)
    theory.theorem("whole", assume=[above], claim=f(q) >= q + 1)
    items = audited(theory)
    assert items["written"].to_json()["refutes"] == "step"
    assert items["written"].witness["f(q)"] < items["written"].witness["q"] + 1
    assert items["whole"].verdict == "undecided"


def test_an_erratum_passes_only_while_it_is_refuted(theory):
    theory.erratum("false", claim=x / x >= 1)
    theory.erratum("true", claim=x * x >= 0)
    bounded = forall(x, f(x) <= 1)
    theory.erratum("on a model", assume=[f(0) <= 1], claim=bounded, model={f: lambda_(x, x)})
    theory.erratum("on a wrong model", assume=[f(0) <= 1], claim=bounded, model={f: lambda_(x, 0 * x)})
    theory.erratum("on a model that misses", assume=[f(0) <= 1], claim=f(1) <= 1, model={f: lambda_(x, x + 2)})
    theory.results["on a model"].step(exists(x, x > 1), value=2)
    assert [item.passes() for item in audited(theory).values()] == [True, False, True, False, False]


def test_a_cycle_is_an_error(theory):
    theory.theorem("hen", claim=x > 0, uses=["egg"])
    theory.theorem("egg", claim=x > 0, uses=["hen"])
    with pytest.raises(InputError, match=r"a cycle: (hen uses egg uses hen|egg uses hen uses egg)"):
        audited(theory)


def test_a_result_cannot_cite_itself(theory):
    with theory.theorem("self", claim=x > 0) as proof:
        proof.step(x > 0, by=proof)
    with pytest.raises(InputError, match="a cycle"):
        audited(theory)


@pytest.mark.parametrize("foreign", ["assumption", "inner step", "other proof", "label", "erratum"])
def test_only_what_is_in_scope_can_be_cited(theory, foreign):
    elsewhere = theory.theorem("other", assume=[x > 1], claim=x > 0).step(x > 0)
    erratum = theory.erratum("erratum", claim=x > 0)
    with theory.theorem("this", claim=x > 0) as proof:
        inner = proof.step(sp.Implies(x > 1, x > 0)).step(x > 0)
        facts = {"assumption": assumption("A", x > 0), "inner step": inner, "other proof": elsewhere}
        proof.qed(by={**facts, "label": "missing", "erratum": erratum}[foreign])
    with pytest.raises(InputError):
        audited(theory)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda proof: proof.step(y > 0), "y is not fixed"),
        (lambda proof: proof.obtain(x, x > 0), "fixed already"),
        (lambda proof: proof.chain(x).le(1).ge(0), "both up and down"),
        (lambda proof: proof.induction(y, y > 0), "natural variable"),
        (lambda proof: proof.step(x > 0, by=x > 0), "cannot cite"),
        (lambda proof: proof.qed(value=1), "does not begin with an exists"),
        (lambda proof: proof.at({y: 1}), "no variable y"),
        (lambda proof: assumption("A", forall(t, t >= 0)).at(x), "is a natural"),
        (lambda proof: cited("open", x > 0), "free variable x"),
    ],
)
def test_misuse_says_why(theory, misuse, cause):
    with pytest.raises(StatementError, match=cause):
        misuse(theory.theorem("this", claim=x > 0))
