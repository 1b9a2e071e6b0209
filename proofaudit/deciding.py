"""Decides one sequent: the searches share the time, and the kernel judges whatever they find."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from .judging import Finding, Judgement, Sequent, judge
from .numeric.points import find_obvious_point, find_point
from .numeric.smt import z3_says_contradictory
from .symbolic.kernel.errors import Rejected
from .symbolic.kernel.logic import negate
from .symbolic.kernel.terms import subterms
from .symbolic.search.budget import MAX_EFFORT, Budget, OutOfTime
from .symbolic.search.evaluable import is_evaluable
from .symbolic.search.grounding import ground
from .symbolic.search.prover import find_proof, refute_relations
from .workers import Died, race

_QUICK_SIZE = 3000  # subterms; past this, even the cheapest search might outlast a deadline
_RESERVE = 0.05  # of the time, for checking an answer that comes at the last moment
Attempt = Callable[[], Finding | None]


def decide(sequent: Sequent, seconds: float, *, effort: int = MAX_EFFORT, is_step: bool = False) -> Judgement:
    """A step is also refuted if it fails at its own points: see `grounding`."""
    search = _Search(sequent, Budget(monotonic() + seconds * (1 - _RESERVE)))
    efforts = range(effort + 1)
    proving: list[Attempt] = [partial(search.proof, level) for level in efforts]
    if not is_evaluable(*search.facts, *search.focus):
        if is_step and not any(part.op == "forall" for part in subterms(*search.facts)):
            return search.run([proving, [lambda: None, search.point_at_instances]])  # in a worker, as it needs solvers
        if is_step:  # only once the prover has had its chance, since it may take more instances
            proving.insert(MAX_EFFORT, search.point_at_instances)
        return search.run([proving])
    refuting = [partial(search.point, level) for level in efforts]
    if sequent.conclusion is None:
        return search.run([refuting, proving])
    return search.run([[search.obvious_point], proving, [*refuting, search.z3]])


@dataclass
class _Search:
    sequent: Sequent
    budget: Budget

    def __post_init__(self) -> None:
        self.facts = self.sequent.premises
        self.focus = () if self.sequent.conclusion is None else (negate(self.sequent.conclusion),)
        self._judgement = Judgement(Finding())

    def proof(self, effort: int) -> Finding | None:
        proof = find_proof(self.facts, self.focus, self.budget.at(effort))
        return None if proof is None else Finding(proof=proof)

    def point(self, effort: int) -> Finding | None:
        point = find_point(self.facts, self.focus, self.budget.at(effort))
        return None if point is None else Finding(point=point)

    def obvious_point(self) -> Finding | None:
        point = find_obvious_point(self.facts, self.focus, self.budget)
        return None if point is None else Finding(point=point)

    def point_at_instances(self) -> Finding | None:
        if instances := ground(self.facts, self.focus, self.budget.at(1), refute_relations):
            for effort in range(MAX_EFFORT):
                if (point := find_point(instances.facts, instances.focus, self.budget.at(effort))) is not None:
                    return Finding(point=point, ground=instances)
        return None

    def z3(self) -> Finding | None:
        return Finding(z3_agrees=True) if z3_says_contradictory([*self.facts, *self.focus], self.budget) else None

    def run(self, lanes: Sequence[Sequence[Attempt]]) -> Judgement:
        """The first attempt of each lane runs here, as it needs no solver. Then each lane gets a worker."""
        if sum(1 for _ in subterms(*self.facts, *self.focus)) <= _QUICK_SIZE:
            if any(self._accept(_first_of(lane[:1])) for lane in lanes):
                return self._judgement
            lanes = [lane[1:] for lane in lanes]
        with race([partial(_first_of, lane) for lane in lanes if lane], self.budget.deadline) as answers:
            any(map(self._accept, answers))
        return self._judgement

    def _accept(self, answer: Finding | Died) -> bool:
        """Record what the kernel accepts of `answer`, and say whether that settles the matter."""
        new = Finding(troubles=(f"a search failed: {answer.cause}",)) if isinstance(answer, Died) else answer
        old = self._judgement.finding
        merged = replace(new, z3_agrees=old.z3_agrees or new.z3_agrees, troubles=old.troubles + new.troubles)
        try:
            self._judgement = judge(self.sequent, merged)
        except Rejected as error:
            self._judgement = Judgement(replace(old, troubles=(*merged.troubles, f"the kernel said no: {error}")))
        if self._judgement.finding.troubles and os.environ.get("PROOFAUDIT_STRICT"):
            raise AssertionError(self._judgement.finding.troubles[0])
        return self._judgement.is_settled


def _first_of(attempts: Iterable[Attempt]) -> Finding:
    troubles: list[str] = []
    for attempt in attempts:
        try:
            if found := attempt():
                return found
        except OutOfTime:
            break
        except Exception as error:  # a fault in a search may lose an answer, and nothing more
            if os.environ.get("PROOFAUDIT_STRICT"):
                raise
            troubles.append(f"a search failed: {error!r}")
    return Finding(troubles=tuple(troubles))
