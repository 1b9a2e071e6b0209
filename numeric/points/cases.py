"""Brings formulas into the form that the searches handle best: a conjunction of smooth relations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ...symbolic.kernel.logic import FALSE, all_of, any_of, conjuncts
from ...symbolic.kernel.terms import Term, make, total
from .margins import summands
from .signs import Signs

_MAX_CASES = 12


def pruned(formulas: Sequence[Term], signs: Signs) -> list[Term]:
    """The same conjunction, without plainly false alternatives, and with a bound on a maximum as two bounds."""
    result: list[Term] = []
    for formula in formulas:
        if formula.op == "or":
            formula = any_of(part for part in formula.args if part is not FALSE and not signs.rules_out(part))
        if formula.op in ("lt", "le") and (formula.args[0].op in ("abs", "max") or formula.args[1].op == "min"):
            formula = _unkinked(formula, signs, 1)
        result += conjuncts(formula)
    return result


def cases(formulas: Sequence[Term], signs: Signs) -> list[list[Term]]:
    """Conjunctions that each choose a part of the last disjunctions. The claim's plain failure comes first."""
    smooth = conjuncts(_unkinked(all_of(formulas), signs, 4))
    finer = list(islice(_choices(smooth, 2), _MAX_CASES + 1))
    return finer if len(finer) <= _MAX_CASES else list(islice(_choices(smooth, 1), 2 * _MAX_CASES))


def _choices(formulas: Sequence[Term], splits: int) -> Iterator[list[Term]]:
    position = next((i for i in reversed(range(len(formulas))) if formulas[i].op == "or"), None)
    if position is None or not splits:
        yield list(formulas)
        return
    for part in reversed(formulas[position].args):
        yield from _choices([*formulas[:position], *conjuncts(part), *formulas[position + 1 :]], splits - 1)


def _unkinked(formula: Term, signs: Signs, depth: int) -> Term:
    """An equivalent formula, without up to `depth` of the maxima, minima and absolute values in each inequality."""
    if formula.op in ("and", "or"):
        return (all_of if formula.op == "and" else any_of)(_unkinked(part, signs, depth) for part in formula.args)
    for side in (0, 1) if formula.op in ("lt", "le") and depth else ():
        parts = summands(formula.args[side])
        for position, (part, sign) in enumerate(parts):
            if kink := _kink(part, signs):
                options, sides = [], list(formula.args)
                for operand in kink[1]:
                    parts[position] = operand, sign
                    sides[side] = total(summand if way > 0 else -summand for summand, way in parts)
                    options.append(_unkinked(make(formula.op, *sides), signs, depth - 1))
                is_choice = ((kink[0] == "min") ^ (sign < 0)) != side
                return any_of(options) if is_choice else all_of(options)
    return formula


def _kink(part: Term, signs: Signs, depth: int = 3) -> tuple[str, list[Term]] | None:
    """`part` as the maximum or minimum of some terms, looking inside operations that keep order."""
    op, args = part.op, part.args
    if op == "abs":
        return "max", [args[0], -args[0]]
    if op in ("max", "min"):
        return op, _operands(part, op)
    is_power = op == "pow" and args[1].op == "number" and args[1].data > 0
    for position in range(len(args) if op == "mul" else is_power or op == "div") if depth else ():
        before, after = args[:position], args[position + 1 :]
        if (kink := _kink(args[position], signs, depth - 1)) and all(
            map(signs.level, kink[1] if is_power else before + after)
        ):
            return kink[0], [make(op, *before, operand, *after) for operand in kink[1]]
    return None


def _operands(part: Term, op: str) -> list[Term]:
    return list(dict.fromkeys(x for arg in part.args for x in _operands(arg, op))) if part.op == op else [part]
