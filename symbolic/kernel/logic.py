"""Classical connectives on formulas in negation normal form."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from .errors import IllSorted
from .limits import STEP, spend
from .terms import Term, lambda_, make

TRUE, FALSE = make("and"), make("or")
_OPPOSITE = {
    "lt": "le", "le": "lt", "eq": "ne", "ne": "eq", "and": "or", "or": "and", "forall": "exists", "exists": "forall",
}  # fmt: skip


@lru_cache(maxsize=1 << 14)
def negate(formula: Term) -> Term:
    """The negation, in normal form. Negating twice gives the very same formula."""
    op, args = formula.op, formula.args
    spend(STEP // 2 * (1 + len(args)))
    match op:
        case "lt" | "le":
            return make(_OPPOSITE[op], args[1], args[0])
        case "eq" | "ne":
            return make(_OPPOSITE[op], *args)
        case "and" | "or":
            return make(_OPPOSITE[op], *map(negate, args))
        case "forall" | "exists":
            return make(_OPPOSITE[op], lambda_(args[0].data, negate(args[0].args[0])))
        case "untrue":
            return args[0]
        case "not" | "implies":
            raise IllSorted("the formula is not in negation normal form")
    return make("untrue", formula)


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)


def disjuncts(formula: Term) -> tuple[Term, ...]:
    spend(STEP // 10 * len(formula.args))
    return formula.args if formula.op == "or" else (formula,)


def all_of(formulas: Iterable[Term]) -> Term:
    parts = tuple(dict.fromkeys(part for formula in formulas for part in conjuncts(formula)))
    return parts[0] if len(parts) == 1 else make("and", *parts)


def any_of(formulas: Iterable[Term]) -> Term:
    parts = tuple(dict.fromkeys(part for formula in formulas for part in disjuncts(formula)))
    return parts[0] if len(parts) == 1 else make("or", *parts)


def given(conditions: Iterable[Term], conclusion: Term) -> Term:
    """An implication: a disjunction of the negated conditions, and then the conclusion."""
    return TRUE if conclusion is TRUE else any_of([*map(negate, conditions), conclusion])
