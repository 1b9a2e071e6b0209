"""Which assumptions a result needs, and which lemmas nothing uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..audit.auditing import audit_results
from ..audit.evidence import gather_sequents
from ..audit.explaining import witness_of
from ..audit.items import Item
from ..audit.options import Options
from ..judging import Sequent
from ..symbolic.kernel.rules import Proof
from ..symbolic.kernel.terms import Term
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.search.evaluable import is_evaluable
from ..symbolic.statements.text import text
from ..theory.facts import Assumption
from ..theory.results import Theorem
from ..witnesses import as_json


@dataclass(frozen=True)
class Role:
    assumption: str
    status: Literal["needed", "unused", "unknown"]
    witness: dict[str, Any] | None = None  # against the result, once the assumption is dropped
    reason: str = ""

    def to_json(self) -> dict[str, Any]:
        extra = {"witness": as_json(self.witness), "reason": self.reason}
        return {"assumption": self.assumption, "status": self.status} | {k: v for k, v in extra.items() if v}


def roles(items: Sequence[Item], options: Options) -> dict[Item, list[Role]]:
    """For each proved result, what becomes of it without each assumption in turn."""
    variants = {
        (item, position): theorem.restated([*theorem.assumptions[:position], *theorem.assumptions[position + 1 :]])
        for item in items
        if item.verdict == Verdict.PROVED and isinstance(theorem := item.source, Theorem) and not item.is_erratum
        for position in range(len(theorem.assumptions))
    }
    wholes = {key: Sequent(weaker.opening.premises, weaker.opening.conclusion) for key, weaker in variants.items()}
    decidable = [whole for whole in wholes.values() if is_evaluable(*whole.premises, *filter(None, whole[1:]))]
    judged = gather_sequents(decidable, options)
    verdicts = {key: judged[whole].verdict for key, whole in wholes.items() if whole in judged}
    still_open = [key for key in variants if verdicts.get(key) not in (Verdict.PROVED, Verdict.REFUTED)]
    stepwise = replace(options, examples=0, hints=proofs_in(items), is_thorough=False)
    weaker_items = audit_results([variants[key] for key in still_open], stepwise, audited=items)
    audited = dict(zip(still_open, weaker_items, strict=True))
    found: dict[Item, list[Role]] = {}
    for key, whole in wholes.items():
        item, position = key
        assert isinstance(item.source, Theorem)
        dropped = item.source.assumptions[position]
        name = dropped.label if isinstance(dropped, Assumption) else text(dropped)
        if verdicts.get(key) == Verdict.REFUTED:
            role = Role(name, "needed", witness_of(whole, judged[whole].finding))
        elif key not in audited or audited[key].verdict == Verdict.PROVED:
            role = Role(name, "unused")
        else:
            role = Role(name, "unknown", reason=f"the written proof uses it: without it, {audited[key].reason}")
        found.setdefault(item, []).append(role)
    return found


def proofs_in(items: Sequence[Item]) -> dict[Term, list[Proof]]:
    """The steps' proofs by their conclusions. Most still hold when an assumption goes."""
    proofs: dict[Term, list[Proof]] = {}
    for step in (step for item in items for step in item.walk()):
        if step.sequent and step.sequent.conclusion and step.judgement and step.judgement.finding.proof:
            proofs.setdefault(step.sequent.conclusion, []).append(step.judgement.finding.proof)
    return proofs


def unused_lemmas(items: Sequence[Item]) -> list[Item]:
    used = {lemma for item in items for lemma in item.uses}
    return [item for item in items if getattr(item.source, "kind", "") == "Lemma" and item not in used]
