"""Computes each result's status from the kernel's judgements, and from the results under it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from ..advice import advice
from ..judging import Finding, Sequent
from ..symbolic.kernel import verdicts
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.lifting import lift
from ..symbolic.statements.lowering import term_of
from ..theory.assembly import Plan, plan
from ..theory.facts import Fact
from ..theory.places import InputError
from ..theory.results import Erratum, Theorem, Theory
from ..theory.steps import Step
from ..witnesses import described
from .attempts import choose_citations
from .evidence import Evidence, doubt_of, gather, setting_of
from .explaining import sides_of, witness_of
from .items import Item, with_lemmas
from .jobs import Trial
from .options import Options

_WORST_FIRST = (Verdict.REFUTED, Verdict.UNDECIDED, Verdict.BLOCKED, Verdict.TRUSTED, Verdict.PROVED)


def audit(theories: Sequence[Theory], options: Options | None = None, labels: Iterable[str] = ()) -> list[Item]:
    """One item for each result of `theories`, or for each that has one of `labels`."""
    results, wanted = [result for theory in theories for result in theory.results.values()], set(labels)
    chosen = [result for result in results if not wanted or result.label in wanted]
    return audit_results(chosen, options or Options(), results)


def audit_results(
    chosen: Sequence[Theorem], options: Options, known: Sequence[Theorem] = (), audited: Sequence[Item] = ()
) -> list[Item]:
    """A label that a result cites is looked up in its own theory, and then among `known`.

    `audited` holds results that this process has audited already. They and their steps are not judged again.
    """
    done: dict[Fact, Item] = {item.source: item for item in with_lemmas(audited)}
    steps = (step for item in done.values() for step in item.walk())
    judged = {step.sequent: step.judgement for step in steps if step.sequent and step.judgement}
    judged |= choose_citations(chosen, options)
    plans = plans_for(chosen, known, done)
    auditor = _Auditor(gather([plan for plan in plans if not plan.theorem.unread], options, judged), options, done)
    for next_plan in plans:
        auditor.add(next_plan)
    return [auditor.items[result] for result in chosen]


def plans_for(chosen: Sequence[Theorem], known: Sequence[Theorem], done: Container[Fact] = ()) -> list[Plan]:
    """The plans of `chosen` and of all that they use, each after those that it uses, apart from those `done`."""
    by_label: dict[tuple[str, str], Theorem] = {}
    for result in known:
        if (earlier := by_label.setdefault((result.theory.title, result.label), result)) is not result:
            raise InputError(result.place, f"duplicate label {result.label!r}, first used at {earlier.place}")
    plans: dict[Theorem, Plan] = {}
    waiting = list(reversed(chosen))
    while waiting:
        if (result := waiting.pop()) not in plans and result not in done:
            paper = result.theory
            plans[result] = _plan(result, _Labels(paper, by_label))
            waiting += plans[result].lemmas
    try:
        ordered = TopologicalSorter({result: found.lemmas for result, found in plans.items()}).static_order()
        return [plans[result] for result in ordered if result in plans]
    except CycleError as error:
        cycle = list(reversed(error.args[1]))
        raise InputError(cycle[0].place, "a cycle: " + " uses ".join(result.label for result in cycle)) from None


class _Labels:
    def __init__(self, paper: Theory, by_label: dict[tuple[str, str], Theorem]) -> None:
        self._paper, self._by_label = paper, by_label

    def __call__(self, label: str) -> Theorem | None:
        return self._paper.results.get(label) or self._by_label.get((self._paper.title, label))


def _plan(result: Theorem, find: _Labels) -> Plan:
    if isinstance(result, Erratum) and isinstance(result.repair, str) and find(result.repair) is None:
        raise InputError(
            result.place, f"the repair of {result.label} is {result.repair!r}, and no result has that label"
        )
    try:
        return plan(result, find)
    except Rejected as error:
        raise InputError(result.place, str(error)) from None


class _Auditor:
    def __init__(self, evidence: Evidence, options: Options, items: dict[Fact, Item]) -> None:
        self._evidence, self._options, self.items = evidence, options, items

    def add(self, plan: Plan) -> None:
        if plan.theorem.unread:
            self.items[plan.theorem] = Item(plan.theorem, Verdict.UNREAD, plan.theorem.unread)
            return
        item = self._step(plan.theorem, plan)
        item.uses = [self.items[lemma] for lemma in plan.lemmas]
        inherited = (name for used in item.uses for name in used.rests_on)
        item.rests_on = sorted({*(fact.label for fact in plan.cited.values()), *inherited})
        if item.verdict == Verdict.REFUTED and (unread := [u for u in item.uses if u.verdict == Verdict.UNREAD]):
            item.verdict, item.reason = Verdict.BLOCKED, f"it uses {unread[0].label}, which is unread"
            item.witness, item.sides, item.side_condition = None, {}, None  # the witness may break what was not read
        if item.verdict in (Verdict.PROVED, Verdict.TRUSTED):
            self._check_citations(item, plan)
        if item.verdict == Verdict.PROVED:
            self._check_whole(item, plan)
        if item.verdict == Verdict.REFUTED:
            self._check_falsity(item, plan.theorem)
        if not item.is_false and (falsity := self._evidence.falsities.get(plan.theorem)):
            with suppress(Rejected):
                item.verdict, item.is_false = falsity.judged(plan.theorem).verdict, True
                against = Sequent(plan.theorem.opening.premises, falsity.part)
                item.witness, item.sides = witness_of(against, Finding(point=falsity.point), plan.theorem.claim), {}
                item.reason = "the statement is false"
        if isinstance(plan.theorem, Erratum):
            self._finish_erratum(item, plan.theorem)
        else:
            self._check_setting(item, plan.theorem)

    def _step(self, step: Step, plan: Plan) -> Item:
        inner = [self._step(child, plan) for child in step.steps]
        item = self.items[step] = Item(step, Verdict.UNDECIDED, steps=inner, cites=plan.cites.get(step, []))
        outcomes = [child.verdict for child in inner]
        if sequent := plan.sequents.get(step):
            item.sequent, item.judgement = sequent, self._evidence.judgements[sequent]
            outcomes.append(item.judgement.verdict)
            if item.judgement.verdict == Verdict.REFUTED:
                item.witness = witness_of(sequent, item.judgement.finding, step.opening.claim)
                item.sides = sides_of(step.opening.claim, item.judgement.finding)
                if condition := self._evidence.repairs.get(sequent):
                    item.side_condition = lift(condition)
                at_instances = ", taken at its own points" if item.judgement.finding.ground else ""
                item.reason = f"it does not follow from what it cites{at_instances}"
            elif not (item.judgement.is_settled or self._options.searches):
                item.reason = "it has no stored certificate that the kernel accepts"
            elif item.judgement.verdict != Verdict.PROVED:
                item.reason = advice(sequent, item.judgement.finding, self._options.timeout, plan.theorem.is_step)
        under = [self.items[fact] for fact in item.cites if fact in self.items]
        outcomes += [used.verdict if used.passes(allow_trusted=True) else Verdict.BLOCKED for used in under]
        item.verdict = min(outcomes, key=_WORST_FIRST.index)
        if not item.reason and item.verdict != Verdict.PROVED:
            self._blame(item, under)
        return item

    def _blame(self, item: Item, under: list[Item]) -> None:
        faults = [fault for fault in item.faults() if fault.verdict == item.verdict]
        if faults:
            item.witness, item.reason = faults[0].witness, f"step {faults[0].label} is {item.verdict}"
        elif weak := next((used for used in under if not used.passes() and used not in item.steps), None):
            kind = "" if isinstance(weak.source, Theorem) else "step "
            item.reason = f"it uses {kind}{weak.label}, which is {weak.verdict}"
        else:
            item.reason = next(step.reason for step in item.steps if not step.passes())

    def _check_citations(self, item: Item, plan: Plan) -> None:
        for fact in plan.cited.values():
            if (doubt := doubt_of(fact)) and (point := self._evidence.judgements[doubt].finding.point) is not None:
                item.verdict, item.reason = (
                    Verdict.BLOCKED,
                    f"it cites {fact.label}, which is false at {described(point)}",
                )

    def _check_whole(self, item: Item, plan: Plan) -> None:
        """The verdict `proved` on a result is the kernel's, on the whole of its proof."""
        judgements = [(sequent, self._evidence.judgements[sequent]) for sequent in plan.sequents.values()]
        if all(judged.finding.proof for _, judged in judgements):
            item.proof = plan.filled({sequent: judged.finding.proof or () for sequent, judged in judgements})
        item.premises = plan.premises
        steps = [judged.evidence for _, judged in judgements if isinstance(judged.evidence, verdicts.Theorem)]
        try:
            whole = verdicts.derive(plan.theorem.formula, plan.premises, plan.outline, steps)
        except Rejected as error:
            item.verdict, item.reason = Verdict.UNDECIDED, f"the kernel does not accept the steps as a whole: {error}"
            return
        item.theorem = whole.using(*(used.theorem for used in item.uses if used.theorem))
        item.verdict = item.theorem.verdict

    def _check_falsity(self, item: Item, theorem: Theorem) -> None:
        """A witness against a step may be one against the statement too."""
        for fault in item.faults():
            if fault.judgement and fault.judgement.finding.point is not None and not item.is_false:
                with suppress(Rejected):
                    verdicts.falsify(
                        theorem.opening.conclusion, theorem.opening.premises, fault.judgement.finding.point
                    )
                    item.is_false, item.witness = True, fault.witness
        if theorem.is_step:
            item.reason = item.reason.replace("what it cites", "the stated facts")
        elif item.is_false and not item.steps:
            item.reason = "the statement is false"
        elif theorem.is_tried_whole and item.judgement and item.judgement.finding.ground:
            item.verdict, item.witness, item.sides = Verdict.UNDECIDED, None, {}
            item.reason = "it does not follow from the assumptions at its own points alone. Try this: write its steps."

    def _finish_erratum(self, item: Item, erratum: Erratum) -> None:
        if erratum.model is None:
            if item.verdict in (Verdict.PROVED, Verdict.TRUSTED):
                item.reason = "it is listed as an erratum, but it holds"
        elif item.theorem:
            statement = term_of(erratum.claim), [term_of(fact) for fact in erratum.hypotheses]
            item.verdict = verdicts.disprove_on(*statement, erratum.model_terms, item.theorem).verdict
            item.witness, item.is_false = erratum.described_model, True
            item.reason = "the statement is false on the given model"
        elif item.verdict in (Verdict.REFUTED, Verdict.TRUSTED):
            item.verdict, item.witness, item.is_false = Verdict.UNDECIDED, None, False
            item.reason = f"the given model is not shown to refute it: {item.reason}"

    def _check_setting(self, item: Item, theorem: Theorem) -> None:
        trial, setting = self._evidence.trials.get(theorem, Trial()), self._evidence.judgements.get(setting_of(theorem))
        item.examples, item.example, item.violation = trial.examples, trial.example, trial.violation
        item.setting = (setting_of(theorem), setting) if setting else None
        if setting and setting.finding.point is not None:
            item.example = described(setting.finding.point)
        if setting and setting.finding.proof is not None:
            item.verdict, item.reason = setting.verdict, "the assumptions contradict each other"
            item.witness = item.theorem = None
        elif item.passes(allow_trusted=True) and (trial.violation or trial.trouble):
            item.verdict, item.theorem = Verdict.UNDECIDED, None
            item.reason = (
                f"its Hypothesis pass could not run: {trial.trouble}"
                if trial.trouble
                else "its steps hold, yet it fails on a concrete model: a cited fact or the model is wrong"
            )
        elif item.passes() and item.example is None:
            item.reason = "found no point or model that meets the assumptions"
