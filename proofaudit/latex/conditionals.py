r"""TeX's `\if ... \else ... \fi`. Where the source alone does not settle a test, both branches are read, in doubt."""

from __future__ import annotations

from collections.abc import Mapping

from .macros import Macro
from .stream import Stream
from .tokens import END_OF_FILE, Token

_UNSETTLED = r"\if \ifx \ifdefined \ifnum \ifdim \ifodd \ifcase \ifcat \ifcsname \ifmmode \ifvmode \ifhmode \ifpdf"


class Conditionals:
    def __init__(self, macros: Mapping[str, Macro | None]) -> None:
        self._macros = macros
        self._tests: dict[str, bool | None] = {r"\iftrue": True, r"\iffalse": False} | dict.fromkeys(_UNSETTLED.split())
        self._open: list[bool] = []  # for each conditional being read, whether it was settled
        self._doubts = 0

    @property
    def in_doubt(self) -> bool:
        return self._doubts > 0

    def take(self, token: Token, stream: Stream) -> bool:
        """Whether `token` is dealt with. One that is in doubt stays in the text, so no formula with it is read."""
        text = token.text
        if text == r"\newif":
            self._tests[stream.word()] = False
        elif text in self._tests or (text.startswith(r"\if@") and len(text) > 4):
            outcome = self._outcome(token, stream)
            if outcome is not False or _skip(stream, self._tests) == r"\else":
                self._open.append(outcome is not None)
                self._doubts += outcome is None
            return outcome is not None
        elif text in (r"\else", r"\fi") and self._open:
            is_settled = self._open[-1]
            if text == r"\else" and is_settled:
                _skip(stream, self._tests)
            if text == r"\fi" or is_settled:
                self._doubts -= not self._open.pop()
            return is_settled
        elif text.endswith(("true", "false")):
            flag = r"\if" + text[1:].removesuffix("true").removesuffix("false")
            if flag not in self._tests:
                return False
            self._tests[flag] = None if self.in_doubt else text.endswith("true")
        else:
            return False
        return True

    def _outcome(self, token: Token, stream: Stream) -> bool | None:
        if token.text == r"\ifdefined":
            return bool(self._macros.get(stream.word()))
        if token.text != r"\ifx":
            return self._tests.get(token.text)
        names = [stream.waiting.pop().text for _ in range(2) if stream.peek()]
        if len(set(names)) < 2:
            return True
        first, second = (macro.meaning() if (macro := self._macros.get(name)) else None for name in names)
        if first and second:
            return first == second
        if any(name[0] != "\\" for name in names):
            return False
        return first == second if {r"\undefined", r"\@undefined"} & set(names) else None


def _skip(stream: Stream, tests: Mapping[str, object]) -> str:
    r"""Drops a branch, and gives the `\else` or `\fi` that ends it. One that is never ended stops with its file."""
    depth = 0
    while stream.peek() not in ("", END_OF_FILE):
        text = stream.waiting.pop().text
        if depth == 0 and text in (r"\else", r"\fi"):
            return text
        depth += (text in tests or text.startswith(r"\if@")) - (text == r"\fi")
    return ""
