"""Written statements as plain text, in the author's order."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

import sympy as sp

from ..kernel.sorts import BOOL, INTEGER
from .lowering import term_of
from .nodes import Name, Node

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
            shown = "·".join([_leading(args[0]), *map(_factor, args[1:])])
            return shown, SUM if shown.startswith("−") else PRODUCT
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
        case "holds":
            return _piece(args[0])
        case "definition":
            return spelled(node.data), ATOM
        case "call":
            return _call(args[0], args[1:])
    return f"{op}({', '.join(map(text, args))})", ATOM


def _ordinary(expression: Any) -> Piece:
    if expression.is_Float:
        return repr(float(expression)).replace("-", "−", 1), ATOM if expression > 0 else SUM
    shown = sp.sstr(expression).replace("**", "^").replace("*", "·").replace("-", "−").replace("sqrt", "√")
    shown = re.sub(r"√\((\d+)\)", r"√\1", shown)
    if expression in (sp.pi, sp.E):
        return "π" if expression is sp.pi else "e", ATOM
    if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
        return _power(*expression.args)
    shown = re.sub(r"\bpi\b", "π", shown)
    if expression.is_Add or shown.startswith("−"):
        return shown, SUM
    return shown, ATOM if expression.is_Integer or expression.is_Symbol or expression.is_Function else PRODUCT


def _leading(node: Any) -> str:
    is_signed = getattr(node, "op", "") in ("neg", "mul") or node.is_Number
    return _within(node, SUM if is_signed else PRODUCT)


def _factor(node: Any) -> str:
    return _within(node, PRODUCT if getattr(node, "op", "") == "mul" else POWER)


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


def _call(head: Any, arguments: tuple[Any, ...]) -> Piece:
    shown = list(map(text, arguments))
    is_operator = isinstance(head, Name) and head.term.op == "constant"
    match head.name if is_operator else "", arguments:
        case "E", (law, function) if getattr(function, "op", "") == "lambda":
            return f"E[{text(function.args[0])}∼{text(law)}][{text(function.args[1])}]", ATOM
        case "grad" | "differentiable", (function, point):
            inner, fixed = as_partial_call(function)
            applied = f"{_within(inner, ATOM)}({', '.join(map(text, (*fixed, point)))})"
            return (f"∇{applied}", ATOM) if head.name == "grad" else (f"∇{applied} exists", RELATION)
        case "Pr", (event,) if getattr(event, "op", "") == "lambda":
            return f"Pr[{text(event.args[1])}]", ATOM
        case "supports", _:
            return f"{shown[1]} ∈ supp {shown[0]}", RELATION
        case "closed", (region,) if not as_partial_call(region)[1]:
            return f"{_within(as_partial_call(region)[0], ATOM)} is closed", RELATION
    sort = term_of(head).sort
    if len(arguments) == 1 and sort.parts[1] == BOOL and not is_operator:
        return f"{shown[0]} ∈ {_within(head, ATOM)}", RELATION
    if len(arguments) == 1 and sort.parts[0] == INTEGER:
        return f"{sequence_stem(_within(head, ATOM))}[{shown[0]}]", ATOM
    return f"{_within(head, ATOM)}({', '.join(shown)})", ATOM
