"""From the items of an audit to Lean theorems."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..audit.items import Item
from ..symbolic.kernel import verdicts
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.verdicts import Point
from ..symbolic.statements.text import spelled, text
from ..theory.facts import CitedFact
from ..theory.results import Erratum, Theorem
from .errors import NotExportable
from .notation.wording import Wording
from .refutations import refutation
from .theorems import Exported, Hypothesis, Statement, theorem


@dataclass(frozen=True)
class Omitted:
    """Why an item has no theorem. It is a failure if the kernel accepted a proof of the item."""

    reason: str
    is_failure: bool = False
    step: str | None = None


def export(items: Sequence[Item]) -> dict[Item, Exported | Omitted]:
    """Each of `items` and whatever they use, each after those that it uses."""
    done: dict[Item, Exported | Omitted] = {}
    waiting = list(reversed(items))
    while waiting:
        if missing := [used for used in waiting[-1].uses if used not in done]:
            waiting += missing
        elif (item := waiting.pop()) not in done:
            done[item] = _export(item, done)
    return done


def _export(item: Item, done: dict[Item, Exported | Omitted]) -> Exported | Omitted:
    result = item.source
    assert isinstance(result, Theorem)
    labelled = {entry.label: entry.statement for entry in result.named}
    wording = Wording(result.statement, labelled=labelled)
    statement = Statement(result.theory.title, item.label, result.formula, wording, _remarks(item, result))
    try:
        if item.theorem and item.proof:
            lemmas = [_lemma(used, done[used]) for used in item.uses]
            cited = {fact: None for step in item.walk() for fact in step.cites if isinstance(fact, CitedFact)}
            hypotheses = [Hypothesis(f"cited_{fact.label}", fact.formula, Wording(fact.statement)) for fact in cited]
            steps = {step.source.formula: step.label for step in item.walk() if step is not item}
            return theorem(statement, item.proof, hypotheses, lemmas, steps)
        if item.is_false and (point := _counterexample(item, result)) is not None:
            return refutation(statement, result.opening.names, point)
    except (NotExportable, Rejected) as error:
        return Omitted(str(error), item.theorem is not None, getattr(error, "step", None))
    return Omitted("only a step is refuted" if item.verdict == "refuted" else f"it is {item.verdict}")


def _remarks(item: Item, result: Theorem) -> tuple[str, ...]:
    heading = f"{result.kind} {item.label}" + (f" ({result.title})" if result.title else "")
    if not isinstance(result, Erratum) or result.model is None:
        return (f"{heading}{' is false' * item.is_false}: {item.statement}",)
    model = ", ".join(f"{spelled(name)} = {text(value)}" for name, value in result.described_model.items())
    return (
        f"{heading} is false: {item.statement}",
        f"The theorem says that its assumptions hold, and it fails, at {model}",
    )


def _lemma(item: Item, outcome: Exported | Omitted) -> Exported:
    if isinstance(outcome, Omitted):
        raise NotExportable(f"it uses {item.label}, which is not exported")
    return outcome


def _counterexample(item: Item, result: Theorem) -> Point | None:
    for fault in item.faults():
        if fault.judgement and (point := fault.judgement.finding.point) is not None:
            with suppress(Rejected):
                return verdicts.falsify(result.opening.conclusion, result.opening.premises, point).point
    return None
