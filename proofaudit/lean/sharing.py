"""Proof terms in which a part that is used twice is written once."""

from __future__ import annotations

from dataclasses import dataclass

from flint import fmpz

from .names import Names


def literal(count: int | fmpz) -> str:
    return f"(nat_lit {count})"


@dataclass(eq=False)
class Node:
    words: tuple[Node | str, ...]
    uses: int = 0


class Sheet:
    """`sheet("Rep.add", left, right)` applies a lemma."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._nodes: list[Node] = []

    def __call__(self, *words: Node | str) -> Node:
        for word in words:
            if isinstance(word, Node):
                word.uses += 1
        self._nodes.append(Node(words))
        return self._nodes[-1]

    def written(self, last: Node) -> str:
        texts: dict[Node, str] = {}
        shared = []
        for node in self._nodes:
            words = (
                word if isinstance(word, str) else texts[word] if word.uses > 1 else texts.pop(word)
                for word in node.words
            )
            texts[node] = f"({' '.join(words)})"
            if node.uses > 1:
                name = self._names.fresh("r")
                shared.append(f"have {name} := {texts[node]}; ")
                texts[node] = name
        return "".join(shared) + texts[last]
