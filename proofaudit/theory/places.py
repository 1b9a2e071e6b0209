"""Where in an author's file something was written, and errors that say so."""

from __future__ import annotations

import sys
from types import FrameType
from typing import NamedTuple

LIBRARY = ("proofaudit.theorems", "proofaudit.counterexamples")


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class InputError(ValueError):
    """Bad input, with its place and cause."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(place, cause)
        self.place, self.cause = place, cause

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def is_engine(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    return module.startswith("proofaudit.") and not module.startswith(LIBRARY)


def here() -> Place:
    """The author's line that is now running."""
    frame = sys._getframe(1)
    while frame.f_back and is_engine(frame):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno)
