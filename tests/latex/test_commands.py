"""The commands, on a paper."""

import json
import re
from pathlib import Path

import pytest
from running import proofaudit

from proofaudit.latex.paper import read_paper

CASES = Path(__file__).parent / "cases"


def test_check_prints_each_reading_and_each_finding():
    run = proofaudit("check", "forward_step.tex", "--timeout", 60, cwd=CASES)
    assert run.returncode == 1
    assert re.findall(r"(?m)^forward_step.tex:\d+: .*", run.stdout) == [
        "forward_step.tex:24: refuted: it does not follow from the stated facts"
    ]
    assert re.search(r"23 +proved +‖z\^k − z\^⋆‖² − 2·γ·⟨B", run.stdout)
    assert "2 proved, 1 refuted, 0 undecided, 0 unread" in run.stdout


def test_an_unread_step_has_its_place_and_cause_in_json(tmp_path):
    (tmp_path / "paper.tex").write_text("% audit: vector x\n\\[ 0 \\le \\|x\\|\n \\le \\|x\\|_1 \\]")
    run = proofaudit("check", "paper.tex", "--json", cwd=tmp_path)
    proved, unread = json.loads(run.stdout)["items"]
    assert (run.returncode, proved["verdict"], unread["verdict"], unread["line"]) == (1, "proved", "unread", 3)
    assert "Euclidean" in unread["reason"]


@pytest.mark.parametrize("case", sorted(CASES.glob("*.tex")), ids=lambda case: case.stem)
def test_the_proposed_declarations_make_a_bare_paper_readable(tmp_path, case):
    (file := tmp_path / "bare.tex").write_text(bare := re.sub("% audit:.*", "", case.read_text()))
    paper = read_paper(file)
    assert all(step.unread for step in paper.results.values())
    file.write_text("\n".join([*paper.proposals.comments(), bare]))
    assert not any(step.unread or step.assumptions for step in read_paper(file).results.values())


def test_the_appendix_keeps_the_authors_notation_and_none_of_their_commands(tmp_path):
    (tmp_path / "paper.tex").write_text(
        "% audit: real \\bar a^*, \\openout\n\\[ \\bar a^* + \\openout > \\openout + \\bar a^* - 1 \\]"
    )
    assert proofaudit("appendix", "paper.tex", "-o", "out.tex", cwd=tmp_path).returncode == 0
    written = (tmp_path / "out.tex").read_text()
    assert r"\bar{a}^*" in written and r"\openout" not in written
