"""From kernel terms back to written nodes, so that a certificate or an instance can be shown."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from typing import Any

import sympy as sp

from ..kernel.binding import apply
from ..kernel.sorts import Sort
from ..kernel.terms import Term, variables
from .nodes import Name, build

_LETTERS = {"natural": "nm", "integer": "kj", "real": "xyw", "vector": "uvw", "function": "fgh", "runs": "ω"}


def lift(part: Term, written: Mapping[Term, Any] | None = None) -> Any:
    """A written node whose term means the same as `part`. Where `written` has a form for a subterm, it is used."""
    if written and part in written:
        return written[part]
    match part.op:
        case "number":
            return sp.Rational(int(part.data.p), int(part.data.q))
        case "zero" | "add" | "mul" | "neg" | "div" if _is_zero_vector(part):
            return sp.S.Zero
        case "inner" if any(map(_is_zero_vector, part.args)):
            return sp.S.Zero
        case "pi":
            return sp.pi
        case "variable" | "constant":
            return Name(part.data, part.sort, part.op == "constant")
        case "lambda":
            name = _unused(part.data, {known.data for known in variables(part)})
            return build("lambda", name, lift(apply(part, name.term), written))
        case "sqrt":
            return build("pow", lift(part.args[0], written), sp.S.Half)
        case "and" | "or" if not part.args:
            return sp.true if part.op == "and" else sp.false
    return build({"apply": "call", "untrue": "not"}.get(part.op, part.op), *(lift(arg, written) for arg in part.args))


def _is_zero_vector(part: Term) -> bool:
    """The zero vector is written as the number 0, which cannot be scaled and stay a vector."""
    if part.op in ("add", "mul", "neg", "div") and part.sort.is_vector:
        return all(_is_zero_vector(arg) for arg in part.args if arg.sort.is_vector)
    return part.op == "zero"


def _unused(sort: Sort, taken: set[str]) -> Name:
    letters = sort.name[:1].lower() if sort.is_vector and sort.name else _LETTERS.get(sort.name or sort.kind, "P")
    names = (letter + "'" * primes for primes in count() for letter in letters)
    return Name(next(name for name in names if name not in taken), sort)
