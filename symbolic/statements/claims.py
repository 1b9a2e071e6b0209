"""Reads a claim with its assumptions, as `check` and theories take them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import sympy as sp

from ..kernel.sorts import BOOL
from ..kernel.terms import Term, eq, le, lt, ne
from .errors import StatementError
from .lowering import sympy_of, term_of
from .nodes import Expression, Name

_READABLE = {"real", "integer", "positive", "negative", "nonnegative", "nonpositive", "nonzero", "zero"}
_IMPLIED = {"commutative", "finite", "complex", "extended_real"}


def formula(statement: Expression) -> Term:
    term = term_of(sympy_of(statement))
    if term.sort != BOOL:
        raise StatementError(f"{statement} is a {term.sort}, not a statement; compare it with something")
    return term


def listed(statements: Any) -> list[Any]:
    return list(statements) if isinstance(statements, Iterable) and not isinstance(statements, str) else [statements]


def symbols_of(statements: Sequence[Expression]) -> list[Any]:
    """The free symbols, by name. Two that share a name would be confused in a witness, and are refused."""
    by_name: dict[str, Any] = {}
    for symbol in set().union(*(statement.free_symbols for statement in statements)):
        term = term_of(symbol)
        if term.op == "variable" and by_name.setdefault(term.data, symbol) != symbol:
            raise StatementError(f"two different variables are both named {symbol.name}")
    return [by_name[name] for name in sorted(by_name)]


def refuse_plain_symbols(statement: Expression) -> None:
    if plain := [symbol.name for symbol in symbols_of([statement]) if not isinstance(symbol, Name)]:
        raise StatementError(
            f"{plain[0]} is a plain SymPy symbol, so SymPy may already have cancelled a pole; "
            f'declare it with reals("{plain[0]}"), naturals() or vectors()'
        )


def _declared_facts(symbol: sp.Symbol) -> list[Term]:
    """The assumptions of a plain symbol, as hypotheses."""
    if not symbol.is_real:
        raise StatementError(f'{symbol} is not declared real; use reals("{symbol}"), or Symbol(..., real=True)')
    for key, value in symbol._assumptions_orig.items():
        if key not in _READABLE | _IMPLIED or (key == "integer" and value is False):
            raise StatementError(f"the assumption {key}={value} on {symbol} is not supported")
    x = term_of(symbol)
    known = [
        (symbol.is_zero, eq(x, 0)), (symbol.is_positive, lt(0, x)), (symbol.is_negative, lt(x, 0)),
        (symbol.is_nonnegative, le(0, x)), (symbol.is_nonpositive, le(x, 0)), (symbol.is_nonzero, ne(x, 0)),
    ]  # fmt: skip
    return [fact for applies, fact in known if applies][:1]


def read_claim(claim: Expression, assume: Any) -> tuple[Term, list[Term]]:
    """The claim and its assumptions as terms, the latter followed by those of any plain symbols."""
    statements = [sympy_of(statement) for statement in (claim, *listed(assume))]
    goal, *facts = map(formula, statements)
    plain = [symbol for symbol in symbols_of(statements) if not isinstance(symbol, Name)]
    if plain:  # a quantifier over a declared variable would capture a plain one of the same name
        declared = {name.term for statement in statements for name in statement.atoms(Name)}
        if twins := [symbol for symbol in plain if term_of(symbol) in declared]:
            raise StatementError(f"two different variables are both named {twins[0].name}")
    return goal, [*facts, *(fact for symbol in plain for fact in _declared_facts(symbol))]
