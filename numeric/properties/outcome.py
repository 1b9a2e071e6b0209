"""What a property test found."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    """`dataclasses.asdict` gives its JSON form."""

    examples: int = 0  # distinct inputs that met the assumptions, and on which the claim was evaluated
    example: str | None = None  # one of them
    violation: str | None = None  # a shrunk input on which the claim fails, confirmed in high precision
