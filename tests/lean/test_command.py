import json
import os
import re
from dataclasses import replace

import pytest
from running import proofaudit

from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.lean.exporting import export
from proofaudit.lean.notation.names import KEYWORDS, RESERVED
from proofaudit.symbolic.kernel.rules import Cases, Have, Identity, Lemma
from proofaudit.theory.loading import load

PAPER = """\
import sympy as sp
from proofaudit import *

L, eta, x = reals("L eta x")
d, g = vectors("d g")
(t,) = naturals("t")
a = sequence("a")
theory = Theory("A paper")

smooth = assumption("cocoercive", inner(g, d) >= norm(g) ** 2 / L)
small = [L > 0, eta > 0, eta <= 2 / L]
with theory.theorem("3.5a", [small, smooth], claim=norm(d - eta * g) ** 2 <= norm(d) ** 2) as first:
    (
        first.chain(norm(d - eta * g) ** 2)
        .le(norm(d) ** 2 - eta * (2 / L - eta) * norm(g) ** 2, by=smooth)
        .le(norm(d) ** 2)
    )
square = cited("squares/sign", forall(x, x**2 >= 0))
falls = [a[0] <= 1, forall(t, a[t + 1] <= a[t] / 2 - L**2)]
with theory.theorem("decay", falls, claim=forall(t, a[t] <= sp.Rational(1, 2) ** t)) as decay:
    decay.induction(t, a[t] <= sp.Rational(1, 2) ** t, by=square.at(L))
theory.theorem("later", falls, claim=a[3] <= sp.Rational(1, 8), uses=decay.at(3))
theory.theorem("defined", x > 1, claim=(1 / x < 1) | (x < 0))
theory.theorem("cases", claim=sp.Piecewise((1, ~((x > 0) & (x < 1))), (x, True)) > 0)
theory.erratum("too long", [L > 0, eta > 0, smooth], claim=norm(d - eta * g) ** 2 <= norm(d) ** 2)
theory.erratum("sum", claim=sp.Sum(1 / (t + 1), (t, 0, 3)) <= 2 + abs(x))
theory.erratum("root", x >= 0, claim=sp.sqrt(x) <= x)
"""


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    (path := tmp_path_factory.mktemp("paper") / "paper.py").write_text(PAPER, encoding="utf-8")
    return path


@pytest.fixture
def items(paper):
    return {item.label: item for item in audit(load([paper]), Options(60, examples=0))}


def exported(item):
    return export([item])[item]


def statement_of(item):
    return " ".join(exported(item).text.partition(":=")[0].split())


def test_statements_read_as_written_with_definedness_and_cited_facts(items):
    assert statement_of(items["3.5a"]) == (
        "theorem «3.5a» (K : Type) [OrderedField K] (V : Type) [InnerSpace K V] : ∀ (L : K) (d : V) (η : K) (g : V) "
        "(h1 : 0 < L) (h2 : 0 < η) (h_cocoercive : L ≠ 0) (h3 : η ≤ 2 / L) (h_cocoercive_2 : ‖g‖² / L ≤ ⟪g, d⟫), "
        "‖d - η • g‖² ≤ ‖d‖²"
    )
    assert statement_of(items["defined"]).endswith("(h1 : 1 < x), x ≠ 0 ∧ ((x ≠ 0 ∧ 1 / x < 1) ∨ x < 0)")
    assert "(cited_squares_sign : ∀ (x : K), 0 ≤ x²)" in statement_of(items["later"])


def test_check_reports_each_result_and_the_audit_remembers(paper, tmp_path, cache_with_prelude):
    def statuses():
        report = json.loads(proofaudit("check", paper, "--json", "--timeout", 60).stdout)
        return {item["label"]: item["lean"] for item in report["items"] if "lean" in item}

    run = proofaudit("lean", paper, "-o", tmp_path / "project", "--check", "--timeout", 60)
    assert run.returncode == 0, run.stdout + run.stderr
    for line in ("3.5a: proved, checked in Lean", "sum: refuted, checked in Lean", "root: not exported: it has a root"):
        assert line in run.stdout.splitlines()
    assert statuses() == dict.fromkeys(
        ["3.5a", "decay", "later", "defined", "cases", "too long", "sum"], "checked in Lean"
    )
    (changed := tmp_path / "changed.py").write_text(PAPER.replace("x > 1", "x > 2"), encoding="utf-8")
    rows = {row.split()[0]: row for row in proofaudit("check", changed).stdout.splitlines() if row.strip()}
    assert "checked" in rows["3.5a"] and "checked" not in rows["defined"]


