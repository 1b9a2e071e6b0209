"""Chooses the facts to try first, so that irrelevant assumptions cost little."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from ...kernel.terms import PI, Term, variables

Item = TypeVar("Item")
_ARITHMETIC = ("add", "mul", "neg", "div", "sqrt", "abs", "max", "min", "lt", "le", "eq", "ne", "number")
_FEW = 8  # facts, which are cheaper to use than to choose among


def selections(formulas: Sequence[Term], focus: Sequence[Term], is_thorough: bool) -> Iterator[list[Term]]:
    """The facts about the focus's own atoms, then all that are linked to it, and if `is_thorough` the others."""
    if not focus:
        yield list(formulas)
        return
    groups = linked(formulas, _names)
    near = [formula for group in groups if any(fact in focus for fact in group) for formula in group]
    if len(near) > _FEW:
        atoms = frozenset().union(*map(_atoms, focus))
        if 2 * len(own := [formula for formula in near if _atoms(formula) <= atoms]) <= len(near):
            yield own
    yield near
    if is_thorough and len(near) < len(formulas):
        yield [formula for formula in formulas if formula not in near]


def linked(items: Sequence[Item], names: Callable[[Item], Iterable[Hashable]]) -> list[list[Item]]:
    """The groups of items that are joined by shared names, each in the order given."""
    leaders = list(range(len(items)))

    def leader(position: int) -> int:
        while leaders[position] != position:
            leaders[position] = leaders[leaders[position]]
            position = leaders[position]
        return position

    first_use: dict[Hashable, int] = {}
    for position, item in enumerate(items):
        for name in names(item):
            leaders[leader(position)] = leader(first_use.setdefault(name, position))
    groups: dict[int, list[Item]] = {}
    for position, item in enumerate(items):
        groups.setdefault(leader(position), []).append(item)
    return list(groups.values())


@lru_cache(maxsize=1 << 14)
def _atoms(part: Term) -> frozenset[Term]:
    if part.op in _ARITHMETIC or (part.op == "pow" and part.args[1].op == "number"):
        return frozenset().union(*map(_atoms, part.args))
    return frozenset([part])


@lru_cache(maxsize=1 << 14)
def _names(formula: Term) -> frozenset[Term]:
    """The variables, since two atoms may be equal in the ring. One name stands for every atom with no variable."""
    return frozenset(name for atom in _atoms(formula) for name in variables(atom) or [PI])
