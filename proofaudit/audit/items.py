"""The report on one result or one step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..judging import Judgement, Sequent
from ..symbolic.kernel import verdicts
from ..symbolic.kernel.rules import Proof
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.text import text
from ..theory.facts import Assumption, Fact
from ..theory.places import Place
from ..theory.results import Erratum, Theorem
from ..theory.steps import Step
from ..witnesses import as_json


@dataclass(eq=False)
class Item:
    source: Step
    verdict: Verdict
    reason: str = ""
    steps: list[Item] = field(default_factory=list)
    cites: list[Fact] = field(default_factory=list)
    # What the claim itself had to show, after any steps of its own, and how that went.
    sequent: Sequent | None = None
    judgement: Judgement | None = None
    witness: dict[str, Any] | None = None
    sides: dict[str, Any] = field(default_factory=dict)  # the two sides of the claim at the witness
    side_condition: Any = None  # proved to make a refuted step hold
    # The rest is for results only.
    is_false: bool = False  # the statement itself is refuted, and not merely a step
    uses: list[Item] = field(default_factory=list)
    rests_on: list[str] = field(default_factory=list)
    examples: int = 0
    setting: tuple[Sequent, Judgement] | None = None  # whether the assumptions can hold
    example: str | None = None  # a point or model that meets the assumptions
    violation: str | None = None  # a concrete model on which the statement fails
    proof: Proof | None = None  # of `source.formula`, from `premises`: the statements of lemmas and cited facts
    premises: list[Any] = field(default_factory=list)
    theorem: verdicts.Theorem | None = None  # the kernel's, resting on cited facts alone

    @property
    def label(self) -> str:
        return self.source.label

    @property
    def place(self) -> Place:
        return self.source.place

    @property
    def statement(self) -> str:
        if not isinstance(self.source, Theorem):
            return text(self.source.statement)
        if self.source.unread:
            return ""
        given = [entry.label if isinstance(entry, Assumption) else text(entry) for entry in self.source.assumptions]
        return f"If {'; '.join(given)}, then {text(self.source.claim)}" if given else text(self.source.claim)

    @property
    def is_erratum(self) -> bool:
        return isinstance(self.source, Erratum)

    def passes(self, allow_trusted: bool = False) -> bool:
        if self.is_erratum:
            return self.verdict == Verdict.REFUTED and self.is_false
        return self.verdict == Verdict.PROVED or (allow_trusted and self.verdict == Verdict.TRUSTED)

    def walk(self) -> Iterator[Item]:
        """Its steps at every depth, each after its own, and then itself."""
        for step in self.steps:
            yield from step.walk()
        yield self

    def faults(self) -> list[Item]:
        """The steps at which something fails for a reason of their own."""
        return [item for item in self.walk() if item.judgement and item.judgement.verdict != Verdict.PROVED]

    def to_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {
            "label": self.label,
            "verdict": str(self.verdict),
            "file": self.place.file,
            "line": self.place.line,
            "statement": self.statement,
            "rests_on": self.rests_on,
            "examples": self.examples,
            "steps": [step.to_json() for step in self.steps],
        }
        if self.witness is not None:
            content["witness"] = as_json(self.witness)
        if self.verdict == Verdict.REFUTED:
            content["refutes"] = "statement" if self.is_false and not getattr(self.source, "is_step", False) else "step"
        if isinstance(self.source, Erratum):
            content |= {"expected": "refuted", "repair": getattr(self.source.repair, "label", self.source.repair)}
        optional = {
            "title": getattr(self.source, "title", ""),
            "note": self.source.note,
            "reason": self.reason,
            "sides": as_json(self.sides),
            "side_condition": None if self.side_condition is None else text(self.side_condition),
            "uses": [used.label for used in self.uses],
            "example": self.example,
            "violation": self.violation,
        }
        return content | {name: value for name, value in optional.items() if value}


def with_lemmas(items: Sequence[Item]) -> list[Item]:
    """`items` and all that they use, each after those that it uses."""
    ordered, waiting = dict[Item, None](), [(item, False) for item in reversed(items)]
    while waiting:
        item, is_ready = waiting.pop()
        if is_ready or item in ordered:
            ordered[item] = None
        else:
            waiting += [(item, True), *((used, False) for used in reversed(item.uses))]
    return list(ordered)
