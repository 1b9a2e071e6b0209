"""An audit, printed for a person."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..audit.items import Item
from ..lean.records import lean_status
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.text import spelled, text
from ..theory.facts import Assumption
from ..theory.places import Place
from ..theory.results import Erratum, Theorem
from ..theory.steps import Obtaining, Step
from ..witnesses import brief

_COLOURS = {Verdict.PROVED: "green", Verdict.REFUTED: "bold red", Verdict.VACUOUS: "bold magenta"}


def console() -> Console:
    """Never reads markup, since labels and statements are the author's text."""
    plain = Console(markup=False, emoji=False, highlight=False)
    if not plain.is_terminal and "COLUMNS" not in os.environ:
        plain.width = 120
    return plain


def short(place: Place) -> str:
    path = Path(place.file)
    return str(Place(str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else place.file, place.line))


def verdict(item: Item) -> Text:
    if item.is_erratum:
        return Text("refuted, as expected", "green") if item.passes() else Text(f"{item.verdict} (erratum)", "bold red")
    is_step = item.verdict == Verdict.REFUTED and isinstance(item.source, Theorem) and not item.is_false
    return Text("refuted step" if is_step else str(item.verdict), _COLOURS.get(item.verdict, "yellow"))


def in_summary(items: Sequence[Item], allow_trusted: bool) -> None:
    out = console()
    papers = list(dict.fromkeys(map(_paper, items)))
    for title, part in groupby(sorted(items, key=lambda item: papers.index(_paper(item))), _paper):
        out.print(Text(title, "bold"), _table(list(part)), "")
    for item in items:
        if not item.passes(allow_trusted):
            _findings(out, item)
    counts = Counter("errata refuted" if item.is_erratum and item.passes() else str(item.verdict) for item in items)
    out.print(", ".join(f"{count} {name}" for name, count in counts.items()) + ". See one result with --show LABEL.")


def _paper(item: Item) -> str:
    return item.source.theory.title if isinstance(item.source, Theorem) else ""


def _table(items: Sequence[Item]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    has_titles = any(getattr(item.source, "title", "") for item in items)
    table.add_column("result", overflow="fold", min_width=min(24, max(len(item.label) for item in items)))
    if has_titles:
        table.add_column("", ratio=1)
    table.add_column("verdict", no_wrap=True)
    table.add_column("steps", justify="right")
    table.add_column("tests", justify="right")
    table.add_column("rests on")
    in_lean = [(lean_status(item) or "").replace(" in Lean", "") for item in items]
    if any(in_lean):
        table.add_column("Lean")
    for item, status in zip(items, in_lean, strict=True):
        steps = sum(step.sequent is not None for step in item.walk())
        tests = Text("fails", "bold red") if item.violation else Text(str(item.examples or "-"))
        rests_on = ", ".join(dict.fromkeys(name.partition("/")[0] for name in item.rests_on))
        title = [Text(getattr(item.source, "title", ""), "dim")] if has_titles else []
        lean = [Text(status)] if any(in_lean) else []
        table.add_row(Text(item.label), *title, verdict(item), str(steps), tests, Text(rests_on), *lean)
    return table


def _findings(out: Console, item: Item) -> None:
    """As `file:line: message`, which editors can follow."""
    faults = item.faults() if item.steps and item.verdict != Verdict.VACUOUS else []
    for fault in faults:
        name = f"step {fault.label}" if fault is not item else "the conclusion"
        own = fault.judgement.verdict if fault.judgement else fault.verdict
        out.print(f"{short(fault.source.closing_place)}: {item.label}, {name} is {own}: {fault.reason}", soft_wrap=True)
        _evidence(out, fault, 4)
    if not faults:
        out.print(f"{short(item.place)}: {item.label} is {item.verdict}: {item.reason}", soft_wrap=True)
        _evidence(out, item, 4)
    elif item.is_false:
        _line(out, f"The statement of {item.label} is false at that point too.", 4)
    if item.violation:
        _line(out, f"The statement of {item.label} fails on a concrete model: {item.violation}", 4)
    out.print()


def _line(out: Console, content: str | Text, indent: int) -> None:
    out.print(Padding(content, (0, 0, 0, indent), expand=False))


def _evidence(out: Console, item: Item, indent: int, restate: bool = True) -> None:
    if restate:
        _line(out, text(item.source.claim if isinstance(item.source, Erratum) else item.source.opening.claim), indent)
    if item.witness:
        _line(
            out, "at " + ", ".join(f"{spelled(name)} = {brief(value)}" for name, value in item.witness.items()), indent
        )
    for side, (shown, value) in zip(("left", "right"), item.sides.items(), strict=False):
        _line(out, f"{side}: {brief(value)}" if shown == brief(value) else f"{side}: {shown} = {brief(value)}", indent)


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
        _evidence(out, item, indent + 3, restate=False)


def _by(item: Item) -> str:
    names = [f"({fact.label})" if isinstance(fact, Step) and fact.parent else fact.label for fact in item.cites]
    return f" by {', '.join(dict.fromkeys(names))}" if names else ""


def _closing(out: Console, item: Item, indent: int) -> None:
    _line(out, Text.assemble("the claim: ", verdict(item), (_by(item), "dim")), indent)
    if item.reason:
        _line(out, item.reason, indent)
    _evidence(out, item, indent, restate=False)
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
