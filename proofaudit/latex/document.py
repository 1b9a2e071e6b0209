"""What matters in a paper, in order: displays, audit comments, and where theorems and proofs begin and end."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..theory.places import InputError, Place
from .expansion import Expander
from .macros import Macro
from .spellings import REFERENCES
from .tokens import DIRECTIVE, Token, nested, unclosed, written

_DISPLAY = re.compile(
    r"\\begin\{(equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath)\*?\}"
)
_THEOREMS = "theorem lemma proposition corollary claim fact thm lem prop cor restatable"
_NOT_THEOREMS = re.compile(r"rem|rmk|note|ex|def|dfn|ass|asm|hyp|cond")  # though made as theorems are
MAX_DISPLAY = 20_000  # tokens


class Display(NamedTuple):
    place: Place
    kind: str
    tokens: list[Token]
    cites: list[str]  # the labels that the prose has referred to since the last display, in this paragraph


class Directive(NamedTuple):
    place: Place
    tokens: list[Token]


class Boundary(NamedTuple):
    place: Place
    kind: str  # "theorem", "proof", "end", or the "label" of a theorem
    labels: tuple[str, ...] = ()  # for a proof, those that its title refers to


def events(file: Path) -> Iterator[Display | Directive | Boundary]:
    source, theorems = Expander(file), set(_THEOREMS.split())
    cites: list[str] = []
    is_inline = False
    for token in source:
        text = token.text
        if len(text) == 1 and text != "$":
            continue
        if text == DIRECTIVE:
            yield from _directive(token, source)
        elif text == "$" and (is_inline or not source.stream.waiting or source.stream.waiting[-1].text != "$"):
            is_inline = not is_inline
        elif text in ("$", r"\[") or _DISPLAY.fullmatch(text):
            yield from _display(token, source, cites)
            cites = []
        elif text == r"\par":
            cites, is_inline = [], False
        elif text in REFERENCES:
            cites += [label.strip() for label in source.stream.word().split(",")]
        elif text == r"\label":
            yield Boundary(token.place, "label", (source.stream.word(),))
        elif text in (r"\newtheorem", r"\declaretheorem", r"\spnewtheorem"):
            source.stream.accept("*")
            source.stream.optional()
            if not _NOT_THEOREMS.match((name := source.stream.word()).lower()):
                theorems.add(name.rstrip("*"))
        elif text == r"\end{document}" and source.in_main_file:
            return
        elif text.startswith((r"\begin{", r"\end{")):
            name = text.partition("{")[2].rstrip("*}")
            is_proof = "proof" in name.lower() or name == "pf"
            if text.startswith(r"\end") and (is_proof or name in theorems):
                yield Boundary(token.place, "end")
            elif is_proof:
                title = written(source.stream.optional() or ())
                yield Boundary(token.place, "proof", tuple(re.findall(r"ref\*? ?\{([^{}]*)\}", title)))
            elif name in theorems:
                yield Boundary(token.place, "theorem")


def _display(opener: Token, source: Expander, cites: list[str]) -> Iterator[Display | Directive]:
    closer = {"$": "$", r"\[": r"\]"}.get(opener.text) or opener.text.replace(r"\begin", r"\end")
    kind = opener.text.partition("{")[2].rstrip("*}")
    if opener.text == "$":
        source.stream.accept("$")
    elif kind in ("alignat", "IEEEeqnarray"):
        source.stream.argument()
    tokens: list[Token] = []
    source.in_math = True
    for token in source:
        if token.text == closer and (closer != "$" or source.stream.accept("$")):
            break
        if token.text == DIRECTIVE:
            yield from _directive(token, source)
        elif token.text == r"\end{document}":
            raise unclosed(opener)
        elif len(tokens) == MAX_DISPLAY:
            raise InputError(opener.place, f"a display of over {MAX_DISPLAY:,} tokens: is a macro in it endless?")
        else:
            tokens.append(token)
    else:
        raise unclosed(opener)
    source.in_math = False
    yield Display(opener.place, kind, nested(tokens), cites)


def _directive(comment: Token, source: Expander) -> Iterator[Directive]:
    tokens = list(comment.inside)
    if not re.match(r"\s*pin\b", written(tokens)):
        yield Directive(comment.place, nested(source.expanded(tokens)))
        return
    signs = [position for position, token in enumerate(tokens) if token.text == "="]
    head = re.fullmatch(
        r"pin(\\[A-Za-z]+)((?:#\d|\{#\d\})*)", written(tokens[: signs[0]] if signs else []).replace(" ", "")
    )
    if not head:
        raise InputError(comment.place, r"expected a macro and its meaning, as in `pin \norm{#1} = \|#1\|`")
    source.pinned[head[1]] = Macro(tokens[signs[0] + 1 :], [""] * head[2].count("#"))
