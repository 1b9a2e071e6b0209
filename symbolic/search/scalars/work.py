"""What each effort allows. Work is counted, so that a search stops at the same point on every machine."""

from __future__ import annotations

from typing import NamedTuple

from ..budget import Budget


class Limits(NamedTuple):
    units: int  # of work in all
    steps: int  # of elimination, for one target
    targets: int  # of one system
    depth: int  # of the splits on signs
    width: int  # the splits that are tried on one system
    solves: int = 0  # semidefinite problems in all
    levels: int = 0  # the degrees that are tried for one system
    size: int = 0  # the unknowns of one semidefinite problem
    is_hasty: bool = False  # whether samples at the edge of what floats can tell are believed
    squares_abs: bool = False  # whether `abs` is also taken as the root of a square
    encloses: bool = False  # whether constants such as `sqrt(2)` get rational bounds


_LIMITS = (
    Limits(units=25_000, steps=40, targets=2, depth=2, width=1, is_hasty=True),
    Limits(units=120_000, steps=120, targets=3, depth=3, width=1, solves=4, levels=2, size=400, encloses=True),
    Limits(units=300_000, steps=400, targets=4, depth=4, width=2, solves=12, levels=3, size=900, squares_abs=True),
    Limits(units=10_000_000, steps=2000, targets=8, depth=6, width=4, solves=200, levels=5, size=4000, encloses=True),
)


class Exhausted(Exception):
    """The search has done all the work that its effort allows."""


class Work:
    """One unit is about the cost of looking at one term of a polynomial."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self.limits = budget, _LIMITS[budget.effort]
        self._left = self.limits.units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise Exhausted
        self.budget.check()