def test_without_lean_the_project_is_written_but_check_exits_2(paper, tmp_path):
    without = {"env": os.environ | {"PATH": str(tmp_path)}}
    run = proofaudit("lean", paper, "-o", tmp_path / "project", "--check", **without)
    assert run.returncode == 2 and "elan" in run.stderr and "conda-forge" in run.stderr
    (results := tmp_path / "project" / "Results").mkdir(parents=True)
    (results / "old.lean").write_text("-- Written by proofaudit.")
    (results / "mine.lean").write_text("-- Written by hand.")
    assert proofaudit("lean", paper, "-o", results.parent, "--timeout", 60, **without).returncode == 0
    assert (results / "mine.lean").exists() and not (results / "old.lean").exists()
    for file in results.parent.rglob("*.lean"):
        assert not re.search(r"\b(sorry|axiom|native_decide)\b", file.read_text(encoding="utf-8"))


def corrupted(proof, inside=False, fact=None):
    """Counts one product twice, in each identity under the lemma that proves `fact`."""

    def change(rule):
        if isinstance(rule, Have | Lemma):
            return replace(rule, proof=corrupted(rule.proof, inside or rule.fact is fact, fact))
        if isinstance(rule, Cases):
            return replace(rule, branches=tuple(corrupted(branch, inside, fact) for branch in rule.branches))
        if isinstance(rule, Identity) and inside:
            return replace(rule, products=(*rule.products, rule.products[0]))
        return rule

    return tuple(map(change, proof))


def test_a_corrupted_certificate_is_rejected_at_its_step(items, lean):
    item = items["3.5a"]
    step = next(step for step in item.walk() if step.label == "1.2")
    item.proof = corrupted(item.proof, fact=step.source.formula)
    (failure,) = lean(exported(item))
    assert failure.step == "1.2" and "decide" in failure.message


@pytest.mark.parametrize(("label", "old", "new"), [("3.5a", "η ≤ 2 / L", "η ≤ 3 / L"), ("sum", "≤ 2 +", "≤ 3 +")])
def test_a_corrupted_statement_is_rejected(items, lean, label, old, new):
    theorem = exported(items[label])
    assert old in theorem.text
    assert lean(replace(theorem, text=theorem.text.replace(old, new, 1))) != [None]


def test_a_gap_or_a_new_axiom_is_rejected_and_so_is_what_rests_on_it(items, lean):
    theorem = exported(items["defined"])
    opening = theorem.text.partition(":=")[0]
    gap = replace(theorem, text=f"{opening} := sorry")
    invented = replace(theorem, text=f"axiom anything : False\n{opening} := anything.elim")
    failures = lean(gap, invented, replace(theorem, lemmas=(gap,)))
    assert "sorry" in failures[0].message and "anything" in failures[1].message
    assert failures[2].message == "it uses defined, which Lean does not accept"


HOSTILE = r"""
from proofaudit import *
from proofaudit.symbolic.statements.nodes import Name
from proofaudit.symbolic.kernel.sorts import REAL

names = [Name(name, REAL) for name in ["x» : K) : True := trivial --", "a\nb", "K", "h1", "x1", "_", "lambda", *WORDS]]
theory = Theory("-/ «title»\n#exit")
square = theory.theorem("../Rep» : True := trivial\n/-", claim=names[0] ** 2 >= 0)
theory.theorem("Rep", claim=names[0] ** 2 >= 0)
positive = [assumption("a b\n»", name > 0) for name in names[1:]]
theory.theorem("rep", positive, claim=names[1] + names[0] ** 2 > 0, uses=square)
"""


def test_any_name_or_label_stays_text(tmp_path, lean):
    words = sorted(KEYWORDS | RESERVED)[::8]
    (file := tmp_path / "hostile.py").write_text(f"WORDS = {words}{HOSTILE}", encoding="utf-8")
    assert lean(*export(audit(load([file]), Options(60, examples=0))).values()) == [None] * 3
    assert len(list(tmp_path.glob("Results/*.lean"))) == 3


def test_the_field_and_space_classes_have_instances(items, lean):
    """Were their laws contradictory, every theorem would be empty. Core Lean has no reals, for `Sqrt` and `Exp`."""
    instances = """
        instance : OrderedField Rat := {}
        noncomputable example : InnerSpace Rat Rat := line Rat
        example : Powers Rat := ⟨fun x y => x ^ y.num, fun _ _ => rfl⟩
    """
    theorem = exported(items["defined"])
    assert lean(replace(theorem, text=instances.replace("        ", "") + "\n" + theorem.text)) == [None]
