"""Inputs and violations, in words."""

from __future__ import annotations

from itertools import count
from typing import Any

import mpmath
import numpy as np

from ...symbolic.kernel.binding import instantiate
from ...symbolic.kernel.terms import Term, variable, variables
from ...symbolic.statements.lifting import lift
from ...symbolic.statements.text import spelled, text
from .evaluation import Bindings, compiled
from .laws import Law
from .model import Function, Region
from .numbers import shown
from .quantifiers import Quantifier
from .scene import Scene


def described(scene: Scene) -> str:
    """The model, with the statement's numbers and vectors, and whatever else the model did not choose."""
    values = [
        f"{spelled(name.data)} = {_shown(value)}"
        for name, value in sorted(scene.values.items(), key=lambda item: str(item[0].data))
        if name.sort.is_scalar or name.sort.is_vector or name.data not in scene.model.values or _has_name(value)
    ]
    return "; ".join(filter(None, [scene.model.description, ", ".join(values)])) or "no variables"


def _has_name(value: Any) -> bool:
    return isinstance(value, Law) or (
        isinstance(value, Function | Region) and value.description != type(value).description
    )


def _shown(value: Any, digits: int = 6) -> str:
    """Rounding error, which differs between precisions, is shown as 0."""
    if isinstance(value, np.ndarray):
        return f"({', '.join(_shown(part, digits) for part in value)})"
    if isinstance(value, float | mpmath.mpf):
        return shown(value if abs(value) > 1e-14 else 0, digits)
    return "a function" if callable(value) and not isinstance(value, Function | Region) else str(value)


def failure(scene: Scene, formula: Term) -> str:
    """Which part of a false formula is to blame, with its sides' values and those of the bound variables."""
    bindings: Bindings = ()
    chosen: list[tuple[Term, Any]] = []
    written = formula  # `written` is `formula` with names for its bound variables
    while formula.op in ("and", "or", "forall") and formula.args:
        if formula.op == "forall":
            quantifier = Quantifier(formula, compiled)
            found = quantifier.find(scene, bindings, []) or ()
            for value in reversed(found[: len(found) - len(bindings)]):
                name = _fresh(written, [*scene.values, *(name for name, _ in chosen)])
                chosen.append((name, value))
                formula, written = formula.args[0].args[0], instantiate("forall", written, [name])
            bindings = found
            continue
        pairs = list(zip(formula.args, written.args, strict=True))
        if formula.op == "and":
            pairs = [pair for pair in pairs if scene.value(pair[0], bindings) is False][:1]
        formula, written = pairs[-1]
    words = f"{text(lift(written))} fails"
    if formula.op == "exists":
        words += " on all that the model proposes"
    if chosen:
        words += " at " + ", ".join(f"{name.data} = {_shown(value)}" for name, value in chosen)
    if formula.op in ("lt", "le", "eq", "ne"):
        sides = [scene.value(side, bindings) for side in formula.args]
        shown_sides = ([_shown(side, digits) for side in sides] for digits in (6, 12))
        left, right = next((pair for pair in shown_sides if pair[0] != pair[1]), [_shown(sides[0])] * 2)
        words += f": the left side is {left} and the right side is {right}"
    return words


def _fresh(formula: Term, taken: list[Term]) -> Term:
    sort = formula.args[0].data
    letters = {"real": "xyw", "vector": sort.name[:1].lower() or "uvw", "function": "fgh", "object": "PQ"}
    used = {name.data for name in (*taken, *variables(formula))}
    names = (letter + "'" * primes for primes in count() for letter in letters.get(sort.kind, "tnk"))
    return variable(next(name for name in names if name not in used), sort)
