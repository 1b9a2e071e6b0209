"""The kinds of value that a term can have."""

from __future__ import annotations

from typing import NamedTuple


class Sort(NamedTuple):
    """A kind of value. Every sort is inhabited; a vector space may have dimension zero."""

    kind: str
    name: str = ""
    parts: tuple[Sort, ...] = ()

    def __str__(self) -> str:
        if self.kind == "function":
            return f"function from {self.parts[0]} to {self.parts[1]}"
        return f"{self.kind} in {self.name}" if self.name else self.kind

    @property
    def is_scalar(self) -> bool:
        return self.kind in _WIDTH

    @property
    def is_vector(self) -> bool:
        return self.kind == "vector"

    def fits(self, wanted: Sort) -> bool:
        """Whether every value of this sort is a value of `wanted`."""
        if self.is_scalar and wanted.is_scalar:
            return _WIDTH[self.kind] <= _WIDTH[wanted.kind]
        if self.kind == wanted.kind == "function":
            return self.parts[0] == wanted.parts[0] and self.parts[1].fits(wanted.parts[1])
        return self == wanted


_WIDTH = {"natural": 0, "integer": 1, "real": 2}
NATURAL, INTEGER, REAL, BOOL = Sort("natural"), Sort("integer"), Sort("real"), Sort("statement")


def space(name: str = "") -> Sort:
    """A real inner-product space."""
    return Sort("vector", name)


def opaque(name: str) -> Sort:
    """A non-empty set with no structure, such as the probability laws on a space."""
    return Sort("object", name)


def function(*sorts: Sort) -> Sort:
    """Total functions from all but the last of `sorts` to the last."""
    return sorts[0] if len(sorts) == 1 else Sort("function", "", (sorts[0], function(*sorts[1:])))
