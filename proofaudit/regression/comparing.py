"""Proved comparisons between two versions of a result's assumptions, and of its bound."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..audit.explaining import witness_of
from ..deciding import decide
from ..judging import Sequent
from ..symbolic.kernel.logic import all_of, any_of, conjuncts
from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.ring import Ring
from ..symbolic.kernel.terms import ZERO, Term, eq, le, lt
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.text import unfolded
from ..theory.results import Theorem


@dataclass(frozen=True)
class Comparison:
    outcome: str
    witness: dict[str, Any] | None = None  # where the two differ
    is_at_instances: bool = False  # the witness meets the general assumptions only at its own points


@dataclass(frozen=True)
class Comparer:
    seconds: float

    def assumptions(self, old: Theorem, new: Theorem) -> Comparison:
        before, after = old.opening.premises, new.opening.premises
        if set(before) == set(after):
            return Comparison("same")
        gained, lost = (all_of(f for f in one if f not in other) for one, other in ((after, before), (before, after)))
        return self._both_ways(Sequent(before, gained), Sequent(after, lost), "relaxed", "tightened")

    def bound(self, old: Theorem, new: Theorem) -> Comparison:
        shared = tuple(dict.fromkeys([*old.opening.premises, *new.opening.premises]))
        found = [self._sides(*pair) for pair in _differences(old.opening.claim, new.opening.claim, shared)]
        telling = [comparison for comparison in found if comparison.outcome != "equivalent"]
        outcomes = {comparison.outcome for comparison in telling}
        if len(outcomes) > 1:
            return Comparison("unknown" if "unknown" in outcomes else "incomparable")
        return telling[0] if telling else Comparison("equivalent" if found else "same")

    def _sides(self, old: Term, new: Term, premises: tuple[Term, ...]) -> Comparison:
        if not all(claim.op in ("lt", "le", "eq") and claim.args[0].sort.is_scalar for claim in (old, new)):
            return Comparison("unknown")
        (low, high), (new_low, new_high) = old.args, new.args
        ring = Ring.of([old, new], [fact for claim in (old, new) for fact in conjuncts(holds(claim))[:-1]])

        def same(first: Term, second: Term) -> bool:
            return ring.key(first) == ring.key(second)

        if "eq" in (old.op, new.op):
            is_rewritten = old.op == new.op and any(same(high - low, s * (new_high - new_low)) for s in (1, -1))
            return Comparison("equivalent" if is_rewritten else "unknown")
        if same(high - low, new_high - new_low) or (
            same(low * new_high, new_low * high) and self._proves(premises, _same_sign(old, new, same(low, ZERO)))
        ):
            return Comparison("equivalent" if old.op == new.op else "sharper" if new.op == "lt" else "looser")
        new_low, new_high = _rescaled(ring, old, new)
        if not (same(low, new_low) or same(high, new_high)):
            return Comparison("unknown")
        if decide(Sequent(premises, None), self.seconds, effort=1).verdict == Verdict.VACUOUS:
            return Comparison("unknown")  # the versions share no point at which to compare
        slack, new_slack = (high, new_high) if same(low, new_low) else (-low, -new_low)
        sharper, looser = (Sequent(premises, holds(le(*pair))) for pair in ((new_slack, slack), (slack, new_slack)))
        return self._both_ways(sharper, looser, "sharper", "looser")

    def _proves(self, premises: tuple[Term, ...], claim: Term) -> bool:
        return decide(Sequent(premises, holds(claim)), self.seconds).verdict == Verdict.PROVED

    def _both_ways(self, forwards: Sequent, backwards: Sequent, if_forwards: str, if_backwards: str) -> Comparison:
        ways = [(sequent, decide(sequent, self.seconds, is_step=True)) for sequent in (forwards, backwards)]
        outcome = {
            (Verdict.PROVED, Verdict.PROVED): "equivalent",
            (Verdict.PROVED, Verdict.REFUTED): if_forwards,
            (Verdict.REFUTED, Verdict.PROVED): if_backwards,
            (Verdict.REFUTED, Verdict.REFUTED): "incomparable",
        }.get((ways[0][1].verdict, ways[1][1].verdict), "unknown")
        for sequent, judgement in ways:
            if judgement.verdict == Verdict.REFUTED and outcome != "unknown":
                return Comparison(outcome, witness_of(sequent, judgement.finding), bool(judgement.finding.ground))
        return Comparison(outcome)


def _rescaled(ring: Ring, old: Term, new: Term) -> tuple[Term, Term]:
    """The sides of `new`, times a positive number if only that makes one of them the old one."""
    pairs = [(ring.scalar(before), ring.scalar(after)) for before, after in zip(old.args, new.args, strict=True)]
    ratios = [before / after for before, after in pairs if not after.top.is_zero()]
    numbers = [ratio.top.leading_coefficient() for ratio in ratios if ratio.bottom is None and ratio.top.is_constant()]
    is_aligned = any((before - after).top.is_zero() for before, after in pairs)
    factor = next((value for value in numbers if value > 0 and not is_aligned), 1)
    return new.args[0] * factor, new.args[1] * factor


def _same_sign(old: Term, new: Term, from_zero: bool) -> Term:
    """Given that the sides are in proportion, this says that the factor is positive."""
    before, after = old.args[from_zero], new.args[from_zero]
    return any_of([lt(0, before * after), all_of([eq(before, 0), eq(after, 0)])])


def _differences(old: Any, new: Any, premises: Sequence[Term]) -> Iterator[tuple[Term, Term, tuple[Term, ...]]]:
    """The smallest statements in which two claims of one shape differ, with what is supposed there."""
    old, new = unfolded(old), unfolded(new)
    op = getattr(old, "op", "")
    if term_of(old) is term_of(new):
        return
    if op != getattr(new, "op", "") or len(old.args) != len(new.args):
        op = ""
    if op == "and":
        for pair in zip(old.args, new.args, strict=True):
            yield from _differences(pair[0], pair[1], premises)
    elif op in ("forall", "exists") and old.args[0].args[0] == new.args[0].args[0]:
        yield from _differences(old.args[0].args[1], new.args[0].args[1], premises)
    elif op == "implies" and term_of(old.args[0]) is term_of(new.args[0]):
        yield from _differences(old.args[1], new.args[1], [*premises, *conjuncts(holds(term_of(old.args[0])))])
    else:
        yield term_of(old), term_of(new), tuple(premises)
