"""The error for a statement that has no meaning."""


class StatementError(TypeError, ValueError):
    """What was written is not a statement that can be checked. The message says what to write instead."""
