import subprocess
import sys

import pytest

PAPER = """\
from proofaudit import *
x, = reals("x")
theory = Theory("T")
theory.theorem("square", claim=x**2 >= 0)
theory.theorem("slip", assume=[x > 1], claim=x > 2)
theory.erratum("pole", claim=x / x >= 1)
"""


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False).stdout


@pytest.mark.parametrize(("name", "options"), [("theory_a.py", ["-n", "2"]), ("paper.py", ["paper.py"])])
def test_each_result_is_a_test(tmp_path, name, options):
    (tmp_path / name).write_text(PAPER)
    output = run_pytest(tmp_path, *options)
    assert "1 failed, 2 passed" in output
    assert f"{name}:5: slip is refuted" in output and "at x = " in output


def test_results_are_selected_by_label(tmp_path):
    (tmp_path / "test_paper.py").write_text(PAPER)
    assert "1 passed, 2 deselected" in run_pytest(tmp_path, "-k", "square")


def test_other_projects_import_nothing_heavy(tmp_path):
    check = "assert 'proofaudit.pytest_plugin' in sys.modules and 'sympy' not in sys.modules"
    (tmp_path / "test_other.py").write_text(f"import sys\ndef test():\n    {check}\n")
    (tmp_path / "music_theory.py").write_text("raise SystemExit\n")
    assert "1 passed" in run_pytest(tmp_path)
