"""Optimal transport between a few points, in any number type. SciPy's solvers take floats only."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from .numbers import Scalar, resolution


def least_cost(supply: list[Scalar], demand: list[Scalar], costs: Sequence[Sequence[Scalar]]) -> Scalar:
    """Sends mass along cheapest augmenting paths until none is left. Empties `supply` and `demand`."""
    noise = 100 * resolution(costs[0][0])
    flows = dict.fromkeys(product(range(len(supply)), range(len(demand))), 0 * costs[0][0])
    while max(supply) > noise and max(demand) > noise:
        sources = [source for source, left in enumerate(supply) if left > noise]
        paths = _cheapest_paths(sources, [edge for edge, flow in flows.items() if flow > noise], costs, noise)
        _, path = min(paths[target] for target, left in enumerate(demand) if left > noise)
        forward, backward = path[::2], path[1::2]
        amount = min(supply[path[0][0]], demand[path[-1][1]], *(flows[edge] for edge in backward))
        supply[path[0][0]] -= amount
        demand[path[-1][1]] -= amount
        flows |= {edge: flows[edge] + amount for edge in forward} | {edge: flows[edge] - amount for edge in backward}
    return sum(flow * costs[source][target] for (source, target), flow in flows.items())


def _cheapest_paths(
    sources: list[int], used: list[tuple[int, int]], costs: Sequence[Sequence[Scalar]], noise: Scalar
) -> list[tuple[Scalar, list[tuple[int, int]]]]:
    """Bellman-Ford. For each target, a price and its edges, which go forward and back along `used` in turn."""
    paths = [min((costs[s][target], [(s, target)]) for s in sources) for target in range(len(costs[0]))]
    for _ in paths:
        for source, via in used:
            price, path = paths[via]
            for target, cost in enumerate(costs[source]):
                if (rerouted := price - costs[source][via] + cost) < paths[target][0] - noise * (1 + cost):
                    paths[target] = rerouted, [*path, (source, via), (source, target)]
    return paths
