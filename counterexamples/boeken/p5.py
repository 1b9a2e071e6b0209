"""P5: the decision rule must be the Bayes act."""

from proofaudit import *
from proofaudit.counterexamples.boeken.decisions import *
from proofaudit.theorems.boeken.setting import PAPER

theory = Theory(PAPER)
earned = define("utility", [F_0, F_1], bayes(P_1, P_0))
theory.erratum(
    "P5",
    title="The utility score is not proper for every deterministic rule",
    note="The poster asks only for a deterministic rule. This one takes the action whose forecast is lower.",
    assume=valid,
    claim=earned(F_0, F_1) <= earned(P_0, P_1),
    repair="B3",
)
