"""The audit: every step of every result is decided, and each result's status is computed from what is under it."""
