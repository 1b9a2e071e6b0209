"""The time that a search may take."""

from __future__ import annotations

from dataclasses import dataclass
from time import monotonic


class OutOfTime(Exception):
    """The deadline has passed."""


@dataclass(frozen=True)
class Budget:
    """A deadline, and the effort that methods may spend.

    Limit work by counts that depend on `effort`, never by the clock, so that one input gives one certificate.
    Effort 0 is a few milliseconds of exact work with no solver, since it runs in the caller's process.
    Efforts 1, 2 and 3 run in a worker, and each may cost about ten times the one before.
    """

    deadline: float
    effort: int = 0

    @property
    def seconds(self) -> float:
        return max(0.0, self.deadline - monotonic())

    def check(self) -> None:
        if monotonic() >= self.deadline:
            raise OutOfTime

    def at(self, effort: int) -> Budget:
        return Budget(self.deadline, max(0, effort))


MAX_EFFORT = 3
