"""B2: a classical scoring rule is not observationally proper, once there are two actions."""

from collections.abc import Callable, Sequence
from typing import Any

from sympy import Eq, Ne, Piecewise

from proofaudit import *
from proofaudit.theorems.boeken.setting import *

theory = Theory(PAPER)
P_0, P_1, lie, eta = reals("P_0 P_1 F~ eta")
worst, middle, best = mean_S(P_0, P_0), mean_S(lie, P_1), mean_S(P_1, P_1)


def improper(actions: int, kind: str, rare: Any, extra: list[Any], is_of_kind: Callable[[Any], Any]) -> None:
    """In the model, action 1 has chance `1 - rare` when its forecast is the lie, and `rare` otherwise."""
    F, truth = by_action("F", actions), [P_0, P_1, P_0][:actions]

    def weights(forecast: Sequence[Any]) -> list[Any]:
        second = Piecewise((1 - rare, Eq(forecast[1], lie)), (rare, True))
        others = (1 - second) / (actions - 1)
        return (
            [others, second, others][:actions] if kind == "full-support" else [1 - second, second, 0 * second][:actions]
        )

    def score(forecast: Sequence[Any]) -> Any:
        return total(w * mean_S(*pair) for w, *pair in zip(weights(forecast), forecast, truth, strict=True))

    lying, honest = [P_0, lie, P_0][:actions], observationally_correct(F, truth, weights(F))
    in_class = [Eq(total(weights(F)), 1), *map(is_of_kind, weights(F))]
    with theory.theorem(
        f"B2/{kind}, {actions} actions",
        title="A lie beats every observationally correct forecast",
        note=f"Binary outcome and {ACTIONS[actions]} actions; the forecast-invariant models with {kind} actions.",
        assume=[chances(P_0, P_1, lie), Ne(lie, P_1), worst < middle, middle < best, extra],
        claim=[*in_class, honest >> (score(F) < score(lying))],
    ) as proof:
        small = proof.step([rare >= 0, 2 * rare < 1, rare * (best - worst) < (1 - rare) * (middle - worst)])
        is_model = proof.step(in_class, by=small)
        with proof.step(honest >> (score(F) < score(lying))) as beaten:
            no_lie = beaten.step(Ne(F[1], lie), by=small)
            (
                beaten.chain(score(F))
                .eq((1 - rare) * worst + rare * best, by=[no_lie, small])
                .lt(rare * worst + (1 - rare) * middle, by=small)
                .eq(score(lying))
            )
        proof.qed(by=is_model)


for count in ACTIONS:
    improper(count, "deterministic", define("0", [], 0), [], lambda weight: Eq(weight, 0) | Eq(weight, 1))
    improper(count, "full-support", eta, [Eq(eta, (middle - worst) / (2 * (best - worst)))], lambda weight: weight > 0)
