"""The results about concrete problems, and the errata: as they stand, and after an edit."""

from importlib import import_module

import pytest
from library.mutation import audit_edited

from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options

COIN = "theorems.perdomo.example_2_2"
PART = "counterexamples.perdomo.proposition_3_6"
CONCAVE = "counterexamples.perdomo.proposition_4_2"
ERRATA = [f"counterexamples.perdomo.erratum_a{number:02}" for number in (1, 2, 3, 5, 6, 7, 8, 9, 11, 12, 13)]


def items_of(module):
    return audit([import_module(f"proofaudit.{module}").theory], Options(timeout=60))


@pytest.mark.parametrize(
    "module",
    [
        COIN,
        *(PART + part for part in "abc"),
        CONCAVE,
        "theorems.perdomo.tightness_3_5",
        "theorems.perdomo.tightness_4_3",
    ],
)
def test_a_result_is_proved_and_tested(module):
    (item,) = items_of(module)
    assert item.verdict == "proved"
    assert item.examples >= 25
    assert item.example
    assert {name.partition("/")[0] for name in item.rests_on} == {"wasserstein"}
    assert all(step.statement for step in item.walk())


@pytest.mark.parametrize("module", ERRATA)
def test_an_erratum_is_refuted(module):
    for item in items_of(module):
        assert item.is_erratum
        assert item.passes()
        assert item.witness
        assert item.source.repair or item.label == "A1"
        assert all(step.statement for step in item.walk())


@pytest.mark.parametrize(
    ("module", "label", "old", "new"),
    [
        (COIN, "2.2", "- 2 * mu * theta", "- mu * theta"),
        (PART + "a", "3.6a", ", Ne(theta_t[0], 0)", ""),
        (PART + "b", "3.6b", "2 * gamma <= C", "gamma <= C"),
        (PART + "c", "3.6c", "epsilon >= gamma / beta", "epsilon >= gamma / (2 * beta)"),
        (CONCAVE, "4.2", "epsilon >= half", "epsilon >= 0"),
    ],
)
def test_a_false_edit_is_refused_and_fails_its_property_test(tmp_path, module, label, old, new):
    item = audit_edited(tmp_path, module, label, old, new, timeout=60)
    assert item.verdict == "refuted"
    assert item.violation


@pytest.mark.parametrize(
    ("module", "label", "old", "new"),
    [
        (ERRATA[0], "A1", "epsilon: 3", "epsilon: 1"),
        (ERRATA[3], "A5", "epsilon * beta / (2 * gamma)", "2 * epsilon * beta / gamma"),
        (ERRATA[5], "A7", "4, 5, 3", "4, 4, 3"),
        (ERRATA[6], "A8", "abs(mu + epsilon) <= half", "abs(mu + epsilon) <= half, abs(mu) <= half"),
        (ERRATA[8], "A11", "epsilon >= 0", "epsilon > 0"),
        (ERRATA[9], "A12", "printed_gradient = y * x", "printed_gradient = -y * x"),
    ],
)
def test_an_erratum_fails_once_it_is_repaired_or_its_model_misses_a_hypothesis(tmp_path, module, label, old, new):
    assert not audit_edited(tmp_path, module, label, old, new, timeout=1).passes()
