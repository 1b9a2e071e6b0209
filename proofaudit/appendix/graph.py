"""The layout of the dependency graph: each result stands to the right of those that it uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from .document import Entry

HEIGHT, PITCH, GAP, LETTER = 22, 29, 46, 7
_LONGEST = 30  # characters of a label
_WIDTH = 960  # at which results with no edge go on to another row


@dataclass
class Box:
    entry: Entry
    x: int = 0
    y: int = 0

    @property
    def label(self) -> str:
        label = self.entry.result.label
        return label if len(label) <= _LONGEST else label[: _LONGEST - 1] + "…"

    @property
    def width(self) -> int:
        return LETTER * len(self.label) + 30


@dataclass
class Graph:
    boxes: list[Box]
    edges: list[tuple[Box, Box, bool]]  # from what is used, or from a repair to its erratum
    width: int
    height: int


def graph(entries: Sequence[Entry]) -> Graph:
    boxes = {entry.item: Box(entry) for entry in entries}
    edges = [(boxes[used], box, False) for item, box in boxes.items() for used in item.uses if used in boxes]
    edges += [(boxes[entry.repair.item], boxes[entry.item], True) for entry in entries if entry.repair]
    before = {entry: list[Box]() for entry in entries}
    for start, end, _ in edges:
        before[end.entry].append(start)
    joined = {box.entry for start, end, _ in edges for box in (start, end)}
    depths: dict[Entry, int] = {}
    columns: dict[int, list[Box]] = {}
    for box in sorted(boxes.values(), key=lambda box: box.entry.item.is_erratum):
        if box.entry in joined:
            depths[box.entry] = 1 + max((depths.get(other.entry, -1) for other in before[box.entry]), default=-1)
            columns.setdefault(depths[box.entry], []).append(box)
    x, height = 1, PITCH * max(map(len, columns.values()), default=0)
    for _, column in sorted(columns.items()):
        column.sort(key=lambda box: fmean([other.y for other in before[box.entry]] or [0]))
        for place, box in enumerate(column):
            box.x, box.y = x, 1 + int(height * (place + 0.5) / len(column)) - PITCH // 2
        x += max(box.width for box in column) + GAP
    x, y = 1, height + (PITCH // 2 if columns else 1)
    for box in (box for box in boxes.values() if box.entry not in joined):
        if x + box.width > _WIDTH:
            x, y = 1, y + PITCH
        box.x, box.y, x = x, y, x + box.width + 8
    placed = list(boxes.values())
    return Graph(placed, edges, max(box.x + box.width for box in placed) + 2, max(box.y for box in placed) + HEIGHT + 2)
