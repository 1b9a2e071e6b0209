"""Written statements as plain text, in the author's order. `latex.py` is a dialect of the same printer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import sympy as sp

from ..kernel.sorts import BOOL, INTEGER
from .lowering import term_of
from .nodes import Name, Node

QUANTIFIER, IMPLICATION, DISJUNCTION, CONJUNCTION, RELATION, SUM, PRODUCT, POWER, ATOM = range(9)
_STRENGTHS = {
    **dict.fromkeys(("lt", "le", "gt", "ge", "eq", "ne"), RELATION),
    "and": CONJUNCTION, "or": DISJUNCTION, "implies": IMPLICATION, "iff": IMPLICATION,
}  # fmt: skip
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lamda mu nu xi pi rho sigma tau upsilon phi chi psi omega"
)
_LETTERS = {
    **{name: unicodedata.lookup(f"GREEK SMALL LETTER {name}") for name in _GREEK.split()},
    **{name.title(): unicodedata.lookup(f"GREEK CAPITAL LETTER {name}") for name in _GREEK.split()},
    "lambda": "λ", "ell": "ℓ",
}  # fmt: skip
Piece = tuple[str, int]  # some text, and how tightly it binds


def text(expression: Any) -> str:
    return Printer().show(expression)


def spelled(name: str) -> str:
    return re.sub(r"[A-Za-z]+", lambda word: _LETTERS.get(word[0], word[0]), name)


def unfolded(node: Any) -> Any:
    """`node`, with `f(x)(y)` as `f(x, y)`, and the arguments of an unnamed function put into its body."""
    while getattr(node, "op", "") == "call" and getattr(head := node.args[0], "op", "") in ("lambda", "call"):
        if head.op == "call":
            node = head.args[0](*head.args[1:], *node.args[1:])
        else:
            body, rest = head.args[1].subs(head.args[0], node.args[1]), node.args[2:]
            node = body(*rest) if rest else body
    return node


def as_partial_call(function: Any) -> tuple[Any, tuple[Any, ...]]:
    """`x ↦ f(a, x)` and `f(a)` as `f` and `(a,)`. Any other function has no fixed arguments."""
    function = unfolded(function)
    if getattr(function, "op", "") == "lambda":
        name, body = function.args[0], unfolded(function.args[1])
        is_call = getattr(body, "op", "") == "call" and body.args[-1] == name
        if is_call and not any(name in part.free_symbols for part in body.args[:-1]):
            return body.args[0], body.args[1:-1]
    return (function.args[0], function.args[1:]) if getattr(function, "op", "") == "call" else (function, ())


def sequence_stem(name: str) -> str:
    """A sequence named `x_t` has its index in the place of the `t`."""
    return re.sub(r"_[a-z]$", "", name)


def op_of(node: Any) -> str:
    """The operation of a written node; an ordinary SymPy object has none."""
    return str(getattr(node, "op", ""))


class Printer:
    """Decides what needs brackets, and writes plain text. A dialect overrides the signs and the forms."""

    signs: Mapping[str, str] = {
        "lt": "<", "le": "≤", "gt": ">", "ge": "≥", "eq": "=", "ne": "≠", "and": "and", "or": "or", "implies": "⇒",
        "iff": "⇔", "minus": "−", "not": "not ", "lambda": "↦", "in": "∈", "grad": "∇", "supp": "supp ", "Pr": "Pr",
    }  # fmt: skip
    fences: Mapping[str, tuple[str, str]] = {
        "round": ("(", ")"), "square": ("[", "]"), "abs": ("|", "|"), "norm": ("‖", "‖"), "inner": ("⟨", "⟩"),
    }  # fmt: skip

    def show(self, node: Any) -> str:
        return self.piece(node)[0]

    def within(self, node: Any, strength: int) -> str:
        shown, own = self.piece(node)
        return shown if own >= strength else self.fenced("round", shown)

    def piece(self, node: Any) -> Piece:
        node = unfolded(node)
        if isinstance(node, Name):
            return self.name(node.name), ATOM
        if not isinstance(node, Node):
            return self.ordinary(node)
        op, args = node.op, node.args
        if strength := _STRENGTHS.get(op):
            parts = [self.within(arg, strength + (op not in ("and", "or"))) for arg in args]
            return f" {self.signs[op]} ".join(parts), strength
        match op:
            case "abs" | "norm" | "inner":
                return self.fenced(op, *map(self.show, args)), ATOM
            case "add":
                return self.within(args[0], SUM) + "".join(map(self._summand, args[1:])), SUM
            case "neg":
                return self.signs["minus"] + self.within(args[0], PRODUCT), SUM
            case "mul":
                shown = self.product(args)
                return shown, SUM if shown.startswith(self.signs["minus"]) else PRODUCT
            case "div":
                return self.quotient(*args)
            case "pow":
                return self.power(*args)
            case "not":
                return self.negation(args[0])
            case "forall" | "exists":
                names = []
                while op_of(node) == op:
                    name, node = node.args[0].args
                    names.append(name)
                return self.quantified(op, names, node), QUANTIFIER
            case "lambda":
                return f"{self.show(args[0])} {self.signs[op]} {self.show(args[1])}", QUANTIFIER
            case "sum":
                return self.summation(*args[0].args, *args[1:])
            case "if":
                return self.cases(*args)
            case "holds":
                return self.piece(args[0])
            case "definition":
                return self.name(node.data), ATOM
            case "call":
                return self._call(args[0], args[1:])
        return self.applied(self.function(op), args), ATOM

    def _summand(self, node: Any) -> str:
        if op_of(node) == "neg":
            return f" {self.signs['minus']} {self.within(node.args[0], PRODUCT)}"
        if node.is_Number and node < 0:
            return f" {self.signs['minus']} {self.show(-node)}"
        return " + " + self.within(node, PRODUCT)

    def _call(self, head: Any, arguments: tuple[Any, ...]) -> Piece:
        is_operator = isinstance(head, Name) and head.term.op == "constant"
        match head.name if is_operator else "", arguments:
            case "E", (law, function) if op_of(function) == "lambda":
                mean = self.expectation(self.show(function.args[0]), self.show(law))
                return mean + self.fenced("square", self.show(function.args[1])), ATOM
            case "grad" | "differentiable", (function, point):
                inner, fixed = as_partial_call(function)
                applied = self.applied(self.signs["grad"] + self.within(inner, ATOM), (*fixed, point))
                return (applied, ATOM) if head.name == "grad" else (applied + self.words(" exists"), RELATION)
            case "Pr", (event,) if op_of(event) == "lambda":
                return self.signs["Pr"] + self.fenced("square", self.show(event.args[1])), ATOM
            case "supports", (law, outcome):
                return f"{self.show(outcome)} {self.signs['in']} {self.signs['supp']}{self.show(law)}", RELATION
            case "closed", (region,) if not as_partial_call(region)[1]:
                return self.within(as_partial_call(region)[0], ATOM) + self.words(" is closed"), RELATION
        sort = term_of(head).sort
        if len(arguments) == 1 and sort.parts[1] == BOOL and not is_operator:
            return f"{self.show(arguments[0])} {self.signs['in']} {self.within(head, ATOM)}", RELATION
        if sort.parts[0] == INTEGER and (entry := self.entry(head, arguments)):
            return entry, ATOM
        return self.applied(self.within(head, ATOM), arguments), ATOM

    def applied(self, head: str, arguments: tuple[Any, ...]) -> str:
        return head + self.fenced("round", *map(self.show, arguments))

    def factors(self, args: tuple[Any, ...]) -> list[str]:
        is_signed = op_of(args[0]) in ("neg", "mul") or args[0].is_Number
        first = self.within(args[0], SUM if is_signed else PRODUCT)
        return [first, *(self.within(arg, PRODUCT if op_of(arg) == "mul" else POWER) for arg in args[1:])]

    # The forms, which differ from one dialect to another.

    def name(self, name: str) -> str:
        return spelled(name)

    def words(self, words: str) -> str:
        return words

    def function(self, op: str) -> str:
        return op

    def fenced(self, kind: str, *parts: str) -> str:
        return ", ".join(parts).join(self.fences[kind])

    def product(self, args: tuple[Any, ...]) -> str:
        return "·".join(self.factors(args))

    def quotient(self, above: Any, below: Any) -> Piece:
        return f"{self.within(above, PRODUCT)}/{self.within(below, POWER)}", PRODUCT

    def power(self, base: Any, exponent: Any) -> Piece:
        if exponent is sp.S.Half:
            return "√" + self.within(base, ATOM), POWER
        raised = {2: "²", 3: "³"}.get(exponent.p) if exponent.is_Integer else None
        return self.within(base, ATOM) + (raised or "^" + self.within(exponent, ATOM)), POWER

    def negation(self, statement: Any) -> Piece:
        return self.signs["not"] + self.within(statement, RELATION), CONJUNCTION

    def quantified(self, op: str, names: list[Any], body: Any) -> str:
        return f"{'∀' if op == 'forall' else '∃'}{', '.join(map(self.show, names))}: {self.show(body)}"

    def summation(self, index: Any, summand: Any, low: Any, high: Any) -> Piece:
        return f"Σ[{self.show(index)} = {self.show(low)}..{self.show(high)}] {self.within(summand, PRODUCT)}", SUM

    def cases(self, condition: Any, then: Any, otherwise: Any) -> Piece:
        chosen = f"{self.show(then)}{self.words(' if ')}{self.show(condition)}"
        return self.fenced("round", chosen, self.words("else ") + self.show(otherwise)), ATOM

    def expectation(self, outcome: str, law: str) -> str:
        return f"E[{outcome}∼{law}]"

    def entry(self, sequence: Any, arguments: tuple[Any, ...]) -> str | None:
        """A sequence at an index, or None to write it as a function."""
        if len(arguments) > 1:
            return None
        return f"{sequence_stem(self.within(sequence, ATOM))}[{self.show(arguments[0])}]"

    def ordinary(self, expression: Any) -> Piece:
        if expression.is_Float:
            return repr(float(expression)).replace("-", "−", 1), ATOM if expression > 0 else SUM
        shown = sp.sstr(expression).replace("**", "^").replace("*", "·").replace("-", "−").replace("sqrt", "√")
        shown = re.sub(r"√\((\d+)\)", r"√\1", shown)
        if expression in (sp.pi, sp.E):
            return "π" if expression is sp.pi else "e", ATOM
        if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
            return self.power(*expression.args)
        shown = re.sub(r"\bpi\b", "π", shown)
        if expression.is_Add or shown.startswith("−"):
            return shown, SUM
        return shown, ATOM if expression.is_Integer or expression.is_Symbol or expression.is_Function else PRODUCT
