r"""Written statements as LaTeX, in the author's order.

A formula has one reading, up to how a product is grouped. Each opening bracket differs from its closing one,
`f(x)` is a call and `a\,(x)` a product. Brackets have fixed sizes, so a line may break inside them.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from typing import Any

import sympy as sp

from ..kernel.sorts import INTEGER, NATURAL
from .declarations import all_of
from .nodes import Name
from .spelling import symbol
from .text import (
    ATOM,
    DISJUNCTION,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    Piece,
    Printer,
    as_partial_call,
    op_of,
    sequence_stem,
    unfolded,
)

WIDEST = 26  # in characters: a fraction, root or table of cases cannot break, so a wider one is written on the line
_RANGES = {NATURAL: r"\mathbb{N}", INTEGER: r"\mathbb{Z}"}
_SILENT = re.compile(r"\\(?:math\w+|text|operatorname|[bB]igg?[lr]|t?frac|bar|hat|tilde|overline|[,;!])")


def latex(node: Any, notation: Mapping[str, str] | None = None) -> str:
    """`notation` gives the author's own LaTeX for a name. It may place the arguments, as `#1`, `#2`, ..."""
    return LatexPrinter(notation).show(node)


def width(formula: str) -> int:
    """About how many characters `formula` sets."""
    return len(re.sub(r"\\[A-Za-z]+|[{}_^\s]", lambda part: "x" * (len(part[0]) > 1), _SILENT.sub(" ", formula)))


