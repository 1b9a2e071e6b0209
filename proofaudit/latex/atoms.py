"""A formula's shape, before any name has a meaning: brackets are paired, and scripts are joined to their bases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from ..theory.places import InputError, Place
from .spellings import CLOSING_BAR, OPENING_BAR, OTHER_RELATIONS, RELATIONS
from .tokens import GROUP, MAX_NESTING, Token, Unreadable, contents, set_of, split, written

Row: TypeAlias = "tuple[Atom, ...]"
BRACKETS = {"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", "|": "|", r"\|": r"\|"}
MARKS = ("*", r"\star", "'")
CASES = r"\begin{cases}"
SIGNS = frozenset(["+", "-", r"\cdot", r"\times", "/", ",", ";", ":", r"\mid", *RELATIONS, *OTHER_RELATIONS])
OPERATORS = set_of(r"\log \exp \max \min \sum")
_ACCENTS = set_of(r"\bar \hat \tilde \check \dot \ddot \vec \breve \underline \mathring")
_FONTS = set_of(r"\mathbf \mathbb \mathcal \mathscr \mathfrak")
_LAYOUT = ("&", r"\quad")


@dataclass(frozen=True)
class Atom:
    r"""A symbol; or a bracket, `\frac` or `\sqrt` with its `parts`. Each of `x^{*2}`'s two marks is one of `sups`."""

    text: str
    place: Place
    parts: tuple[Row, ...] = ()
    sub: Row = ()
    sups: tuple[Row, ...] = ()

    @cached_property
    def source(self) -> str:
        """As LaTeX. It is the same for all spellings of one thing."""
        if not (self.parts or self.sub or self.sups):
            return self.text
        if self.text in BRACKETS:
            base = joined([self.text, source_of(self.parts[0]), BRACKETS[self.text]])
        else:
            base = self.text + "".join(f"{{{source_of(part)}}}" for part in self.parts)
        sups = joined([source_of(sup) for sup in self.sups])
        raised = sups if not sups.strip("'") else "^" + _braced(sups.replace("'", r"\prime "))
        return base + ("_" + _braced(source_of(self.sub)) if self.sub else "") + raised

    @property
    def has_scripts(self) -> bool:
        return bool(self.sub or self.sups)

    def walk(self) -> Iterator[Atom]:
        yield self
        for row in (*self.parts, self.sub, *self.sups):
            for atom in row:
                yield from atom.walk()


def _braced(source: str) -> str:
    return source if len(source) == 1 else f"{{{source}}}"


def joined(pieces: Sequence[str]) -> str:
    spaced = [
        " " + piece if piece[:1].isalpha() and before[-1:].isalpha() and "\\" in before[-12:] else piece
        for before, piece in zip(["", *pieces], pieces, strict=False)
    ]
    return "".join(spaced)


def source_of(row: Sequence[Atom]) -> str:
    return row[0].source if len(row) == 1 else joined([atom.source for atom in row])


def separated(row: Sequence[Atom], *separators: str) -> list[Row]:
    parts: list[list[Atom]] = [[]]
    for atom in row:
        if atom.text in separators and not atom.has_scripts:
            parts.append([])
        else:
            parts[-1].append(atom)
    return [tuple(part) for part in parts]


def atoms(tokens: Sequence[Token], depth: int = 0) -> Row:
    """`tokens` are in their plain spelling."""
    has_over = r"\over" in [token.text for token in tokens]
    if has_over and len(halves := split(tokens, lambda token: token.text == r"\over")) == 2:
        return (Atom(r"\frac", tokens[0].place, tuple(atoms(half, depth + 1) for half in halves)),)
    return _Shaper(tokens, depth).row(None)


