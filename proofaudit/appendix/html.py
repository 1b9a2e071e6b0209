"""A document as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from markupsafe import Markup, escape

from ..lean.records import lean_status
from ..symbolic.statements.mathml import mathml
from ..symbolic.statements.spelling import unescaped
from ..theory.places import InputError
from ..theory.presentation import Latex, Plot, declarations
from .document import Block, Display, Entry, Fold, Mark, Math, Paper, Paragraph, Part, Row, Text, rows_in
from .graph import HEIGHT, graph
from .templating import template

_STYLES = {"emph": "em", "textit": "em", "textbf": "strong", "texttt": "code"}


def as_html(papers: Sequence[Paper]) -> str:
    entries = [entry for paper in papers for entry in paper.entries]
    return template("report.html.j2").render(
        papers=papers, page=_Page(papers), graph=graph, box_height=HEIGHT, lean_status=lean_status, tone=_tone,
        counts=Counter((_tone(entry), entry.status) for entry in entries).items(),
        failing=[entry for entry in entries if not entry.item.passes()],
    )  # fmt: skip


def _tone(entry: Entry) -> str:
    if entry.item.is_erratum:
        return "erratum" if entry.item.passes() else "undecided"
    return str(entry.item.verdict)


class _Page:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self._macros = "".join(line for paper in papers for line in declarations(paper.macros, "newcommand"))
        self._figures = count()
        self._numbers: dict[Row, int] = {}
        for entry in (entry for paper in papers for entry in paper.entries):
            self._numbers |= zip((row for row in rows_in(entry.proof) if row.anchor), count(1), strict=False)

    def text(self, text: Text) -> Markup:
        return Markup().join(map(self._part, text))

    def _part(self, part: Part) -> Markup:
        match part:
            case Latex():
                pieces = re.split(r"(?<!\\)\$+|\\[()]", part)
                marked = (
                    self._part(Math(piece)) if odd % 2 else escape(unescaped(piece.replace("~", "\xa0")))
                    for odd, piece in enumerate(pieces)
                )
                styled = r"\\(" + "|".join(_STYLES) + r")\{([^{}]*)\}"
                return Markup(re.sub(styled, lambda m: f"<{_STYLES[m[1]]}>{m[2]}</{_STYLES[m[1]]}>", "".join(marked)))
            case Math(latex):
                return self._math(latex)
            case Mark(words):
                return Markup('<span class="badge {0}">{0}</span>').format(words)
            case Row():
                return Markup('<a href="#{}" title="{}">({})</a>').format(
                    part.anchor, part.reason[0] if part.tag and part.reason else "", self._number(part)
                )
            case Entry():
                return Markup('<a href="#{}">{} {}</a>').format(part.anchor, part.result.kind, part.result.label)
        return escape(part)

    def _math(self, latex: str, is_display: bool = False) -> Markup:
        try:
            return Markup(mathml(latex, self._macros, is_display))
        except Exception:  # the converter's errors have no common class; an author's own LaTeX may be beyond it
            return Markup("<code>{}</code>").format(latex)

    def _number(self, row: Row) -> str:
        return row.tag or str(self._numbers[row])

    def blocks(self, blocks: Iterable[Block], has_anchors: bool = True) -> Markup:
        """A statement that is shown for the second time has no anchors."""
        shown = []
        for block in blocks:
            match block:
                case Paragraph(text):
                    shown.append(Markup("<p>{}</p>").format(self.text(text)))
                case Display(rows):
                    shown.append(
                        Markup('<div class="display">{}</div>').format(
                            Markup("\n").join(self._row(row, has_anchors) for row in rows)
                        )
                    )
                case Fold(summary, inner, is_open):
                    form = Markup('<details class="fold"{}><summary>{}</summary>{}</details>')
                    shown.append(form.format(" open" * is_open, self.text(summary), self.blocks(inner)))
        return Markup("\n").join(shown)

    def _row(self, row: Row, has_anchor: bool) -> Markup:
        anchor = Markup(' id="{}"').format(row.anchor) if row.anchor and has_anchor else ""
        formula = self._math(f"{row.sign} {row.formula}".strip(), is_display=True)
        return Markup(
            '<div class="row"{}><div class="line"><div class="formula" style="--indent:{}">{}</div>'
            '<div class="reason">{}</div></div><div class="number">{}</div></div>'
        ).format(
            anchor,
            row.indent + bool(row.sign),
            formula,
            self.text(row.reason),
            f"({self._number(row)})" if row.anchor else "",
        )

    def picture(self, entry: Entry, plot: Plot) -> Markup:
        from matplotlib import rc_context

        drawn = io.StringIO()
        try:
            with rc_context({"svg.hashsalt": "proofaudit"}):
                plot.figure().savefig(
                    drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
                )
        except Exception as error:  # it is the author's program
            raise InputError(entry.item.place, f"a plot cannot be drawn: {type(error).__name__}: {error}") from error
        svg = re.sub(
            r' xmlns(:\w+)?="[^"]*"|<style.*?</style>',
            "",
            drawn.getvalue()[drawn.getvalue().index("<svg") :],
            flags=re.S,
        )
        return Markup(re.sub(r'( id="|href="#|url\(#)', rf"\1plot{next(self._figures)}-", svg))
