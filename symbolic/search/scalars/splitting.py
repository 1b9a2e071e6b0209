"""The search over cases: each system is narrowed and attacked, and is split if that fails."""

from __future__ import annotations

from ...kernel.axioms import axiom
from ...kernel.terms import Term
from ..budget import Budget
from .attack import Attacker, Outcome
from .combinations.linear import refute_linearly
from .doubts import cases
from .lowering import Lowering
from .polynomials import key
from .relevance import linked
from .systems.facts import Fact, Given, Piecewise, ancestors, assume, negation
from .systems.projection import Projections
from .systems.signs import Signs
from .systems.system import System
from .work import Work

_MOST_TIGHTENINGS = 6
Asked = frozenset[tuple[str, str]]  # the splits on the way to a system


class Search:
    def __init__(self, lowering: Lowering, budget: Budget) -> None:
        self._lowering, self._work = lowering, Work(budget)
        self._limits = self._work.limits
        self._attacker = Attacker(self._work)

    def refute(self) -> Fact | None:
        system = System(self._lowering.integers, Signs(self._work))
        system.add(self._lowering.facts(lambda poly: self._attacker.sign(system, poly), self._limits))
        system.settle()
        return self._by_pieces(system, self._lowering.pieces, is_first=True).absurd

    def _by_pieces(self, system: System, pieces: list[int], is_first: bool = False) -> Outcome:
        """Pieces whose bounds cannot serve are split almost at once, and the others only if they have to be."""
        if not pieces:
            return self._by_signs(system, self._limits.depth, frozenset())
        if absurd := system.absurd or refute_linearly(system.facts, system.signs):
            return Outcome(absurd)
        urgent = [piece for piece in pieces if self._needs_cases(system, piece)]
        if is_first or not urgent:
            for core in _cores(system):
                if absurd := self._attacker.glance(core):
                    return Outcome(absurd)
        targeted = (piece for piece in pieces if any(fact.is_target and piece in fact.degrees for fact in system.facts))
        piece = (*urgent, *targeted, *pieces)[0]
        whole, absurdities = self._lowering.ring.atoms[piece], []
        for case in axiom("piecewise", (whole,)).args:
            facts = [self._lowering.fact(part, lambda poly: self._attacker.sign(system, poly)) for part in case.args]
            outcome = self._by_pieces(system.extended(*facts), [other for other in pieces if other != piece])
            if outcome.absurd is None or not _rests_on(outcome.absurd, case.args):
                return outcome
            absurdities.append(outcome.absurd)
        return Outcome(Fact(absurdities[0].poly, ">", Piecewise(whole, tuple(absurdities))))

    def _needs_cases(self, system: System, piece: int) -> bool:
        """A maximum's bounds say all that matters if the target only holds it down; a minimum's, if only up."""
        side = 1 if self._lowering.ring.atoms[piece].op == "min" else -1
        uses = (fact.coefficients(piece) for fact in system.facts if fact.is_target and piece in fact.degrees)
        return any(len(parts) > 2 or not system.signs.plain(side * parts[1]) for parts in uses)

    def _by_signs(self, system: System, depth: int, asked: Asked) -> Outcome:
        if absurd := system.absurd or refute_linearly(system.facts, system.signs):
            return Outcome(absurd)
        outcome = Outcome(is_satisfiable=True)
        for core in _cores(system):
            if (found := self._refute_core(core, depth, asked)).absurd is not None:
                return found
            outcome = outcome if found.is_satisfiable else found
        if not self._limits.is_hasty:  # an equation that removed an integer has hidden its gap between 0 and 1
            for variable in sorted(system.integers & {solution.variable for solution in system.solved}):
                case = assume(self._lowering.ring.context.gen(variable), ">")
                if outcome.is_satisfiable and (case.key, ">") not in asked:
                    return self._split(system, case, depth, asked)
        return outcome

    def _refute_core(self, core: System, depth: int, asked: Asked) -> Outcome:
        if core.absurd is not None:
            return Outcome(core.absurd)
        kept = [root.fact for root in core.roots.values()] if self._limits.squares_abs else []
        for fact in core.equations:
            if not fact.is_prime and fact not in kept:
                factor = min((factor for factor, _ in fact.factors[1]), key=len)
                if (key(factor), "=") not in asked:
                    return self._split(core, assume(factor, "="), depth, asked)
        products = [fact for fact in core.inequalities.values() if len(fact.factors[1]) > 1 and not fact.is_target]
        unsigned = [factor for fact in products for factor, _ in fact.factors[1] if not core.signs.sign(factor)]
        if signs := list(filter(None, (self._attacker.sign(core, factor) for factor in unsigned))):
            return self._by_signs(core.extended(*signs), depth, asked)
        outcome = self._attacker.attack(core)
        if outcome.absurd is not None or outcome.is_satisfiable or not depth:
            return outcome
        fresh = {case.key: case for case in cases(core, outcome.doubts) if (case.key, case.relation) not in asked}
        for case in list(fresh.values())[: self._limits.width]:
            outcome = self._split(core, case, depth - (case.relation == ">"), asked)
            if outcome.absurd is not None or outcome.is_satisfiable:
                break
        return outcome

    def _split(self, system: System, case: Fact, depth: int, asked: Asked) -> Outcome:
        asked |= {(case.key, case.relation)}
        outcome = self._by_signs(system.extended(case), depth, asked)
        if outcome.absurd is None or case not in ancestors(outcome.absurd):
            return outcome
        return self._by_signs(system.extended(negation(case, outcome.absurd)), depth, asked)


def _rests_on(fact: Fact, formulas: tuple[Term, ...]) -> bool:
    return any(isinstance(other.reason, Given) and other.reason.formula in formulas for other in ancestors(fact))


def _cores(system: System) -> list[System]:
    """The narrowed system in parts that share no variable, with the target's first."""
    for _ in range(_MOST_TIGHTENINGS):
        if not system.squeezed:
            system = Projections(system).narrowed().system
        if not system.squeezed or system.absurd is not None:
            break
        system = system.tightened()
    groups = linked(system.facts, lambda fact: fact.degrees)
    if system.absurd is not None or len(groups) == 1:
        return [system]
    groups.sort(key=lambda group: not any(fact.is_target for fact in group))
    return [system.without(fact for fact in system.facts if fact not in group) for group in groups]
