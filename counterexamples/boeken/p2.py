"""P2: the poster minimises a reward."""

from proofaudit import *
from proofaudit.theorems.boeken.setting import *

theory = Theory(PAPER)
D = define("D", f, mean_brier(f, p) - mean_brier(p, p))
theory.erratum(
    "P2",
    title="The poster's divergence is largest, not least, at the truth",
    note=(
        "The poster's last theorem has the minimiser of this D be a correct forecast. Here is one action and the Brier "
        "score. The full paper has the opposite sign, and is not affected."
    ),
    assume=chances(f, p),
    claim=D(p) <= D(f),
    repair="B6/2 actions",
)
