"""The Brier score, and the poster's two examples."""

from sympy import Eq, Ne, Piecewise, Rational

from proofaudit import *
from proofaudit.theorems.boeken.setting import *
from proofaudit.theorems.plots import plotted

theory = Theory(PAPER)
F_0, F_1 = by_action("F", 2)
half, p_0, p_1 = Rational(1, 2), Rational(1, 4), Rational(4, 5)

identity = theory.theorem(
    "brier/identity", title="The mean Brier score", claim=Eq(mean_brier(f, p), -((f - p) ** 2) - p * (1 - p))
)

theory.theorem(
    "brier/proper",
    title="The Brier score is strictly proper",
    assume=[chances(f, p), Ne(f, p)],
    claim=mean_brier(f, p) < mean_brier(p, p),
    plots=[plotted("Under a strictly proper rule, the mean score peaks at the true chance p.", "scoring_rules")],
)

threshold = Rational(31, 40)
takes_action_0 = (half > F_0) | (threshold < F_1)
score = define("score", [F_0, F_1], Piecewise((mean_brier(F_0, p_0), takes_action_0), (mean_brier(F_1, p_1), True)))
best = score(half, threshold)
theory.theorem(
    "brier/conditional",
    kind="Example",
    title="A correct forecast exists, and is not the best",
    assume=chances(F_0, F_1),
    claim=[
        Eq(score(p_0, p_1), -Rational(3, 16)),
        Eq(best, -Rational(257, 1600)),
        score(F_0, F_1) <= best,
        (score(F_0, F_1) >= best) >> ((half <= F_0) & Eq(F_1, threshold)),
    ],
)

theory.theorem(
    "brier/marginal",
    kind="Example",
    title="No marginal forecast is correct",
    note="The action is 1 when the forecast is below one half, which reverses the poster's rule (see P1).",
    assume=chances(f),
    claim=Ne(f, Piecewise((p_1, f < half), (p_0, True))),
)
