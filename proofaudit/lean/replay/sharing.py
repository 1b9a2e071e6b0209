"""Proof terms in which a part that is used twice is written once. Lean's time goes by the number of parts."""

from __future__ import annotations

import re
from collections import Counter

from flint import fmpz

from ..notation.names import Names

_PART = re.compile("\0[^\0]*\0")  # no escaped text has this character


class Part(str):
    """Stands for a part of a proof, until its sheet is written."""


class General(Part):
    """A part that uses no hypothesis, so that other identities may share it."""


def literal(count: int | fmpz) -> General:
    return General(f"(nat_lit {count})")


class Sheet:
    """`sheet("Rep.add", left, right)` applies a lemma."""

    def __init__(self, names: Names, kind: type[Part] = Part) -> None:
        self._names, self._kind = names, kind
        self._parts: dict[str, Part] = {}

    def __call__(self, *words: str) -> Part:
        text = f"({' '.join(words)})"
        if text not in self._parts:
            self._parts[text] = self._kind(f"\0{self._names.fresh('r')}\0")
        return self._parts[text]

    def written(self, body: str) -> tuple[str, str]:
        """The definitions of the shared parts, and `body` with this sheet's parts filled in."""
        uses = Counter(_PART.findall(body))
        for text, part in reversed(self._parts.items()):
            uses.update(_PART.findall(text) if uses[part] else ())
        texts: dict[str, str] = {}
        definitions = []

        def filled(text: str) -> str:
            return _PART.sub(lambda found: texts.get(found[0], found[0]), text)

        for text, part in self._parts.items():
            if uses[part] == 1:
                texts[part] = filled(text)
            elif uses[part]:
                texts[part] = part.strip("\0")
                definitions.append(f"have {texts[part]} := {filled(text)}; ")
        return "".join(definitions), filled(body)

    def term(self, last: Part) -> str:
        definitions, body = self.written(last)
        return f"({definitions}{body})" if definitions else body
