"""The last run's proofs are replayed by the kernel in a worker, and never believed."""

import json
from pathlib import Path

from proofaudit.audit import ahead
from proofaudit.cli.common import audited

STEPS = 45
SOURCE = f"""
from proofaudit import *

theory, (x,) = Theory("Long"), reals("x")
result = theory.theorem("long", [x >= 0], claim=x + {STEPS} > 0)
for k in range(1, {STEPS}):
    result.step(x + k > 0)
"""


def replayed(file):
    with ahead.replaying([file]) as judgements:
        return judgements()


def test_proofs_are_replayed_and_a_wrong_one_is_dropped(tmp_path, empty_cache):
    file = tmp_path / "long.py"
    file.write_text(SOURCE)
    assert not replayed(file)
    assert audited([file], 60, examples=0, keeps_proofs=False)[0].passes()
    assert len(replayed(file)) == STEPS

    bundle = max(Path(empty_cache).rglob("*.json"), key=lambda path: path.stat().st_size)
    content = json.loads(bundle.read_text())
    content["proof"][0]["using"] = []
    bundle.write_text(json.dumps(content))
    assert len(replayed(file)) == STEPS - 1

    bundle.write_text(json.dumps(content | {"terms": [["nonsense"]]}))
    assert not replayed(file)
    assert audited([file], 60, examples=0, keeps_proofs=False)[0].passes()
