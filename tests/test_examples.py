"""The examples hold, and a slip in each is found, located and compared."""

import json
from pathlib import Path

import pytest
from running import proofaudit

EXAMPLES = Path(__file__).parent.parent / "examples"
SLIPS = {
    "sgd.py": (".le((1 - 2 * eta * mu) * r(t)", ".le((1 - 3 * eta * mu) * r(t)"),
    "nesterov.py": ("norm(g) ** 2 / (2 * L)", "norm(g) ** 2 / L"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_an_example_holds_and_its_slip_is_found(tmp_path, name):
    right, wrong = SLIPS[name]
    source = (EXAMPLES / name).read_text(encoding="utf-8")
    (slipped := tmp_path / name).write_text(source.replace(right, wrong), encoding="utf-8")
    line = source[: source.index(right)].count("\n") + 1

    assert proofaudit("check", EXAMPLES / name, "--timeout", 60).returncode == 0
    assert f"{name}:{line}: " in proofaudit("check", slipped, "--timeout", 60).stdout
    diff = proofaudit("diff", EXAMPLES / name, slipped, "--json", "--timeout", 60)
    assert diff.returncode == 1 and json.loads(diff.stdout)["changes"][0]["verdict"] == "refuted"
