"""Turns the lines of a closed-form derivation into steps of a result."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ..symbolic.derivations.lines import Line, Reasons, Textbook
from ..symbolic.statements.errors import StatementError
from .steps import Step


class Derivation:
    """Writes lines into `proof`, each once and after those that it uses. `facts` gives the cited ones, by kind."""

    def __init__(self, proof: Step, facts: Mapping[str, Callable[..., Any]] | None = None) -> None:
        self._proof, self._facts = proof, facts or {}
        self._steps: dict[Line, Step] = {}

    def __call__(self, line: Line) -> Step:
        if line not in self._steps:
            self._prepare(line, set())
            self._write(line, self._proof)
        return self._steps[line]

    def all(self, lines: list[Line]) -> list[Step]:
        return list(map(self, lines))

    def _prepare(self, line: Line, own: set[Line]) -> None:
        for part in line.parts:
            self._prepare(part, own)
            own.add(part)
        for use in (*line.uses, *(use for link in line.links for use in link.uses)):
            if not isinstance(use, Textbook) and use.line not in own:
                self(use.line)

    def _write(self, line: Line, parent: Step) -> None:
        step = self._steps[line] = parent.step(line.statement, note=line.note)
        for part in line.parts:
            self._write(part, step)
        if line.links:
            chain = step.chain(line.start)
            for link in line.links:
                getattr(chain, link.sign)(link.term, self._cited(link.uses), note=link.note)
        step.qed(self._cited(line.uses))

    def _cited(self, uses: Reasons) -> list[Any]:
        return [self._fact(use) if isinstance(use, Textbook) else self._steps[use.line].at(*use.values) for use in uses]

    def _fact(self, request: Textbook) -> Any:
        if request.kind not in self._facts:
            raise StatementError(
                "this derivation cites a fact about laws: give Derivation() the LAW_FACTS of proofaudit.theorems.cited"
            )
        return self._facts[request.kind](*request.arguments)
