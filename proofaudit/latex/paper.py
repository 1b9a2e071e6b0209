"""A paper as a theory, with one result for each relation sign of its displays."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..symbolic.kernel.errors import Rejected
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import build
from ..theory.facts import prefix
from ..theory.places import InputError, Place
from ..theory.results import Theorem, Theory
from .chains import Chain, chains
from .directives import assume, declare, stated
from .document import Boundary, Directive, Display, events
from .formulas import Links
from .grammar import Undeclared
from .instances import over_integers
from .links import Link
from .proposals import Proposals
from .scope import Layer, Scope
from .spellings import is_relation
from .tokens import MAX_NESTING, Token, Unreadable, written

_MOST_EARLIER = 6  # steps of the same proof that a step may use without a reference


class Paper(Theory):
    def __init__(self, file: Path) -> None:
        super().__init__(str(file))
        self.place = Place(str(file), 0)
        self.proposals = Proposals()
        self.skipped = self.given = 0  # displays


def read_paper(file: Path) -> Paper:
    reader = _Reader(Paper(file))
    for event in events(file):
        try:
            reader.take(event)
        except (StatementError, Rejected) as error:
            raise InputError(event.place, str(error)) from None
    if reader.waiting:
        raise InputError(reader.waiting[0].place, "no display follows this comment")
    if not reader.paper.results:
        raise InputError(reader.paper.place, "nothing to check: no display has a relation that is a step")
    return reader.paper


class _Reader:
    def __init__(self, paper: Paper) -> None:
        self.paper, self._scope = paper, Scope()
        paper.notation = self._scope.notation
        self.waiting: list[Directive] = []  # comments about the next display
        self._open: list[str] = []  # the theorems and proofs that have begun and not ended
        self._unproved: dict[int, Layer] = {}  # at each depth, the last theorem, until its proof comes
        self._theorems: dict[str, Layer] = {}
        self._equations: dict[str, Sequence[Theorem]] = {}
        self._signs: Counter[str] = Counter()

    def take(self, event: Display | Directive | Boundary) -> None:
        if isinstance(event, Boundary):
            self._cross(event)
        elif isinstance(event, Display):
            self._display(event)
        elif re.fullmatch(r" *(skip|given|use +\S.*?) *", written(event.tokens)):
            self.waiting.append(event)
        else:
            declare(event.tokens, self._scope, event.place)

    def _cross(self, boundary: Boundary) -> None:
        layers, depth = self._scope.layers, len(self._open)
        if boundary.kind == "label":
            if self._open and self._open[-1] == "theorem":
                self._theorems[boundary.labels[0]] = layers[-1]
        elif boundary.kind != "end":
            last = self._unproved.pop(depth, None)
            if depth == MAX_NESTING:
                raise InputError(boundary.place, f"theorems and proofs are nested more than {MAX_NESTING} deep")
            if boundary.labels:
                last = next((self._theorems[label] for label in boundary.labels if label in self._theorems), None)
            layers.append(last.copy() if last and boundary.kind == "proof" else Layer())
            self._open.append(boundary.kind)
        elif self._open:
            self._unproved.pop(depth, None)
            layer = layers.pop()
            if self._open.pop() == "theorem":
                self._unproved[depth - 1] = layer

    def _display(self, display: Display) -> None:
        comments, self.waiting = [(entry.place, written(entry.tokens).strip()) for entry in self.waiting], []
        words = {text for _, text in comments}
        if "skip" in words:
            self.paper.skipped += 1
            return
        found = chains(display.tokens, display.kind)
        if "given" in words:
            self.paper.given += 1
            for part in [found] if not found or any(c.arrow or c.ranges for c in found) else [[c] for c in found]:
                assume(partial(stated, part, self._scope, display.place), self._scope, display.place)
            self._equations |= {label: () for chain in found for label in chain.labels}
            return
        cites = list(display.cites)
        for place, text in comments:
            for label in map(str.strip, text.removeprefix("use").split(",")):
                if label not in self._equations:
                    raise InputError(place, f"no earlier equation that is checked or given has the label {label}")
                cites.append(label)
        for position, chain in enumerate(found):
            is_premise = len(chain.signs) == 1 and not chain.arrow and any(c.arrow for c in found[position + 1 :][:1])
            if is_premise and not chain.doubt:
                self._unread(chain.signs[0], "this may be a claim, or only the premise of what follows")
            else:
                self._chain(chain, found[position - 1] if position and chain.arrow else None, cites)

    def _chain(self, chain: Chain, premise: Chain | None, cites: list[str]) -> None:
        links = Links(chain, self._scope)
        results: list[Theorem] = []
        ends = sorted(chain.labels.items(), key=lambda entry: -entry[1])
        is_undeclared = False
        for position, sign in enumerate(chain.signs):
            labels = [*cites, *chain.cites.get(position, ())]
            uses = list(dict.fromkeys(used for label in labels for used in self._equations.get(label, ())))
            try:
                results.append(self._link(sign, self._claim(links, position, chain, premise), uses))
            except Unreadable as error:
                results.append(self._unread(sign, error.cause, error.place))
                is_undeclared |= isinstance(error, Undeclared)
            except (StatementError, Rejected) as error:
                results.append(self._unread(sign, str(error)))
            while ends and (ends[-1][1] <= position + 1):
                self._equations[ends.pop()[0]] = tuple(results)
        self._scope.layers[-1].steps += [result for result in results if not result.unread]
        if is_undeclared:
            self.paper.proposals.notice(chain, self._scope)
        for hidden in () if chain.signs else _signs_within(chain.sides[0]):
            self._unread(hidden, "this relation is inside a bracket or an environment that is not read")

    def _claim(self, links: Links, position: int, chain: Chain, premise: Chain | None) -> Any:
        claim = links.link(position)
        if not chain.arrow or (chain.arrow.text == r"\implies" and not premise):
            return claim
        if not premise or not premise.signs or premise.ranges or chain.ranges:
            raise Unreadable(chain.arrow.place, f"what {chain.arrow.text} joins here is not read")
        if chain.arrow.text == r"\iff" and len(chain.signs) > 1:
            raise Unreadable(chain.arrow.place, r"\iff is read only before a single relation")
        return build(chain.arrow.text[1:], Links(premise, self._scope).all(), claim)

    def _label(self, sign: Token) -> str:
        """`paper:15`, and `paper:15.2` for the second sign of that line."""
        stem = f"{Path(sign.place.file).stem}:{sign.place.line}"
        self._signs[stem] += 1
        return stem if self._signs[stem] == 1 else f"{stem}.{self._signs[stem]}"

    def _link(self, sign: Token, claim: Any, uses: list[Theorem]) -> Theorem:
        assumptions = [over_integers(fact, term_of(prefix(claim)[1])) for fact in self._scope.assumptions]
        link = Link(self.paper, "step", assumptions, claim, kind="Step", place=sign.place)
        link.mentions, link.earlier = uses, self._scope.layers[-1].steps[-_MOST_EARLIER:]
        link.label = self._label(sign)
        return self.paper.add(link)

    def _unread(self, sign: Token, cause: str, place: Place | None = None) -> Theorem:
        link = Link(self.paper, self._label(sign), (), build("eq", 0, 0), kind="Step", place=sign.place)
        link.unread = cause if place in (None, sign.place) else f"{cause} (line {place and place.line})"
        return self.paper.add(link)


def _signs_within(tokens: Sequence[Token]) -> list[Token]:
    parts = (part for token in tokens for part in (token.inside if token.text.startswith(r"\begin") else [token]))
    return list(filter(is_relation, parts))
