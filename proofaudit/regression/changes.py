"""What differs between two audited versions of a theory."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..audit.items import Item, with_lemmas
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.text import text
from ..theory.facts import Assumption, Citation
from ..theory.results import Theorem
from ..theory.steps import Step
from ..witnesses import as_json
from .comparing import Comparer, Comparison


@dataclass(frozen=True)
class Change:
    label: str
    old: Item | None
    new: Item | None
    assumptions: Comparison
    bound: Comparison
    affects: list[Item]

    @property
    def removed_lines(self) -> list[str]:
        return _lines_only_in(self.old, self.new)

    @property
    def added_lines(self) -> list[str]:
        return _lines_only_in(self.new, self.old)

    def to_json(self) -> dict[str, Any]:
        witnesses = {"assumptions": self.assumptions.witness, "bound": self.bound.witness}
        return {
            "label": self.label,
            "verdict": self.new and str(self.new.verdict),
            "was": self.old and str(self.old.verdict),
            "affects": [item.label for item in self.affects],
            "assumptions": self.assumptions.outcome,
            "bound": self.bound.outcome,
            "removed": self.removed_lines,
            "added": self.added_lines,
            "witnesses": {name: as_json(point) for name, point in witnesses.items() if point is not None},
        }


class Diff:
    def __init__(self, old: Sequence[Item], new: Sequence[Item], seconds: float) -> None:
        papers = {_theorem(item).theory.title for item in old}, {_theorem(item).theory.title for item in new}
        by_paper = max(map(len, papers)) > 1  # a lone paper may change its title
        self._old, self._new = _keyed(old, by_paper), _keyed(new, by_paper)
        self.changes = [
            self._change(key, Comparer(seconds))
            for key in {**self._new, **self._old}
            if _content(self._old.get(key)) != _content(self._new.get(key))
        ]

    @property
    def broken(self) -> list[Item]:
        """What held, and no longer does."""
        kept = [(self._old[key], item) for key, item in self._new.items() if key in self._old]
        return [after for before, after in kept if _strength(after) < _strength(before)]

    def _change(self, key: tuple[str, str], comparer: Comparer) -> Change:
        old, new = self._old.get(key), self._new.get(key)
        if old and new:
            pair = _theorem(old), _theorem(new)
            comparisons = comparer.assumptions(*pair), comparer.bound(*pair)
        else:
            comparisons = (Comparison("added" if new else "removed"),) * 2
        version = self._new if new else self._old
        affected = _downstream(version[key], version.values())
        affects = [self._new[other] for other, item in version.items() if item in affected and other in self._new]
        return Change(key[1], old, new, *comparisons, affects)


def _theorem(item: Item) -> Theorem:
    assert isinstance(item.source, Theorem)
    return item.source


def _strength(item: Item) -> int:
    return 2 if item.passes() else int(item.verdict == Verdict.TRUSTED and not item.is_erratum)


def _keyed(items: Sequence[Item], by_paper: bool) -> dict[tuple[str, str], Item]:
    """With the results that they use from other files, each after those that it uses."""
    own, ordered = set(items), with_lemmas(items)
    return {(_theorem(item).theory.title if by_paper or item not in own else "", item.label): item for item in ordered}


def _downstream(source: Item, in_order: Iterable[Item]) -> set[Item]:
    reached = {source}
    for item in in_order:
        if not reached.isdisjoint(item.uses):
            reached.add(item)
    return reached - {source}


def _content(item: Item | None) -> Hashable:
    """What a result says and how it is proved, but not its place, its prose or the order of its assumptions."""
    if item is None:
        return None
    theorem = _theorem(item)
    return item.is_erratum, frozenset(theorem.opening.premises), theorem.opening.conclusion, _proof(theorem)


def _proof(step: Step) -> Hashable:
    inner = tuple((child.formula, _proof(child)) for child in step.steps)
    return frozenset(map(_cited, step.by)), tuple(map(term_of, step.values)), inner


def _cited(citation: Citation) -> Hashable:
    fact = citation.fact
    name = fact if isinstance(fact, str) else fact.label if isinstance(fact, Step | Assumption) else fact.formula
    return name, tuple((term_of(variable), term_of(value)) for variable, value in citation.values)


def _lines(item: Item | None) -> list[str]:
    if item is None:
        return []
    theorem = _theorem(item)
    assumed = [f"assume {text(hypothesis)}" for hypothesis in theorem.hypotheses]
    steps = [f"step {step.statement}" for step in item.walk() if step is not item and not step.steps]
    return [*assumed, f"claim {text(theorem.claim)}", *(f"use {used.label}" for used in item.uses), *steps]


def _lines_only_in(item: Item | None, other: Item | None) -> list[str]:
    common = set(_lines(other))
    return [line for line in _lines(item) if line not in common]
