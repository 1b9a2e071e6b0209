"""The search over cases: each system is narrowed and attacked, and is split if that fails."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...kernel.axioms import axiom
from ..budget import Budget
from .elimination import Need, Prover
from .facts import Fact, Piecewise, assume, derive, negation, of, rests_on
from .linear import refute_linearly
from .lowering import Lowering
from .moves import moves
from .polynomials import Poly, key
from .projection import Projections, narrowed
from .relevance import linked
from .samples import Samples
from .squares import refute_by_squares
from .system import System


class Limits(NamedTuple):
    systems: int  # in all
    steps: int  # of elimination, in all
    steps_each: int  # for one target
    targets: int  # of one system
    depth: int  # of the splits on signs
    width: int  # the splits that are tried on one system
    solves: int  # semidefinite problems, in all
    levels: int  # the degrees that are tried for one system
    size: int  # of one semidefinite problem


LIMITS = (
    Limits(80, 160, 50, 2, 2, 1, 0, 0, 0),
    Limits(300, 800, 150, 3, 3, 1, 4, 2, 400),
    Limits(1000, 4000, 500, 4, 4, 2, 24, 3, 1500),
    Limits(4000, 30000, 3000, 8, 6, 4, 200, 5, 5000),
)


class Outcome(NamedTuple):
    absurd: Fact | None = None
    is_satisfiable: bool = False
    doubts: tuple[Poly, ...] = ()


class Search:
    def __init__(self, lowering: Lowering, budget: Budget) -> None:
        self._lowering, self._budget = lowering, budget
        self._limits = LIMITS[budget.effort]
        self._systems, self._steps = self._limits.systems, self._limits.steps
        self._solves = self._limits.solves

    def refute(self, system: System) -> Fact | None:
        return self._refute(system, self._lowering.pieces, self._limits.depth, is_first=True).absurd

    def _refute(self, system: System, pieces: list[int], depth: int, is_first: bool = False) -> Outcome:
        self._budget.check()
        if system.absurd is not None or self._systems <= 0:
            return Outcome(system.absurd)
        self._systems -= 1
        if absurd := refute_linearly(system.facts, system.signs):
            return Outcome(absurd)
        urgent = [piece for piece in pieces if any(f.is_target and piece in f.degrees for f in system.facts)]
        if urgent and not is_first:
            return self._by_piece(system, urgent[0], pieces, depth)
        outcome = Outcome(is_satisfiable=True)
        for core in _cores(system):
            if (found := self._refute_core(core, 0 if pieces else depth)).absurd is not None:
                return found
            outcome = outcome if found.is_satisfiable else found
        return self._by_piece(system, (urgent or pieces)[0], pieces, depth) if pieces else outcome

    def _refute_core(self, core: System, depth: int) -> Outcome:
        outcome = self._attack(core)
        if outcome.absurd is not None or outcome.is_satisfiable:
            return outcome
        if absurd := self._by_squares(core):
            return Outcome(absurd)
        doubts = {key(poly): poly for poly in (*_doubts(core), *outcome.doubts)} if depth else {}
        for poly in list(doubts.values())[: self._limits.width]:
            if (outcome := self._by_sign(core, poly, depth - 1)).absurd or outcome.is_satisfiable:
                break
        return outcome

    def _attack(self, system: System) -> Outcome:
        """Prove the negation of one fact from the others."""
        doubts: list[Poly] = []
        if system.absurd is not None:
            return Outcome(system.absurd)
        for target in sorted(system.facts, key=lambda fact: _rank(system, fact))[: self._limits.targets]:
            scope = Projections(system.without([target]))
            if isinstance(samples := Samples.of(scope), Fact):
                return Outcome(samples)
            prover = Prover(moves, samples, steps := min(self._steps, self._limits.steps_each), self._budget)
            signs = prover.signs(target.poly)
            if target.relation != "=" and -1 not in signs:
                return Outcome(is_satisfiable=True)
            for sign in signs if target.relation == "=" else (-1,):
                if fact := prover.prove(Need(sign * target.poly, not target.is_strict, scope)):
                    opposite = of(target, weight=target.poly * 0 - sign) if target.relation == "=" else of(target)
                    return Outcome(derive(fact.poly * 0, [of(fact), opposite]))
            self._steps -= steps - prover.steps
            doubts += prover.doubts
        return Outcome(doubts=tuple(doubts))

    def _by_squares(self, system: System) -> Fact | None:
        target = min(system.facts, key=lambda fact: _rank(system, fact))
        for level in range(self._limits.levels):
            if self._solves > 0:
                self._solves -= 1
                if absurd := refute_by_squares(system, target, level, self._limits.size, self._budget):
                    return absurd
        return None

    def _by_piece(self, system: System, piece: int, pieces: list[int], depth: int) -> Outcome:
        whole, absurdities = self._lowering.ring.atoms[piece], []
        for case in axiom("piecewise", (whole,)).args:
            facts = [self._lowering.fact(formula, system.signs.plain) for formula in case.args]
            outcome = self._refute(system.extended(*facts), [other for other in pieces if other != piece], depth)
            if outcome.absurd is None or not rests_on(outcome.absurd, facts):
                return outcome
            absurdities.append(outcome.absurd)
        return Outcome(Fact(absurdities[0].poly, ">", Piecewise(whole, tuple(absurdities))))

    def _by_sign(self, system: System, poly: Poly, depth: int) -> Outcome:
        """The cases of zero, positive and negative; or of zero and not zero, if no more is in doubt."""
        is_signed = system.signs.sign(poly) is not None or _divides_equation(system, poly)
        case = assume(poly, "=" if is_signed else ">")
        outcome = self._refute(system.extended(case), [], depth + is_signed)
        if outcome.absurd is None or not rests_on(outcome.absurd, [case]):
            return outcome
        return self._refute(system.extended(negation(case, outcome.absurd)), [], depth + is_signed)


def _cores(system: System) -> list[System]:
    """The narrowed system in parts that share no variable, with the target's first."""
    system = narrowed(system)
    groups = linked(system.facts, lambda fact: fact.degrees)
    if system.absurd is not None or len(groups) == 1:
        return [system]
    groups.sort(key=lambda group: not any(fact.is_target for fact in group))
    return [system.without(fact for fact in system.facts if fact not in group) for group in groups]


def _rank(system: System, fact: Fact) -> tuple[bool, int, int]:
    """Low for a fact that is better proved false than used."""
    is_bound = min(fact.degrees.values()) == 1
    return not fact.is_target, is_bound, -int(fact.poly.total_degree()) - len(fact.poly)


def _divides_equation(system: System, poly: Poly) -> bool:
    return any((fact.poly % poly).is_zero() for fact in system.equations)


def _doubts(system: System) -> Iterator[Poly]:
    """The factors and leading coefficients whose unknown signs make facts hard to use."""
    signs = system.signs
    for fact in reversed(system.facts):
        factors = fact.poly.factor()[1]
        if len(factors) > 1 or (factors[0][1] > 1 and not fact.is_strict):
            yield min((factor for factor, _ in factors), key=lambda f: (signs.sign(f) is None, len(f)))
    for fact in system.facts:
        leads = [fact.coefficients(variable)[1] for variable, degree in fact.degrees.items() if degree == 1]
        if leads and not any((sign := signs.of_product(lead)) and sign.is_strict for lead in leads):
            yield min(leads, key=lambda f: (signs.sign(f) is None, len(f)))
