"""A document, in no format yet. A plain `str` in it is text, which each format must escape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ..audit.items import Item
from ..theory.results import Theorem


@dataclass(frozen=True)
class Math:
    latex: str


@dataclass(frozen=True)
class Mark:
    """A verdict other than `proved`, which no reader may miss."""

    words: str


@dataclass(eq=False)
class Row:
    """One line of a display. It gets a number if it has an `anchor`, or shows its `tag` if it has one."""

    formula: str
    reason: Text = ()
    sign: str = ""  # in a chain, the relation to the line before
    indent: int = 0
    anchor: str = ""
    tag: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Display:
    rows: list[Row]


@dataclass(frozen=True)
class Fold:
    """Detail that a page shows on request."""

    summary: Text
    blocks: list[Block]
    is_open: bool = False


@dataclass(eq=False)
class Entry:
    """A result. As a part of some text it is a reference to that result, as a `Row` is to that row."""

    item: Item
    result: Theorem
    anchor: str
    statement: list[Block] = field(default_factory=list)
    proof: list[Block] = field(default_factory=list)
    rests_on: Text = ()
    repair: Entry | None = None

    @property
    def status(self) -> str:
        if self.item.is_erratum:
            return "refuted, as expected" if self.item.passes() else f"not refuted: {self.item.verdict}"
        is_step = self.item.verdict == "refuted" and not self.item.is_false and not self.result.is_step
        return "refuted step" if is_step else str(self.item.verdict)

    @property
    def warning(self) -> str:
        """Empty for a proved result alone."""
        if self.item.is_erratum:
            return "the following is false" if self.item.passes() else f"expected to be false, {self.status}"
        if self.item.is_false:
            return "refuted"
        return "" if self.item.passes() else f"not proved: {self.status}"

    @property
    def proof_name(self) -> str:
        if self.item.is_false:
            return "Counterexample"
        return "Attempt" if self.warning else "Proof"


@dataclass
class Paper:
    title: str
    macros: dict[str, str]
    entries: list[Entry]
    setting: list[Block]  # the definitions and assumptions that several results share
    facts: list[Block]  # what is cited without proof


Part: TypeAlias = str | Math | Mark | Row | Entry
Text: TypeAlias = Sequence[Part]
Block: TypeAlias = Paragraph | Display | Fold


def say(*parts: Part) -> Paragraph:
    return Paragraph(parts)


def series(texts: Iterable[Text], last: str = " and ") -> list[Part]:
    """As in "a, b and c"."""
    listed, parts = list(texts), list[Part]()
    for position, text in enumerate(listed):
        parts += [*([last if position == len(listed) - 1 else ", "] if position else []), *text]
    return parts


def rows_in(blocks: Iterable[Block]) -> Iterator[Row]:
    for block in blocks:
        if not isinstance(block, Paragraph):
            yield from block.rows if isinstance(block, Display) else rows_in(block.blocks)


def merged(blocks: Iterable[Block]) -> list[Block]:
    """With neighbouring displays as one, unless either is a chain."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if isinstance(last, Display) and isinstance(block, Display) and not (last.rows[-1].sign or block.rows[-1].sign):
            joined[-1] = Display(last.rows + block.rows)
        else:
            joined.append(block)
    return joined


class Anchors:
    """Hands out names that are safe as LaTeX labels and as HTML ids, and never the same one twice."""

    def __init__(self) -> None:
        self._taken: dict[str, int] = {}

    def __call__(self, *words: str) -> str:
        safe = ("".join(c if c.isascii() and (c.isalnum() or c in "./") else "-" for c in word) for word in words)
        name = ":".join(["pa", *safe])
        count = self._taken[name] = self._taken.get(name, 0) + 1
        return name if count == 1 else f"{name}+{count}"
