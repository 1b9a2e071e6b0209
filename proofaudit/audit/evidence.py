"""Gathers the evidence for a set of results: from the store where it can, and by search on all cores where not."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import chain
from typing import Any

from ..judging import Finding, Judgement, Sequent, judge
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.terms import Term
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.search.evaluable import is_evaluable
from ..symbolic.statements.lowering import term_of
from ..theory.assembly import Plan
from ..theory.facts import CitedFact, prefix
from ..theory.results import Erratum, Theorem
from ..workers import Died, in_parallel
from . import jobs
from .falsity import Falsity, find_falsity
from .jobs import Trial
from .options import Options
from .store import finding_in, key_of, record_of

_MOST_REPAIRS, _REPAIR_SECONDS = 12, 3.0


@dataclass
class Evidence:
    judgements: dict[Sequent, Judgement] = field(default_factory=dict)
    repairs: dict[Sequent, Term] = field(default_factory=dict)
    falsities: dict[Theorem, Falsity] = field(default_factory=dict)
    trials: dict[Theorem, Trial] = field(default_factory=dict)


def setting_of(theorem: Theorem) -> Sequent:
    """The question whether the theorem's assumptions can hold."""
    return Sequent(theorem.opening.premises, None)


def doubt_of(fact: CitedFact) -> Sequent | None:
    """The question whether a cited fact is true, if a point could answer it."""
    body = holds(term_of(prefix(fact.statement)[1]))
    return Sequent((), body) if is_evaluable(body) else None


def gather(plans: Sequence[Plan], options: Options, judged: Mapping[Sequent, Judgement]) -> Evidence:
    gatherer = _Gatherer(options, judged)
    for plan in plans:
        for sequent in filter(None, map(doubt_of, plan.cited.values())):
            gatherer.want_once(sequent, effort=0)
    if not options.is_thorough:
        return gatherer.until_refuted(plans)
    theorems = [plan for plan in plans if not isinstance(plan.theorem, Erratum)]
    for plan in theorems:  # the longest jobs start first
        gatherer.want_trial(plan.theorem)
    for sequent in (sequent for plan in plans for sequent in plan.sequents.values()):
        gatherer.want(sequent)
    gatherer.finish()
    if options.searches:
        for plan in theorems:
            gatherer.want_falsity(plan)
        gatherer.want_repairs(sequent for plan in theorems for sequent in plan.sequents.values())
    return gatherer.finish()


def gather_sequents(sequents: Iterable[Sequent], options: Options) -> dict[Sequent, Judgement]:
    gatherer = _Gatherer(options, {})
    for sequent in sequents:
        gatherer.want(sequent)
    return gatherer.finish().judgements


