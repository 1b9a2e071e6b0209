"""What a step can cite: assumptions, cited facts, and (in `steps.py`) earlier steps and results."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.sorts import BOOL
from ..symbolic.kernel.terms import Term, lambda_, variables
from ..symbolic.statements.claims import formula, refuse_plain_symbols
from ..symbolic.statements.declarations import all_of
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.lowering import sympy_of, term_of
from ..symbolic.statements.nodes import Expression
from ..symbolic.statements.operators import as_lambda
from .places import Place, here


def checked(statement: Expression) -> Any:
    """`statement`, once it is known to be a formula over declared variables. A list is a conjunction."""
    if isinstance(statement, list | tuple):
        if not statement:
            raise StatementError("an empty list states nothing")
        statement = all_of([checked(part) for part in statement])
    statement = sympy_of(statement)
    formula(statement)
    refuse_plain_symbols(statement)
    return statement


def prefix(statement: Any) -> tuple[list[Any], Any]:
    """The names that a statement begins by quantifying over, and the rest of it."""
    names = []
    while getattr(statement, "op", "") == "forall":
        name, statement = statement.args[0].args
        names.append(name)
    return names, statement


def value_term(value: Expression) -> Term:
    """The term to put for a variable. A function is written out with its arguments, and a set with its definedness."""
    return _in_full(term_of(as_lambda(value) if term_of(value).sort.kind == "function" else value))


def _in_full(term: Term) -> Term:
    if term.op == "lambda":
        return lambda_(term.data, _in_full(term.args[0]))
    return holds(term) if term.sort == BOOL else term


class Fact:
    def __init__(self, label: str, statement: Expression, place: Place | None = None) -> None:
        self.label = label
        self.statement = checked(statement)
        self.place = place or here()

    @property
    def formula(self) -> Term:
        """What whoever cites this may use."""
        return holds(term_of(self.statement))

    @property
    def positional(self) -> list[Any]:
        """The variables that `at` takes in order."""
        return prefix(self.statement)[0]

    def at(self, *values: Any) -> Citation:
        """This fact at given points: one for each leading `forall` variable in turn, or a dict from variables."""
        if len(values) == 1 and isinstance(values[0], Mapping):
            chosen = dict(values[0])
        elif len(values) <= len(self.positional):
            chosen = dict(zip(self.positional, values, strict=False))
        else:
            raise StatementError(
                f"{self.label} is for all {tuple(self.positional)}, and {len(values)} values are given; "
                "give other variables by a dict, as in .at({x: 2})"
            )
        for name, value in chosen.items():
            if name not in prefix(self.statement)[0]:
                raise StatementError(f"{self.label} has no variable {name}")
            if not value_term(value).sort.fits(name.term.sort):
                raise StatementError(f"{name} in {self.label} is a {name.term.sort}, and {value} is not")
            refuse_plain_symbols(sympy_of(value))
        return Citation(self, tuple((name, sympy_of(value)) for name, value in chosen.items()))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.label}>"


@dataclass(frozen=True)
class Citation:
    """A fact, or the label of a result, with values for some of its variables."""

    fact: Fact | str
    values: tuple[tuple[Any, Any], ...] = ()


def citations(cited: Any) -> list[Citation]:
    if isinstance(cited, list | tuple):
        return [citation for part in cited for citation in citations(part)]
    if isinstance(cited, Citation | Fact | str):
        return [cited if isinstance(cited, Citation) else Citation(cited)]
    raise StatementError(
        f"cannot cite {cited}: cite a step, a result, an assumption() or a cited() fact. "
        "Assumptions with no name hold in every step already"
    )


class Assumption(Fact):
    """A named hypothesis. A step may use it only by citing it."""


class CitedFact(Fact):
    """A fact from the literature, taken without proof. Every result that rests on it says so."""

    def __init__(self, name: str, statement: Expression, source: str = "") -> None:
        super().__init__(name, statement)
        self.source = source
        if free := variables(term_of(self.statement)):
            raise StatementError(
                f"the cited fact {name} has the free variable {free[0]}; bind it with forall(), "
                "or make the fact an assumption() if it is about your own objects"
            )


def assumption(name: str, statement: Expression) -> Assumption:
    return Assumption(name, statement)


def cited(name: str, statement: Expression, source: str = "") -> CitedFact:
    return CitedFact(name, statement, source)
