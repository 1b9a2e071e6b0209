"""Why a result is not checked in Lean."""


class NotExportable(Exception):
    """A result, or a part of its proof, has no counterpart in Lean."""

    step: str | None = None  # the label of the written step


class LeanUnavailable(Exception):
    """Lean is missing, or cannot compile the prelude."""
