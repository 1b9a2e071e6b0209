"""The rows of a display, whatever environments and braces hold them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .spellings import is_relation, plain
from .tokens import GROUP, Token, written

GAPS, STOPS = ("&", r"\quad"), (",", ".", ";")
_ALIGNED = re.compile(r"\\begin\{(aligned|split|gathered|multlined|alignedat|array)\}")


def _without_system_brace(tokens: list[Token]) -> list[Token]:
    """A brace to the left of a whole display only gathers its relations."""
    core = [token for token in tokens if token.text not in (r"\label", r"\tag", *STOPS)]
    is_braced = len(core) == 2 and core[0].text == r"\{" and _ALIGNED.fullmatch(core[1].text)
    if not is_braced and [token.text for token in core] != [r"\begin{cases}"]:
        return tokens
    rows = core[-1] if is_braced else core[-1]._replace(text=r"\begin{aligned}")
    return [rows, *(token for token in tokens if token.text in (r"\label", r"\tag"))]


def _unwrapped(tokens: Sequence[Token]) -> Iterator[Token]:
    """Opens the environments and the braces that hold whole relations."""
    previous = "&"
    for token in tokens:
        if kind := _ALIGNED.fullmatch(token.text):
            inside = token.inside[3 * (written(token.inside[:3]) in ("[t]", "[b]", "[c]")) :]
            yield from _unwrapped(inside[kind[1] in ("alignedat", "array") :])
        elif token.text == GROUP and previous in (*GAPS, "\\\\") and any(map(is_relation, token.inside)):
            yield from _unwrapped(token.inside)
        else:
            yield token
        previous = token.text


def rows_of(tokens: Sequence[Token]) -> list[list[Token]]:
    rows: list[list[Token]] = [[]]
    for token in _unwrapped(_without_system_brace(plain(tokens))):
        if token.text == "\\\\":
            rows.append([])
        else:
            rows[-1].append(token)
    return rows
