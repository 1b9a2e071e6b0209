import os
import shutil

import pytest

from proofaudit.lean.project import write_project
from proofaudit.lean.running import HOW_TO_GET, check, compiled_prelude
from proofaudit.lean.theorems import Hypothesis, Statement, theorem
from proofaudit.symbolic.kernel.logic import FALSE, negate
from proofaudit.symbolic.kernel.replay import consequences
from proofaudit.symbolic.kernel.rules import Cases, Clash, Have
from proofaudit.symbolic.kernel.verdicts import derive


@pytest.fixture(scope="session")
def prelude(tmp_path_factory):
    """Compiled once, into a folder that later runs and other workers find again."""
    if shutil.which("lean") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Lean is not installed. {HOW_TO_GET}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp().parent / "lean-prelude"))
        return compiled_prelude()


@pytest.fixture
def cache_with_prelude(prelude, empty_cache):
    shutil.copytree(prelude, empty_cache / "proofaudit" / "lean" / prelude.name)


@pytest.fixture
def lean(prelude, tmp_path):
    """Lean's complaint about each theorem, or None."""

    def run(*theorems):
        return [failure for _, failure in check(tmp_path, write_project(tmp_path, theorems), prelude)]

    return run


@pytest.fixture
def replays(lean):
    """Asserts that the kernel and Lean accept each rule, and that Lean gets from it just what the kernel does."""

    def run(rules, facts=()):
        restated = [
            step
            for rule in rules
            for step in (rule, *(Have(fact, (Clash(fact, negate(fact)),)) for fact in consequences(rule)))
        ]
        proof, premises = (*restated, Cases(FALSE, ())), [*facts, FALSE]
        derive(FALSE, premises, proof)
        exported = theorem(Statement("Tests", "rules", FALSE), proof, [Hypothesis("h", fact) for fact in premises])
        assert lean(exported) == [None]
        return exported

    return run