class LatexPrinter(Printer):
    signs: Mapping[str, str] = {
        "lt": "<", "le": r"\le", "gt": ">", "ge": r"\ge", "eq": "=", "ne": r"\ne", "and": r"\text{ and }",
        "or": r"\text{ or }", "implies": r"\implies", "iff": r"\iff", "minus": "-", "not": r"\neg ",
        "lambda": r"\mapsto", "in": r"\in", "grad": r"\nabla ", "supp": r"\operatorname{supp} ", "Pr": r"\Pr",
    }  # fmt: skip
    fences: Mapping[str, tuple[str, str]] = {
        "round": ("(", ")"), "square": ("[", "]"), "abs": (r"\lvert ", r" \rvert"), "norm": (r"\lVert ", r" \rVert"),
        "inner": (r"\langle ", r" \rangle"),
    }  # fmt: skip

    def __init__(self, notation: Mapping[str, str] | None = None) -> None:
        self.notation = notation or {}
        self._pieces: dict[Any, Piece] = {}

    def piece(self, node: Any) -> Piece:
        """Remembered, as a part is printed once to be measured and once more to be placed."""
        if node not in self._pieces:
            self._pieces[node] = self._piece(node)
        return self._pieces[node]

    def _piece(self, node: Any) -> Piece:
        node = unfolded(node)
        if op_of(node) == "call":
            form = self.notation.get(name_of(node.args[0]), "")
            if max(map(int, re.findall("#([1-9])", form)), default=0) == len(node.args) - 1:
                return re.sub("#([1-9])", lambda place: self.show(node.args[int(place[1])]), form), ATOM
        if (
            op_of(node) == "lambda"
            and name_of(node.args[0]) == "·"
            and not (call := as_partial_call(node))[1]
            and call[0] != node
        ):
            return self.piece(call[0])
        if op_of(node) == "or":  # no reader should need to know that "and" binds more tightly
            return f" {self.signs['or']} ".join(self._disjuncts(node)), DISJUNCTION
        return super().piece(node)

    def _disjuncts(self, node: Any) -> list[str]:
        if op_of(node) != "or":
            return [self.within(node, RELATION)]
        return [shown for part in node.args for shown in self._disjuncts(part)]

    def name(self, name: str) -> str:
        if name not in self.notation:
            return symbol(name)
        return re.sub("#[1-9]", r"{\\cdot}", self.notation[name])

    def words(self, words: str) -> str:
        return rf"\text{{{words}}}"

    def function(self, op: str) -> str:
        return f"\\{op}" if op in ("exp", "log", "max", "min") else rf"\operatorname{{{op}}}"

    def applied(self, head: str, arguments: tuple[Any, ...]) -> str:
        if head == r"\log" and len(arguments) == 2:
            head, arguments = rf"\log_{{{self.show(arguments[1])}}}", arguments[:1]
        return super().applied(head, arguments)

    def fenced(self, kind: str, *parts: str) -> str:
        inside, (left, right) = ", ".join(parts), self.fences[kind]
        if size := r"\Bigg" if r"\begin" in inside else r"\Big" if re.search(r"\\(frac|sum)", inside) else "":
            left, right = f"{size}l{left}", right.replace(right.strip(), f"{size}r{right.strip()}")
        return left + inside + right

    def product(self, args: tuple[Any, ...]) -> str:
        factors = self.factors(args)
        if op_of(args[-1]) == "sum":
            factors[-1] = self.show(args[-1])
        for place, arg in enumerate(args[:-1]):
            if self._is_open(arg) and (place == 0 or op_of(arg) == "mul"):
                factors[place] = self.fenced("round", factors[place])
        return "".join(left + _times(left, right) for left, right in pairwise(factors)) + factors[-1]

    def _is_open(self, factor: Any) -> bool:
        """Whether it would seem to take in a factor that follows it."""
        if op_of(factor) in ("mul", "neg"):
            return self._is_open(factor.args[-1])
        return op_of(factor) in ("sum", "div") and self.piece(factor)[1] == PRODUCT

    def quotient(self, above: Any, below: Any) -> Piece:
        top, bottom = self.show(above), self.show(below)
        if max(width(top), width(bottom)) > WIDEST:
            return f"{self.within(above, POWER)} / {self.within(below, POWER)}", PRODUCT
        return rf"\frac{{{top}}}{{{bottom}}}", POWER

    def power(self, base: Any, exponent: Any) -> Piece:
        if exponent is sp.S.Half and width(inside := self.show(base)) <= WIDEST:
            return rf"\sqrt{{{inside}}}", POWER
        shown = self.within(base, ATOM)
        if re.search(r"(\^\{[^{}]*\}|\^.|')$", shown) or op_of(base) == "log":
            shown = self.fenced("round", shown)
        elif name_of(base) in self.notation:
            shown = f"{{{shown}}}"
        raised = f"{exponent.p}/{exponent.q}" if exponent.is_Rational and exponent.q > 1 else self.show(exponent)
        return f"{shown}^{{{raised}}}", POWER

    def negation(self, statement: Any) -> Piece:
        return self.signs["not"] + self.within(statement, ATOM), RELATION

    def quantified(self, op: str, names: list[Any], body: Any) -> str:
        ranges, conditions, body = self.ranges(op, names, body)
        if conditions:
            body = all_of(conditions) >> body if op == "forall" else all_of([*conditions, body])
        return rf"\{op} {ranges} \colon {self.show(body)}"

    def ranges(self, op: str, names: list[Any], body: Any) -> tuple[str, list[Any], Any]:
        r"""Bound names as `x, y \in S`, with the conditions that this leaves out, and the statement under them."""
        conditions: list[Any] = []
        if op_of(body) == ("implies" if op == "forall" else "and"):
            conditions, body = [part for arg in body.args[:-1] for part in conjuncts(arg)], body.args[-1]
        groups: list[tuple[list[str], str]] = []
        for name in names:
            region = _RANGES.get(name.term.sort, "")
            member = next((fact for fact in conditions if _is_membership(fact, name, names)), None)
            if member is not None and not region and "#" not in self.notation.get(name_of(member.args[0]), ""):
                conditions.remove(member)
                region = self.show(member.args[0])
            if not groups or groups[-1][1] != region:
                groups.append(([], region))
            groups[-1][0].append(self.show(name))
        shown = [", ".join(group) + (rf" \in {region}" if region else "") for group, region in groups]
        joined = "".join(part + (r",\ " if r"\in" in part else rf"\ \{op} ") for part in shown[:-1]) + shown[-1]
        return joined, conditions, body

    def summation(self, index: Any, summand: Any, low: Any, high: Any) -> Piece:
        limits = f"_{{{self.show(index)} = {self.show(low)}}}^{{{self.show(high)}}}"
        return rf"\sum{limits} {self.within(summand, PRODUCT)}", PRODUCT

    def cases(self, condition: Any, then: Any, otherwise: Any) -> Piece:
        rows, last = [(then, condition)], otherwise
        while op_of(last) == "if":
            rows.append((last.args[1], last.args[0]))
            last = last.args[2]
        shown = [(self.show(value), rf"\text{{if }} {self.show(test)}") for value, test in rows]
        shown.append((self.show(last), r"\text{otherwise}"))
        if sum(max(map(width, column)) for column in zip(*shown, strict=True)) > WIDEST:
            return super().cases(condition, then, otherwise)
        return r"\begin{cases} " + r" \\ ".join(map(" & ".join, shown)) + r" \end{cases}", SUM

    def expectation(self, outcome: str, law: str) -> str:
        return rf"\mathbb{{E}}_{{{outcome} \sim {law}}}"

    def entry(self, sequence: Any, arguments: tuple[Any, ...]) -> str | None:
        name, index = name_of(sequence), self.show(arguments[0])
        if not name:
            return None
        shown = f"{{{self.name(name)}}}_{{{index}}}" if name in self.notation else symbol(sequence_stem(name), index)
        return self.applied(shown, arguments[1:]) if arguments[1:] else shown

    def value(self, value: Any) -> str:
        """Of a witness: a number, a vector, a table of a function's values, or a function."""
        if value is None:
            return r"\text{undefined}"
        if isinstance(value, list | tuple | sp.Tuple):
            return self.fenced("round", *map(self.value, value))
        if isinstance(value, dict):
            keys = [r"\text{else}" if key is ... else self.value(key if key[1:] else key[0]) for key in value]
            return self.fenced(
                "square", *(rf"{k} \mapsto {self.value(v)}" for k, v in zip(keys, value.values(), strict=True))
            )
        if value in (sp.true, sp.false):
            return rf"\text{{{str(value).lower()}}}"
        if value.is_Rational and max(abs(value.p), value.q) > 10**WIDEST:
            return rf"{{\approx}} {sp.latex(sp.N(value, 6))}"
        return self.show(value)

    def ordinary(self, expression: Any) -> Piece:
        if expression.is_Float:
            shown = f"{Decimal(repr(float(expression))):f}"
            return shown, SUM if shown.startswith("-") else ATOM
        if expression.is_Rational and expression.q > 1:
            shown = rf"\frac{{{abs(expression.p)}}}{{{expression.q}}}"
            return (shown, POWER) if expression > 0 else (f"-{shown}", SUM)
        if expression is sp.E:
            return r"\mathrm{e}", ATOM
        shown = sp.latex(expression, symbol_names={free: self.name(free.name) for free in expression.free_symbols})
        if expression.is_Relational or (expression.is_Boolean and expression.args):
            return shown, RELATION if expression.is_Relational else 0
        if expression.is_Add or shown.startswith("-") or isinstance(expression, sp.Sum | sp.Piecewise):
            return shown, SUM
        return shown, PRODUCT if expression.is_Mul else POWER if expression.args else ATOM


