"""`proofaudit appendix`, as a user runs it."""

import os
import re
from pathlib import Path

import pytest
from running import proofaudit
from typer.testing import CliRunner

from proofaudit.cli import app

MIXED = Path(__file__).with_name("mixed.py")
ROOT = Path(__file__).parents[2]


def appendix(*arguments):
    return CliRunner().invoke(app, ["appendix", *map(str, arguments), "--timeout", "60"], catch_exceptions=False)


def test_one_result_comes_with_what_it_uses_and_sets_the_exit_status(tmp_path):
    out = tmp_path / "out.tex"
    assert appendix(MIXED, "-o", out, "--only", "good", "--only", "slip").exit_code == 0
    assert re.findall(r"paresult.*\{pa:(.*)\}", out.read_text()) == ["good", "slip"]
    assert appendix(MIXED, "-o", out, "--only", "leaning").exit_code == 1
    assert re.findall(r"paresult.*\{pa:(.*)\}", out.read_text()) == ["false", "leaning"]


@pytest.mark.parametrize("name", ["out.tex", "out.html"])
def test_the_manuals_example_and_check(tmp_path, name):
    file, out = tmp_path / "paper.py", tmp_path / name
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/appendix.md").read_text(encoding="utf-8"), re.S)[1]
    file.write_text(code, encoding="utf-8")
    assert appendix(file, "-o", out, "--check").exit_code == 1 and not out.exists()
    assert appendix(file, "-o", out).exit_code == appendix(file, "-o", out, "--check").exit_code == 0
    written = out.read_bytes()
    file.write_text(code.replace("eta <= 2 / L", "eta <= 1 / L"), encoding="utf-8")
    stale = appendix(file, "-o", out, "--check")
    assert stale.exit_code == 1 and "out of date" in stale.output and out.read_bytes() == written
    assert sorted(path.name for path in tmp_path.iterdir()) == [name, "paper.py"]


def test_two_cold_runs_write_the_same_bytes(tmp_path):
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed, "XDG_CACHE_HOME": str(tmp_path / seed)}
        chosen = ["--only", "good", "--only", "slip", "--explain", "--timeout", 60]
        assert proofaudit("appendix", MIXED, "-o", tmp_path / f"{seed}.html", *chosen, env=environment).returncode == 0
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()


def test_a_paper_with_an_unread_step(tmp_path, compiled):
    paper, out = tmp_path / "paper.tex", tmp_path / "out.tex"
    source = (ROOT / "tests/latex/cases/coin_wealth.tex").read_text(encoding="utf-8")
    paper.write_text(source.replace(r"\end{align", r"\\ &\le \oint x \end{align", 1), encoding="utf-8")
    assert appendix(paper, "-o", out).exit_code == appendix(paper, "-o", tmp_path / "out.html").exit_code == 1
    assert "NOT PROVED: UNREAD" in compiled(out)
    assert appendix(paper, "-o", paper).exit_code == 2 and r"\oint" in paper.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.pdf"], "must end in .tex or .html"),
        (["-o", "out.html", "--fragment"], "for a .tex output"),
        (["-o", "out.tex", "--only", "nothing"], "no result is labelled"),
        (["-o", "file/out.tex", "--only", "good"], "file"),
    ],
)
def test_bad_usage(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    run = appendix(MIXED, *arguments)
    assert run.exit_code == 2 and cause in run.output and os.listdir() == ["file"]
