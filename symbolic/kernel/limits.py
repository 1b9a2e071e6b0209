"""A bound on the work of one check, so that a short certificate cannot ask for a long computation.

Work is counted and not timed, so a certificate fares alike on every machine. Its unit is about one
operation on a machine word. Nothing is counted outside `metered`, where the searches run.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import TooLarge

STEP = 100  # a few lines of Python
ALLOWANCE = 1_000_000 * STEP
_LEFT: ContextVar[list[int] | None] = ContextVar("work left", default=None)


@contextmanager
def metered(allowance: int = ALLOWANCE) -> Iterator[None]:
    token = _LEFT.set([allowance])
    try:
        yield
    except RecursionError:
        raise TooLarge("the evidence is nested too deep") from None
    finally:
        _LEFT.reset(token)


def is_metered() -> bool:
    return _LEFT.get() is not None


def spend(work: int) -> None:
    if left := _LEFT.get():
        left[0] -= work
        if left[0] < 0:
            raise TooLarge("the evidence takes too much work to check")


def arithmetic(bits: int, other_bits: int) -> int:
    """The work of one operation on two rationals of these sizes."""
    return (1 + max(bits, other_bits) // 64) << (min(bits, other_bits) // 64).bit_length() // 2
