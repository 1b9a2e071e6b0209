"""P7: one retraining is enough only in a well-specified family."""

from sympy import Eq, Rational

from proofaudit import *
from proofaudit.theorems.boeken.setting import *

theory = Theory(PAPER)
P_0, P_1 = by_action("P", 2)
now, after = reals("theta_t theta_next")
q_1 = Rational(1, 4) + now / 2

theory.erratum(
    "P7",
    title="Retraining need not give a correct forecast",
    note=(
        "The poster's last theorem, with the sign of P2 repaired; the full paper leaves this hypothesis to its prose. "
        "The family is F = (θ, θ), both actions have positive chance, "
        "and the Brier divergence is least at the weighted mean."
    ),
    assume=[chances(P_0, P_1, now), Eq(after, (1 - q_1) * P_0 + q_1 * P_1)],
    claim=correct([after, after], [P_0, P_1]),
    repair="B6/2 actions",
)
