"""An audit, printed for a person."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from ..audit.findings import evidence, findings, short
from ..audit.items import Item
from ..lean.records import lean_status
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.text import text
from ..theory.facts import Assumption
from ..theory.results import Theorem
from ..theory.steps import Obtaining, Step

COLOURS = {Verdict.PROVED: "green", Verdict.REFUTED: "bold red", Verdict.VACUOUS: "bold magenta"}


def console() -> Console:
    """Never reads markup, since labels and statements are the author's text."""
    plain = Console(markup=False, emoji=False, highlight=False)
    if not plain.is_terminal and "COLUMNS" not in os.environ:
        plain.width = 120
    return plain


def verdict(item: Item) -> Text:
    if item.is_erratum:
        return Text("refuted, as expected", "green") if item.passes() else Text(f"{item.verdict} (erratum)", "bold red")
    is_step = item.verdict == Verdict.REFUTED and isinstance(item.source, Theorem) and not item.is_false
    return Text("refuted step" if is_step else str(item.verdict), COLOURS.get(item.verdict, "yellow"))


def in_summary(items: Sequence[Item], allow_trusted: bool) -> None:
    out = console()
    papers = list(dict.fromkeys(map(_paper, items)))
    facts = sorted({name for item in items for name in _families(item)})
    for title, part in groupby(sorted(items, key=lambda item: papers.index(_paper(item))), _paper):
        out.print(Text(title, "bold underline"), *_table(list(part), facts, out.width), "", sep="\n", soft_wrap=True)
    if facts:
        out.print(
            "Cited: " + ", ".join(f"({_mark(position)}) {name}" for position, name in enumerate(facts)), end="\n\n"
        )
    for item in items:
        if not item.passes(allow_trusted):
            out.print(*findings(item), "", sep="\n", soft_wrap=True)
    counts = Counter("errata refuted" if item.is_erratum and item.passes() else str(item.verdict) for item in items)
    out.print(", ".join(f"{count} {name}" for name, count in counts.items()) + ". See one result with --show LABEL.")


def _paper(item: Item) -> str:
    return item.source.theory.title if isinstance(item.source, Theorem) else ""


def _table(items: Sequence[Item], facts: list[str], width: int) -> list[Text]:
    """One line for each result. A cited fact is given by its position in `facts`, and a title gets the room left."""
    rows = [[Text(name, "bold") for name in ("result", "verdict", "steps", "tests", "rests on", "Lean", "")]]
    for item in items:
        steps = Text(str(sum(step.sequent is not None for step in item.walk())))
        tests = Text("fails", "bold red") if item.violation else Text(str(item.examples or "-"))
        rests_on = Text(" ".join(sorted(_mark(facts.index(name)) for name in _families(item))))
        lean, title = (lean_status(item) or "").partition(" in Lean"), getattr(item.source, "title", "")
        rows.append(
            [
                Text(item.label),
                verdict(item),
                steps,
                tests,
                rests_on,
                Text(lean[0] + ", assuming more" * bool(lean[2])),
                Text(title, "dim"),
            ]
        )
    shown = [column for column in range(7) if column != 5 or any(row[5].plain for row in rows[1:])]
    for column in shown[:-1]:
        size = max(row[column].cell_len for row in rows)
        for row in rows:
            (row[column].pad_left if column in (2, 3) else row[column].pad_right)(size - row[column].cell_len)
    for row in rows:
        row[-1].truncate(max(1, width - sum(row[column].cell_len + 2 for column in shown[:-1])), overflow="ellipsis")
    return [Text("  ").join(row[column] for column in shown) for row in rows]


def _families(item: Item) -> list[str]:
    return list(dict.fromkeys(name.partition("/")[0] for name in item.rests_on))


def _mark(position: int) -> str:
    return chr(ord("a") + position % 26) + "'" * (position // 26)


def _line(out: Console, content: str | Text, indent: int) -> None:
    out.print(Padding(content, (0, 0, 0, indent), expand=False))


def _evidence(out: Console, item: Item, indent: int) -> None:
    for line in evidence(item):
        _line(out, line, indent)


def in_detail(items: Sequence[Item], _allow_trusted: bool) -> None:
    out = console()
    for item in items:
        result = item.source
        assert isinstance(result, Theorem)
        title = f" ({result.title})" if result.title else ""
        out.print(
            Text.assemble((f"{result.kind} {item.label}{title}: ", "bold"), verdict(item), f"  {short(item.place)}")
        )
        if result.note:
            _line(out, result.note, 2)
        for entry in result.assumptions:
            named = isinstance(entry, Assumption)
            _line(out, f"assume {entry.label}: {text(entry.statement)}" if named else f"assume {text(entry)}", 2)
        _line(out, Text(f"claim {text(result.claim)}", "bold"), 2)
        for step in item.steps:
            _step(out, step, 2)
        _closing(out, item, 2)
        out.print()


def _step(out: Console, item: Item, indent: int) -> None:
    obtained = "obtain " if isinstance(item.source, Obtaining) else ""
    _line(out, Text.assemble((f"{item.label}. ", "bold"), obtained, item.statement), indent)
    for step in item.steps:
        _step(out, step, indent + 3)
    _line(out, Text.assemble(verdict(item), (_by(item), "dim")), indent + 3)
    if item.judgement and item.judgement.verdict != Verdict.PROVED:
        _line(out, f"{short(item.source.closing_place)}: {item.reason}", indent + 3)
        _evidence(out, item, indent + 3)


def _by(item: Item) -> str:
    names = [f"({fact.label})" if isinstance(fact, Step) and fact.parent else fact.label for fact in item.cites]
    return f" by {', '.join(dict.fromkeys(names))}" if names else ""


def _closing(out: Console, item: Item, indent: int) -> None:
    _line(out, Text.assemble("the claim: ", verdict(item), (_by(item), "dim")), indent)
    if item.reason:
        _line(out, item.reason, indent)
    _evidence(out, item, indent)
    repair = getattr(item.source, "repair", None)
    details = {
        "repair": getattr(repair, "label", repair),
        "rests on": ", ".join(item.rests_on),
        "Lean": lean_status(item),
        "the assumptions hold at": item.example,
        "Hypothesis examples": item.examples,
        "fails on": item.violation,
    }
    for name, value in details.items():
        if value:
            _line(out, f"{name}: {value}", indent)
