"""Written statements as plain text, in the author's order."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

import sympy as sp

from ..kernel.sorts import BOOL, INTEGER
from .lowering import term_of
from .nodes import Compound, Name, Node

QUANTIFIER, IMPLICATION, DISJUNCTION, CONJUNCTION, RELATION, SUM, PRODUCT, POWER, ATOM = range(9)
_INFIX = {
    "lt": ("<", RELATION), "le": ("≤", RELATION), "gt": (">", RELATION), "ge": ("≥", RELATION),
    "eq": ("=", RELATION), "ne": ("≠", RELATION), "and": ("and", CONJUNCTION), "or": ("or", DISJUNCTION),
    "implies": ("⇒", IMPLICATION), "iff": ("⇔", IMPLICATION),
}  # fmt: skip
_BRACKETS = {"abs": "||", "norm": "‖‖", "inner": "⟨⟩"}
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
    return _piece(expression)[0]


def spelled(name: str) -> str:
    return re.sub(r"^[A-Za-z]+", lambda word: _LETTERS.get(word[0], word[0]), name)


def unfolded(node: Any) -> Any:
    """`node`, with the arguments of an unnamed function put into its body."""
    while isinstance(node, Compound) and node.op == "call" and getattr(node.args[0], "op", "") == "lambda":
        (name, body), first, *rest = node.args[0].args, *node.args[1:]
        body = body.xreplace({name: first})
        node = body(*rest) if rest else body
    return node


def _within(expression: Any, strength: int) -> str:
    shown, own = _piece(expression)
    return shown if own >= strength else f"({shown})"


def _piece(node: Any) -> Piece:
    node = unfolded(node)
    if isinstance(node, Name):
        return spelled(node.name), ATOM
    if not isinstance(node, Node):
        return _ordinary(node)
    op, args = node.op, node.args
    if op in _INFIX:
        sign, strength = _INFIX[op]
        return f" {sign} ".join(_within(arg, strength + (op not in ("and", "or"))) for arg in args), strength
    if op in _BRACKETS:
        return _BRACKETS[op][0] + ", ".join(map(text, args)) + _BRACKETS[op][1], ATOM
    match op:
        case "add":
            return _within(args[0], SUM) + "".join(map(_summand, args[1:])), SUM
        case "neg":
            return "−" + _within(args[0], PRODUCT), SUM
        case "mul":
            return "·".join(_within(arg, PRODUCT) for arg in args), PRODUCT
        case "div":
            return f"{_within(args[0], PRODUCT)}/{_within(args[1], POWER)}", PRODUCT
        case "pow":
            return _power(*args)
        case "not":
            return "not " + _within(args[0], RELATION), CONJUNCTION
        case "forall" | "exists":
            return _quantified(node)
        case "lambda":
            return f"{args[0]} ↦ {text(args[1])}", QUANTIFIER
        case "sum":
            index, summand = args[0].args
            return f"Σ[{text(index)} = {text(args[1])}..{text(args[2])}] {_within(summand, PRODUCT)}", SUM
        case "if":
            return f"({text(args[1])} if {text(args[0])}, else {text(args[2])})", ATOM
        case "definition":
            return _definition(node)
        case "call":
            return _call(args[0], args[1:])
    return f"{op}({', '.join(map(text, args))})", ATOM


def _ordinary(expression: Any) -> Piece:
    if expression.is_Float:
        return repr(float(expression)).replace("-", "−", 1), ATOM if expression > 0 else SUM
    shown = sp.sstr(expression).replace("**", "^").replace("*", "·").replace("-", "−").replace("sqrt", "√")
    if expression in (sp.pi, sp.E):
        return "π" if expression is sp.pi else "e", ATOM
    if expression.is_Add or shown.startswith("−"):
        return shown, SUM
    return shown, ATOM if expression.is_Integer or expression.is_Symbol or expression.is_Function else PRODUCT


def _summand(node: Any) -> str:
    if getattr(node, "op", "") == "neg":
        return " − " + _within(node.args[0], PRODUCT)
    return f" − {text(-node)}" if node.is_Number and node < 0 else " + " + _within(node, PRODUCT)


def _power(base: Any, exponent: Any) -> Piece:
    if exponent is sp.S.Half:
        return "√" + _within(base, ATOM), POWER
    raised = {2: "²", 3: "³"}.get(exponent.p) if exponent.is_Integer else None
    return _within(base, ATOM) + (raised or "^" + _within(exponent, ATOM)), POWER


def _quantified(node: Any) -> Piece:
    op, names = node.op, []
    while getattr(node, "op", "") == op:
        name, node = node.args[0].args
        names.append(text(name))
    return f"{'∀' if op == 'forall' else '∃'}{', '.join(names)}: {text(node)}", QUANTIFIER


def _definition(node: Any) -> Piece:
    return spelled(node.data), ATOM


def _call(head: Any, arguments: tuple[Any, ...]) -> Piece:
    shown = list(map(text, arguments))
    if isinstance(head, Name) and head.term.op == "constant":
        match head.name, arguments:
            case "E", (law, function) if getattr(function, "op", "") == "lambda":
                return f"E[{text(function.args[0])}∼{text(law)}][{text(function.args[1])}]", ATOM
            case "grad", (function, _):
                return f"∇{_within(function, ATOM)}({shown[1]})", ATOM
    sort = term_of(head).sort
    if len(arguments) == 1 and sort.parts[1] == BOOL and getattr(head, "term", head).op != "constant":
        return f"{shown[0]} ∈ {_within(head, ATOM)}", RELATION
    if len(arguments) == 1 and sort.parts[0] == INTEGER:
        return f"{text(head)}[{shown[0]}]", ATOM
    return f"{_within(head, ATOM)}({', '.join(shown)})", ATOM
