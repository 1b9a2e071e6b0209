"""The bundled library, as `proofaudit check` reports it."""

import json

import pytest
from running import proofaudit

PROVED = "2.2 3.5a 3.5b 3.6a 3.6b 3.6c 4.2 4.3 D.4 3.8a 3.8b 3.10a 3.10b 5.1 F.1 G L1 L2 L3 T1 T2 B3 B4"
IN_PARTS = "brier B1 B2 B5 B6"
ERRATA = "A1 A2 A3 A5 A6 A7 A8 A9 A11 A12 A13 P1 P2 P3 P4 P5 P6 P7"
CITABLE = """expectation gaussian-moments union-bound wasserstein kantorovich-rubinstein fournier-guillin
    minimiser-exists first-order-optimality cocoercivity mean-value banach basel causal-model"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return proofaudit("check", "--json", "--timeout", 120, cwd=tmp_path_factory.mktemp("elsewhere"))


def test_every_result_is_proved_and_every_erratum_refuted(run):
    items = {item["label"]: item for item in json.loads(run.stdout)["items"]}
    assert {label: items[label]["verdict"] for label in PROVED.split()} == dict.fromkeys(PROVED.split(), "proved")
    assert {label: items[label]["verdict"] for label in ERRATA.split()} == dict.fromkeys(ERRATA.split(), "refuted")
    assert set(IN_PARTS.split()) <= {label.partition("/")[0] for label in items if items[label]["verdict"] == "proved"}
    assert run.returncode == 0
    for item in items.values():
        assert {name.partition("/")[0] for name in item["rests_on"]} <= set(CITABLE.split())
        if item["verdict"] == "proved":
            assert item["examples"] >= 25 and item["example"], item["label"]
        else:
            assert "witness" in item and item["refutes"] == "statement"
    assert "fournier-guillin" in items["3.10a"]["rests_on"] and "banach" in items["3.5b"]["rests_on"]
