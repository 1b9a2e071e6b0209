r"""Whole statements: the links of a chain, under the `\forall` that may follow it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..symbolic.kernel.sorts import INTEGER, NATURAL, REAL, Sort, space
from ..symbolic.statements.declarations import all_of, forall
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.nodes import Name, build
from .atoms import Atom, Row, atoms, separated, source_of
from .chains import Chain
from .grammar import Undeclared, expression, relations
from .scope import Scope
from .spellings import RELATIONS
from .tokens import Token, Unreadable

_SETS = {r"\mathbb{R}": REAL, r"\mathbb{N}": NATURAL, r"\mathbb{Z}": INTEGER}
_DOTS = (r"\dots", r"\ldots", r"\cdots", "...")


class Links:
    """Reads the links of one chain. A side is read once, for both of its links."""

    def __init__(self, chain: Chain, scope: Scope) -> None:
        self._chain, self._scope = chain, scope
        self._sides: dict[int, Any] = {}

    def link(self, position: int) -> Any:
        if self._chain.doubt:
            raise self._chain.doubt
        return quantified(self._chain.ranges, self._scope, lambda: self._relation(position))

    def all(self) -> Any:
        return all_of([self.link(position) for position in range(len(self._chain.signs))])

    def _relation(self, position: int) -> Any:
        sign = self._chain.signs[position]
        if sign.text == ":=":
            raise Unreadable(sign.place, "a definition is not a step; put `% audit: given` before its display")
        if sign.text not in RELATIONS:
            raise Unreadable(sign.place, f"the relation {sign.text} is not read")
        for side in (position, position + 1):
            if not self._chain.sides[side]:
                raise Unreadable(sign.place, f"{sign.text} has no {'left' if side == position else 'right'} side")
            if side not in self._sides:
                self._sides[side] = expression(atoms(self._chain.sides[side]), self._scope, Atom(*sign[:2]))
        return build(RELATIONS[sign.text], self._sides[position], self._sides[position + 1])


def quantified(ranges: Sequence[Token], scope: Scope, body: Callable[[], Any]) -> Any:
    r"""`ranges` is as in `x, y \in \mathbb{R}^d`, `t \ge 1` or `t = 1, \dots, T`, and may be empty."""
    if not ranges:
        return body()
    row = atoms([token for token in ranges if token.text != r"\forall"])
    at = Atom(*ranges[0][:2])
    letters, conditions = _ranges(row, scope, at)
    with scope.binding(letters) as names:
        try:
            where = [fact for condition in conditions for fact in relations(condition, scope, at)]
            return forall(names, body(), where=where)
        except StatementError as error:
            raise Unreadable(at.place, str(error)) from None


def _ranges(row: Row, scope: Scope, at: Atom) -> tuple[list[tuple[Atom, Sort]], list[Row]]:
    parts = separated(row, ",")
    if len(parts) >= 3 and source_of(parts[-2]) in _DOTS and len(first := separated(parts[0], "=")) == 2:
        steps = [source_of(part) for part in (first[1], *parts[1:-2])]
        if len(first[0]) == 1 and steps in (["0"], ["1"], ["0", "1"], ["1", "2"], ["0", "1", "2"]):
            return [(first[0][0], NATURAL)], [_between(first[1], first[0], parts[-1], at)]
    letters: list[tuple[Atom, Sort]] = []
    conditions: list[Row] = []
    waiting: list[Atom] = []
    for part in parts:
        if len(part) == 5 and part[1].text in RELATIONS and part[3].text in RELATIONS and not waiting:
            letters.append((part[2], _sort(part[2], scope)))
            conditions.append(part)
            continue
        if not part or part[0].parts or (len(part) > 1 and part[1].text not in (r"\in", *RELATIONS)):
            raise Unreadable(at.place, f"the range {source_of(row)} is not read")
        waiting.append(part[0])
        if len(part) > 1:
            whole = _whole_set(part[2:]) if part[1].text == r"\in" else None
            letters += [(letter, whole or _sort(letter, scope)) for letter in waiting]
            conditions += [] if whole else [membership((letter, *part[1:]), at) for letter in waiting]
            waiting = []
    return letters + [(letter, _sort(letter, scope)) for letter in waiting], conditions


def _whole_set(row: Row) -> Sort | None:
    if len(row) != 1 or row[0].sub or row[0].text not in _SETS:
        return None
    if not row[0].sups:
        return _SETS[row[0].text]
    return space() if _SETS[row[0].text] == REAL and source_of(row[0].sups[0]).isalpha() else None


def _sort(letter: Atom, scope: Scope) -> Sort:
    found = scope.find([letter])
    if not found or found.sups or not isinstance(found.entry.value, Name) or found.entry.value.term.sort.parts:
        raise Undeclared(letter.place, f"{letter.source} is not declared as a number or a vector")
    return found.entry.value.term.sort


def _between(low: Row, middle: Row, high: Row, at: Atom, signs: Sequence[str] = (r"\le", r"\le")) -> Row:
    return (*low, Atom(signs[0], at.place), *middle, Atom(signs[1], at.place), *high)


def membership(row: Row, at: Atom) -> Row:
    r"""`x \in [a, b]` as `a \le x \le b`. Any other relation stays as it is."""
    if len(parts := separated(row, r"\in")) == 1:
        return row
    interval = parts[1][0] if len(parts) == 2 and len(parts[1]) == 1 else at
    if interval.text in ("[", "(") and not interval.has_scripts and len(ends := separated(interval.parts[0], ",")) == 2:
        return _between(ends[0], parts[0], ends[1], at, [r"\le" if interval.text == "[" else "<"] * 2)
    raise Unreadable(at.place, f"{source_of(row)} is not read: of sets, only [a, b] and (a, b) are")
