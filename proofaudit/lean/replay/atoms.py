"""The unknowns of some identities, and what those identities share."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field

from ...symbolic.kernel.sorts import Sort
from ...symbolic.kernel.terms import Term
from ..notation.printing import Printer
from .sharing import General, Sheet, literal


@dataclass
class _Space:
    gram: General
    basis: dict[Term, General] = field(default_factory=dict)


class Atoms:
    """Gives each unknown a variable of the polynomials, and returns the proof that the variable represents it."""

    def __init__(self, printer: Printer) -> None:
        self._printer = printer
        self.sheet = Sheet(printer.names, General)
        self.values = self._fresh("ρ")
        self._free: dict[Term, General] = {}
        self._defined: dict[tuple[str, str], General] = {}
        self._spaces: dict[Sort, _Space] = {}

    def _fresh(self, stem: str) -> General:
        return General(self._printer.names.fresh(stem))

    def free(self, part: Term) -> General:
        return self._free.get(part) or self._free.setdefault(part, self._fresh("x"))

    def defined(self, text: str, definition: str) -> General:
        """An inverse or a root. It comes after the unknowns of `definition`, so Lean eliminates it before them."""
        return self._defined.get((text, definition)) or self._defined.setdefault((text, definition), self._fresh("x"))

    def in_order(self, names: Container[str]) -> list[General]:
        return [name for name in self._defined.values() if name in names]

    def gram(self, sort: Sort) -> General:
        return (self._spaces.get(sort) or self._spaces.setdefault(sort, _Space(self._fresh("g")))).gram

    def vector(self, part: Term) -> General:
        self.gram(part.sort)
        basis = self._spaces[part.sort].basis
        return basis.get(part) or basis.setdefault(part, self._fresh("v"))

    def around(self, body: str) -> tuple[str, str]:
        """What must stand before `body`, if anything, and `body` with the shared parts filled in."""
        definitions, filled = self.sheet.written(body)
        if filled == body:
            return "", body
        printer, tables = self._printer, "noMore"
        atoms = [(text, name) for (text, _), name in reversed(self._defined.items())]
        atoms += [(printer.text(part), name) for part, name in self._free.items()]
        for sort, space in reversed(self._spaces.items()):
            tables = f"(gram (V := {printer.type(sort)}) [{', '.join(map(printer.text, space.basis))}] {tables})"
        rest, listed = self._fresh("t"), ", ".join(text for text, _ in atoms)
        words = [f"atoms K [{listed}]", literal(len(atoms)), "rfl", tables]
        words += ["fun", self.values, rest, *(name for _, name in atoms), "=>"]
        for space in self._spaces.values():
            here, rest = rest, self._fresh("t")
            words += ["vectors", here, literal(len(space.basis)), "rfl fun _", space.gram, rest]
            words += [*space.basis.values(), "=>"]
        return f"{' '.join(words)} {definitions}", filled
