"""Every operation, with the sorts that it takes and gives.

add mul neg div pow sqrt exp log abs max min    arithmetic; `add` and `mul` take two or more arguments
inner norm                                      within one space
sum(f, low, high)                               f(low) + ... + f(high), and 0 when high < low
if(condition, then, otherwise)
apply(f, argument, ...)
lt le eq ne whole untrue and or forall exists   formulas in negation normal form; whole(x): x is an integer
not implies                                     in statements only; `meaning.holds` removes them
"""

from __future__ import annotations

from functools import lru_cache

from .errors import IllSorted
from .sorts import BOOL, INTEGER, NATURAL, REAL, Sort

_ON_REALS = {
    "sqrt": (1, REAL), "exp": (1, REAL), "log": (1, REAL), "lt": (2, BOOL), "le": (2, BOOL), "whole": (1, BOOL),
}  # fmt: skip
_CONNECTIVES = {"not": 1, "untrue": 1, "implies": 2}
_VERBS = {
    "add": "add", "mul": "multiply", "div": "divide", "pow": "take a power with", "inner": "take an inner product of",
    "lt": "order", "le": "order", "eq": "equate", "ne": "equate",
}  # fmt: skip


@lru_cache(maxsize=1 << 12)
def sort_of(op: str, sorts: tuple[Sort, ...]) -> Sort:
    result = _result(op, list(sorts))
    if result is None:
        shown = " and ".join(dict.fromkeys("a scalar" if sort.is_scalar else f"a {sort}" for sort in sorts))
        raise IllSorted(f"cannot {_VERBS.get(op, f'use {op} on')} {shown or 'nothing'}")
    return result


def _common(sorts: list[Sort]) -> Sort | None:
    """The narrowest sort that holds all of `sorts`."""
    widest = sorts[0]
    for sort in sorts:
        if sort is not widest and not sort.fits(widest):
            if not widest.fits(sort):
                return None
            widest = sort
    return widest


def _additive(sort: Sort | None) -> Sort | None:
    return sort if sort and (sort.is_scalar or sort.is_vector) else None


def _result(op: str, sorts: list[Sort]) -> Sort | None:
    match op, sorts:
        case "add", [_, _, *_]:
            return _additive(_common(sorts))
        case "mul", [_, _, *_]:
            others = [sort for sort in sorts if not sort.is_scalar]
            return _common(sorts) if not others else _additive(others[0]) if len(others) == 1 else None
        case "neg", [sort]:
            return INTEGER if sort == NATURAL else _additive(sort)
        case "div", [top, bottom] if bottom.is_scalar:
            return REAL if top.is_scalar else _additive(top)
        case "pow", [base, exponent] if base.is_scalar and exponent.is_scalar:
            return base if exponent == NATURAL else REAL
        case ("abs", [_]) | ("max" | "min", [_, _]) if all(sort.is_scalar for sort in sorts):
            return _common(sorts)
        case ("norm", [first]) | ("inner", [first, _]) if first.is_vector and first == sorts[-1]:
            return REAL
        case "sum", [Sort("function", _, (index, value)), low, high]:
            return _additive(value) if index == INTEGER and low.fits(INTEGER) and high.fits(INTEGER) else None
        case "if", [condition, *branches] if condition == BOOL and len(branches) == 2:
            return _additive(_common(branches))
        case "eq" | "ne", [first, _] if first.kind not in ("function", BOOL.kind):
            return BOOL if _common(sorts) else None
        case "forall" | "exists", [Sort("function", _, (_, body))] if body == BOOL:
            return BOOL
        case "apply", [head, *arguments] if arguments:
            for argument in arguments:
                if head.kind != "function" or not argument.fits(head.parts[0]):
                    return None
                head = head.parts[1]
            return head
    if op in _ON_REALS and len(sorts) == _ON_REALS[op][0] and all(sort.is_scalar for sort in sorts):
        return _ON_REALS[op][1]
    if (op in ("and", "or") or len(sorts) == _CONNECTIVES.get(op)) and all(sort == BOOL for sort in sorts):
        return BOOL
    return None
