"""Cuts a display into chains of relations. A row may go on with a side, add a link, or begin a new statement."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from .rows import GAPS, STOPS, rows_of
from .spellings import is_relation, references
from .tokens import Token, Unreadable, depth_change, written

_ARROWS = (r"\implies", r"\iff")
_INFIX = ("+", "-", r"\cdot", r"\times", "/")
_REASON = re.compile(r"(by|since|because|using|from|via|due to)\b|[(\[]|\\[A-Za-z]*ref")
_CONDITION = re.compile(
    r"[(\[ ,]*(if|when|whenever|where|provided|unless|assuming|otherwise|else|or|for|with|on|as long|s\.t|such|subject"
    r"|given|only|w\.[ph]|a\.[se])\b"
)
_FOR_ALL = re.compile(r"[ ,]*for (all|every|each|any)")


@dataclass
class Chain:
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Token] = field(default_factory=list)
    cites: dict[int, list[str]] = field(default_factory=dict)  # by link, the labels given as its reason
    labels: dict[str, int] = field(default_factory=dict)  # each with the number of links up to it
    ranges: list[Token] = field(default_factory=list)  # what follows its `\forall`
    arrow: Token | None = None  # joins it to the chain before
    shares_row: bool = False  # with the chain before
    doubt: Unreadable | None = None  # it makes every link unread


def chains(tokens: Sequence[Token], kind: str) -> list[Chain]:
    cutter = _Cutter(kind in ("multline", "dmath"))
    for row in rows_of(tokens):
        cutter.take(row)
    found = [chain for chain in cutter.chains if chain.signs or chain.sides[0]]
    for before, chain in pairwise(found if kind != "assumption" else ()):
        if chain.shares_row and not chain.arrow and (not chain.signs or _may_be_condition(chain, before)):
            token = (chain.sides[0] or chain.signs)[0]
            doubt = Unreadable(token.place, r"what follows the relation may be a condition on it; write \forall")
            before.doubt, chain.doubt = before.doubt or doubt, chain.doubt or doubt
        elif chain.shares_row and any(map(is_relation, chain.ranges)):
            doubt = Unreadable(chain.ranges[0].place, r"it is unclear whether the \forall covers this statement too")
            before.doubt = before.doubt or doubt
    return found


def words_of(token: Token) -> str:
    return written(token.inside).replace("~", " ").replace("\\ ", " ").strip().lower() if token.text == r"\text" else ""


def _is_operand(token: Token) -> bool:
    return not (is_relation(token) or token.text in (*_INFIX, *_ARROWS, "^", "_") or depth_change(token) > 0)


class _Cutter:
    def __init__(self, is_one_formula: bool) -> None:
        self.chains, self._is_one_formula = [Chain()], is_one_formula
        self._depth, self._has_stopped, self._has_columns = 0, False, False

    @property
    def _side(self) -> list[Token]:
        return self.chains[-1].sides[-1]

    def _begin(self, arrow: Token | None = None) -> None:
        if self._side or self.chains[-1].signs:
            self.chains.append(Chain())
        self.chains[-1].arrow = arrow or self.chains[-1].arrow

    def _doubt(self, at: Token, cause: str) -> None:
        self.chains[-1].doubt = self.chains[-1].doubt or Unreadable(at.place, cause)

    def take(self, row: list[Token]) -> None:
        notes = [token for token in row if token.text in (r"\tag", r"\label")]
        row = [token for token in row if token.text not in (r"\tag", r"\label")]
        row, remark = self._without_remark(row)
        row = self._without_repeated_sign(row)
        has_stop = False
        while row and row[-1].text in (*GAPS, *STOPS) and (row[-1].text == "&" or not self._is_open(row)):
            has_stop |= row.pop().text in STOPS
        if any(token.text not in GAPS for token in row):
            self._join(row)
            start, links = len(self.chains) - 1, len(self.chains[-1].signs)
            self._scan(row)
            for chain in self.chains[start + 1 :]:
                chain.shares_row = True
            self._has_stopped = has_stop
            self._has_columns = any(not chain.arrow for chain in self.chains[start + 1 :])
        else:
            start, links = len(self.chains) - 1, len(self.chains[-1].signs)
        self._annotate(remark, notes, start, links)

    def _without_repeated_sign(self, row: list[Token]) -> list[Token]:
        """Some authors end a row with a relation, and begin the next with the same one."""
        first = next((token for token in row if token.text not in GAPS), None)
        signs = self.chains[-1].signs
        is_repeated = first and signs and not self._side and signs[-1].text == first.text
        return [token for token in row if token is not first] if is_repeated else row

    def _is_open(self, row: list[Token]) -> bool:
        return row[-1].text == "," and self._depth + sum(map(depth_change, row)) > 0

    def _without_remark(self, row: list[Token]) -> tuple[list[Token], list[Token]]:
        """A remark is text that ends the row, and stands where no operand could."""
        depth, last, gap = self._depth, None, False
        for position, token in enumerate(row):
            opens = token.text in ("(", "[") and position + 1 < len(row) and row[position + 1].text == r"\text"
            if depth == 0 and (token.text == r"\text" or opens) and (_is_operand(last) if last else self._side):
                words = words_of(row[position + opens])
                is_apart = last is not None and (gap or last.text in STOPS)
                rest = row[position:]
                is_all_text = all(part.text in (r"\text", *GAPS, *STOPS) for part in rest)
                is_bracketed = opens and [part.text for part in rest if part.text not in (*GAPS, *STOPS)][-1] in ")]"
                is_remark = _REASON.match(words) or (is_apart and (is_all_text or is_bracketed))
                if words != "and" and not _FOR_ALL.fullmatch(words) and (is_remark or _CONDITION.match(words)):
                    following = next((part for part in rest[1:] if part.text not in GAPS), token)
                    if is_relation(following):  # the reason is given before its sign
                        return row[:position] + rest[1:], [token]
                    end = next((at for at, part in enumerate(rest) if part.text == r"\forall"), len(rest))
                    return row[:position] + rest[end:], rest[:end]
            depth += depth_change(token)
            gap = token.text in GAPS
            last = last if gap else token
        return row, []

    def _annotate(self, remark: list[Token], notes: list[Token], start: int, links: int) -> None:
        reasons = [part for token in (*remark, *notes) if token.text != r"\label" for part in token.inside]
        for position, chain in enumerate(self.chains[start:]):
            first = min(links, len(chain.signs) - 1) if position == 0 else 0
            for link in range(max(first, 0), len(chain.signs)):
                chain.cites.setdefault(link, []).extend(references(reasons))
            for token in remark[:2]:
                if _CONDITION.match(words_of(token)):
                    cause = f"the condition “{written(token.inside).strip()}” is not read"
                    chain.doubt = chain.doubt or Unreadable(token.place, cause)
        for note in notes:
            if note.text == r"\label":
                self.chains[-1].labels[written(note.inside).strip()] = len(self.chains[-1].signs)

    def _join(self, row: list[Token]) -> None:
        """Decides whether the row goes on with the last chain."""
        first = next(token for token in row if token.text not in GAPS)
        if self._depth or not self._side or not _is_operand(self._side[-1]) or first.text in (*_ARROWS, r"\forall"):
            return
        if is_relation(first):
            if self._has_columns:
                self._doubt(first, "it is unclear which statement of the row above this row goes on with")
            return
        has_sign = any(map(is_relation, _outermost(row)))
        has_own_left = has_sign and row[0].text != "&" and any(token.text == "&" for token in row)
        if self._has_stopped or words_of(first) == "and":
            self._begin()
        elif first.text in _INFIX and not (has_own_left and first.text == "-" and self.chains[-1].signs):
            if (
                first.text == "-"
                and has_sign
                and self.chains[-1].signs
                and not (row[0].text in GAPS or self._is_one_formula)
            ):
                self._doubt(first, "it is unclear whether this row goes on with the one above")
        elif has_sign and self.chains[-1].signs and not self._is_one_formula:
            self._begin()
        elif not self._is_one_formula:
            self._side.append(Token("\\\\", first.place))  # the grammar refuses it

    def _scan(self, row: list[Token]) -> None:
        signs_left = sum(map(is_relation, _outermost(row, self._depth)))
        gap, has_sign = False, False
        for position, token in enumerate(row):
            chain, is_outside = self.chains[-1], self._depth == 0
            self._depth += depth_change(token)
            if token.text in GAPS:
                gap = position > 0 and (gap or row[position - 1].text not in GAPS)
                continue
            if not is_outside:
                self._side.append(token)
            elif token.text == r"\forall" or _FOR_ALL.fullmatch(words_of(token)):
                if not chain.signs and not chain.sides[0] and len(self.chains) > 1 and not chain.arrow:
                    self.chains.pop()
                self._quantify(token, row[position + 1 :])
                return
            elif is_relation(token):
                chain.cites[len(chain.signs)] = references(token.inside)
                chain.signs.append(token)
                chain.sides.append([])
                signs_left, has_sign = signs_left - 1, True
            elif token.text in _ARROWS:
                self._begin(token)
            elif (token.text in (",", ";") and chain.signs) or words_of(token).strip(", ") == "and":
                self._begin()
            else:
                if gap and self._side and _is_operand(self._side[-1]) and token.text not in ("+", r"\cdot", r"\times"):
                    self._after_gap(token, has_sign and signs_left > 0)
                self._side.append(token)
            gap = False

    def _after_gap(self, token: Token, is_between_relations: bool) -> None:
        if token.text == "-":
            if is_between_relations:
                self._doubt(token, "it is unclear whether a new statement begins at this minus sign")
        elif is_between_relations:
            self._begin()
        elif self.chains[-1].signs:
            self._side.append(Token("\\\\", token.place))

    def _quantify(self, sign: Token, rest: list[Token]) -> None:
        if self.chains[-1].signs:
            self.chains[-1].ranges += [token for token in rest if token.text not in GAPS]
        else:
            self._doubt(sign, r"a \forall is read only after its relation")
            self._scan(
                [token for token in rest if token.text != r"\forall" and not _FOR_ALL.fullmatch(words_of(token))]
            )
        self._depth = 0


def _may_be_condition(chain: Chain, before: Chain) -> bool:
    r"""As in `a_t \le 1, \quad t \ge 2`: a bound on a bare letter of the statement before, in the same row."""
    letters = {side[0].text for side in chain.sides if len(side) == 1 and not side[0].text.isdigit()}
    is_short = sum(map(len, chain.sides)) <= 2 * len(chain.sides)
    return (
        is_short and chain.signs[0].text != "=" and not letters.isdisjoint(_texts([t for s in before.sides for t in s]))
    )


def _texts(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        yield token.text
        yield from _texts(token.inside)


def _outermost(row: Sequence[Token], depth: int = 0) -> Iterator[Token]:
    for token in row:
        if depth == 0:
            yield token
        depth += depth_change(token)
