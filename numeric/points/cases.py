"""Brings formulas into the form that the searches handle best: a conjunction of smooth relations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...symbolic.kernel.logic import FALSE, all_of, any_of, conjuncts
from ...symbolic.kernel.terms import Term, make, total
from .margins import summands
from .signs import Signs

_KINKS = ("abs", "max", "min")


def pruned(formulas: Sequence[Term], signs: Signs) -> list[Term]:
    """The same conjunction, without plainly false alternatives, and with a bound on a maximum as two bounds."""
    result: list[Term] = []
    for formula in formulas:
        if formula.op == "or":
            formula = any_of(part for part in formula.args if part is not FALSE and not signs.rules_out(part))
        if formula.op in ("lt", "le") and (formula.args[0].op in ("abs", "max") or formula.args[1].op == "min"):
            formula = unkinked(formula)
        result += conjuncts(formula)
    return result


def unkinked(formula: Term, depth: int = 4) -> Term:
    """An equivalent formula, in which no summand of an inequality is a maximum, a minimum or an absolute value."""
    if formula.op in ("and", "or"):
        return (all_of if formula.op == "and" else any_of)(unkinked(part, depth) for part in formula.args)
    for side in (0, 1) if formula.op in ("lt", "le") and depth else ():
        parts = summands(formula.args[side])
        for position, (part, sign) in enumerate(parts):
            if part.op in _KINKS:
                options = []
                for option in (part.args[0], -part.args[0]) if part.op == "abs" else _operands(part, part.op):
                    parts[position] = option, sign
                    sides = list(formula.args)
                    sides[side] = total(summand if way > 0 else -summand for summand, way in parts)
                    options.append(unkinked(make(formula.op, *sides), depth - 1))
                is_choice = ((part.op == "min") ^ (sign < 0)) != side
                return any_of(options) if is_choice else all_of(options)
    return formula


def _operands(part: Term, op: str) -> list[Term]:
    return list(dict.fromkeys(x for arg in part.args for x in _operands(arg, op))) if part.op == op else [part]


def cases(formulas: Sequence[Term], splits: int) -> Iterator[list[Term]]:
    """Conjunctions that together cover `formulas`, by choosing a part of each of the last `splits` disjunctions."""
    position = next((i for i in reversed(range(len(formulas))) if formulas[i].op == "or"), None)
    if position is None or not splits:
        yield list(formulas)
        return
    for part in reversed(formulas[position].args):
        yield from cases([*formulas[:position], *conjuncts(part), *formulas[position + 1 :]], splits - 1)
