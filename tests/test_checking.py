"""`check` and `verify`, and their time limits."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import sympy as sp

from proofaudit import check, deciding, inner, norm, reals, vectors, verify
from proofaudit.symbolic.kernel.rules import Identity
from proofaudit.workers import Died, in_parallel

L, eta, x = reals("L eta x")
d, g = vectors("d g")
FACTS = [L > 0, eta > 0, eta <= 2 / L, inner(g, d) >= norm(g) ** 2 / L]
CLAIM = norm(d - eta * g) <= norm(d)


def test_a_proof_has_a_certificate_for_that_claim_alone_and_an_example():
    result = check(CLAIM, assume=FACTS, timeout=30)
    certificate = json.loads(json.dumps(result.certificate))
    assert result.verdict == "proved"
    assert verify(CLAIM, assume=FACTS, certificate=certificate) is True
    assert verify(CLAIM, assume=FACTS[:-1], certificate=certificate) is False
    assert 0 < result.example["eta"] <= 2 / result.example["L"]


def test_a_witness_is_exact():
    witness = check(CLAIM, assume=[*FACTS[:2], FACTS[3]], timeout=30).witness
    step, start = sp.Matrix(witness["g"]) * witness["eta"], sp.Matrix(witness["d"])
    assert (start - step).norm() > start.norm()
    assert all(value.is_Rational for value in (witness["L"], *start))


def test_a_result_is_not_a_bool():
    with pytest.raises(TypeError):
        bool(check(x <= x))


@pytest.mark.parametrize("claim", [x > 5, x * x >= 0], ids=str)
def test_contradictory_assumptions_outrank_a_proof(claim):
    assert check(claim, [x > 1, x * x < 1], timeout=30).verdict == "vacuous"


def test_check_stores_nothing(empty_cache):
    check(CLAIM, assume=FACTS, timeout=30)
    assert not empty_cache.exists()


def _verdict(_):
    return str(check(CLAIM, assume=FACTS, timeout=30).verdict)


def test_check_works_in_a_pool_after_a_fork():
    _verdict(0)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(_verdict, [0]) == ["proved"]


def test_verify_loads_no_solver():
    program = (
        "import json, sys; from proofaudit import *; x, = reals('x');"
        "assert verify(x * x >= 0, certificate=json.load(sys.stdin));"
        "assert not {'z3', 'clarabel', 'highspy', 'numpy', 'scipy'} & set(sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", program], input=json.dumps(check(x * x >= 0).certificate), text=True, check=True
    )


def test_stored_certificates_of_format_1_still_replay():
    certificate = json.loads(Path(__file__).with_name("certificate_v1.json").read_text())
    assert certificate["version"] == 1
    assert verify(CLAIM, assume=FACTS, certificate=certificate)


def hang():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(3600)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize(
    "fault", [hang, die, lambda: 1 / 0, lambda: (Identity(()),)], ids=["hang", "die", "raise", "lie"]
)
def test_a_faulty_search_gives_undecided(monkeypatch, fault):
    monkeypatch.delenv("PROOFAUDIT_STRICT")
    monkeypatch.setattr(deciding, "find_proof", lambda facts, focus, budget: fault() if budget.effort else None)
    monkeypatch.setattr(deciding, "z3_says_contradictory", lambda facts, budget: False)
    result = check(x * x >= 0, timeout=0.5)
    assert result.verdict == "undecided"
    assert "Try this" in result.reason


def test_what_only_z3_vouches_for_is_trusted_and_has_no_certificate(monkeypatch):
    monkeypatch.setattr(deciding, "find_proof", lambda *_: None)
    result = check(x * x >= 0, timeout=60)
    assert (result.verdict, result.certificate) == ("trusted", None)


def test_a_dead_worker_loses_only_its_own_job(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    answers = dict(in_parallel([die, *(lambda n=n: n for n in range(1, 6))]))
    assert isinstance(answers.pop(0), Died)
    assert answers == {n: n for n in range(1, 6)}
