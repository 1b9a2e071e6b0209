"""Six short papers, in the spellings of real ones, with their answers."""

import json
from pathlib import Path

import pytest

from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.theory.loading import load

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_each_link_has_its_verdict(name):
    items = audit(load([CASES / name]), Options(timeout=60))
    assert len(items) == EXPECTED[name]["steps"]
    faults = {item.place.line: str(item.verdict) for item in items if not item.passes()}
    assert faults == dict.fromkeys(EXPECTED[name]["false_lines"], "refuted")
