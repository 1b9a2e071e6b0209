"""A result's steps as prose and displays, with a mark on each that is not proved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import sympy as sp

from ..audit.items import Item
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.latex import width
from ..symbolic.statements.text import SUM, op_of, spelled, text
from ..theory.facts import Fact, prefix
from ..theory.results import Erratum, Theorem
from ..theory.steps import Chain, Induction, Obtaining, Step
from .document import Anchors, Block, Display, Fold, Mark, Math, Part, Row, merged, say, series
from .explaining import spelled_out
from .formulas import Formulas, parts_of
from .wording import Vocabulary

_LONGEST_VALUE = 40  # characters of an exact value; a longer one is rounded


class ProofWriter:
    def __init__(
        self,
        item: Item,
        formulas: Formulas,
        known: dict[Fact, Part],
        anchors: Anchors,
        written: Sequence[Any],
        explain: bool,
    ) -> None:
        self._item, self._formulas, self._known, self._anchors, self._explain = item, formulas, known, anchors, explain
        self._vocabulary = Vocabulary(formulas, parts_of(written))
        for fact, row in known.items():
            if isinstance(row, Row) and fact in getattr(item.source, "assumptions", ()):
                self._vocabulary.learn(fact.formula, row)

    def blocks(self) -> list[Block]:
        item, result = self._item, self._item.source
        if item.verdict in (Verdict.VACUOUS, Verdict.UNREAD):
            place = f" ({Path(item.place.file).name}, line {item.place.line})" * (item.verdict == Verdict.UNREAD)
            return [say(Mark(str(item.verdict)), f" {_sentence(item.reason)}{place}")]
        if isinstance(result, Erratum) and result.model is not None:
            model = series([Math(self._formulas.equated(name, value))] for name, value in result.model.items())
            aim = say("We show that on this model the assumptions hold and the claim does not.")
            blocks = [say("Take ", *model, "."), aim, *self._steps(item), *self._closing(item, ["the counterexample"])]
        else:
            blocks = [*self._opening(item), *self._steps(item), *self._closing(item, ["the claim"])]
        own = item.judgement.verdict if item.judgement else None
        if not item.passes() and item.reason and (own == Verdict.PROVED or own != item.verdict):
            blocks.append(say(Mark(str(item.verdict)), f" {_sentence(item.reason)}"))
        if item.violation:
            blocks.append(say(f"The statement fails on a concrete model: {item.violation}"))
        return merged(blocks)

    def _opening(self, item: Item) -> Iterator[Block]:
        claim = item.source.claim if isinstance(item.source, Theorem) else item.source.statement
        if item.steps and item.steps[0].source.statement != claim and op_of(claim) in ("forall", "implies"):
            words = self._formulas.opening(claim)[0]
            is_fixed = op_of(claim) == "forall"
            supposed = words.removeprefix(r"\text{for all } " if is_fixed else r"\text{if } ")
            yield say("Fix " if is_fixed else "Suppose ", Math(supposed), ".")

    def _steps(self, item: Item) -> Iterator[Block]:
        for position in range(len(item.steps) + 1):
            yield from map(say, item.source.remarks.get(position, ()))
            if position < len(item.steps):
                yield from self._step(item.steps[position])

    def _step(self, item: Item) -> Iterator[Block]:
        step = item.source
        if step.note:
            yield say(step.note if step.note.rstrip()[-1:] in ".:,!?$" else _sentence(step.note))
        if isinstance(step, Chain):
            yield from self._chain(item)
        elif isinstance(step, Induction):
            yield from self._induction(item)
        elif _is_one_chain(item):
            yield from self._opening(item)
            yield from self._step(item.steps[0])
            self._known[step] = self._known[item.steps[0].source]
        elif item.steps:
            yield from (say("We show that"), Display(rows := self._stated(item)))
            inner = [*self._opening(item), *self._steps(item), *self._closing(item, [self._known[step]])]
            yield Fold(["The steps for ", self._known[step]], merged(inner), not item.passes())
            self._vocabulary.learn(step.formula, rows[0])
        else:
            rows = self._stated(item)
            rows[0].reason = [*rows[0].reason, *self._reason(item)]
            yield Display(rows)
            yield from self._details(item, [rows[0]])
            self._vocabulary.learn(step.formula, rows[0])
        if isinstance(step, Obtaining):
            names = series([self._vocabulary.math(name)] for name in step.names)
            yield say("Fix such ", *names, ".")

    def _stated(self, item: Item) -> list[Row]:
        rows = self._formulas.stated(item.source.statement)
        rows[0].reason = _marks(item)
        self._number(item.source, rows[0])
        return rows

    def _number(self, step: Step, row: Row) -> None:
        row.anchor = row.anchor or self._anchors(self._item.label, step.label)
        self._known[step] = row

    def _chain(self, item: Item) -> Iterator[Block]:
        assert isinstance(item.source, Chain)
        rows, details = [Row(self._formulas.within(item.source.terms[0], SUM))], list[Block]()
        for link in item.steps:
            relation, note = link.source.statement, link.source.note
            reason = [*_marks(link), *series(filter(None, ([note] * bool(note), self._reason(link))), ", ")]
            rows.append(Row(self._formulas.within(relation.rhs, SUM), reason, self._formulas.signs[relation.op]))
            if more := list(self._details(link, [rows[-1]])):
                self._number(link.source, rows[-1])
                details += more
        self._number(item.source, rows[-1])
        self._vocabulary.learn(item.source.formula, rows[-1])
        yield from map(say, (prose for remarks in item.source.remarks.values() for prose in remarks))
        yield from (Display(rows), *details)

    def _induction(self, item: Item) -> Iterator[Block]:
        name = prefix(item.source.statement)[0][0]
        yield from (say("We show by induction on ", self._formulas.math(name), " that"), Display(self._stated(item)))
        base, following = item.steps
        inner = [say("The base case is"), *self._step(base)]
        inner += [] if following.steps else [say("and the inductive step is")]
        yield Fold(["The two cases"], merged([*inner, *self._step(following)]), not item.passes())

    def _sources(self, item: Item) -> list[Part]:
        order = {part: place for place, part in enumerate(self._known.values())}
        parts = sorted(
            dict.fromkeys(self._known.get(fact, fact.label) for fact in item.cites), key=lambda part: order.get(part, 0)
        )
        return series([part] for part in parts)

    def _reason(self, item: Item) -> list[Part]:
        sources, values = self._sources(item), series([self._formulas.math(value)] for value in item.source.values)
        return [
            *(["by ", *sources] if sources else []),
            *([", taking " if sources else "take ", *values] if values else []),
        ]

    def _closing(self, item: Item, subject: list[Part]) -> Iterator[Block]:
        if (
            item.is_false
            and not item.steps
            and (found := item.judgement)
            and found.verdict == Verdict.REFUTED
            and not found.finding.ground
        ):
            yield from self._witness(item, ["The assumptions hold, and the claim does not, at"])
            return
        sources = self._sources(item) or ["the assumptions" if item.source.opening.premises else "the definitions"]
        values = series([self._formulas.math(value)] for value in item.source.values)
        start = ["Then ", *subject] if item.steps else [str(subject[0]).capitalize()]
        holds = item.judgement is not None and item.judgement.verdict == Verdict.PROVED
        if item.verdict == Verdict.PROVED and not (item.cites or item.source.opening.premises):
            yield say(*start, " follows by calculation.")
        else:
            verb = (
                " follows from "
                if item.verdict == Verdict.PROVED or (holds and self._item.passes())
                else " is meant to follow from "
            )
            yield say(*start, verb, *sources, *([", taking ", *values] if values else []), ".")
        yield from self._details(item, subject)

    def _details(self, item: Item, subject: list[Part]) -> Iterator[Block]:
        """Why the step itself fails, or on request why it holds."""
        if item.judgement is None or item.sequent is None:
            return
        verdict = item.judgement.verdict
        if verdict == Verdict.REFUTED:
            yield from self._witness(item, [Mark("refuted"), " As to ", *subject, f": {item.reason}. It fails at"])
        elif verdict != Verdict.PROVED:
            yield say(Mark(str(verdict)), " As to ", *subject, f": {item.reason.rstrip('.')}.")
        elif self._explain and item.judgement.finding.proof:
            names = (self._item.label, item.label, "why")
            blocks = spelled_out(
                item.sequent, item.judgement.finding.proof, self._vocabulary, subject, lambda: self._anchors(*names)
            )
            yield from [Fold(["Why ", *subject, " holds"], blocks)] if blocks else []

    def _witness(self, item: Item, opening: list[Part]) -> Iterator[Block]:
        witness = item.witness or {}
        values = [[Math(self._equation(name, value, item))] for name, value in witness.items()]
        yield say(*opening, " ", *(series(values) or ["any point"]), ".")
        sides = {
            name: value for name, value in item.sides.items() if name not in (_plain(value), *map(spelled, witness))
        }
        if sides:
            digits = _digits(list(item.sides.values()))
            rows = [Row(self._equation(name, value, item, digits)) for name, value in sides.items()]
            yield from (say("There"), Display(rows), say("so it fails."))
        if item.side_condition is not None:
            yield say("It holds if also ", self._formulas.math(item.side_condition), ".")

    def _equation(self, name: str, value: Any, item: Item, digits: int = 6) -> str:
        left, shown = self._vocabulary.named(name, item), self._formulas.value(value)
        if value is None:
            return rf"{left} \text{{ is undefined}}"
        if not (isinstance(value, sp.Expr) and not op_of(value) and value.is_number):
            return f"{left} = {shown}"
        rounded = rf"\approx {sp.latex(sp.N(value, digits))}"
        if value.is_Float or "approx" in shown or width(shown) > _LONGEST_VALUE:
            return f"{left} {rounded}"
        return f"{left} = {shown}" if value.is_Rational else f"{left} = {shown} {rounded}"


def _digits(values: list[Any]) -> int:
    """Enough to show that the two sides differ."""
    numbers = [value for value in values if isinstance(value, sp.Expr) and value.is_number]
    return next((n for n in (6, 12, 18, 24) if len({str(sp.N(value, n)) for value in numbers}) == len(numbers)), 6)


def _plain(value: Any) -> str | None:
    return text(value) if isinstance(value, sp.Basic) else None


def _sentence(words: str) -> str:
    """A plain remark with a capital and a full stop. LaTeX stays as the author wrote it."""
    if type(words) is not str:
        return words
    is_word = words[:2].isascii() and (words[:2].isalpha() or words[:2] == "a ")
    return (words[0].upper() + words[1:] if is_word else words).rstrip(".") + "."


def _marks(item: Item) -> list[Part]:
    return [] if item.verdict == Verdict.PROVED else [Mark(str(item.verdict)), " "]


def _is_one_chain(item: Item) -> bool:
    """Whether the step is just the calculation inside it, so that stating it too would say it twice."""
    if len(item.steps) != 1 or not isinstance(chain := item.steps[0].source, Chain) or item.source.remarks:
        return False
    return item.passes() and chain.formula is item.source.opening.conclusion
