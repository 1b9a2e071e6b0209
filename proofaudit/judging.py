"""What a search may find, and the kernel's judgement of it. Replaying needs no solver, and imports none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from .symbolic.kernel import verdicts
from .symbolic.kernel.logic import FALSE, all_of, negate
from .symbolic.kernel.rules import Proof
from .symbolic.kernel.terms import Term
from .symbolic.kernel.verdicts import Counterexample, Point, Theorem, Verdict

if TYPE_CHECKING:
    from .symbolic.search.grounding import Ground


class Sequent(NamedTuple):
    """Formulas with their definedness. With no conclusion, the question is whether the premises can hold at all."""

    premises: tuple[Term, ...]
    conclusion: Term | None


@dataclass(frozen=True)
class Finding:
    """Plain data, from a search or a store. It counts for nothing until it is judged."""

    proof: Proof | None = None
    point: Point | None = None
    ground: Ground | None = None  # the point is for these instances of the sequent, not for the sequent itself
    z3_agrees: bool = False
    troubles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judgement:
    finding: Finding
    evidence: Theorem | Counterexample | None = None

    @property
    def verdict(self) -> Verdict:
        if self.evidence:
            return self.evidence.verdict
        return Verdict.TRUSTED if self.finding.z3_agrees else Verdict.UNDECIDED

    @property
    def is_settled(self) -> bool:
        return self.evidence is not None


def judge(sequent: Sequent, finding: Finding) -> Judgement:
    """Raises `Rejected` if the finding has a proof or a point that the kernel does not accept."""
    premises, conclusion = sequent
    if finding.proof is not None and conclusion is None:
        return Judgement(finding, verdicts.contradict(premises, finding.proof))
    if finding.proof is not None and conclusion is not None:
        return Judgement(finding, verdicts.derive(conclusion, premises, finding.proof))
    if finding.point is None:
        return Judgement(finding)
    if finding.ground:
        premises, conclusion = tuple(finding.ground.facts), negate(all_of(finding.ground.focus))
    return Judgement(finding, verdicts.falsify(conclusion or FALSE, premises, finding.point))