class _Gatherer:
    def __init__(self, options: Options, judged: Mapping[Sequent, Judgement]) -> None:
        self._options, self._evidence = options, Evidence({**options.judged, **judged})
        self._asked = set(self._evidence.judgements)
        self._jobs: list[tuple[Callable[[], Any], Callable[[Any], None]]] = []  # each with what takes its answer

    def want(self, sequent: Sequent, effort: int = 3) -> None:
        if sequent not in self._asked and not self._recall(sequent):
            self._evidence.judgements[sequent] = Judgement(Finding())
            if self._options.searches:
                search = partial(jobs.search, sequent, self._options.timeout, effort)
                self._jobs.append((search, partial(self._keep, sequent)))
        self._asked.add(sequent)

    def want_once(self, sequent: Sequent, effort: int) -> None:
        """For a question that may well stay open, and that no proof rests on. A search in vain is not repeated."""
        key = key_of(sequent, f"sought at effort {effort}")
        if sequent not in self._asked and not self._recall(sequent):
            self._evidence.judgements[sequent] = Judgement(Finding())
            if self._options.searches and not self._options.store.get(key):
                search = partial(jobs.timed_search, sequent, self._options.timeout, effort)
                self._jobs.append((search, partial(self._keep_once, sequent, key)))
        self._asked.add(sequent)

    def _keep_once(self, sequent: Sequent, key: str, answer: tuple[Finding, bool] | Died) -> None:
        finding, is_complete = (answer, False) if isinstance(answer, Died) else answer
        self._keep(sequent, finding)
        if is_complete and not self._evidence.judgements[sequent].is_settled:
            self._options.store.put(key, {"found": None})

    def until_refuted(self, plans: Sequence[Plan]) -> Evidence:
        """A short search for each proof's steps in turn. Once one is refuted, the later ones stay undecided."""
        judged = self._evidence.judgements
        for plan in plans:
            for sequent in plan.sequents.values():
                if sequent not in judged and not self._recall(sequent):
                    judged[sequent] = Judgement(Finding())
            self.want_falsity(plan)
        self.finish()
        proofs = [list(plan.sequents.values()) for plan in plans if plan.theorem not in self._evidence.falsities]
        while proofs := [steps for steps in proofs if all(judged[step].verdict != Verdict.REFUTED for step in steps)]:
            untried = [[s for s in steps if not (judged[s].is_settled or s in self._asked)] for steps in proofs]
            if not (following := [steps[0] for steps in untried if steps]):
                break
            for step in following:
                self.want(step, effort=1)
            self.finish()
        return self._evidence

    def want_falsity(self, plan: Plan) -> None:
        theorem, judged = plan.theorem, self._evidence.judgements
        is_doubtful = any(judged[sequent].verdict != Verdict.PROVED for sequent in plan.sequents.values())
        if is_doubtful and self._options.searches and not (theorem.is_step or isinstance(theorem, Erratum)):
            search = partial(find_falsity, theorem, plan.sequents.get(theorem), self._options.timeout)
            self._jobs.append((search, partial(self._keep_falsity, theorem)))

    def _keep_falsity(self, theorem: Theorem, answer: Falsity | Died | None) -> None:
        if isinstance(answer, Falsity):
            self._evidence.falsities[theorem] = answer

    def want_trial(self, theorem: Theorem) -> None:
        key, setting = jobs.trial_key(theorem, self._options.examples), setting_of(theorem)
        with suppress(TypeError):
            if key and (record := self._options.store.get(key)) and isinstance(record.get("examples"), int):
                self._evidence.trials[theorem] = Trial(**record)
        if theorem not in self._evidence.trials:
            if self._options.examples and theorem.is_tested:
                self._jobs.append(
                    (partial(jobs.try_on_models, theorem, self._options), partial(self._keep_trial, theorem, key))
                )
        elif self._evidence.trials[theorem].examples:
            self._recall(setting)  # the run that found inputs which meet the assumptions also sought a contradiction
            return
        self.want_once(setting, effort=2 if theorem.models is None else 0)

    def want_repairs(self, steps: Iterable[Sequent]) -> None:
        judged = self._evidence.judgements
        refuted = [sequent for sequent in dict.fromkeys(steps) if judged[sequent].verdict == Verdict.REFUTED]
        for sequent in refuted[:_MOST_REPAIRS]:
            search = partial(
                jobs.find_repair, sequent, judged[sequent].finding, min(self._options.timeout, _REPAIR_SECONDS)
            )
            self._jobs.append((search, partial(self._keep_repair, sequent)))

    def _keep_repair(self, sequent: Sequent, answer: Term | Died | None) -> None:
        if isinstance(answer, Term):
            self._evidence.repairs[sequent] = answer

    def _recall(self, sequent: Sequent) -> bool:
        hints = self._options.hints.get(sequent.conclusion, ()) if sequent.conclusion else ()
        stored = (partial(finding_in, record) for record in self._options.store.proposals(key_of(sequent)))
        for proposal in chain(stored, (partial(Finding, proof) for proof in hints)):
            with suppress(Rejected):
                self._evidence.judgements[sequent] = judge(sequent, proposal())
                return True
        return False

    def _keep(self, sequent: Sequent, answer: Finding | Died) -> None:
        finding = (
            Finding(troubles=(f"a search failed: {jobs.cause_of(answer)}",)) if isinstance(answer, Died) else answer
        )
        self._evidence.judgements[sequent] = judge(sequent, finding)
        if record := record_of(finding):
            self._options.store.put(key_of(sequent), record)

    def _keep_trial(self, theorem: Theorem, key: str | None, answer: Trial | Died) -> None:
        self._evidence.trials[theorem] = Trial(trouble=jobs.cause_of(answer)) if isinstance(answer, Died) else answer
        if key and isinstance(answer, Trial) and answer.is_complete:
            self._options.store.put(key, asdict(answer))

    def finish(self) -> Evidence:
        if self._jobs:
            from .. import deciding  # noqa: F401, loaded once here and not in every worker

            with closing(in_parallel([job for job, _ in self._jobs])) as answers:
                for done, (position, answer) in enumerate(answers, 1):
                    self._jobs[position][1](answer)
                    self._options.progress(done, len(self._jobs))
        self._jobs.clear()
        return self._evidence
