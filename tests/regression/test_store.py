"""Stored certificates are replayed, never believed."""

import json
import subprocess
import sys

import pytest
from running import proofaudit

from proofaudit import Theory, deciding, reals
from proofaudit.audit import evidence
from proofaudit.audit.auditing import audit

(x,) = reals("x")
PAPER = """\
from proofaudit import *
x, = reals("x")
theory = Theory("T")
theory.theorem("a", assume=[x > 1], claim=x**2 > 1)
"""


def paper(middle):
    theory = Theory("T")
    theory.theorem("a", assume=[x > 1], claim=x**3 > 0).chain(x**3).ge(x**2).ge(middle).gt(0)
    return theory


@pytest.fixture
def searched(monkeypatch, empty_cache):
    asked, decide = [], deciding.decide
    monkeypatch.setattr(evidence, "in_parallel", lambda jobs: ((n, job()) for n, job in enumerate(jobs)))
    monkeypatch.setattr(deciding, "decide", lambda sequent, *a, **k: asked.append(sequent) or decide(sequent, *a, **k))
    return asked


def test_only_what_changed_is_searched_again(searched):
    assert audit([paper(x)])[0].verdict == "proved"
    searched.clear()
    assert audit([paper(x)])[0].examples == 25 and not searched
    assert audit([paper(x / 2)])[0].verdict == "proved" and len(searched) == 2


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"version": 1, "proof": [], "terms": []}', '{"examples": "x"}'])
def test_a_corrupt_entry_is_searched_again(searched, empty_cache, damage):
    audit([paper(x)])
    for entry in empty_cache.rglob("*.json"):
        entry.write_text(damage)
    (item,) = audit([paper(x)])
    assert (item.verdict, item.examples) == ("proved", 25)


def test_a_certificate_in_the_wrong_place_proves_nothing(searched, empty_cache):
    audit([paper(x + 5)])
    entries = list(empty_cache.rglob("*.json"))
    proof = next(text for entry in entries if "proof" in json.loads(text := entry.read_text()))
    for entry in entries:
        entry.write_text(proof)
    assert audit([paper(x + 5)])[0].verdict == "refuted"


def test_two_runs_at_once_and_a_killed_one(tmp_path, empty_cache):
    (file := tmp_path / "paper.py").write_text(PAPER)
    runs = [
        subprocess.Popen([sys.executable, "-m", "proofaudit", "check", file], stdout=subprocess.DEVNULL) for _ in "abc"
    ]
    runs[0].kill()
    assert [run.wait() for run in runs][1:] == [0, 0]
    assert all(json.loads(entry.read_text()) for entry in empty_cache.rglob("*.json"))


def test_a_referee_replays_committed_certificates(tmp_path, monkeypatch):
    (file := tmp_path / "paper.py").write_text(PAPER)
    assert proofaudit("check", file, "--save").returncode == 0
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "referee"))
    assert proofaudit("check", file, "--no-search", "--examples", 0).returncode == 0
    file.write_text(PAPER.replace("x**2 > 1", "x**3 > 1"))
    stale = proofaudit("check", file, "--no-search", "--examples", 0)
    assert stale.returncode == 1 and "no stored certificate" in stale.stdout
    (tmp_path / "paper.certificates.json").write_text("{\n<<<<<<< HEAD\n")
    broken = proofaudit("check", file)
    assert broken.returncode == 2 and "paper.certificates.json:2" in broken.stderr


def test_watch_checks_again_on_save_and_outlives_bad_input(tmp_path):
    (file := tmp_path / "paper.py").write_text(PAPER)
    command = [sys.executable, "-m", "proofaudit", "check", file, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as watcher:

        def report():
            return "".join(iter(lambda: "" if "Watching" in (line := watcher.stdout.readline()) else line, ""))

        try:
            assert "1 proved" in report()
            for text, expected in ((PAPER + "(", "invalid Python"), (PAPER.replace("> 1)", "> 20)"), "1 refuted")):
                (draft := tmp_path / "draft").write_text(text)
                draft.replace(file)
                assert expected in report()
        finally:
            watcher.kill()