def name_of(node: Any) -> str:
    """Of a variable or a definition. Anything else has none."""
    return str(node.name if isinstance(node, Name) else node.data if op_of(node) == "definition" else "")


def conjuncts(statement: Any) -> list[Any]:
    return [part for arg in statement.args for part in conjuncts(arg)] if op_of(statement) == "and" else [statement]


def _is_membership(fact: Any, name: Any, bound: list[Any]) -> bool:
    if op_of(fact) != "call" or fact.args[1:] != (name,) or not name_of(region := fact.args[0]):
        return False
    return bool(region.term.op != "constant" and region.free_symbols.isdisjoint(bound))


def _times(left: str, right: str) -> str:
    """What stands between two factors, so that they read as neither one numeral nor a call."""
    if re.match(r"\d|\\t?frac\{\d+\}\{\d+\}", right) or (left[-1].isdigit() and right.startswith(r"\frac")):
        return r" \cdot "
    is_word = right.startswith(r"\mathrm") or re.search(r"(?<!\{)\\mathrm\{\w+\}$", left)
    are_bars = left.endswith("ert") and "ert" in right[:12]
    is_like_a_call = right.startswith(("(", r"\Bigl(", r"\Biggl(")) and not re.search(r"[\d)]$", left)
    return r"\," if is_like_a_call or are_bars or is_word else " "
