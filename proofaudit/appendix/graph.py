"""The layout of the dependency graph: each result stands to the right of those that it uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from .document import Entry

HEIGHT, _SPACE, _GAP, _LETTER = 22, 7, 56, 7
_LONGEST = 30  # characters of a label
_WIDTH = 960  # at which results with no edge go on to another row


@dataclass(eq=False)
class Box:
    """A result or, with no entry, the place where its edges cross a column, so that none runs behind a result."""

    entry: Entry | None
    before: list[Box] = field(default_factory=list)
    column: int = 0
    x: int = 0
    y: int = 0  # of its middle
    width: int = 0

    @property
    def label(self) -> str:
        label = self.entry.result.label if self.entry else ""
        return label if len(label) <= _LONGEST else label[: _LONGEST - 1] + "…"

    @property
    def pitch(self) -> int:
        return _SPACE + (HEIGHT if self.entry else 0)


@dataclass
class Graph:
    boxes: list[Box]
    edges: list[tuple[str, bool]]  # an SVG path, and whether it leads from a repair to its erratum
    width: int
    height: int


def graph(entries: Sequence[Entry]) -> Graph:
    """`entries` has each result after those that it uses."""
    boxes = {entry.item: Box(entry) for entry in entries}
    crossings: dict[tuple[Box, int], Box] = {}
    routes: list[tuple[list[Box], bool]] = []
    for entry in sorted(entries, key=lambda entry: entry.repair is not None):
        box = boxes[entry.item]
        box.width = _LETTER * len(box.label) + 30
        sources = [(boxes[used], False) for used in entry.item.uses if used in boxes]
        sources += [(boxes[entry.repair.item], True)] if entry.repair else []
        box.column = 1 + max((source.column for source, _ in sources), default=-1)
        for source, is_repair in sources:
            route = [source]
            for column in range(source.column + 1, box.column):
                route.append(crossings.setdefault((source, column), Box(None, route[-1:], column)))
            box.before.append(route[-1])
            routes.append(([*route, box], is_repair))
    joined = dict.fromkeys(box for route, _ in routes for box in route)
    x, y = 1, _in_columns(list(joined)) + HEIGHT
    for box in (box for box in boxes.values() if box not in joined):
        if x + box.width > _WIDTH:
            x, y = 1, y + box.pitch
        box.x, box.y, x = x, y, x + box.width + _SPACE
    edges = dict.fromkeys((_path(*pair), is_repair) for route, is_repair in routes for pair in pairwise(route))
    placed = [*boxes.values(), *crossings.values()]
    width, height = max(box.x + box.width for box in placed) + 2, max(box.y for box in placed) + HEIGHT
    return Graph(list(boxes.values()), list(edges), width, height)


def _in_columns(boxes: list[Box]) -> int:
    """Places each box near those before it, and returns the height."""
    columns: dict[int, list[Box]] = {}
    for box in boxes:
        columns.setdefault(box.column, []).append(box)
    x, height = 1, max((sum(box.pitch for box in column) for column in columns.values()), default=0)
    for _, column in sorted(columns.items()):
        column.sort(key=lambda box: fmean([other.y for other in box.before] or [0]))
        width, y = max(box.width for box in column), 0.0
        spare = (height - sum(box.pitch for box in column)) / len(column)
        for box in column:
            box.x, box.y, box.width = x, int(y + (box.pitch + spare) / 2), width
            y += box.pitch + spare
        x += width + _GAP
    return height


def _path(start: Box, end: Box) -> str:
    x, middle = start.x + start.width, end.x - _GAP // 2
    return f"M{x} {start.y}C{middle} {start.y} {middle} {end.y} {end.x} {end.y}h{0 if end.entry else end.width}"
