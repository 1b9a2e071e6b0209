"""Tells the `abs`, `max` and `min` that their bounds describe in full from those that need cases."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ...kernel.logic import negate
from ...kernel.rules import Axiom, Have, Product
from ...kernel.terms import ONE, ZERO, Term, le, lt, make
from ..goal import Goal
from ..scalars.pieces import PIECEWISE
from .identities import identity
from .lengths import is_geometric, plain_norms


def add_bounds(goal: Goal) -> None:
    """Those of each piece, and the sign of whatever bounds a norm, which squaring would lose."""
    for fact in goal.relations:
        _distribute(goal, fact)
    for fact in goal.relations:
        if fact.op in ("lt", "le") and fact.args[0].op == "norm" and not _is_settled(fact.args[1], goal):
            (sign,) = goal.add(Axiom("norm_nonneg", fact.args[0].args))
            products = [Product(ONE, (part,)) for part in (sign, fact, lt(fact.args[1], ZERO))]
            goal.add(Have(le(ZERO, fact.args[1]), (identity(products, [], goal),)))
            goal.drop(sign)
        for piece, _ in pieces_of(fact):
            if piece.op != "if":
                goal.add(Axiom(f"{piece.op}_bounds", piece.args))


def _distribute(goal: Goal, fact: Term) -> None:
    """A lower bound on the least of some lengths is one on each, which can be squared. Likewise for the greatest."""
    for side, op in enumerate(("max", "min") if fact.op in ("lt", "le") else ()):
        if (piece := fact.args[side]).op == op and plain_norms(piece):
            (bounds,) = goal.add(Axiom(f"{op}_bounds", piece.args))
            goal.drop(fact, *bounds.args)
            for arg, bound in zip(piece.args, bounds.args, strict=True):
                part = make(fact.op, fact.args[0], arg) if side else make(fact.op, arg, fact.args[1])
                goal.add(Have(part, (identity([Product(ONE, (f,)) for f in (fact, bound, negate(part))], [], goal),)))
                goal.focus += [part] * (fact in goal.focus)
                _distribute(goal, part)
            goal.focus = [aim for aim in goal.focus if aim is not fact]
            return


def _is_settled(bound: Term, goal: Goal) -> bool:
    return bound.op == "number" or is_geometric(bound) or le(ZERO, bound) in goal.known or lt(ZERO, bound) in goal.known


@lru_cache(maxsize=1 << 12)
def pieces_of(fact: Term) -> tuple[tuple[Term, bool], ...]:
    """Innermost first, each with whether it needs cases."""
    direction = int(fact.op in ("lt", "le"))
    return tuple(dict.fromkeys([*_pieces(fact.args[0], -direction), *_pieces(fact.args[1], direction)]))


def _pieces(part: Term, direction: int) -> Iterator[tuple[Term, bool]]:
    """`direction` is 1 where a larger value helps the fact to be true, -1 where a smaller does, and otherwise 0."""
    if not _has_piece(part):
        return
    inner = direction if part.op in ("add", "max", "min") else -direction if part.op == "neg" else 0
    others = [arg for arg in part.args if arg.op != "number"]
    if len(others) == 1 and (part.op == "mul" or (part.op == "div" and others[0] is part.args[0])):
        inner = direction * (-1) ** sum(arg.op == "number" and arg.data < 0 for arg in part.args)
    for arg in part.args:
        yield from _pieces(arg, inner)
    if part.op in PIECEWISE:
        yield part, part.op == "if" or direction != (1 if part.op == "min" else -1)


@lru_cache(maxsize=1 << 14)
def _has_piece(part: Term) -> bool:
    return part.op in PIECEWISE or (part.op not in ("lambda", "apply") and any(map(_has_piece, part.args)))
