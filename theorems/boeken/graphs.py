"""The causal graphs of Theorem 1, and what a model of one says of the outcome."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from sympy import Piecewise

Mechanism = Callable[[int, Sequence[Any], Any], Any]  # from an action, the forecast and the confounder to a chance


class Graph(NamedTuple):
    forecast_to_action: bool
    action_to_outcome: bool
    forecast_to_outcome: bool
    confounded: bool  # the action and the outcome have a hidden common cause

    @property
    def is_separated(self) -> bool:
        """Given A, the edge F → Y is open, and so is the collider in F → A ↔ Y."""
        return not self.forecast_to_outcome and not (self.forecast_to_action and self.confounded)

    def __str__(self) -> str:
        edges = [edge for edge, present in zip(("F → A", "A → Y", "F → Y", "A ↔ Y"), self, strict=True) if present]
        return ", ".join(edges) or "no edge"


GRAPHS = [Graph(*edges) for edges in product((False, True), repeat=4)]


class Model(NamedTuple):
    """Each mechanism is shown its parents in the graph, and zeros for the rest. So the model is Markov to the graph."""

    graph: Graph
    action: Mechanism  # the chance of the action
    outcome: Mechanism  # the chance that Y = 1
    mean: Callable[[Callable[[Any], Any]], Any]  # over the confounder

    def _average(self, of: Callable[[Any], Any]) -> Any:
        return self.mean(of) if self.graph.confounded else of(0)

    def acts(self, a: int, forecast: Sequence[Any], u: Any) -> Any:
        return self.action(a, forecast if self.graph.forecast_to_action else [0] * len(forecast), u)

    def happens(self, a: int, forecast: Sequence[Any], u: Any) -> Any:
        seen = forecast if self.graph.forecast_to_outcome else [0] * len(forecast)
        return self.outcome(a if self.graph.action_to_outcome else 0, seen, u)

    def weights(self, forecast: Sequence[Any]) -> list[Any]:
        return [self._weight(a, forecast) for a in range(len(forecast))]

    def target(self, forecast: Sequence[Any]) -> list[Any]:
        """The chance of Y = 1 given each action under do(F), or under do(A, F) where the action is never taken."""
        return [self._target(a, forecast) for a in range(len(forecast))]

    def _weight(self, a: int, forecast: Sequence[Any]) -> Any:
        return self._average(lambda u: self.acts(a, forecast, u))

    def _target(self, a: int, forecast: Sequence[Any]) -> Any:
        weight = self._weight(a, forecast)
        joint = self._average(lambda u: self.acts(a, forecast, u) * self.happens(a, forecast, u))
        return Piecewise((joint / weight, weight > 0), (self._average(lambda u: self.happens(a, forecast, u)), True))
