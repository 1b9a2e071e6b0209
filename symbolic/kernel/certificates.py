"""Proofs and points as versioned JSON. Reading builds terms and rules, and runs nothing.

`terms` is a table in which a row names earlier rows by their positions. Rules and values name rows.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, get_args

from flint import fmpq

from . import rules
from .errors import Rejected, require
from .evaluation import Table
from .limits import STEP, metered, spend
from .rules import Multiple, Product, Proof
from .sorts import BOOL, INTEGER, NATURAL, REAL, Sort, function, opaque, space
from .terms import PI, Term, bound, constant, lambda_, make, number, variable, zero
from .verdicts import Point, Value

VERSION = 1
MAX_DIGITS = 1_000_000
MAX_SORT_LENGTH = 20_000  # written out
Json = Any
_Content = TypeVar("_Content")
_RULES = {rule.__name__.lower(): rule for rule in get_args(rules.Rule)}
_BASIC = {sort.kind: sort for sort in (NATURAL, INTEGER, REAL, BOOL)}
_NAMED = {"variable": variable, "constant": constant}


class _Writer:
    def __init__(self) -> None:
        self.rows: list[Json] = []
        self._positions: dict[Term, int] = {}

    def term(self, part: Term) -> int:
        if part not in self._positions:
            row: list[Json] = [self.term(arg) for arg in part.args]
            match part.op:
                case "number":
                    row = [str(part.data)]
                case "variable" | "constant" | "bound":
                    row = [part.data, _write_sort(part.sort)]
                case "zero":
                    row = [_write_sort(part.sort)]
                case "lambda":
                    row = [_write_sort(part.data), *row]
            self._positions[part] = len(self.rows)
            self.rows.append([part.op, *row])
        return self._positions[part]

    def any(self, value: Any) -> Json:
        if isinstance(value, Term):
            return self.term(value)
        if isinstance(value, tuple):
            return [self.any(part) for part in value]
        if isinstance(value, str | bool):
            return value
        content = {field.name: self.any(getattr(value, field.name)) for field in fields(value)}
        return {"rule": type(value).__name__.lower(), **content} if isinstance(value, rules.Rule) else content


def _write_sort(sort: Sort) -> Json:
    return (
        sort.kind
        if sort.kind in _BASIC
        else [sort.kind, *(map(_write_sort, sort.parts) if sort.parts else [sort.name])]
    )


def _read_sort(data: Json) -> Sort:
    spend(STEP)
    match data:
        case str():
            return _BASIC[data]
        case ["vector" | "object" as kind, str(name)]:
            return space(name) if kind == "vector" else opaque(name)
        case ["function", argument, result]:
            sort = function(_read_sort(argument), _read_sort(result))
            spend(length := len(repr(sort)))
            require(length <= MAX_SORT_LENGTH, "a sort is too large")
            return sort
    raise Rejected("a sort is malformed")


class _Reader:
    def __init__(self, rows: Json) -> None:
        self._terms: list[Term] = []
        for row in rows:
            self._terms.append(self._row(row))

    def _row(self, row: Json) -> Term:
        match row:
            case ["number", str(text)] if len(text) <= MAX_DIGITS and re.fullmatch(r"-?[0-9]+(/[1-9][0-9]*)?", text):
                return number(fmpq(text))
            case ["variable" | "constant" as op, str(name), sort]:
                return _NAMED[op](name, _read_sort(sort))
            case ["bound", int(index), sort]:
                return bound(int(index), _read_sort(sort))
            case ["zero", sort]:
                return zero(_read_sort(sort))
            case ["lambda", sort, body]:
                return lambda_(_read_sort(sort), self.term(body))
            case ["pi"]:
                return PI
            case [str(op), *args] if op not in ("number", "variable", "constant", "bound", "zero", "lambda", "pi"):
                return make(op, *map(self.term, args))
        raise Rejected("a term is malformed")

    def term(self, position: Json) -> Term:
        require(type(position) is int and 0 <= position < len(self._terms), "a row of the term table is missing")
        return self._terms[int(position)]

    def field(self, kind: str, data: Json) -> Any:
        """Read `data` as the type that a rule's field is annotated with."""
        spend(STEP // 2)
        if kind == "Term":
            return self.term(data)
        if kind in ("str", "bool"):
            require(type(data).__name__ == kind, f"expected a {kind}")
            return data
        if kind == "Proof" or kind.startswith("tuple["):
            require(isinstance(data, list), "expected a list")
            element = "Rule" if kind == "Proof" else kind.removeprefix("tuple[").removesuffix(", ...]")
            return tuple([self.field(element, part) for part in data])
        record = {"Product": Product, "Multiple": Multiple}.get(kind) or _RULES[data["rule"]]
        return record(*[self.field(str(field.type), data[field.name]) for field in fields(record)])

    def value(self, data: Json) -> Value:
        spend(STEP)
        if isinstance(data, dict):
            rows = tuple((tuple(map(self.value, row)), self.value(result)) for row, result in data["rows"])
            return Table(rows, self.value(data["otherwise"]))
        return tuple(map(self.term, data)) if isinstance(data, list) else self.term(data)


def _write(key: str, content: Any) -> dict[str, Json]:
    writer = _Writer()
    return {"version": VERSION, key: writer.any(content), "terms": writer.rows}


def _read(certificate: Json, content: Callable[[_Reader], _Content]) -> _Content:
    try:
        require(certificate["version"] == VERSION, f"the certificate's version is not {VERSION}")
        with metered():
            return content(_Reader(certificate["terms"]))
    except (LookupError, TypeError, ValueError) as error:
        raise Rejected("the certificate is malformed") from error


def write_proof(proof: Proof) -> dict[str, Json]:
    return _write("proof", proof)


def read_proof(certificate: Json) -> Proof:
    return _read(certificate, lambda reader: tuple(reader.field("Proof", certificate["proof"])))


def write_point(point: Point) -> dict[str, Json]:
    return _write("point", tuple(point.items()))


def read_point(certificate: Json) -> Point:
    return _read(certificate, lambda reader: {reader.term(name): reader.value(v) for name, v in certificate["point"]})
