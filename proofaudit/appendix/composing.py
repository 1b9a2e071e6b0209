"""Arranges audited results as papers: what they share, then each statement, then what they cite."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..audit.items import Item, with_lemmas
from ..symbolic.statements.latex import conjuncts, width
from ..symbolic.statements.text import op_of
from ..theory.facts import Assumption, CitedFact, Fact
from ..theory.results import Erratum, Theorem
from .definitions import Definitions, written_in
from .document import Anchors, Block, Display, Entry, Math, Paper, Part, Row, Text, merged, say, series
from .formulas import Formulas, definitions_in, variables_in
from .proofs import ProofWriter

_INLINE = 44  # characters of a hypothesis that may stand within a sentence


def compose(items: Sequence[Item], explain: bool = False) -> list[Paper]:
    """`items` with all that they use, each after what it uses. `explain` spells out the certificates."""
    anchors, by_title = Anchors(), dict[str, list[Entry]]()
    known: dict[Fact, Part] = {}
    for item in with_lemmas(items):
        assert isinstance(item.source, Theorem)
        entry = known[item.source] = Entry(item, item.source, anchors(item.label))
        by_title.setdefault(item.source.theory.title, []).append(entry)
    counts = Counter[str]()
    return [_Composer(entries, known, anchors, counts, explain).paper(title) for title, entries in by_title.items()]


class _Composer:
    def __init__(
        self, entries: list[Entry], known: dict[Fact, Part], anchors: Anchors, counts: Counter[str], explain: bool
    ) -> None:
        self._entries, self._known, self._anchors, self._counts, self._explain = (
            entries,
            known,
            anchors,
            counts,
            explain,
        )
        self._theories = list(dict.fromkeys(entry.result.theory for entry in entries))
        self._formulas = Formulas({name: form for part in self._theories for name, form in part.notation.items()})
        self._definitions = Definitions([entry.result for entry in entries], self._formulas.notation)
        self._shared = self._definitions.shared
        self._defined: dict[tuple[Any, str], Entry] = {}  # where each long definition was first written out
        self._standing: dict[Assumption, Row] = {}

    def paper(self, title: str) -> Paper:
        setting, facts = self._setting(), self._facts()
        for entry in self._entries:
            own = dict(self._known) | self._standing
            defined, formulas = self._definitions.own(entry.result)
            entry.statement = merged(self._statement(entry, defined, formulas, own))
            written = list(written_in(entry.result))
            entry.proof = ProofWriter(entry.item, formulas, own, self._anchors, written, self._explain).blocks()
            entry.rests_on = self._rests_on(entry.item)
            if isinstance(entry.result, Erratum) and (repair := entry.result.repair):
                label = repair if isinstance(repair, str) else repair.label
                entry.repair = next((e for e in self._entries if repair in (e.result, e.result.label)), None)
                entry.rests_on = ["Repaired in ", entry.repair or label, ". ", *entry.rests_on]
        macros = {name: body for part in self._theories for name, body in part.macros.items()}
        return Paper(title, macros, self._entries, setting, facts)

    def _tagged(self, letter: str, fact: Fact, rows: list[Row]) -> Row:
        self._counts[letter] += 1
        rows[0].tag, rows[0].anchor = f"{letter}{self._counts[letter]}", self._anchors(letter, fact.label)
        rows[0].reason = [fact.label]
        return rows[0]

    def _setting(self) -> list[Block]:
        uses = Counter(fact for entry in self._entries for fact in dict.fromkeys(_named(entry.result)))
        rows = []
        for fact, count in uses.items():
            if count > 1 and all(node in self._shared for node in definitions_in([fact.statement])):
                rows += (stated := self._formulas.stated(fact.statement))
                self._standing[fact] = self._tagged("H", fact, stated)
        blocks: list[Block] = []
        if self._shared:
            defined = [row for node in self._shared for row in self._formulas.definition(node)]
            blocks += [say("Unless a result defines them otherwise, these abbreviations hold:"), Display(defined)]
        if rows:
            blocks += [say("Each result says which of the following hypotheses it assumes."), Display(rows)]
        return blocks

    def _facts(self) -> list[Block]:
        by_label: dict[str, list[CitedFact]] = {}
        for fact in (fact for entry in self._entries for step in entry.item.walk() for fact in step.cites):
            if isinstance(fact, CitedFact) and fact not in self._known:
                by_label.setdefault(fact.label, []).append(fact)
        blocks: list[Block] = []
        for _, facts in sorted(by_label.items()):
            forms = {self._formulas.show(part): part for fact in facts for part in conjuncts(fact.statement)}
            rows = [row for node in definitions_in(forms.values()) for row in self._formulas.definition(node)]
            rows += [row for form in forms.values() for row in self._formulas.rows(form)]
            first = self._tagged("F", facts[0], rows)
            self._known |= dict.fromkeys(facts, first)
            source = next((fact.source for fact in facts if fact.source), "")
            blocks += [say("The fact ", *first.reason, *([" (", source, ")"] if source else []), " is"), Display(rows)]
            first.reason = ()
        return blocks

    def _statement(
        self, entry: Entry, defined: list[Any], formulas: Formulas, known: dict[Fact, Part]
    ) -> Iterator[Block]:
        result = entry.result
        if entry.item.verdict == "unread":
            return
        opening: list[Part] = []
        shown = [fact for fact in result.assumptions if fact not in self._standing]
        nodes = [getattr(fact, "statement", fact) for fact in shown]
        if kinds := formulas.kinds([*variables_in([*nodes, result.claim]), *result.parameters]):
            opening += ["Here ", *kinds, ". "]
        local, recalled = [], dict[Entry, list[Text]]()
        for node in defined:
            first = (
                self._defined.setdefault((node, formulas.show(node)), entry)
                if self._definitions.is_long(node)
                else entry
            )
            if first is entry:
                local.append(node)
            else:
                recalled.setdefault(first, []).append([formulas.math(node)])
        for first, names in recalled.items():
            opening += ["Take ", *series(names), " as in ", first, ". "]
        if local:
            yield from (say(*opening, "Write"), Display([row for node in local for row in formulas.definition(node)]))
            opening = []
        inline: list[list[Part]] = [
            [fact.label, " ", row] for fact, row in self._standing.items() if fact in result.assumptions
        ]
        rows, short = [], []
        for fact, node in zip(shown, nodes, strict=True):
            if isinstance(fact, Assumption):
                rows += (stated := formulas.stated(node))
                known[fact] = self._tagged("H", fact, stated)
            elif op_of(node) in ("forall", "exists") or not _fits_a_sentence(formulas.show(node)):
                rows += formulas.rows(node)
            else:
                short += conjuncts(node)
        inline += [[Math(condition)] for condition in formulas.each(short)]
        if rows:
            yield from (
                say(*opening, "Assume", *([" ", *series(inline, ", "), ", and"] if inline else [])),
                Display(rows),
            )
            yield say("Then")
        else:
            yield say(*opening, *(["Assume ", *series(inline), ". Then"] if inline else ["We have"]))
        yield Display(formulas.rows(result.claim))

    def _rests_on(self, item: Item) -> list[Part]:
        rows = {fact.label: row for fact, row in self._known.items() if isinstance(fact, CitedFact)}
        uses = series([self._known[used.source]] for used in item.uses)
        cited = series([name, " ", rows[name]] for name in item.rests_on)
        return [
            *(["Uses ", *uses, ". "] if uses else []),
            *(["Rests on ", *cited, "."] if cited else ["Rests on no cited fact."]),
        ]


def _fits_a_sentence(formula: str) -> bool:
    return width(formula) <= _INLINE and formula.count(r"\frac") < 2


def _named(result: Theorem) -> list[Assumption]:
    return [fact for fact in result.assumptions if isinstance(fact, Assumption)]
