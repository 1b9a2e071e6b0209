"""A derivation as plain data: statements, each with what it follows from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sympy import Eq

from ..statements.declarations import forall
from ..statements.nodes import Expression
from .guessing import substituted


@dataclass(frozen=True)
class Textbook:
    """A request for the cited fact of that `kind`, at `arguments`."""

    kind: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Use:
    """An earlier line, with values for its leading variables."""

    line: Line
    values: tuple[Any, ...] = ()


Reasons = tuple[Use | Textbook, ...]


@dataclass(frozen=True)
class Link:
    """The next term of a calculation, and its relation to the one before: "eq", "le" or "ge"."""

    sign: str
    term: Any
    note: str = ""
    uses: Reasons = ()


@dataclass(frozen=True, eq=False)
class Line:
    """`statement` follows from `uses`, from `parts`, and from the calculation that goes from `start` by `links`."""

    statement: Any
    note: str = ""
    uses: Reasons = ()
    parts: tuple[Line, ...] = ()
    start: Any = None
    links: tuple[Link, ...] = ()

    def at(self, *values: Expression) -> Use:
        return Use(self, values)


@dataclass(frozen=True)
class Scope:
    """For all `names` that meet `conditions`."""

    names: tuple[Any, ...] = ()
    conditions: tuple[Any, ...] = ()

    def widened(self, name: Any, *conditions: Any) -> Scope:
        return Scope((*self.names, name), (*self.conditions, *conditions))

    def says(self, body: Expression) -> Any:
        return forall(list(self.names), body, where=list(self.conditions))


@dataclass(frozen=True)
class Identity:
    """Throughout `scope`, `quantity` is `formula`, as `line` shows."""

    scope: Scope
    quantity: Any
    formula: Any
    line: Line

    def __call__(self, *values: Expression) -> Any:
        return substituted(self.formula, dict(zip(self.scope.names, values, strict=True)))

    def equals(self, printed: Expression) -> Line:
        """The line that says so of a printed formula, by comparing it with the derived one."""
        links = (
            Link("eq", self.formula, "as derived", (self.line.at(*self.scope.names),)),
            Link("eq", printed, COMPARED),
        )
        return Line(self.scope.says(Eq(self.quantity, printed)), start=self.quantity, links=links)


COMPARED = "the derived formula against the stated one"


def calculated(scope: Scope, quantity: Expression, links: list[Link], note: str) -> Identity:
    formula = links[-1].term
    line = Line(scope.says(Eq(quantity, formula)), note, start=quantity, links=tuple(links))
    return Identity(scope, quantity, formula, line)
