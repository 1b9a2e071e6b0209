"""A7: Lemma D.2 needs smoothness and strong convexity on the whole space, and A1 and A2 give them on Θ."""

from typing import Any

from proofaudit import Theory, exists, forall, function, lambda_, reals
from proofaudit.theorems.perdomo.examples import beta, gamma
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.perdomo.theorem_3_8 import part_b

theory = Theory(PAPER)

a, b, u, v, K = reals("a b u v K")
f, f_1, f_2 = (function(name, a, b) for name in ("f", "f_1", "f_2"))


def conditions(f: Any, f_1: Any, f_2: Any, K: Any, beta: Any, gamma: Any) -> tuple[list[Any], Any]:
    """The hypotheses, and Lemma D.2 at the points (a, 0) and (u, 0) of Θ."""
    remainder = f(u, v) - f(a, b) - f_1(a, b) * (u - a) - f_2(a, b) * (v - b)
    is_gradient = forall([a, b, u, v], abs(remainder) <= K * ((u - a) ** 2 + (v - b) ** 2))
    along, across = f_1(u, 0) - f_1(a, 0), f_2(u, 0) - f_2(a, 0)
    smooth = forall([a, u], along**2 + across**2 <= beta**2 * (u - a) ** 2)
    strongly_convex = forall([a, u], f(u, 0) >= f(a, 0) + f_1(a, 0) * (u - a) + gamma * (u - a) ** 2 / 2)
    bound = gamma * beta * (u - a) ** 2 + along**2 + across**2
    return [is_gradient, smooth, strongly_convex], along * (u - a) >= bound / (gamma + beta)


hypotheses, cocoercive = conditions(f, f_1, f_2, K, beta, gamma)
saddle = 3 * a**2 / 2 + 4 * a * b
functions = [lambda_([a, b], body) for body in (saddle, 3 * a + 4 * b, 4 * a)]
model = dict(zip([f, f_1, f_2, K, beta, gamma], [*functions, 4, 5, 3], strict=True))

outside = theory.erratum(
    "A7",
    title="Appendix E.3: Lemma D.2 is used on Θ alone",
    note=(
        "Appendix E.3 takes the inequality of Lemma D.2 from A1 and A2, which hold on Θ only. Here Θ is the first "
        "axis of the plane, and (f_1, f_2) is the gradient of f. The theorem is not refuted: 3.8 proves it from "
        "smoothness and strong convexity on the whole space."
    ),
    assume=[gamma > 0, gamma <= beta, hypotheses],
    claim=forall([a, u], cocoercive),
    repair=part_b,
    model=model,
)
with outside as proof:
    met, fails = conditions(*model.values())
    proof.qed(by=[proof.step(hypothesis) for hypothesis in met])
    proof.step(exists([a, u], ~fails), value=[0, 1])
