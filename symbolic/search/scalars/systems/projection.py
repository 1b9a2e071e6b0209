"""Removes a variable from a system, keeping what its facts say of the others (Fourier and Motzkin's method)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from math import inf

from flint import fmpq

from ..polynomials import coefficients
from .division import Divider
from .facts import Fact, Part, derive, of
from .system import System

_MOST_PAIRS = 24
_LONGEST_CURVED = 8  # terms of a fact that is not linear in the variable, and is still carried over


class Projections:
    """A system, and those that remain as its variables are removed."""

    def __init__(self, system: System, dividers: dict[tuple[Fact, int], Divider | None] | None = None) -> None:
        self.system = system
        self._dividers = {} if dividers is None else dividers
        self._smaller: dict[int, Projections] = {}

    @cached_property
    def uses(self) -> dict[int, list[Fact]]:
        """The facts in which each variable occurs."""
        found = defaultdict(list)
        for fact in self.system.facts:
            for variable in fact.degrees:
                found[variable].append(fact)
        return dict(found)

    @cached_property
    def under_roots(self) -> set[int]:
        return {inner for outer, root in self.system.roots.items() for inner in root.fact.degrees if inner != outer}

    def dividers(self, variable: int) -> list[Divider]:
        uses = self.uses.get(variable, ())
        for fact in uses:
            if (fact, variable) not in self._dividers:
                self._dividers[fact, variable] = Divider.of(fact, variable, self.system.signs)
        return [divider for fact in uses if (divider := self._dividers[fact, variable])]

    def bounds(self, variable: int, direction: int) -> list[Divider]:
        return [d for d in self.dividers(variable) if d.degree == 1 and d.direction == direction]

    def caps(self, variable: int) -> list[Divider]:
        """The inequalities that are concave and quadratic in `variable`."""
        return [d for d in self.dividers(variable) if (d.degree, d.direction) == (2, -1) and d.fact.relation != "="]

    def is_exact(self, variable: int) -> bool:
        """Whether every fact about `variable` is a bound on it, so that removing it loses nothing."""
        uses = self.uses.get(variable, ())
        if any(fact.degrees[variable] > 1 or fact.relation == "=" for fact in uses):
            return False
        return len(self.dividers(variable)) == len(uses)

    def narrowed(self, kept: Container[int] = ()) -> Projections:
        """Without the other variables that can be removed with no loss, and with no more facts than before."""
        current = self
        while current.system.absurd is None:
            others = (variable for variable in current.uses if variable not in kept)
            costs = {variable: cost for variable in others if (cost := current._growth(variable)) <= 0}
            if not costs:
                break
            current = current.without(min(costs, key=costs.__getitem__))
        return current

    def _growth(self, variable: int) -> float:
        uses = self.uses[variable]
        if variable in self.system.roots and all(fact.relation == "=" or len(fact.poly) == 1 for fact in uses):
            return (
                -1
                if sum(fact.relation == "=" for fact in uses) == 1
                and all(fact.relation == "=" or len(fact.degrees) == 1 for fact in uses)
                else inf
            )
        if not self.is_exact(variable):
            return inf
        lower = sum(bound.direction > 0 for bound in self.dividers(variable))
        return lower * (len(uses) - lower) - len(uses)

    def without(self, variable: int) -> Projections:
        if variable not in self.uses:
            return self
        if variable not in self._smaller:
            system = self.system.without(self.uses[variable])
            system.add(self._resolvents(variable, system))
            self._smaller[variable] = Projections(system, self._dividers)
        return self._smaller[variable]

    def _resolvents(self, variable: int, smaller: System) -> Iterator[Fact]:
        lower, upper = self.bounds(variable, 1), self.bounds(variable, -1)
        pairs = sorted(((a, b) for a in lower for b in upper), key=lambda p: len(p[0].fact.poly) + len(p[1].fact.poly))
        for low, high in pairs[:_MOST_PAIRS]:
            (low_rest, low_lead), (high_rest, high_lead) = (b.fact.coefficients(variable) for b in (low, high))
            parts = [of(low.fact).times(high.size), of(high.fact).times(low.size)]
            is_target = low.fact.is_target or high.fact.is_target
            yield derive(high_rest * low_lead - low_rest * high_lead, parts, is_target=is_target)
        for cap in self.caps(variable):
            if len(cap.fact.poly) <= _LONGEST_CURVED:
                c, b, a = cap.fact.coefficients(variable)
                parts = [
                    of(cap.fact, weight=fmpq(4)).times(cap.size),
                    Part(squares=(cap.fact.poly.derivative(variable),)),
                ]
                yield derive(b * b - 4 * a * c, parts, is_target=cap.fact.is_target)
        for fact in self.uses[variable]:
            if (fact.degrees[variable] > 1 or fact.relation == "=") and len(fact.poly) <= _LONGEST_CURVED:
                for bound in (*lower, *upper):
                    if fact is not bound.fact:
                        yield from self._at_bound(fact, bound, smaller)

    def _at_bound(self, fact: Fact, bound: Divider, smaller: System) -> Iterator[Fact]:
        """`fact` with the bound in the place of the variable, if it is plainly monotone."""
        scale, quotient, rest = bound.divide(fact.poly)
        variable = fact.poly.context().gen(bound.variable)
        for side in (1, -1) if fact.relation == "=" else (1,):
            parts = [
                of(fact, weight=fact.poly.context().constant(side)).times(scale) if side < 0 else of(fact).times(scale)
            ]
            for power, coefficient in enumerate(coefficients(-side * quotient, bound.variable)):
                if (slope := smaller.signs.of_product(term := coefficient * variable**power)) is None:
                    break
                if slope.poly != term:
                    break
                parts.append(of(slope, bound.fact))
            else:
                yield derive(side * rest, parts, is_target=fact.is_target or bound.fact.is_target)
