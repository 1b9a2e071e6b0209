import json

import pytest
import sympy as sp
from running import proofaudit

from proofaudit import Theory, check, inner, norm, reals, vectors
from proofaudit.audit import evidence
from proofaudit.audit.auditing import audit

PAPER = """\
from proofaudit import *
x, y = reals("x y")
f = function("f", x)
above, spare = assumption("above", forall(x, f(x) >= x)), assumption("spare", forall(x, f(x) <= x + 1))
theory = Theory("T")
theory.lemma("idle", assume=[x > 1, y > 0], claim=x**2 > 1)
with theory.theorem("written", assume=[above, spare, y > 0], claim=f(y) >= y) as proof:
    proof.step(f(y) >= y, by=[above, spare])
"""
L, eta, x = reals("L eta x")
d, g = vectors("d g")


def test_each_assumption_is_needed_unused_or_unknown(tmp_path):
    (tmp_path / "paper.py").write_text(PAPER)
    report = json.loads(proofaudit("hypotheses", tmp_path / "paper.py", "--json", "--timeout", 30).stdout)
    idle, written = (result["assumptions"] for result in report["results"])
    assert [role["status"] for role in idle] == ["needed", "unused"]
    assert abs(sp.Rational(idle[0]["witness"]["x"])) <= 1
    assert [role["status"] for role in written] == ["unknown", "unused", "unused"]
    assert report["unused_lemmas"] == ["idle"]


@pytest.mark.parametrize(
    ("assume", "claim", "weakest"),
    [
        ([], sp.Eq(x / x, 1), sp.Ne(x, 0)),
        ([x >= 0], x**2 <= x, x <= 1),
        ([L > 0, eta > 0, inner(g, d) >= norm(g) ** 2 / L], norm(d - eta * g) <= norm(d), eta <= 2 / L),
        ([x >= 0], x + 1 <= x, None),
        ([x >= 0], x <= -x, None),
    ],
    ids=str,
)
def test_a_refuted_step_gets_a_side_condition_only_if_one_is_proved(monkeypatch, assume, claim, weakest):
    monkeypatch.setattr(evidence, "_REPAIR_SECONDS", 60)
    theory = Theory("T")
    theory.theorem("a", assume=assume, claim=claim)
    condition = audit([theory])[0].side_condition
    assert (condition is None) == (weakest is None)
    if weakest is not None:
        assert check(claim, [*assume, condition], timeout=30).verdict == "proved"
        assert check(condition, [*assume, weakest], timeout=30).verdict == "proved"
