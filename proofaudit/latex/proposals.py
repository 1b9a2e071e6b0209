"""Declarations for the names that have none, from how the paper uses them. They are only shown, and never assumed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .atoms import MARKS, Atom, Row, atoms, separated, source_of
from .chains import Chain
from .grammar import TRANSPOSES, is_name
from .scope import Scope, index_letters
from .tokens import Unreadable

_SHIFTED = re.compile(r"\(?([a-z])(?:[-+]\d)?\)?")
_EXPECTATIONS = (r"\mathbb{E}", r"\mathbf{E}", r"\mathrm{E}")


@dataclass
class _Use:
    """All that has been seen of one name, whatever its index."""

    spellings: dict[str, Atom] = field(default_factory=dict)
    is_vector: bool = False
    is_natural: bool = False
    is_summed: bool = False
    stands_alone: bool = False  # somewhere no bracket follows it
    arguments: list[bool] = field(default_factory=list)  # whether each is a vector


class Proposals:
    def __init__(self) -> None:
        self._uses: defaultdict[str, _Use] = defaultdict(_Use)
        self._chains: list[list[Row]] = []
        self._declared: dict[str, bool] = {}  # whether each is a vector
        self._summed: list[str] = []

    def notice(self, chain: Chain, scope: Scope) -> None:
        sides = []
        for side in chain.sides:
            with suppress(Unreadable):
                sides.append(row := atoms(side))
                self._note_declared(row, scope)
        self._chains.append(sides)

    def _note_declared(self, row: Row, scope: Scope) -> None:
        for position, atom in enumerate(row):
            if found := scope.find(row, position):
                self._declared[_key(atom)] = found.entry.value.term.sort.is_vector
            for part in (*atom.parts, atom.sub, *atom.sups):
                self._note_declared(part, scope)

    def comments(self) -> list[str]:
        for _ in range(3):  # each pass learns from the vectors that the last one found
            for sides in self._chains:
                is_vector = any(map(self._has_vector, sides))
                for side in sides:
                    self._visit(side, is_vector)
        lines: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for key, use in self._uses.items():
            if key not in self._declared:
                kind, signature, names = _declaration(use)
                lines[kind, signature] += names
        return [f"% audit: {kind} {', '.join(names)}{signature}" for (kind, signature), names in sorted(lines.items())]

    def _is_vector(self, atom: Atom) -> bool:
        if atom.text in ("(", "["):
            return self._has_vector(atom.parts[0])
        use = self._uses.get(_key(atom))
        return atom.text == r"\nabla" or self._declared.get(_key(atom), bool(use and use.is_vector))

    def _has_vector(self, row: Row) -> bool:
        terms = [term for term in separated(row, "+", "-") if not any(map(_is_transposed, term))]
        return any(self._is_vector(term[at]) for term in terms for at in self._factors(term))

    def _is_call(self, term: Row, at: int) -> bool:
        if not is_name(term[at]) or source_of(term[at + 1 : at + 2])[:1] != "(":
            return False
        use = self._uses.get(_key(term[at]))
        is_usual = not term[at].text.startswith("\\") or term[at].text.startswith((r"\math", r"\ell", r"\phi", r"\psi"))
        return is_usual and not (use and use.stands_alone) and not term[at].sups

    def _factors(self, term: Row) -> list[int]:
        """Where each begins: `f(x)` and a gradient are one factor."""
        return [
            at
            for at in range(len(term))
            if not (at and (self._is_call(term, at - 1) or term[at - 1].text == r"\nabla"))
        ]

    def _visit(self, row: Row, is_vector: bool) -> None:
        for term in separated(row, "+", "-", ","):
            factors, depth = self._factors(term), len(self._summed)
            transposed = [at for at in factors if _is_transposed(term[at]) or _is_transposed(self._end(term, at))]
            vectors = [at for at in factors if self._is_vector(term[at])]
            if transposed or (is_vector and not vectors):
                vectors += [*transposed, *factors[-1:]]
            for at, atom in enumerate(term):
                self._visit_atom(term, at, at in vectors)
                if atom.text == r"\sum":
                    self._summed.append(source_of(atom.sub[:1]))
            del self._summed[depth:]

    def _end(self, term: Row, at: int) -> Atom:
        at += term[at].text == r"\nabla" and at + 1 < len(term)
        return term[at + self._is_call(term, at)]

    def _visit_atom(self, term: Row, at: int, is_vector: bool) -> None:
        atom = term[at]
        for position, part in enumerate(atom.parts):
            is_argument = at > 1 and term[at - 2].text == r"\nabla"
            self._visit(part, atom.text in (r"\|", r"\langle") or is_argument or (is_vector and position == 0))
        if atom.text == r"\sum":
            for limit in (atom.sub[2:], *atom.sups):
                for letter in filter(is_name, limit):
                    self._use(letter).is_natural = True
        elif is_name(atom) and atom.source not in (r"\pi", *self._summed) and not (atom.text == "e" and atom.sups):
            is_vector |= self._is_vector(atom)
            own = [sup for sup in atom.sups if _is_part_of_name(sup, is_vector)]
            use = self._use(replace(atom, sups=tuple(own)))
            use.is_vector |= is_vector
            use.is_summed |= any(part.text in self._summed for part in atom.walk())
            use.stands_alone |= source_of(term[at + 1 : at + 2])[:1] != "("
            if self._is_call(term, at):
                use.arguments = [self._has_vector(part) for part in separated(term[at + 1].parts[0], ",", ";")]
        for sup in atom.sups if atom.text != r"\sum" else ():
            if not _is_part_of_name(sup, is_vector) and not (is_vector and _is_transposed(atom)):
                self._visit(sup, is_vector=False)

    def _use(self, atom: Atom) -> _Use:
        use = self._uses[_key(atom)]
        use.spellings[atom.source] = atom
        return use


def _is_transposed(atom: Atom) -> bool:
    return bool(atom.sups) and source_of(atom.sups[-1]) in TRANSPOSES and atom.text != r"\sum"


def _is_part_of_name(sup: Row, is_vector: bool) -> bool:
    shown = source_of(sup)
    return shown in (*MARKS, "+") or (len(sup) == 1 and shown[0] == "(") or (is_vector and shown not in TRANSPOSES)


def _key(atom: Atom) -> str:
    """The same for all entries of a sequence, and for all powers."""
    sub = source_of(atom.sub)
    is_index = _SHIFTED.fullmatch(sub) or sub.isdigit() or sub in ("T", "K", "N", "T+1", "K+1")
    marks = [source_of(sup) for sup in atom.sups if source_of(sup) in (*MARKS, "+")]
    return f"{atom.text}_{'index' if is_index else sub}{marks}"


def _declaration(use: _Use) -> tuple[str, str, Sequence[str]]:
    """Its kind, its signature if it is a function, and its names."""
    spellings = list(use.spellings.values())
    if spellings[0].text in _EXPECTATIONS:
        return "expectation", "", [spellings[0].source]
    kind, signature = "vector" if use.is_vector else "natural" if use.is_natural else "real", ""
    if use.arguments and not use.stands_alone:
        arguments = ", ".join("vector" if is_vector else "real" for is_vector in use.arguments)
        kind, signature = "function", f": {arguments} -> {kind}"
    general = [atom for atom in spellings if index_letters((atom,))]
    if general and (use.is_summed or len(spellings) > 1) and all(atom.has_scripts for atom in spellings):
        return f"{kind} sequence", signature, [general[0].source]
    return kind, signature, list(use.spellings)
