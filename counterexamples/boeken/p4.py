"""P4: the combined score has fewer maximisers than the utility."""

from proofaudit import *
from proofaudit.counterexamples.boeken.decisions import *
from proofaudit.theorems.boeken.setting import PAPER

theory = Theory(PAPER)
theory.erratum(
    "P4",
    title="A forecast can maximise utility and not the score",
    note=(
        "Incentive compatibility is defined, on the poster and for the full paper's Theorem 4, as equal sets of "
        "maximisers. The truth maximises both, and all of that theorem's hypotheses hold here."
    ),
    assume=[valid, Delta > 0, Delta < abs(P_0 - P_1), utility(F_0, F_1) >= utility(P_0, P_1)],
    claim=score(F_0, F_1) >= score(P_0, P_1),
    repair="B4",
)
