"""Decides one sequent: the searches share the time, and the kernel judges whatever they find."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, tee
from time import monotonic

from .judging import Finding, Judgement, Sequent, judge
from .numeric.points import find_obvious_point, find_point
from .numeric.points.lazily import find_point_lazily
from .numeric.smt import z3_says_contradictory
from .symbolic.kernel.errors import Rejected
from .symbolic.kernel.logic import negate
from .symbolic.kernel.terms import subterms
from .symbolic.search.budget import MAX_EFFORT, Budget, OutOfTime
from .symbolic.search.evaluable import is_evaluable
from .symbolic.search.grounding import denials, groundings
from .symbolic.search.prover import find_proof
from .symbolic.search.solvers import import_solvers
from .workers import Died, race

_QUICK_SIZE = 3000  # subterms; past this, even the cheapest search might outlast a deadline
_RESERVE = 0.05  # of the time, for checking an answer that comes at the last moment
_BRIEF = 0.25  # of the time, for a first proof attempt that would otherwise leave a witness none
_SHORT = 2  # efforts, in a short search
_MOST_PARTS = 12  # of a claim, against which a point is sought singly
_NOTHING = Finding()
Attempt = Callable[[], Finding | None]


def decide(sequent: Sequent, seconds: float, *, effort: int = MAX_EFFORT, is_step: bool = False) -> Judgement:
    """A step is also refuted if it fails at its own points: see `grounding`."""
    search = _Search(sequent, Budget(monotonic() + seconds * (1 - _RESERVE)))
    efforts = range(effort + 1)
    proving: list[Attempt] = [partial(search.proof, level) for level in efforts]
    if not is_evaluable(*search.facts, *search.focus):
        return search.run_step(proving) if is_step else search.run([proving])
    refuting = [partial(search.point, level) for level in efforts]
    if sequent.conclusion is None:
        return search.run([refuting, proving])
    if is_step:
        refuting[1:1] = [partial(search.point_against_a_part, level) for level in efforts[:2]]
    return search.run([[search.obvious_point], proving, [*refuting, search.z3]])


@dataclass
class _Search:
    sequent: Sequent
    budget: Budget

    def __post_init__(self) -> None:
        self.facts = self.sequent.premises
        self.focus = () if self.sequent.conclusion is None else (negate(self.sequent.conclusion),)
        self._judgement = Judgement(_NOTHING)
        self._is_quick = sum(1 for _ in subterms(*self.facts, *self.focus)) <= _QUICK_SIZE
        self._grounded = groundings(self.facts, self.focus, self.budget)

    def proof(self, effort: int) -> Finding | None:
        proof = find_proof(self.facts, self.focus, self.budget.at(effort))
        return None if proof is None else Finding(proof=proof)

    def point(self, effort: int) -> Finding | None:
        point = find_point(self.facts, self.focus, self.budget.at(effort))
        return None if point is None else Finding(point=point)

    def obvious_point(self) -> Finding | None:
        point = find_obvious_point(self.facts, self.focus, self.budget)
        return None if point is None else Finding(point=point)

    def point_against_a_part(self, effort: int) -> Finding | None:
        for denial, _ in denials(self.facts, self.focus)[:_MOST_PARTS]:
            if (point := find_point_lazily(self.facts, denial, self.budget.at(effort))) is not None:
                return Finding(point=point)
        return None

    def point_at_instances(self, effort: int) -> Finding | None:
        self._grounded, parts = tee(self._grounded)
        for instances in islice(parts, _MOST_PARTS):
            if (point := find_point_lazily(instances.facts, instances.focus, self.budget.at(effort))) is not None:
                return Finding(point=point, ground=instances)
        return None

    def run_step(self, proving: Sequence[Attempt]) -> Judgement:
        """A point at the step's instances counts only if the prover, which may take more of them, finds nothing."""
        refuting = [partial(self.point_at_instances, level) for level in range(min(len(proving), MAX_EFFORT))]
        if len(proving) <= _SHORT:  # such a search takes no more instances, and is slow to give up
            return self.run([refuting, proving])
        start = 0
        if self._is_quick:
            whole, now = self.budget, monotonic()
            self.budget = replace(whole, deadline=now + (whole.deadline - now) * _BRIEF)
            if self._accept(_first_of(proving[:1])):
                return self._judgement
            self.budget, start = whole, int(self.budget.seconds > 0)
        may_take_more = any(part.op == "forall" for part in subterms(*self.facts))
        points, lanes = [], (proving[start:MAX_EFFORT], refuting)
        with self._workers(lanes) as answers:
            for answer in answers:
                if may_take_more and isinstance(answer, Finding) and answer.ground:
                    points.append(answer)
                elif self._accept(answer):
                    return self._judgement
        return self._judgement if any(map(self._accept, points)) else self._race([proving[MAX_EFFORT:]])

    def z3(self) -> Finding | None:
        return Finding(z3_agrees=True) if z3_says_contradictory([*self.facts, *self.focus], self.budget) else None

    def run(self, lanes: Sequence[Sequence[Attempt]]) -> Judgement:
        """The first attempt of each lane runs here, as it needs no solver. Then each lane gets a worker."""
        if self._is_quick:
            if any(self._accept(_first_of(lane[:1])) for lane in lanes):
                return self._judgement
            lanes = [lane[1:] for lane in lanes]
        return self._race(lanes)

    def _race(self, lanes: Sequence[Sequence[Attempt]]) -> Judgement:
        with self._workers(lanes) as answers:
            any(map(self._accept, answers))
        return self._judgement

    def _workers(self, lanes: Sequence[Sequence[Attempt]]) -> AbstractContextManager[Iterator[Finding | Died]]:
        jobs = [partial(_first_of, lane) for lane in lanes if lane]
        if jobs:
            import_solvers()
        return race(jobs, self.budget.deadline)

    def _accept(self, answer: Finding | Died) -> bool:
        """Record what the kernel accepts of `answer`, and say whether that settles the matter."""
        if answer == _NOTHING:
            return False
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
