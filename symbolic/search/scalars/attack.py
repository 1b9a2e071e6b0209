"""Refutes one system with no case split: by proving that one of its facts is false, or else by sums of squares."""

from __future__ import annotations

from typing import NamedTuple

from .combinations.squares import refute_by_squares
from .elimination.moves import moves
from .elimination.prover import Need, Prover
from .elimination.samples import Samples
from .polynomials import Poly
from .systems.facts import Fact, derive, of
from .systems.projection import Projections
from .systems.system import System
from .work import Work

_GLANCE = 10  # steps of elimination


class Outcome(NamedTuple):
    absurd: Fact | None = None
    is_satisfiable: bool = False  # as far as floats can tell
    doubts: tuple[Poly, ...] = ()  # whose signs would be worth a split


class Attacker:
    def __init__(self, work: Work) -> None:
        self._work, self._limits = work, work.limits
        self._solves = work.limits.solves

    def sign(self, system: System, poly: Poly) -> Fact | None:
        """An inequality for `poly` or its negative, if one is near at hand. The system's signs learn it."""
        if (sign := system.signs.sign(poly)) is not None:
            return sign
        scope = Projections(system.without(fact for fact in system.facts if fact.is_target))
        for side in (-1, 1):
            if sign := Prover(moves, None, _GLANCE // 2).prove(Need(side * poly, False, scope)):
                system.signs.add(sign)
                return sign
        return None

    def glance(self, system: System) -> Fact | None:
        return system.absurd or self._eliminate(system, 1, _GLANCE).absurd

    def attack(self, system: System) -> Outcome:
        outcome = self._eliminate(system, self._limits.targets, self._limits.steps)
        if outcome.absurd is None and not outcome.is_satisfiable:
            for level in range(min(self._limits.levels, self._solves)):
                self._solves -= 1
                if absurd := refute_by_squares(
                    system, _targets(system)[0], level, self._limits.size, self._work.budget
                ):
                    return Outcome(absurd)
        return outcome

    def _eliminate(self, system: System, count: int, steps: int) -> Outcome:
        doubts: list[Poly] = []
        unsampled = []
        for target in _targets(system)[:count]:
            scope = Projections(system.without([target]))
            if isinstance(samples := Samples.of(scope, self._limits.is_hasty), Fact):
                return Outcome(samples)
            if samples is None:  # the other facts may be contradictory already
                unsampled.append((target, scope))
            elif target.relation != "=" and samples.meet(target):
                return Outcome(is_satisfiable=True)
            elif absurd := _deny(target, scope, prover := Prover(moves, samples, steps)):
                return Outcome(absurd)
            else:
                doubts += prover.doubts
        for target, scope in unsampled:
            if absurd := _deny(target, scope, Prover(moves, None, steps // 3)):
                return Outcome(absurd)
        return Outcome(doubts=tuple(doubts))


def _deny(target: Fact, scope: Projections, prover: Prover) -> Fact | None:
    for side in (-1, 1) if target.relation == "=" else (-1,):
        need = Need(side * target.poly, not target.is_strict, scope)
        if prover.is_plausible(need) and (fact := prover.prove(need)):
            return derive(fact.poly * 0, [of(fact), of(target) if side < 0 else of(target, weight=fact.poly * 0 - 1)])
    return None


def _targets(system: System) -> list[Fact]:
    """The facts, from the one that is likeliest to be better denied than used."""
    return sorted(
        system.facts,
        key=lambda fact: (
            not fact.is_target,
            min(fact.degrees.values()) == 1,
            -int(fact.poly.total_degree()) - len(fact.poly),
        ),
    )
