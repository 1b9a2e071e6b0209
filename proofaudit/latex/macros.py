"""Macro definitions, in the forms that authors use, and what a use of one stands for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .stream import Stream
from .tokens import Token, nested, tokenise, written

DOUBTFUL = "doubtful "  # begins the token that stands for a macro whose meaning is not known for certain
_DIGITS = tuple("123456789")
_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DOCUMENT_COMMANDS = tuple(rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare"))
DEFINERS = frozenset([
    *_COMMANDS, *_DOCUMENT_COMMANDS, r"\def", r"\gdef", r"\edef", r"\xdef", r"\DeclareMathOperator",
    r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX", r"\newenvironment", r"\renewenvironment",
])  # fmt: skip


class Primitive(Token):
    r"""A command with the meaning that LaTeX gives it, which `\let` has saved from any later redefinition."""


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    ends: Sequence[str] = ()  # for each parameter, the token that ends it, if any
    default: Sequence[Token] | None = None  # of the first parameter, if that is optional
    prefix: Sequence[str] = ()
    is_sized: bool = False  # it may take a star or a size, which changes no meaning
    is_starred: bool = False  # its first parameter says whether a star follows it

    @cached_property
    def is_internal(self) -> bool:
        """It is part of a style's machinery, which has no business with the prose."""
        return any("@" in token.text[1:] for token in self.body)

    def meaning(self) -> tuple[object, ...]:
        return written(self.body), tuple(self.ends), self.default and written(self.default)

    def expand(self, use: Token, stream: Stream) -> list[Token]:
        """The body's tokens take the place of `use`, while the arguments keep their own."""
        if not all(map(stream.accept, self.prefix)):
            return [Token(DOUBTFUL + use.text, use.place)]
        if self.is_sized and not stream.accept("*"):
            stream.optional()
        arguments: list[Sequence[Token]] = []
        if self.is_starred:
            arguments.append([Token(r"\BooleanTrue" if stream.accept("*") else r"\BooleanFalse", use.place)])
        if self.default is not None:
            given = stream.optional()
            arguments.append([token._replace(place=use.place) for token in self.default] if given is None else given)
        arguments += [stream.until(end, use) if end else stream.argument() for end in self.ends[len(arguments) :]]
        result: list[Token] = []
        body = iter(self.body)
        for token in body:
            if token.text == "#" and (token := next(body, token)).text in _DIGITS[: len(arguments)]:
                result += arguments[int(token.text) - 1]
            else:
                result.append(type(token)(token.text, use.place, token.inside))
        return result


def doubtful(name: str, at: Token) -> Macro:
    return Macro([Token(DOUBTFUL + name, at.place)])


def definitions(definer: Token, stream: Stream, macros: Mapping[str, Macro | None]) -> Iterator[tuple[str, Macro]]:
    """Takes a definition from the stream. That of an environment defines its beginning and its end."""

    def source(text: str) -> list[Token]:
        return tokenise(text, *definer.place)

    stream.accept("*")
    name = stream.word()
    if definer.text.endswith("def"):
        macro = _tex_definition(name, definer, stream)
        yield name, _frozen(macro, macros) if definer.text in (r"\edef", r"\xdef") else macro
    elif definer.text in _DOCUMENT_COMMANDS:
        yield name, _document_command(name, definer, stream)
    elif definer.text == r"\DeclareMathOperator":
        yield name, Macro([*source(r"\operatorname{"), *stream.argument(), *source("}")])
    elif definer.text.startswith(r"\DeclarePairedDelimiter"):
        count = _count(stream) if definer.text.endswith("X") else 1
        left, right = stream.argument(), stream.argument()
        inside = stream.argument() if definer.text.endswith("X") else source("#1")
        yield name, Macro([*source(r"\left"), *left, *inside, *source(r"\right"), *right], [""] * count, is_sized=True)
    else:
        ends, default = [""] * _count(stream), stream.optional()
        macro = Macro(stream.argument(), ends, default if ends else None)
        if definer.text in _COMMANDS:
            yield name, macro
        else:
            yield rf"\begin{{{name}}}", macro
            yield rf"\end{{{name}}}", Macro(stream.argument())


def _frozen(macro: Macro, macros: Mapping[str, Macro | None]) -> Macro:
    r"""`\edef` fixes the meanings that its macros have now. That is followed for those which stand for plain text."""
    body: list[Token] = []
    for before, token in zip([None, *macro.body], macro.body, strict=False):
        inner = None if before and before.text == r"\noexpand" else macros.get(token.text)
        if inner and (inner.ends or len(inner.body) > 20 or any(macros.get(part.text) for part in inner.body)):
            return doubtful(token.text, token)
        body += inner.body if inner else [] if token.text == r"\noexpand" else [token]
    return replace(macro, body=body)


def _count(stream: Stream) -> int:
    digit = written(stream.optional() or ()).strip()
    return int(digit) if digit in _DIGITS else 0


def _tex_definition(name: str, definer: Token, stream: Stream) -> Macro:
    pattern: list[list[str]] = [[]]
    while stream.peek() not in ("{", "}", ""):
        if (text := stream.waiting.pop().text) == "#":
            pattern.append([])
        else:
            pattern[-1].append(text)
    body = stream.argument()
    if any(len(parameter) not in (1, 2) for parameter in pattern[1:]):
        return doubtful(name, definer)
    return Macro(body, ["".join(parameter[1:]) for parameter in pattern[1:]], prefix=pattern[0])


def _document_command(name: str, definer: Token, stream: Stream) -> Macro:
    kinds = [token for token in nested(stream.argument()) if token.text != " "]
    body, default = stream.argument(), None
    is_starred = written(kinds[:1]) == "s"
    rest = kinds[is_starred:]
    if len(rest) > 1 and rest[0].text == "O":
        default, rest = tokenise(written(rest[1:2]), *definer.place)[1:-1], rest[2:]
    if set(written(rest)) - {"m"}:
        return doubtful(name, definer)
    return Macro(body, [""] * (is_starred + (default is not None) + len(rest)), default, is_starred=is_starred)


PACKAGES = {
    "physics": r"""
        \DeclarePairedDelimiter\norm\|\| \DeclarePairedDelimiter\abs|| \DeclarePairedDelimiter\pqty()
        \DeclarePairedDelimiter\bqty[] \DeclarePairedDelimiter\Bqty\{\} \DeclarePairedDelimiter\vqty||
        \DeclarePairedDelimiterX\innerproduct[2]\langle\rangle{#1,#2} \let\ip\innerproduct \let\braket\innerproduct
        \def\qty{\@ifnextchar\bgroup\Bqty\relax} \let\quantity\qty \def\vb{\@ifstar\mathbf\mathbf} \let\vectorbold\vb
        \def\grad{\nabla} \let\gradient\grad \def\vdot{\cdot} \def\flatfrac#1#2{\frac{#1}{#2}}
        \def\qq#1{\quad\text{#1}\quad} \let\qqtext\qq \def\qand{\qq{and}} \def\qc{,\quad}
    """,
}
