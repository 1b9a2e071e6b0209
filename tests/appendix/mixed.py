"""A theory with every verdict, and with text that would break LaTeX or HTML if it were not kept as text."""

import sympy as sp

from proofaudit import *

NASTY = r"50% & a_b #1 $x$ \input{no} <script>alert(1)</script> ~^ ] naïve $θ 漢"
x, y, odd = reals("x y <b>%")
(n,) = naturals("n")
(star,) = vectors("theta_PS")
risk = function("R", star)
theory = Theory(
    NASTY,
    notation={star: r"\stable", risk: r"\risk{#1}"},
    macros={r"\stable": r"\theta^{\star}", r"\risk": r"\mathcal{R}[#1]"},
)

with theory.lemma("good", [x > 0, y > 0], claim=2 * x * y <= (x + y) ** 2, title=NASTY, note=NASTY) as good:
    good.say(Latex(r"We \emph{drop} $x^2 + y^2$."))
    good.chain(2 * x * y).le(x**2 + 2 * x * y + y**2, note=NASTY).eq((x + y) ** 2)
    good.say(NASTY)
theory.theorem(NASTY, [x > 0, y > 0, assumption(NASTY, odd > 0)], claim=x * y <= (x + y) ** 2 + odd, uses=good)
theory.theorem("macros", risk(star) > 1, claim=risk(star) ** 2 + norm(star) > 1)
theory.theorem("long", claim=sum((x + k * y) ** 2 / (1 + x**2) for k in range(2, 16)) >= 0)
with theory.theorem("counting", x >= 1, claim=forall(n, x**n >= 1)) as counting:
    counting.induction(n, x**n >= 1)
theory.erratum("slip", x > 0, claim=sp.sqrt(x) <= x, repair=good)

false = theory.theorem("false", x > 0, claim=x**2 >= x)
theory.theorem("leaning", x > 0, claim=x**2 + 1 >= x, uses=false)
with theory.theorem("gap", x > 0, claim=x + 1 > 0) as gap:
    gap.chain(x + 1).gt(2).gt(0)
theory.theorem("empty", [x > 1, x < 0], claim=x > 5)
theory.erratum("sound", x > 0, claim=x >= 0)
