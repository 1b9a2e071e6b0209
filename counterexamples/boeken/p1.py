"""P1: the marginal example has correct forecasts."""

from sympy import Ne, Piecewise, Rational

from proofaudit import *
from proofaudit.theorems.boeken.setting import *

theory = Theory(PAPER)
theory.erratum(
    "P1",
    title="The marginal example has a correct forecast",
    note=(
        "On the poster, the action is 0 for a forecast below one half, and no forecast is said to be correct. "
        "This may be a fault of our transcription; the full paper's example is sound."
    ),
    assume=chances(f),
    claim=Ne(f, Piecewise((Rational(1, 4), f < Rational(1, 2)), (Rational(4, 5), True))),
    repair="brier/marginal",
)
