"""Points, as people and programs read them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import sympy as sp
from flint import fmpq

from .symbolic.kernel.evaluation import Table
from .symbolic.kernel.intervals import Unknown, form
from .symbolic.kernel.terms import Term
from .symbolic.kernel.verdicts import Point, Value, evaluator
from .symbolic.statements.nodes import Node
from .symbolic.statements.plain import plain
from .symbolic.statements.text import spelled

_LONGEST = 24  # characters of an exact value; a longer one is shown rounded


def exact(value: Value) -> Any:
    """SymPy numbers: a list for a vector, and for a function a dict from arguments, with its other values at `...`."""
    if isinstance(value, Table):
        rows = {
            tuple(sp.Tuple(*c) if isinstance(c, list) else c for c in map(exact, row)): exact(v)
            for row, v in value.rows
        }
        return {**rows, ...: exact(value.otherwise)}
    return [plain(coordinate) for coordinate in value] if isinstance(value, tuple) else plain(value)


def by_name(point: Point) -> dict[str, Any]:
    return {name.data: exact(value) for name, value in sorted(point.items(), key=lambda entry: entry[0].data)}


def described(point: Point) -> str:
    return listing(by_name(point))


def listing(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{spelled(name)} = {brief(value)}" for name, value in values.items()) or "any point"


def values_at(point: Point, terms: Mapping[str, Term]) -> dict[str, Any]:
    """The exact value of each of `terms`, or None where it has none."""
    evaluate, values = evaluator(point), {}
    for name, part in terms.items():
        try:
            values[name] = _sympy(evaluate.value(part))
        except Unknown:
            values[name] = None
    return values


def _sympy(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_sympy, value))
    if isinstance(value, bool):
        return sp.true if value else sp.false
    if isinstance(value, fmpq) or (value.form.depth < 8 and max(len(value.form.args), 1) < 8):
        return plain(form(value))
    return sp.Float(((value.low + value.high) / 2).mid().str(15, radius=False))


def as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {"otherwise" if key is ... else str(key): as_json(part) for key, part in value.items()}
    return list(map(as_json, value)) if isinstance(value, list) else None if value is None else _spelled(value)


def _spelled(value: Any) -> str:
    return str(fmpq(value.p, value.q)) if value.is_Rational else str(value)  # Python refuses to print a long integer


def brief(value: Any) -> str:
    """A value in few characters."""
    if value is None:
        return "undefined"
    if isinstance(value, list):
        return f"({', '.join(map(brief, value))})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{'else' if key is ... else key} ↦ {brief(part)}" for key, part in value.items()) + "}"
    if value in (sp.true, sp.false):
        return str(value).lower()
    shown = _spelled(value)
    if not value.is_number or isinstance(value, Node):
        return shown
    if value.is_Float or len(shown) > _LONGEST:
        return f"about {sp.N(value, 8)}"
    return shown if value.is_Rational else f"{shown} (about {sp.N(value, 6)})"
