"""P3: the weight of the added score must be small."""

from proofaudit import *
from proofaudit.counterexamples.boeken.decisions import *
from proofaudit.theorems.boeken.setting import PAPER

theory = Theory(PAPER)
theory.erratum(
    "P3",
    title="Utility plus Δ times a score is not proper for every Δ",
    note="The poster puts no bound on Δ; the full paper does. The added score here is 1 − (f − y)².",
    assume=[valid, Delta > 0],
    claim=score(F_0, F_1) <= score(P_0, P_1),
    repair="B4",
)
