import json
import subprocess

import pytest
from running import proofaudit

from proofaudit import Theory, assumption, exists, forall, function, reals
from proofaudit.regression.comparing import Comparer

x, y, c = reals("x y c")
f = function("f", x)
above = assumption("above", forall(x, f(x) >= x))

PAPER = """\
from proofaudit import *
from constants import LIMIT
x, = reals("x")
theory = Theory("T")
base = theory.lemma("base", assume=[x >= 0, x <= LIMIT], claim=x**2 <= 2 * x)
middle = theory.theorem("middle", assume=[x >= 0, x <= 1], claim=x**2 <= 3 * x, uses=base)
theory.theorem("top", assume=[x >= 0, x <= 1], claim=x**2 <= 4 * x, uses=middle)
theory.theorem("apart", claim=x**2 >= 0)
"""


def result(assume, claim):
    return Theory("T").theorem("a", assume=assume, claim=claim)


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ([x > 0, y > 0], [y > 0, x > 0], "same"),
        ([x > 1], [2 * x > 2], "equivalent"),
        ([x > 1], [x > 0], "relaxed"),
        ([x > 0], [x > 0, y > 0], "tightened"),
        ([x > 0], [y > 0], "incomparable"),
        ([above, c < 1], [above, c < 2], "relaxed"),
        ([above], [], "relaxed"),
        ([exists(x, f(x) > 0)], [exists(x, f(x) > 1)], "tightened"),
    ],
)
def test_assumptions(old, new, outcome):
    comparison = Comparer(20).assumptions(result(old, x <= x), result(new, x <= x))
    assert comparison.outcome == outcome
    assert (comparison.witness is not None) == (outcome in ("relaxed", "tightened", "incomparable"))


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        (x**2 <= 2 * x, x**2 <= 2 * x, "same"),
        (x**2 <= 2 * x, 2 * x >= x**2, "same"),
        (x**2 <= 2 * x, 3 * x**2 <= 6 * x, "equivalent"),
        (x**2 <= 2 * x, c * x**2 <= 2 * c * x, "equivalent"),
        (x**2 <= 2 * x, x**2 - 2 * x <= 0, "equivalent"),
        (x**2 <= 2 * x, x**2 <= x, "sharper"),
        (x**2 <= 2 * x, x**2 <= 3 * x, "looser"),
        (x >= x**2, x >= x**3, "looser"),
        (x**2 <= 2 * x, x**2 <= 1, "incomparable"),
        (x**2 <= 2 * x, y <= y + 1, "unknown"),
        ([c > 0, forall(y, x * y**2 <= 2 * y**2)], [c > 0, forall(y, x * y**2 <= y**2)], "sharper"),
    ],
    ids=str,
)
def test_bounds(old, new, outcome):
    assume = [x >= 0, x <= 1, c > 0]
    assert Comparer(20).bound(result(assume, old), result(assume, new)).outcome == outcome


def test_a_revision_against_the_working_tree(tmp_path):
    def git(*arguments):
        command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout

    (folder := tmp_path / "theory").mkdir()
    (folder / "paper.py").write_text(PAPER)
    (folder / "constants.py").write_text("LIMIT = 1\n")
    git("init"), git("add", "."), git("commit", "-m", "first")
    (folder / "constants.py").write_text("LIMIT = 3\n")
    (folder / "paper.py").write_text(PAPER.replace('"apart"', '"renamed"'))
    status = git("status", "--porcelain")

    run = proofaudit("diff", "HEAD:theory/paper.py", "theory/paper.py", "--json", cwd=tmp_path)
    fields = ("verdict", "affects", "assumptions", "bound")
    changes = {change["label"]: [change[name] for name in fields] for change in json.loads(run.stdout)["changes"]}
    assert changes == {
        "base": ["refuted", ["middle", "top"], "relaxed", "same"],
        "renamed": ["proved", [], "added", "added"],
        "apart": [None, [], "removed", "removed"],
    }
    assert run.returncode == 1 and git("status", "--porcelain") == status

    mended = proofaudit("diff", "paper.py", "HEAD:./paper.py", cwd=folder)
    assert mended.returncode == 0 and "- assume x ≤ 3\n    + assume x ≤ 1" in mended.stdout
    missing = proofaudit("diff", "HEAD:absent.py", "paper.py", cwd=folder)
    assert missing.returncode == 2 and "HEAD:absent.py" in missing.stderr
