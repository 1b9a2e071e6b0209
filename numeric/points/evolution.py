"""Local search by random changes. It needs no derivatives, so it also moves integers and crosses kinks."""

from __future__ import annotations

import numpy as np

from ...symbolic.search.floats import Array
from .walker import Walker


def best_of_groups(genes: Array, shortfalls: Array, groups: int) -> Array:
    """The best column of each of `groups` equal runs. Keeping runs apart keeps the survivors varied."""
    size = genes.shape[1] // groups
    return genes[:, shortfalls[: groups * size].reshape(groups, size).argmin(1) + size * np.arange(groups)]


def evolve(walker: Walker, parents: Array, children: int, rounds: int, *, smooth: float) -> Array:
    """Each parent's line goes on through its best child. A share `smooth` of children move, and the rest jump."""
    layout, random = walker.layout, walker.random
    rows, lines = parents.shape
    points, spanned = lines * children, np.repeat(walker.spanned(parents), children, 1)
    for _ in range(rounds):
        if walker.is_done:
            break
        genes = np.repeat(parents, children, 1)
        changes = (random.random((rows, points)) < 0.8 / rows) & spanned
        changes[random.integers(rows, size=points), np.arange(points)] = True
        changes &= spanned
        others = layout.simple((random.random((rows, points)) ** 2 * 40).astype(int))
        if smooth:
            moves = random.random(points) < smooth
            steps = (random.random((rows, points)) - 0.5) * 10 ** random.uniform(-2, 0.7, points)
            others = np.where(
                moves, layout.moved(genes, steps, np.repeat(layout.strides(parents), children, 1)), others
            )
            changes |= spanned & (moves & (random.random(points) < 0.5))
        changes[:, children - 1 :: children] = False
        genes = np.where(changes, others, genes)
        parents = best_of_groups(genes, walker.visit(genes), lines)
    return parents
