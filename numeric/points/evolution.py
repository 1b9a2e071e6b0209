"""Local search by random changes. It needs no derivatives, so it also moves integers and crosses kinks."""

from __future__ import annotations

import numpy as np

from ...symbolic.search.floats import Array
from .genes import CHOICES
from .walker import Walker

_GLIDING = 0.7  # the share of children that move by a step; the rest jump to simple values


def best_of_groups(genes: Array, shortfalls: Array, groups: int) -> Array:
    """The best column of each of `groups` equal runs. Keeping runs apart keeps the survivors varied."""
    size = genes.shape[1] // groups
    return genes[:, shortfalls[: groups * size].reshape(groups, size).argmin(1) + size * np.arange(groups)]


def evolve(walker: Walker, parents: Array, *, children: int, rounds: int) -> Array:
    """Each parent's line goes on through its best child, and one child is the parent itself."""
    layout, random = walker.layout, walker.random
    rows, lines = parents.shape
    points, spanned = lines * children, np.repeat(walker.spanned(parents), children, 1)
    for _ in range(rounds):
        if walker.is_done:
            break
        genes, strides = (np.repeat(array, children, 1) for array in (parents, layout.strides(parents)))
        glides = random.random(points) < _GLIDING
        steps = (random.random((rows, points)) - 0.5) * 10 ** random.uniform(-2, 0.7, points)
        jumps = layout.simple((random.random((rows, points)) ** 2 * CHOICES).astype(int))
        changes = (random.random((rows, points)) < 0.8 / rows) | (glides & (random.random(points) < 0.5))
        changes[random.integers(rows, size=points), np.arange(points)] = True
        changes[:, children - 1 :: children] = False
        genes = np.where(changes & spanned, np.where(glides, layout.moved(genes, steps, strides), jumps), genes)
        parents = best_of_groups(genes, walker.visit(genes), lines)
    return parents
