"""Decides one sequent: the searches share the time, and the kernel judges whatever they find."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any

from .numeric.points import find_point
from .numeric.smt import z3_says_contradictory
from .symbolic.kernel import replay, verdicts
from .symbolic.kernel.errors import Rejected
from .symbolic.kernel.rules import Proof
from .symbolic.kernel.terms import Term, subterms
from .symbolic.kernel.verdicts import Point
from .symbolic.search.budget import MAX_EFFORT, Budget, OutOfTime
from .symbolic.search.prover import find_proof
from .workers import Died, race

_QUICK_SIZE = 3000  # subterms; past this, even the cheapest search might outlast a deadline
_RESERVE = 0.05  # of the time, for checking an answer that comes at the last moment


@dataclass
class Finding:
    """What the searches found about a set of facts, once the kernel has accepted it."""

    proof: Proof | None = None  # that the facts are contradictory
    point: Point | None = None  # at which they are all true
    z3_agrees: bool = False  # Z3 says that they are contradictory
    troubles: list[str] = field(default_factory=list)


def investigate(
    facts: Sequence[Term],
    focus: Sequence[Term],
    seconds: float,
    *,
    effort: int = MAX_EFFORT,
    expect_point: bool = False,
) -> Finding:
    """Look for a proof that `facts` and `focus` are contradictory, and for a point where they are true."""
    budget, finding = Budget(monotonic() + seconds * (1 - _RESERVE)), Finding()
    searches = [partial(search, facts, focus) for search in (_seek_proof, _seek_point)][:: -1 if expect_point else 1]
    is_small = sum(1 for _ in subterms(*facts, *focus)) <= _QUICK_SIZE
    if is_small and any(_accept(search(budget, [0]), [*facts, *focus], finding) for search in searches):
        return finding
    efforts = range(1 if is_small else 0, effort + 1)
    if efforts:
        with race([partial(search, budget, efforts) for search in searches], budget.deadline) as answers:
            any(_accept(answer, [*facts, *focus], finding) for answer in answers)
    return finding


def _escalate(search: Callable[[Budget], Any], budget: Budget, efforts: Iterable[int], troubles: list[str]) -> Any:
    for effort in efforts:
        try:
            if (found := search(budget.at(effort))) is not None:
                return found
        except OutOfTime:
            break
        except Exception as error:  # a fault in a search may lose an answer, and nothing more
            if os.environ.get("PROOFAUDIT_STRICT"):
                raise
            troubles.append(f"a search failed: {error!r}")
    return None


def _seek_proof(facts: Sequence[Term], focus: Sequence[Term], budget: Budget, efforts: Sequence[int]) -> Finding:
    found = Finding()
    found.proof = _escalate(partial(find_proof, facts, focus), budget, efforts, found.troubles)
    return found


def _seek_point(facts: Sequence[Term], focus: Sequence[Term], budget: Budget, efforts: Sequence[int]) -> Finding:
    found = Finding()
    found.point = _escalate(partial(find_point, facts, focus), budget, efforts, found.troubles)
    if found.point is None and focus and efforts[-1] == MAX_EFFORT:
        found.z3_agrees = z3_says_contradictory([*facts, *focus], budget)
    return found


def _accept(answer: Finding | Died, facts: Sequence[Term], finding: Finding) -> bool:
    """Record what the kernel accepts of `answer`, and say whether that settles the matter."""
    if isinstance(answer, Died):
        answer = Finding(troubles=[f"a search failed: {answer.cause}"])
    finding.z3_agrees |= answer.z3_agrees
    finding.troubles += answer.troubles
    try:
        if answer.proof is not None:
            replay.refute(facts, answer.proof)
            finding.proof = answer.proof
        elif answer.point is not None:
            finding.point = verdicts.satisfy(facts, answer.point).point
    except Rejected as error:
        finding.troubles.append(f"the kernel rejected what a search found: {error}")
    if finding.troubles and os.environ.get("PROOFAUDIT_STRICT"):
        raise AssertionError(finding.troubles[0])
    return finding.proof is not None or finding.point is not None
