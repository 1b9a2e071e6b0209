import json

import pytest
from running import proofaudit

HEADER = (
    'import sympy as sp\nfrom proofaudit import *\nx, y = reals("x y")\n(u,) = vectors("u")\ntheory = Theory("T")\n'
)
SLIP = """\
with theory.theorem("[bold]slip", assume=[x > 1], claim=x**2 > 0) as proof:
    (
        proof.chain(x**2)
        .ge(x)
        .gt(2)
    )
"""


@pytest.fixture
def write(tmp_path):
    def write(body, name="paper.py", header=HEADER, **options):
        (tmp_path / name).write_text(header + body, **{"encoding": "utf-8", **options})
        return tmp_path / name

    return write


def test_json_stands_alone_on_standard_output(write):
    file = write('print("hello")\ntheory.theorem("square", claim=x**2 >= 0)\n')
    run = proofaudit("check", file, "--json")
    (item,) = json.loads(run.stdout)["items"]
    assert run.returncode == 0
    assert item["examples"] >= 25 and item["example"]
    expected = {"label": "square", "verdict": "proved", "file": str(file), "line": 7, "rests_on": [], "steps": []}
    assert expected.items() <= item.items()


def test_a_refuted_step_shows_its_line_its_witness_and_both_sides(write):
    run = proofaudit("check", write(SLIP))
    assert run.returncode == 1
    for shown in ("paper.py:10: [bold]slip, step 1.2 is refuted", "at x = ", "left: x = ", "right: 2"):
        assert shown in run.stdout


def test_one_result_step_by_step(write):
    run = proofaudit("check", write(SLIP + 'theory.theorem("other", claim=x <= x)\n'), "--show", "[bold]slip")
    assert "1.1. x² ≥ x" in run.stdout and "other" not in run.stdout
    assert proofaudit("check", write(SLIP), "--show", "absent").returncode == 2


def test_an_undecided_step_says_what_to_try(write):
    run = proofaudit("check", write('theory.theorem("a", claim=exists(x, forall(y, x >= y)))\n'), "--timeout", 1)
    assert run.returncode == 1 and "Try this" in run.stdout


def test_contradictory_assumptions_fail(write):
    run = proofaudit("check", write('theory.theorem("a", assume=[x > 0, x < 0], claim=x <= x)\n'), "--json")
    assert (run.returncode, json.loads(run.stdout)["items"][0]["verdict"]) == (1, "vacuous")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('theory.theorem("a", claim=u + x > 0)\n', "paper.py:6: cannot add a vector and a scalar"),
        ('theory.theorem("a", claim=sp.sin(x) > 0)\n', "paper.py:6: unsupported function sin"),
        ('theory.theorem("a", claim=x > 0)\ntheory.theorem("a", claim=x > 0)\n', "paper.py:7: duplicate label 'a'"),
        ('theory.theorem("a", claim=x > 0, uses=["a"])\n', "paper.py:6: a cycle"),
        ('theory.theorem("a", claim=w > 0)\n', "paper.py:6: NameError"),
        ("def f():\n    return 1 / 0\nf()\n", "paper.py:7: ZeroDivisionError"),
        ("theory.theorem(\n", "paper.py:6: invalid Python"),
        ("raise SystemExit(0)\n", "paper.py:6: the file exits"),
        ("", "paper.py: nothing to check"),
    ],
)
def test_bad_input_names_file_line_and_cause(write, body, complaint):
    run = proofaudit("check", write(body))
    assert (run.returncode, run.stdout) == (2, "")
    assert complaint in run.stderr and "Traceback" not in run.stderr


def test_a_missing_file_is_bad_input(tmp_path):
    run = proofaudit("check", tmp_path / "absent.py")
    assert run.returncode == 2 and "absent.py: no such file" in run.stderr


def test_a_file_saved_on_windows_beside_its_own_module(write):
    write('lemma = theory.lemma("ε", claim=x**2 >= 0)\n', "base.py")
    body = 'from base import lemma\ntheory.theorem("θ", claim=x**2 >= -1, uses=lemma)\n'
    run = proofaudit("check", write(body, encoding="utf-8-sig", newline="\r\n"), "--json")
    assert run.returncode == 0 and json.loads(run.stdout)["items"][0]["uses"] == ["ε"]
