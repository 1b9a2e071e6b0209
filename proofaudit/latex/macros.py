"""Macro definitions, in the forms that authors use, and what a use of one stands for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
        if self.default is not None:
            given = stream.optional()
            arguments.append([token._replace(place=use.place) for token in self.default] if given is None else given)
        arguments += [stream.until(end, use) if end else stream.argument(use) for end in self.ends[len(arguments) :]]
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


def definitions(definer: Token, stream: Stream) -> Iterator[tuple[str, Macro]]:
    """Takes a definition from the stream. That of an environment defines its beginning and its end."""

    def source(text: str) -> list[Token]:
        return tokenise(text, *definer.place)

    stream.accept("*")
    name = stream.word(definer)
    if definer.text.endswith("def"):
        macro = _tex_definition(name, definer, stream)
        is_frozen = definer.text in (r"\edef", r"\xdef") and any(token.text[0] == "\\" for token in macro.body)
        yield name, doubtful(name, definer) if is_frozen else macro
    elif definer.text in _DOCUMENT_COMMANDS:
        yield name, _document_command(name, definer, stream)
    elif definer.text == r"\DeclareMathOperator":
        yield name, Macro([*source(r"\operatorname{"), *stream.argument(definer), *source("}")])
    elif definer.text.startswith(r"\DeclarePairedDelimiter"):
        count = _count(stream) if definer.text.endswith("X") else 1
        left, right = stream.argument(definer), stream.argument(definer)
        inside = stream.argument(definer) if definer.text.endswith("X") else source("#1")
        yield name, Macro([*source(r"\left"), *left, *inside, *source(r"\right"), *right], [""] * count, is_sized=True)
    else:
        ends, default = [""] * _count(stream), stream.optional()
        macro = Macro(stream.argument(definer), ends, default if ends else None)
        if definer.text in _COMMANDS:
            yield name, macro
        else:
            yield rf"\begin{{{name}}}", macro
            yield rf"\end{{{name}}}", Macro(stream.argument(definer))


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
    body = stream.argument(definer)
    if any(len(parameter) not in (1, 2) for parameter in pattern[1:]):
        return doubtful(name, definer)
    return Macro(body, ["".join(parameter[1:]) for parameter in pattern[1:]], prefix=pattern[0])


def _document_command(name: str, definer: Token, stream: Stream) -> Macro:
    kinds = [token for token in nested(stream.argument(definer)) if token.text != " "]
    body, default = stream.argument(definer), None
    if len(kinds) > 1 and kinds[0].text == "O":
        default = tokenise(written(kinds[1:2]), *definer.place)[1:-1]
        kinds[:2] = [kinds[0]._replace(text="m")]
    return Macro(body, [""] * len(kinds), default) if set(written(kinds)) <= {"m"} else doubtful(name, definer)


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
