"""What is wrong with a result, as lines of text. Each finding begins `file:line:`, which editors can follow."""

from __future__ import annotations

from pathlib import Path

from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.text import text
from ..theory.places import Place
from ..theory.results import Erratum, Theorem
from ..witnesses import brief, listing
from .items import Item

_INDENT = "    "


def short(place: Place) -> str:
    path = Path(place.file)
    return str(Place(str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else place.file, place.line))


def findings(item: Item) -> list[str]:
    if isinstance(item.source, Theorem) and item.source.is_step:
        details = [] if item.source.unread else [text(item.source.claim), *evidence(item)]
        return [f"{short(item.place)}: {item.verdict}: {item.reason}", *(_INDENT + line for line in details)]
    lines = []
    faults = item.faults() if item.steps and item.verdict != Verdict.VACUOUS else []
    for fault in faults:
        name = f"step {fault.label}" if fault is not item else "the conclusion"
        own = fault.judgement.verdict if fault.judgement else fault.verdict
        lines += [
            f"{short(fault.source.closing_place)}: {item.label}, {name} is {own}: {fault.reason}",
            *_details(fault),
        ]
    if not faults:
        lines += [f"{short(item.place)}: {item.label} is {item.verdict}: {item.reason}", *_details(item)]
    elif item.is_false:
        where = "that point too" if any(fault.witness is item.witness for fault in faults) else None
        lines.append(f"{_INDENT}The statement of {item.label} is false at {where or listing(item.witness or {})}.")
    if item.violation:
        lines.append(f"{_INDENT}The statement of {item.label} fails on a concrete model: {item.violation}")
    return lines


def _details(item: Item) -> list[str]:
    claim = item.source.claim if isinstance(item.source, Erratum) else item.source.opening.claim
    return [_INDENT + line for line in (text(claim), *evidence(item))]


def evidence(item: Item) -> list[str]:
    """The witness, the two sides there, and a condition that would repair the step."""
    lines = [f"at {listing(item.witness)}"] if item.witness else []
    for side, (shown, value) in zip(("left", "right"), item.sides.items(), strict=False):
        lines.append(f"{side}: {brief(value)}" if shown == brief(value) else f"{side}: {shown} = {brief(value)}")
    return lines + ([f"it holds if also {text(item.side_condition)}"] if item.side_condition is not None else [])
