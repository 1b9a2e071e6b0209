"""A goal's relations, as polynomials in its scalars, norms and inner products."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...kernel.quotients import Quotient
from ...kernel.terms import Term
from ..goal import Goal
from ..scalars.licences import licences
from ..scalars.polynomials import terms
from .lengths import Lengths, is_geometric, lower


class Gap:
    def __init__(self, value: Quotient, fact: Term | None = None) -> None:
        self.value, self.fact = value, fact
        self.terms = terms(value.top)
        self.divisors = [] if value.bottom is None else [i for i, e in enumerate(value.bottom.degrees()) if e]

    @cached_property
    def atoms(self) -> list[int]:
        return sorted({i for powers, _ in self.terms for i, _ in powers}.union(self.divisors))

    @property
    def is_absurd(self) -> bool:
        """Whether the fact is a false statement about numbers alone."""
        if self.atoms or self.fact is None:
            return False
        value = self.value.top.leading_coefficient()
        return bool(value != 0 if self.fact.op == "eq" else value < 0 if self.fact.op == "le" else value <= 0)


@dataclass(frozen=True, eq=False)
class Facts:
    relations: tuple[Term, ...]
    focus: tuple[Term, ...]
    ring: Lengths
    gaps: list[Gap]

    @staticmethod
    def of(goal: Goal) -> Facts:
        """Goals with the same relations share one object, and so does what is read from it."""
        relations = [f for f in goal.relations if f.args[0].sort.is_scalar or (f.op == "ne" and is_geometric(f))]
        return _lowered(tuple(relations), tuple(goal.focus), licences(relations, goal.known))


@lru_cache(maxsize=32)
def _lowered(relations: tuple[Term, ...], focus: tuple[Term, ...], given: tuple[Term, ...]) -> Facts:
    ring = lower(relations, given)
    return Facts(relations, focus, ring, [Gap(ring.gap(fact), fact) for fact in relations])
