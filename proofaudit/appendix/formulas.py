"""Statements laid out in rows, with their outer logic in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

import sympy as sp

from ..symbolic.kernel.sorts import BOOL, INTEGER, Sort
from ..symbolic.statements.latex import LatexPrinter, conjuncts, name_of, width
from ..symbolic.statements.nodes import Name
from ..symbolic.statements.text import ATOM, DISJUNCTION, POWER, RELATION, SUM, Piece, op_of, sequence_stem, unfolded
from .document import Math, Part, Row, series

_ONE_ROW = 48  # characters
_KINDS = {
    "real": ("a real number", "real numbers"), "natural": ("a natural number", "natural numbers"),
    "integer": ("an integer", "integers"), "vector": ("a vector", "vectors"), "set": ("a set", "sets"),
    "sequence": ("a sequence", "sequences"), "function": ("a function", "functions"), "laws": ("a law", "laws"),
    "runs": ("a random run", "random runs"),
}  # fmt: skip


def parts_of(nodes: Iterable[Any]) -> Iterator[Any]:
    """Each distinct node within `nodes`, after those within it."""
    seen: set[Any] = set()

    def visit(node: Any) -> Iterator[Any]:
        if op_of(node) and node not in seen:
            seen.add(node)
            for arg in node.args:
                yield from visit(arg)
            yield node

    for node in nodes:
        yield from visit(node)


def definitions_in(nodes: Iterable[Any]) -> list[Any]:
    return [node for node in parts_of(nodes) if op_of(node) == "definition" and node.data != str(node.args[0])]


class Formulas(LatexPrinter):
    """`names` has the LaTeX for those terms of a result that need a name of their own."""

    def __init__(self, notation: Mapping[str, str], names: Mapping[Any, str] | None = None) -> None:
        super().__init__(notation)
        self._names = names or {}

    def piece(self, node: Any) -> Piece:
        return (self._names[node], ATOM) if node in self._names else super().piece(node)

    def ordinary(self, expression: Any) -> Piece:
        shown, strength = super().ordinary(expression)
        return shown.replace(r"\frac", r"\tfrac") if expression.is_Rational else shown, strength

    def quotient(self, above: Any, below: Any) -> Piece:
        shown, strength = super().quotient(above, below)
        if strength == POWER:  # what stands in a fraction is small already
            shown = shown.replace(r"\tfrac", r"\frac").replace(r"\Bigl", r"\bigl").replace(r"\Bigr", r"\bigr")
        return shown, strength

    def math(self, node: Any) -> Math:
        return Math(self.show(node))

    def rows(self, statement: Any, indent: int = 0) -> list[Row]:
        """Rows at one indent all hold. Those that are indented further stand under the row before them."""
        node = unfolded(statement)
        if op_of(node) == "and":
            return self._conjunction(conjuncts(node), indent)
        if not _is_nested(node):
            return [Row(self.show(node), indent=indent)]
        opening, body = self.opening(node)
        if body is sp.false and op_of(node) == "forall":
            return [Row(opening.replace("for all ", "there is no ", 1).replace(" and all ", " and "), indent=indent)]
        if op_of(node) == "exists" or _is_nested(body) or op_of(body) == "and":
            return [
                Row(opening + (r"\text{:}" * (op_of(node) != "exists")), indent=indent),
                *self.rows(body, indent + 1),
            ]
        return [Row(rf"{self.within(body, DISJUNCTION)} \quad {opening}", indent=indent)]

    def _conjunction(self, parts: list[Any], indent: int) -> list[Row]:
        rows: list[Row] = []
        for is_nested, group in groupby(dict.fromkeys(parts), _is_nested):
            if is_nested:
                rows += [row for part in group for row in self.rows(part, indent)]
                continue
            lines: list[str] = []
            for shown in self.each(group):
                if lines and width(lines[-1] + shown) + 3 * lines[-1].count(r"\quad") <= _ONE_ROW:
                    lines[-1] += rf", \quad {shown}"
                else:
                    lines.append(shown)
            rows += [Row(line, indent=indent) for line in lines]
        return rows

    def each(self, statements: Iterable[Any]) -> list[str]:
        """With `x ≥ 0` and `x ≤ 1` together, as `0 ≤ x ≤ 1`."""
        shown, below = list[str](), None
        for node in statements:
            if below and op_of(node) in ("lt", "le") and node.lhs == below[2]:
                shown[-1], below = f"{self.within(below[0], SUM)} {self.signs[below[1]]} {self.show(node)}", None
                continue
            shown.append(self.within(node, RELATION))
            if turned := {"gt": "lt", "ge": "le"}.get(op_of(node)):
                below = node.rhs, turned, node.lhs
            else:
                below = (node.lhs, node.op, node.rhs) if op_of(node) in ("lt", "le") else None
        return shown

    def stated(self, statement: Any) -> list[Row]:
        """For a statement whose number is on its first row, so that the others must be seen to go with it."""
        rows = self.rows(statement)
        for row in rows[1:]:
            row.formula = r"\text{and } " * (row.indent == 0) + row.formula
        return rows

    def opening(self, statement: Any) -> tuple[str, Any]:
        """The words that a quantified or conditional statement begins with, and the rest of it."""
        op, names = op_of(statement), []
        if op == "implies":
            return r"\text{if } " + self.listed(conjuncts(statement.args[0])), statement.args[1]
        while op_of(statement) == op:
            name, statement = statement.args[0].args
            names.append(name)
        ranges, conditions, body = self.ranges(op, names, statement)
        ranges = ranges.replace(rf"\ \{op} ", r" \text{ and all } " if op == "forall" else r" \text{ and } ")
        if op == "exists":
            verb = "are" if names[1:] else "is"
            whole = body
            for condition in reversed(conditions):
                whole = condition & whole
            return rf"\text{{there {verb} }} {ranges} \text{{ such that}}", whole
        return rf"\text{{for all }} {ranges}" + (
            rf" \text{{ with }} {self.listed(conditions)}" if conditions else ""
        ), body

    def listed(self, statements: Iterable[Any]) -> str:
        return r",\ ".join(self.each(statements))

    def definition(self, node: Any) -> list[Row]:
        if op_of(node) != "definition":
            return [Row(f"{self.show(node)} := {super().piece(node)[0]}")]
        names, body = _opened(node.args[0])
        head = self.show(node(*names) if names else node)
        if node.term.sort.kind == "function" and getattr(body, "term", node.term).sort == BOOL:
            rows = self.rows(body, 1)
            if len(rows) == 1:
                return [Row(rf"{head} \text{{ means }} {rows[0].formula}")]
            return [Row(rf"{head} \text{{ means}}"), *rows]
        return [Row(f"{head} := {self.show(body)}")]

    def equated(self, name: Any, value: Any) -> str:
        names, body = _opened(value)
        return f"{self.show(name(*names) if names else name)} = {self.show(body)}"

    def kinds(self, nodes: Iterable[Any]) -> list[Part]:
        """As in "a and b are real numbers; x is a vector", for the variables of `nodes`."""
        groups: dict[tuple[str, str], list[str]] = {}
        for name in dict.fromkeys(nodes):
            shown = self.show(name)
            if _kind(name.term.sort) == "sequence" and name.name not in self.notation:
                shown = f"({shown})" if sequence_stem(name.name) != name.name else shown
            groups.setdefault((_kind(name.term.sort), name.term.sort.name * name.term.sort.is_vector), []).append(shown)
        clauses: list[Part] = []
        for kind, space in sorted(groups, key=lambda key: ([*_KINDS, key[0]].index(key[0]), key[1])):
            names = groups[kind, space]
            one, many = _KINDS.get(kind, ("an object", "objects"))
            clauses += ["; " if clauses else "", *series([Math(name)] for name in names)]
            clauses += [f" are {many}" if names[1:] else f" is {one}"]
            clauses += [" of the space of ", Math(self.name(space))] if space else []
        return clauses


def variables_in(nodes: Iterable[Any]) -> list[Any]:
    """Free or bound, apart from those that only a definition binds."""
    found = []
    for node in nodes:
        if isinstance(node, Name) and node.term.op == "variable" and name_of(node) != "·":
            found.append(node)
        elif op_of(node) == "definition":
            found += sorted(node.free_symbols & set(variables_in(node.args)), key=name_of)
        elif op_of(node):
            found += variables_in(node.args)
    return list(dict.fromkeys(found))


def _opened(function: Any) -> tuple[list[Any], Any]:
    """A function's arguments and its body."""
    names = []
    while op_of(function) == "lambda":
        name, function = function.args
        names.append(name)
    return names, function


def _is_nested(statement: Any) -> bool:
    return op_of(statement) in ("forall", "exists", "implies")


def _kind(sort: Sort) -> str:
    if sort.kind != "function":
        return sort.name.partition(" ")[0] if sort.kind == "object" else sort.kind
    is_sequence = sort.parts[0] == INTEGER and sort.parts[1].kind != "function"
    return "set" if sort.parts[1] == BOOL else "sequence" if is_sequence else "function"
