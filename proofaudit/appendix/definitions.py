"""Which abbreviations a paper states once, which a result states itself, and what each is called."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from ..symbolic.statements.latex import LatexPrinter, name_of, width
from ..symbolic.statements.spelling import escaped
from ..symbolic.statements.text import op_of, spelled
from ..theory.results import Theorem
from ..theory.steps import Step
from .formulas import Formulas, definitions_in, parts_of

_LONG = 120  # characters of a definition that is written out only once


def written_in(step: Step) -> Iterator[Any]:
    if isinstance(step, Theorem):
        yield from (*step.hypotheses, step.claim, *(getattr(step, "model", None) or {}).values())
    else:
        yield from (step.statement, *step.values)
    for inner in step.steps:
        yield from written_in(inner)


class Definitions:
    def __init__(self, results: Sequence[Theorem], notation: Mapping[str, str]) -> None:
        self._printer = LatexPrinter(notation)
        self._used = {result: definitions_in(written_in(result)) for result in results}
        uses = Counter(node for nodes in self._used.values() for node in nodes)
        variables = Counter(spelled(name.name) for result in results for name in result.parameters)
        commonest = {
            node.data: node
            for node, times in reversed(uses.most_common())
            if times > 2 + 2 * variables[spelled(node.data).lstrip("∇∂")] and not self.is_long(node)
        }
        self.shared = [node for node in uses if all(commonest.get(d.data) == d for d in definitions_in([node]))]

    def is_long(self, node: Any) -> bool:
        return op_of(node) == "definition" and width(self._printer.show(node.args[0])) > _LONG

    def own(self, result: Theorem) -> tuple[list[Any], Formulas]:
        """What the result must define, each after those within it, and a printer that knows their names."""
        local = [node for node in self._used[result] if node not in self.shared]
        meanings = Counter(map(name_of, (*self._used[result], *result.parameters)))
        seen, names = Counter[str](), {}
        for node in (node for node in local if meanings[node.data] > 1):
            seen[node.data] += 1
            names[node] = f"{{{self._printer.name(node.data)}}}^{{({seen[node.data]})}}"
        parts = list(parts_of(written_in(result)))
        declared = [node for node in parts if op_of(node) == "name"]
        spellings = Counter(map(self._printer.name, {node.name for node in declared}))
        alike = [node for node in declared if spellings[self._printer.name(node.name)] > 1]
        taken = {self._printer.name(name) for name in map(name_of, parts) if name}
        fresh = (name for number in count(1) if (name := rf"\chi_{{{number}}}") not in taken)
        names |= zip(_recurring_cases(result, parts), fresh, strict=False)
        literal = {node.name: rf"\text{{{escaped(node.name)}}}" for node in alike}  # such as x1 beside x_1
        defined = [node for node in parts if node in names or node in local]
        return defined, Formulas({**self._printer.notation, **literal}, names)


def _recurring_cases(result: Theorem, parts: list[Any]) -> list[Any]:
    """Terms by cases that stand within several others, and mean the same throughout the result."""
    fixed = set(result.parameters) - {node.args[0] for node in parts if op_of(node) == "lambda"}
    parents = Counter(arg for node in parts for arg in node.args)
    return [node for node in parts if op_of(node) == "if" and parents[node] > 1 and node.free_symbols <= fixed]
