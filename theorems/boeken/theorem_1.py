"""B1: correct forecasts exist in every model of a graph exactly when A d-separates Y from F."""

from collections.abc import Sequence
from typing import Any

from sympy import Eq, Ne, Piecewise, Rational

from proofaudit import *
from proofaudit.numeric.performative import causal_models
from proofaudit.theorems.boeken.graphs import GRAPHS, Graph, Model
from proofaudit.theorems.boeken.setting import *
from proofaudit.theorems.cited import linearity, monotonicity

theory = Theory(PAPER)
(u,), (b,) = reals("u"), naturals("b")
(P,) = laws("P", u)
SCOPE = "Binary outcome and {} actions; every graph within F → A → Y, F → Y and A ↔ Y in which A {} Y from F."


def separated(actions: int) -> None:
    F, other = by_action("F", actions), by_action("F'", actions)
    pi, r = function("pi", b, *F, u), function("r", b, *F, u)
    valid = assumption("π and r are chances", forall([b, *F, u], chances(pi(b, *F, u), r(b, *F, u))))
    models = [
        Model(graph, lambda a, F, u: pi(a, *F, u), lambda a, F, u: r(a, *F, u), lambda of: E(u, P)[of(u)])
        for graph in GRAPHS
        if graph.is_separated
    ]

    def targets(model: Model) -> list[Any]:
        return [define(f"P_{a}", F, chance) for a, chance in enumerate(model.target(F))]

    def is_correct_forecast(model: Model) -> list[Any]:
        target = targets(model)
        truth = [chance(*F) for chance in target]
        invariant = correct(truth, [chance(*other) for chance in target])
        return [invariant, *chances(*truth), correct(truth, [chance(*truth) for chance in target])]

    proof = theory.theorem(
        f"B1/separated, {actions} actions",
        title="Under d-separation the target is invariant, and is a correct forecast",
        note=SCOPE.format(ACTIONS[actions], "d-separates") + " A correct forecast is observationally correct too.",
        assume=[valid],
        claim=[is_correct_forecast(model) for model in models],
        models=causal_models(),
    )
    cases = []
    for model in models:
        cases.append(case := proof.step(is_correct_forecast(model), note=f"The graph has {model.graph}."))
        if model.graph.confounded:
            case.qed(by=[_confounded_bounds(case, model, a, F, valid) for a in range(actions)])
        else:
            target, chance = targets(model), [model.happens(a, F, 0) for a in range(actions)]
            constant = case.step(forall(other, correct([P_a(*other) for P_a in target], chance)))
            forecasts = (F, other, [P_a(*F) for P_a in target])
            case.qed(by=[[constant.at(*at) for at in forecasts], [valid.at(*value.args[1:]) for value in chance]])
    proof.qed(by=cases)


def _confounded_bounds(case: Any, model: Model, a: int, F: Sequence[Any], valid: Any) -> Any:
    acts, happens = model.acts(a, F, u), model.happens(a, F, u)
    pairs = [(0, acts * happens), (acts * happens, acts), (0, happens), (happens, 1)]
    with case.step(chances(model.target(F)[a])) as bounded:
        at_u = [valid.at(*acts.args[1:]), valid.at(*happens.args[1:])]
        means = [
            bounded.step(
                E(u, P)[low] <= E(u, P)[high],
                by=[
                    monotonicity(u, P, low, high),
                    bounded.step(forall(u, low <= high, where=supports(P, u)), by=at_u),
                ],
            )
            for low, high in pairs
        ]
        bounded.qed(by=[means, linearity(u)])
    return bounded


def _contrary(graph: Graph) -> Model:
    """A model in which Y, given action 0, goes against the forecast F_0. The confounder is a fair coin."""

    def flip(F: Sequence[Any], low: Any, high: Any) -> Any:
        return Piecewise((low, F[0] < Rational(1, 2)), (high, True))

    def action(a: int, F: Sequence[Any], u: Any) -> Any:
        if graph.forecast_to_outcome:
            return number(int(a == 0))
        first = flip(F, number(u), 1 - number(u))
        return [first, 1 - first, number(0)][a]

    def outcome(_: int, F: Sequence[Any], u: Any) -> Any:
        return flip(F, 1, 0) if graph.forecast_to_outcome else number(u)

    return Model(graph, action, outcome, lambda of: (of(0) + of(1)) / 2)


def number(value: int) -> Any:
    """A numeral that SymPy leaves as it is written, even below a fraction's line."""
    return define(str(value), [], value)


def connected(actions: int) -> None:
    F, low, high = by_action("F", actions), [number(0)] * actions, [number(1)] * actions

    def fails(model: Model) -> list[Any]:
        weights = model.weights(F)
        is_law = [*chances(*weights), Eq(total(weights), 1)]
        varies = Ne(model.target(low)[0], model.target(high)[0])
        return [*is_law, weights[0] > 0, Ne(F[0], model.target(F)[0]), varies]

    models = [_contrary(graph) for graph in GRAPHS if not graph.is_separated]
    proof = theory.theorem(
        f"B1/connected, {actions} actions",
        title="Otherwise some model has no observationally correct forecast, and is not invariant",
        note=SCOPE.format(ACTIONS[actions], "does not d-separate"),
        assume=chances(*F),
        claim=[fails(model) for model in models],
    )
    proof.qed(by=[proof.step(fails(model), note=f"The graph has {model.graph}.") for model in models])


for count in ACTIONS:
    separated(count)
    connected(count)
