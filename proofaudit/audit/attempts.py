"""A paper does not say exactly what a step uses. Each way of citing is tried in turn, until one proves the step."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..judging import Finding, Judgement, Sequent, judge
from ..symbolic.kernel.logic import TRUE
from ..symbolic.kernel.sorts import NATURAL
from ..symbolic.kernel.terms import le, variables
from ..symbolic.kernel.verdicts import Verdict
from ..theory.assembly import plan
from ..theory.facts import Citation
from ..theory.results import Theorem
from .evidence import gather_sequents
from .options import Options

_SMALL = (1, 0)
_BRIEF = 2.0  # seconds for each further try at a step that has a witness


def choose_citations(results: Sequence[Theorem], options: Options) -> dict[Sequent, Judgement]:
    """Leaves each result citing what proved it, or else what it tried first. Gives the judgements that it made."""
    ways = {result: found for result in _with_mentions(results) if (found := result.attempts(()))}
    judged: dict[Sequent, Judgement] = {}
    failed, proved, refuted = list(ways), set[Theorem](), set[Theorem]()
    for turn in range(max(map(len, ways.values()), default=0)):
        # Proved steps add nothing against a witness.
        asked = {step: _citing(step, step.attempts(() if step in refuted else proved)[turn]) for step in failed}
        for is_refuted, allowed in ((False, options), (True, replace(options, timeout=min(options.timeout, _BRIEF)))):
            new = [asked[step] for step in failed if (step in refuted) == is_refuted and asked[step] not in judged]
            judged |= gather_sequents(new, allowed)
        proved.update(step for step in failed if judged[asked[step]].verdict == Verdict.PROVED)
        refuted.update(step for step in failed if _is_refuted(step, judged[asked[step]]) and turn == 0)
        failed = [step for step in failed if step not in proved]
    firsts = {result: _citing(result, ways[result][0]) for result in failed}
    witnessed = {result: judged[first] for result, first in firsts.items()}
    for bound in _SMALL:
        small = {result: _narrowed(firsts[result], bound) for result in _in_doubt(witnessed)}
        answers = gather_sequents(small.values(), options)
        witnessed |= {r: answers[asked] for r, asked in small.items() if answers[asked].verdict == Verdict.REFUTED}
    doubtful = _in_doubt(witnessed)
    for result in failed:
        sequent = _citing(result, [*ways[result][0], *(Citation(used) for used in result.mentions if used.unread)])
        finding = Finding() if result in doubtful else witnessed[result].finding
        judged[sequent] = judge(sequent, finding)
    return judged


def _is_refuted(step: Theorem, judgement: Judgement) -> bool:
    return judgement.finding.point is not None and step.admits(judgement.finding.point)


def _in_doubt(judged: Mapping[Theorem, Judgement]) -> dict[Theorem, None]:
    """Those with a witness that may break a general assumption somewhere else than at the step's own points."""
    return {
        result: None
        for result, judgement in judged.items()
        if judgement.finding.point is not None and not result.admits(judgement.finding.point)
    }


def _narrowed(sequent: Sequent, bound: int) -> Sequent:
    """With small indices, the step's own are all that there are."""
    counters = [name for name in variables(*sequent.premises, sequent.conclusion or TRUE) if name.sort == NATURAL]
    return sequent._replace(premises=(*sequent.premises, *(le(name, bound) for name in counters)))


def _with_mentions(results: Sequence[Theorem]) -> list[Theorem]:
    found, waiting = dict[Theorem, None](), list(reversed(results))
    while waiting:
        if (result := waiting.pop()) not in found:
            found[result] = None
            waiting += [*result.mentions, *result.earlier]
    return list(found)


def _citing(result: Theorem, citations: Sequence[Citation]) -> Sequent:
    result.by = list(citations)
    return plan(result, result.theory.results.get).sequents[result]
