"""Where a long formula may break, and how much each place hurts. The typesetter chooses, as it knows the width."""

from __future__ import annotations

import re
from typing import NamedTuple

from .latex import width

_SHORT = 24  # characters of a formula, and half of it those of a bracket, that are never broken
_TOKEN = re.compile(
    r"\\text\{(?:\\.|[^{}\\])*\}|\\(?:[bB]igg?[lr]|left|right)(?![a-z])(?:\\[A-Za-z]+|\\?.)|\\[A-Za-z]+|\\.|:=|.", re.S
)
_OPENS = re.compile(r"(\\Bigg?l)?([(\[]|\\lvert|\\lVert|\\langle)")
_CLOSES = re.compile(r"(\\Bigg?r)?([)\]]|\\rvert|\\rVert|\\rangle)")
_RELATIONS = ("=", "<", ">", ":=", r"\le", r"\ge", r"\ne", r"\approx", r"\mapsto")
CLAUSE, RELATION, SUM, PRODUCT, DEEPER = 0, 2, 3, 6, 3


class Run(NamedTuple):
    """A part of a formula that stays on one line. `cost` is that of a break before it."""

    latex: str
    cost: int = 0
    is_factor: bool = False  # a break before it needs a multiplication sign


def runs(formula: str) -> list[Run]:
    if width(formula) <= _SHORT:
        return [Run(formula)]
    places: dict[int, tuple[int, bool]] = {}
    groups, opened, last = 0, list[int](), ""
    for match in _TOKEN.finditer(formula):
        token, start = match[0], match.start()
        if token.isspace():
            continue
        groups -= token == "}" or (token.startswith((r"\end", r"\right")) and token != r"\rightarrow")
        if groups == 0:
            if start and (cost := _cost(last, token, formula[start - 1] == " ")) is not None:
                places[start] = cost + DEEPER * len(opened), cost == PRODUCT
            if _OPENS.fullmatch(token):
                opened.append(start)
            elif _CLOSES.fullmatch(token) and opened and width(formula[(begun := opened.pop()) : start]) <= _SHORT // 2:
                places = {place: how for place, how in places.items() if place <= begun}
        groups += token == "{" or (token.startswith((r"\begin", r"\left")) and token != r"\leftarrow")
        last = token
    ends = [*places, len(formula)]
    return [
        Run(formula[start:end], *places.get(start, (0, False))) for start, end in zip([0, *places], ends, strict=True)
    ]


def _cost(last: str, token: str, is_spaced: bool) -> int | None:
    if last in (r"\quad", r"\colon", "\\ ") or token in (r"\implies", r"\iff"):
        return CLAUSE
    if last.startswith(r"\text{ ") and last.endswith(" }"):
        return CLAUSE + 1
    if token in _RELATIONS:
        return RELATION
    if last == "," and token not in (r"\quad", "\\ "):
        return SUM
    if token in "+-/" and is_spaced and last not in _RELATIONS and not _OPENS.fullmatch(last):
        return SUM
    begins_factor = _OPENS.fullmatch(token) or token in (r"\frac", r"\sqrt", r"\mathbb", r"\log", r"\exp", r"\sum")
    return (
        PRODUCT
        if begins_factor
        and ((is_spaced and (_CLOSES.fullmatch(last) or (last == "}" and token == r"\sqrt"))) or last == r"\,")
        else None
    )
