"""A document as LaTeX, on amsmath and amsthm alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ..lean.records import lean_status
from ..symbolic.statements.breaking import runs
from ..symbolic.statements.latex import width
from ..symbolic.statements.spelling import escaped
from ..theory.presentation import Latex, declarations
from .document import Block, Display, Entry, Fold, Mark, Math, Paper, Paragraph, Part, Row, Text, merged
from .templating import template

_LEAD = 12  # characters of a chain's first term that may share a line with its second
_TALLEST = 260  # characters of one row
_END = Paragraph([Latex(r"\par")])  # of an inner proof
_NUMBER = re.compile(r"[A-Z]|[A-Z]{0,2}\.?\d+(\.\d+)*[a-z]?(/\w+)?")  # a label that reads as a theorem's number


def as_tex(papers: Sequence[Paper], is_fragment: bool = False, columns: int = 1) -> str:
    macros = [line for paper in papers for line in declarations(paper.macros, "providecommand")]
    return template("appendix.tex.j2").render(
        papers=papers, is_fragment=is_fragment, columns=columns, macros=macros,
        text=_text, blocks=_blocks, is_number=_NUMBER.fullmatch, lean_status=lean_status,
    )  # fmt: skip


def _formula(latex: str) -> str:
    first, *rest = runs(latex)
    return first.latex + "".join(
        rf"\pa{'times' if run.is_factor else 'break'}{{{run.cost}}}{run.latex}" for run in rest
    )


def _text(text: Text) -> str:
    return "".join(map(_part, text))


def _part(part: Part) -> str:
    match part:
        case Latex():
            return part
        case Math(latex):
            return f"${_formula(latex)}$"
        case Mark(words):
            return rf"\pamark{{{escaped(words)}}}"
        case Row():
            return rf"\eqref{{{part.anchor}}}"
        case Entry():
            return rf"{_part(part.result.kind)}~\ref{{{part.anchor}}}"
    pieces = re.split(r"(?<=\S{8}[-/_\\])|(?<=\S{24})|(?<=-)(?=-)", part)  # a long word may break, and -- is no dash
    return re.sub(r"(?<!\\)\$\$", " ", r"\allowbreak{}".join(map(escaped, pieces)))


def _flat(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from [*_flat(block.blocks), _END] if isinstance(block, Fold) else [block]


def _begins_anew(block: Block | None) -> bool:
    return isinstance(block, Paragraph) and block is not _END


def _blocks(blocks: Iterable[Block]) -> str:
    whole = list(_flat(blocks))
    kept = (block for block, following in zip_longest(whole, whole[1:]) if block is not _END or _begins_anew(following))
    flat, lines = merged(kept), []
    for block, following in zip_longest(flat, flat[1:]):
        if isinstance(block, Paragraph):
            lines.append(_text(block.text))
        elif isinstance(block, Display):
            goes_on = isinstance(following, Paragraph) and _text(following.text)[:1].islower()
            lines.append(_display(block, "," if goes_on else "."))
    return "\n".join(filter(str.strip, lines))


class _Continued(Row):
    """A further part of a long row."""


def _split(row: Row) -> list[Row]:
    """A page cannot break within a row, so a very long one becomes several."""
    parts = runs(row.formula)
    if width(row.formula) <= _TALLEST or not (places := [i for i in range(2, len(parts)) if not parts[i].is_factor]):
        return [row]
    middle = min(places, key=lambda i: parts[i].cost + 12 * abs(i / len(parts) - 0.5))
    before, after = ("".join(part.latex for part in half) for half in (parts[:middle], parts[middle:]))
    indent = row.indent + (0 if isinstance(row, _Continued) else 1 + bool(row.sign))
    return [*_split(replace(row, formula=before)), *_split(_Continued("{}" + after, indent=indent))]


def _display(display: Display, stop: str) -> str:
    rows, lines, lead = [part for row in display.rows for part in _split(row)], [], ""
    if display.rows[-1].sign and width(rows[0].formula) <= _LEAD:
        lead, rows = rows[0].formula, rows[1:]
    for row, following in zip_longest(rows, rows[1:]):
        depth = 0 if lead else row.indent + bool(row.sign)
        taken = r"[\palead]" if lead else f"[{depth}em]" if depth else ""
        is_heading = type(following) is Row and (following.indent > row.indent or (following.sign and not row.sign))
        is_open = is_heading or display.rows[-1].sign or isinstance(following, _Continued)
        ending = stop if following is None else "" if is_open else ","
        start = r"\quad " * depth + (f"{row.sign} " if row.sign else "")
        number = rf" \tag{{{row.tag}}}" * bool(row.tag) + (rf" \label{{{row.anchor}}}" if row.anchor else r" \notag")
        line_end = "" if following is None else r" \\*" if is_heading else r" \\"
        lines.append(
            rf"&{start}\paline{taken}{{{_formula(row.formula)}{ending}}}{{{_text(row.reason)}}}{number}{line_end}"
        )
    measure = f"\\settowidth{{\\palead}}{{$\\displaystyle {lead}$}}%\n" if lead else ""
    return f"{measure}\\begin{{align}}\n  {lead}" + "\n  ".join(lines) + "\n\\end{align}"
