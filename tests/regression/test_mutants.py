"""A result that is restated falsely is refused with a witness."""

import subprocess
import sys
from pathlib import Path

import pytest
from sympy import Eq

from proofaudit import E, Theory, assumption, exists, forall, function, laws, reals
from proofaudit.audit.auditing import audit_results
from proofaudit.audit.findings import findings
from proofaudit.audit.options import Options

x, y, c = reals("x y c")
f, (P,) = function("f", x), laws("P", x)
both_ways = pytest.mark.parametrize("is_thorough", [False, True])


def audited(theorem, is_thorough=False):
    return audit_results([theorem], Options(timeout=60, examples=0, is_thorough=is_thorough))[0]


@both_ways
def test_one_false_part_refutes_a_statement_that_cannot_be_evaluated_whole(is_thorough):
    mean = E(x, P)[x]
    theorem = Theory("T").theorem("t", [c >= 1], claim=[Eq(mean, mean), forall(y, c * y**2 >= 2 * y**2)])
    theorem.step(forall(y, c * y**2 >= y**2))
    item = audited(theorem, is_thorough)
    assert item.verdict == "refuted" and item.is_false
    assert 1 <= item.witness["c"] < 2 and "is false at" in "".join(findings(item))


@both_ways
def test_steps_cite_the_changed_assumption(is_thorough):
    theorem = Theory("T").theorem("t", [bound := assumption("bound", forall(y, f(y) <= 2))], claim=f(x) <= 3)
    theorem.step(f(x) <= 2, by=bound.at(x))
    assert audited(theorem.restated([assumption("bound", forall(y, f(y) <= 1))]), is_thorough).verdict == "proved"
    item = audited(theorem.restated([assumption("bound", forall(y, f(y) <= 3))]), is_thorough)
    assert item.verdict == "refuted" and not item.is_false and 2 < item.witness["f(x)"] <= 3


def test_a_lemma_whose_general_hypothesis_is_met_is_no_refutation():
    lemma = assumption("lemma", forall(y, f(y) >= 0) >> (c > 0))
    theorem = Theory("T").theorem("t", [lemma, floor := assumption("floor", forall(y, f(y) >= 1))], claim=c >= 0)
    theorem.qed(by=[lemma, floor])
    assert audited(theorem).verdict == "proved"
    assert audited(theorem.restated([lemma])).verdict == "refuted"


def test_a_claim_that_something_exists_is_not_refuted_by_a_few_values():
    theorem = Theory("T").theorem("t", [start := assumption("start", f(0) < 0)], claim=exists(y, f(y) > 0))
    theorem.qed(by=start)
    assert audited(theorem).verdict == "undecided"


def test_the_mutation_benchmark_runs():
    script = Path(__file__).parents[2] / "benchmarks" / "mutations.py"
    command = [sys.executable, script, "--only", "iteration-count", "--sample", "8", "--timeout", "60"]
    run = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", check=False)
    totals = {line[:30].strip(): line.split()[-1] for line in run.stdout.splitlines()}
    assert run.returncode == 0, run.stderr
    assert totals["mutants"] == "8" and totals["false, and passed"] == "0" and int(totals["false"]) > 0
