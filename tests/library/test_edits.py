"""An edit that breaks a result is refused. Where it makes the statement false, a concrete model shows that too."""

import pytest
from library.mutation import audit_edited

FALSE = {
    "3.5a": (
        "theorem_3_5",
        "<= epsilon * beta / gamma * norm(theta - theta2)",
        "<= 0.99 * epsilon * beta / gamma * norm(theta - theta2)",
    ),
    "3.5b": (
        "theorem_3_5",
        "reaches_the_stable_point(epsilon * beta / gamma)",
        "reaches_the_stable_point(epsilon * beta / gamma / 2)",
    ),
    "4.3": ("theorem_4_3", "<= 2 * L_z * epsilon / gamma", "<= 1.9 * L_z * epsilon / gamma"),
    "L1": (
        "theorem_3_8_sharp",
        "rate = 1 - eta * (gamma - epsilon * beta)",
        "rate = 1 - eta * (gamma - epsilon * beta / 2)",
    ),
    "L2": (
        "corollary_5_1",
        "PR(phi) <= L_z**2 * epsilon**2 / (2 * gamma), within",
        "PR(phi) <= L_z**2 * epsilon**2 / (20 * gamma), within",
    ),
    "G": ("appendix_g", "(sigma(inner(theta, x)) - y) * x", "(sigma(inner(theta, x)) + y) * x"),
}
UNSUPPORTED = {
    "3.5b": ("theorem_3_5", "epsilon < gamma / beta", "epsilon <= gamma / beta"),
    "4.3": ("theorem_4_3", ", optimal(theta_PO)", ", Theta(theta_PO)"),
}


@pytest.mark.parametrize("label", FALSE)
def test_a_false_statement_is_refused_and_fails_its_test(tmp_path, label):
    file, old, new = FALSE[label]
    item = audit_edited(tmp_path, f"theorems.perdomo.{file}", label, old, new, examples=400)
    assert not item.passes(allow_trusted=True)
    assert item.violation


@pytest.mark.parametrize("label", UNSUPPORTED)
def test_a_weaker_hypothesis_is_refused(tmp_path, label):
    file, old, new = UNSUPPORTED[label]
    assert not audit_edited(tmp_path, f"theorems.perdomo.{file}", label, old, new, examples=0).passes(
        allow_trusted=True
    )
