"""The Wasserstein distance between two concrete laws: exactly on the line, and by a coupling elsewhere."""

from __future__ import annotations

from itertools import product
from typing import Any, NamedTuple

import sympy as sp

from ..statements.errors import StatementError
from ..statements.nodes import build
from .guessing import Sample, guessed
from .laws import Finite, Gaussian, Law, Outcome, total
from .lines import Link, Textbook


class Move(NamedTuple):
    """`mass` goes from one atom of the first law to one of the second, which are `length` apart."""

    source: int
    target: int
    mass: Any
    length: Any


def distance(first: Outcome, second: Outcome) -> Any:
    gaps = [gap for a, b in zip(first, second, strict=True) if (gap := guessed(a - b)) != 0]
    return sp.sqrt(total(gap**2 for gap in gaps)) if len(gaps) > 1 else abs(total(gaps))


def is_paired(first: Law, second: Law) -> bool:
    """Whether the laws differ in where their mass is alone, so that no coupling need be sought."""
    return not (isinstance(first, Finite) and isinstance(second, Finite)) or first.weights == second.weights


def transport(first: Law, second: Law, sample: Sample) -> Link:
    """The link that follows `W1(first, second)`: an equation, or an upper bound."""
    if isinstance(first, Gaussian) and isinstance(second, Gaussian):
        return _between_gaussians(first, second)
    if not (isinstance(first, Finite) and isinstance(second, Finite)) or first.dimension != second.dimension:
        raise StatementError("W1 has a closed form between two Gaussians, or two finite laws on one space")
    moves = _coupling(first, second, sample)
    cost = total(guessed(move.mass * move.length) for move in moves if move.length != 0)
    if first.dimension == 1:
        return Link("eq", cost, "on a line, moving mass in order is best", (Textbook("line", (first, second, moves)),))
    return Link("le", cost, "the cost of one coupling", (Textbook("coupling", (first, second, moves)),))


def _between_gaussians(first: Gaussian, second: Gaussian) -> Link:
    shift, uses = build("abs", first.centre - second.centre), (Textbook("gaussians", (first, second)),)
    if first.deviation == second.deviation:
        return Link("eq", shift, "one law is a shift of the other", uses)
    return Link("le", shift + build("abs", first.deviation - second.deviation), "the cost of one coupling", uses)


def _coupling(first: Finite, second: Finite, sample: Sample) -> list[Move]:
    """Greedily: from left to right on the line, and the shortest moves first elsewhere."""
    lengths = {
        (i, j): distance(source, target)
        for (i, source), (j, target) in product(enumerate(first.outcomes), enumerate(second.outcomes))
    }

    def rank(cell: tuple[int, int]) -> tuple[Any, ...]:
        if first.dimension == 1:
            return sample(first.outcomes[cell[0]][0]), sample(second.outcomes[cell[1]][0])
        return is_paired(first, second) and cell[0] != cell[1], sample(lengths[cell])

    supply, demand, moves = list(first.weights), list(second.weights), []
    for i, j in sorted(lengths, key=rank):
        if (mass := min(supply[i], demand[j], key=lambda weight: (weight != 0, sample(weight)))) != 0:
            moves.append(Move(i, j, mass, lengths[i, j]))
            supply[i], demand[j] = guessed(supply[i] - mass), guessed(demand[j] - mass)
    return moves
