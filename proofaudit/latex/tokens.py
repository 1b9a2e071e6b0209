"""TeX source as tokens, each with its file and line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..theory.places import InputError, Place

MAX_NESTING = 40
GROUP, DIRECTIVE, END_OF_FILE = "{}", "% audit:", "end of file"
_TOKEN = r"""
    (?P<sign> [A-Za-z0-9{}()_^$+=,-] )
  | (?P<words> [ ][A-Za-z]{2} (?:[ ]?[A-Za-z,.])+ )
  | (?P<verbatim> \\begin\{(?P<kind>verbatim\*?|Verbatim|lstlisting|minted|comment)\} (?s:.*?) (?:\\end\{(?P=kind)\}|\Z)
        | \\(?:verb\*?|lstinline)(?P<fence>[|+!/"'=]) .*? (?:(?P=fence)|\n|\Z) | \\(?:url|href)\{[^{}\n]*\} )
  | %+[^\S\n]*(?i:audit)[^\S\n]*(?: : | (?=(?:assume|real|vector|natural)\b) ) (?P<directive>.*)
  | (?P<comment>%.*)
  | (?P<word>\\[LETTERS]+)
  | (?P<space>\s+)
  | \\(?s:.) | .
"""
_PATTERNS = [re.compile(_TOKEN.replace("LETTERS", letters), re.VERBOSE) for letters in ("A-Za-z", "A-Za-z@")]


class Token(NamedTuple):
    """A character or a command. A brace group, an inner environment and an audit comment have tokens `inside`."""

    text: str
    place: Place
    inside: tuple[Token, ...] = ()


class Words(Token):
    """A run of prose that begins with a space. Most of a paper is prose, which need not be taken apart."""


class Unreadable(InputError):
    """It costs one step its reading, where any other `InputError` ends the run."""


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def tokenise(source: str, file: str, line: int = 1, at_is_letter: bool = False) -> list[Token]:
    tokens: list[Token] = []
    place, position, previous = Place(file, line), 0, None
    while found := _PATTERNS[at_is_letter].match(source, position):
        text, kind, position = found[0], found.lastgroup, found.end()
        if kind == "sign" or kind == "words":
            tokens.append((Token if kind == "sign" else Words)(text, place))
        elif kind == "directive":
            tokens.append(
                Token(DIRECTIVE, place, tuple(tokenise(found[kind].partition(" %")[0].replace("%", r"\%"), *place)))
            )
        elif kind == "space":
            if text.count("\n") > 1:
                tokens.append(Token(r"\par", place))
            elif previous != "comment":
                tokens.append(Token(" ", place))
        elif kind not in ("comment", "verbatim"):
            tokens.append(Token("\\ " if text[1:].isspace() else text, place))
            at_is_letter = {r"\makeatletter": True, r"\makeatother": False}.get(text, at_is_letter)
        if "\n" in text:
            place = Place(file, place.line + text.count("\n"))
        previous = kind
    return tokens


def nested(tokens: Iterable[Token]) -> list[Token]:
    """Makes one token of each brace group and each environment."""
    openers: list[Token] = []
    levels: list[list[Token]] = [[]]
    for token in tokens:
        if token.text == "{" or token.text.startswith(r"\begin{"):
            openers.append(token)
            levels.append([])
            if len(openers) > MAX_NESTING:
                raise InputError(token.place, f"braces are nested more than {MAX_NESTING} deep")
        elif token.text == "}" or token.text.startswith(r"\end{"):
            if not openers:
                raise InputError(token.place, f"this {token.text} closes nothing")
            opener, inside = openers.pop(), tuple(levels.pop())
            if token.text != opener.text.replace(r"\begin", r"\end") and opener.text + token.text != GROUP:
                raise unclosed(opener)
            levels[-1].append(Token(GROUP if token.text == "}" else opener.text, opener.place, inside))
        else:
            levels[-1].append(token)
    if openers:
        raise unclosed(openers[-1])
    return levels[0]


def unclosed(opener: Token) -> InputError:
    return InputError(opener.place, f"unclosed {'brace' if opener.text == '{' else opener.text}")


def written(tokens: Iterable[Token]) -> str:
    """The tokens as source text."""
    return "".join(f"{{{written(token.inside)}}}" if token.text == GROUP else token.text for token in tokens)


def contents(argument: Token) -> tuple[Token, ...]:
    return argument.inside if argument.text == GROUP else (argument,)


def split(tokens: Sequence[Token], is_separator: Callable[[Token], bool]) -> list[list[Token]]:
    """The parts between the separators that are outside all brackets."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += depth_change(token)
        if depth == 0 and is_separator(token):
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def depth_change(token: Token) -> int:
    return (token.text in ("(", "[", r"\{", r"\langle")) - (token.text in (")", "]", r"\}", r"\rangle"))