class _Shaper:
    def __init__(self, tokens: Sequence[Token], depth: int) -> None:
        self._waiting, self._depth = [token for token in reversed(tokens) if token.text not in _LAYOUT], depth

    def _peek(self) -> str:
        return self._waiting[-1].text if self._waiting else ""

    def _deeper(self, at: Token) -> int:
        if self._depth >= MAX_NESTING:
            raise InputError(at.place, f"a formula is nested more than {MAX_NESTING} deep")
        return self._depth + 1

    def row(self, opener: Token | None) -> Row:
        row: list[Atom] = []
        bracket = opener.text.removeprefix(OPENING_BAR) if opener else ""
        while self._waiting:
            token = self._waiting.pop()
            follows_operand = bool(row) and row[-1].text not in SIGNS and row[-1].text not in OPERATORS
            if token.text in ("|", r"\|"):
                if (
                    opener
                    and token.text == opener.text
                    and (follows_operand or [atom.text for atom in row] == [r"\cdot"])
                ):
                    return tuple(row)
                row.append(self._bars(token, row))
            elif bracket and token.text.removeprefix(CLOSING_BAR) == BRACKETS[bracket]:
                return tuple(row)
            elif token.text in BRACKETS.values() or token.text.startswith(CLOSING_BAR):
                raise Unreadable(token.place, f"{token.text.removeprefix(CLOSING_BAR)} closes no bracket of its kind")
            elif token.text in ("^", "_", "'") and (row or token.text != "'"):
                self._script(token, row)
            elif token.text == GROUP:
                row += self._group(token, row)
            else:
                row += self._single(token)
        if opener:
            raise Unreadable(opener.place, f"the bracket {bracket} is not closed")
        return tuple(row)

    def _bars(self, token: Token, before: list[Atom]) -> Atom:
        """A bar that does not say which side it is: `|a|b|c|` can be paired in two ways."""
        new = self._single(token)[0]
        between = 0
        while between < len(before) and before[-1 - between].text not in (*SIGNS, token.text):
            between += 1
        may_nest = 0 < between < len(before) and before[-1 - between].text == token.text
        if may_nest and new.text == "|" and not before[-1 - between].has_scripts:
            raise Unreadable(token.place, r"these bars can be paired in two ways; write \lvert and \rvert")
        return new

    def _single(self, token: Token) -> Row:
        text, place = token.text.removeprefix(OPENING_BAR), token.place
        if text in BRACKETS:
            self._depth = self._deeper(token)
            inside = self.row(token)
            self._depth -= 1
            if text == "|" and len(inside) == 1 and inside[0].text == "|" and not inside[0].has_scripts:
                return (Atom(r"\|", place, inside[0].parts),)
            return (Atom(text, place, (inside,)),)
        if text == r"\frac":
            return (Atom(text, place, (self._argument(token), self._argument(token))),)
        if text == r"\sqrt":
            degree = self._argument(token, may_be_bracket=True)[0].parts if self._peek() == "[" else ()
            return (Atom(text, place, (self._argument(token), *degree)),)
        if text == CASES:
            lines = filter(None, split(token.inside, lambda part: part.text == "\\\\"))
            cells = [cell for line in lines for cell in split(line, lambda part: part.text == "&")]
            return (Atom(text, place, tuple(atoms(cell, self._deeper(token)) for cell in cells)),)
        if text == r"\text":
            return _word(written(token.inside), place)
        if text in _ACCENTS or text in _FONTS or text == r"\mathrm":
            return _decorated(token, self._argument(token))
        return (Atom(text, place),)

    def _argument(self, owner: Token, may_be_bracket: bool = False) -> Row:
        if not self._waiting or (self._peek() in BRACKETS and not may_be_bracket):
            raise Unreadable(owner.place, f"{owner.text} lacks an argument")
        token = self._waiting.pop()
        self._depth = self._deeper(token)
        row = atoms(contents(token), self._depth) if token.text == GROUP else self._single(token)
        self._depth -= 1
        return row

    def _script(self, token: Token, row: list[Atom]) -> None:
        if not row:
            raise Unreadable(token.place, f"{token.text} follows nothing; is a bracket or a bar misplaced?")
        is_digit = token.text != "'" and self._peek().isdigit()
        script = (Atom("'", token.place),) if token.text == "'" else self._argument(token)
        if is_digit and self._peek().isdigit():
            raise Unreadable(token.place, f"only the first digit after {token.text} is in the script; add braces")
        if token.text == "_":
            if row[-1].sub and script:
                raise Unreadable(token.place, f"{row[-1].source} has a second subscript")
            row[-1] = replace(row[-1], sub=script or row[-1].sub)
            return
        if len(row[-1].sups) + len(script) > 8 and (row[-1].sups or script[0].text in MARKS):
            raise Unreadable(token.place, "too many superscripts")
        sups = list(row[-1].sups)
        while script and script[0].text in MARKS and not script[0].sub:
            sups += [(replace(script[0], sups=()),), *script[0].sups]
            script = script[1:]
        row[-1] = replace(row[-1], sups=(*sups, script) if script else tuple(sups))

    def _group(self, token: Token, before: list[Atom]) -> Row:
        """Braces do not print, so they group nothing. Where that would matter, the author's meaning is in doubt."""
        inside = atoms(token.inside, self._deeper(token))
        is_sum = any(atom.text in ("+", "-") for atom in inside[1:])
        follows = self._peek().removeprefix(CLOSING_BAR)
        begins_term = not before or before[-1].text in ("+", ",") or source_of(inside[:1]) in ("+", "-")
        ends_term = follows in ("", "+", "-", ",", *BRACKETS.values())
        is_signed = len(inside) > 1 and inside[0].text in ("+", "-") and self._peek() == "^"
        if (is_sum and not (begins_term and ends_term)) or is_signed:
            raise Unreadable(token.place, f"{source_of(inside)} is grouped by braces that do not print; add brackets")
        if len(inside) > 1 and before and before[-1].text == "/" and not source_of(inside).isdigit():
            raise Unreadable(token.place, "it is unclear how far the denominator after / reaches; add brackets")
        return inside


def _word(word: str, place: Place) -> Row:
    word = " ".join(word.replace("{", "").replace("}", "").split())
    if not word:
        return ()
    return (
        Atom("\\" + word if "\\" + word in OPERATORS else r"\log" if word == "ln" else rf"\mathrm{{{word}}}", place),
    )


def _decorated(command: Token, row: Row) -> Row:
    """A font or an accent makes a new symbol. It is the letter's, wherever the scripts are put."""
    if not row or (len(row) > 1 and any(atom.parts or atom.text in SIGNS for atom in row)) or row[0].parts:
        if command.text == r"\mathrm" and row and all(atom.text.isalnum() or atom.text == "-" for atom in row):
            return _word(source_of(row), command.place)
        raise Unreadable(command.place, f"{command.text} over a whole formula is not read")
    if command.text in _ACCENTS and any(source_of(sup).isdigit() for sup in row[-1].sups):
        raise Unreadable(command.place, f"{command.text} over a power is not read")
    letters = source_of([*row[:-1], replace(row[-1], sub=(), sups=())])
    if command.text == r"\mathrm":
        text = letters if letters.startswith("\\") and len(row) == 1 else _word(letters, command.place)[0].text
    elif command.text == r"\mathbf" and (letters in (r"\nabla", "0") or letters.startswith(r"\mathbf")):
        text = letters
    else:
        text = f"{command.text}{{{letters}}}"
    return (replace(row[-1], text=text),)
