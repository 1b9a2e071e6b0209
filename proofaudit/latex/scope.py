"""The names and assumptions in force. A name is found whatever its spelling, and the longest one wins."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..symbolic.kernel.sorts import Sort
from ..symbolic.statements.nodes import Name
from .atoms import MARKS, Atom, Row, source_of
from .spellings import GREEK
from .tokens import Unreadable, set_of

MAX_NAME = 8  # symbols and brackets, side by side
_HOLE = "□"
_PRINTABLE = GREEK | set_of(r"\mathbf \mathrm \mathcal \mathbb \bar \hat \tilde \dot \vec \nabla \star \prime")
_DECORATION = re.compile(r"\\(\w+)\{([^{}]*)\}")


@dataclass(frozen=True)
class Entry:
    """What a name means. Its `value` takes its indices, then its arguments, and last the outcome if it is random."""

    value: Any
    spelling: Row
    arguments: int = 0
    is_random: bool = False
    is_expectation: bool = False
    is_matrix: bool = False  # its value is a function, applied to the vector that follows
    is_index: bool = False  # declared only by being the index of a sequence
    letters: frozenset[str] = frozenset()  # in its spelling: it cannot follow them when they vary


class Match(NamedTuple):
    entry: Entry
    length: int
    indices: tuple[Row, ...]
    sups: tuple[Row, ...]  # those that are not part of the name


@dataclass
class Layer:
    """What one theorem with its proof declares, or the document outside them."""

    entries: dict[str, Entry] = field(default_factory=dict)
    assumptions: list[Any] = field(default_factory=list)
    names: dict[str, tuple[str, Sort]] = field(default_factory=dict)
    stems: set[str] = field(default_factory=set)  # `a^` where `a^k` is a name, and `f(` where `f(x)` is one
    properties: list[tuple[str, Any, Any]] = field(default_factory=list)  # as ("smooth", f, L)
    steps: list[Any] = field(default_factory=list)
    longest: dict[str, int] = field(default_factory=dict)  # of the names that begin with each symbol

    def copy(self) -> Layer:
        return Layer(**{name: copy(value) for name, value in vars(self).items() if name != "steps"})


class Scope:
    def __init__(self) -> None:
        self.layers = [Layer()]
        self.indices: dict[str, Atom] = {}  # the letters that some sequence is declared with
        self.bound: list[str] = []
        self.notation: dict[str, str] = {}  # the author's spelling of each name, for the appendix

    @property
    def assumptions(self) -> list[Any]:
        return [fact for layer in self.layers for fact in layer.assumptions]

    def name(self, spelling: Row, sort: Sort, is_sequence: bool = False) -> Any:
        """One spelling of one sort is one variable. No two variables in force share a name."""
        owner = source_of(spelling), sort
        shown = readable(source_of(_stem(spelling) if is_sequence else spelling))
        shown += "_" + index_letters(spelling)[0].text[-1] if is_sequence else ""
        if self._is_taken(shown, owner) and "\\mathbf" in owner[0]:
            shown = "bold " + shown
        while self._is_taken(shown, owner):
            shown += "'"
        self.layers[-1].names[shown] = owner
        form = source_of(_stem(spelling) if is_sequence else spelling)
        if is_sequence and len(index_letters(spelling)) == 1 and not sort.parts[1].parts:
            form = source_of([*spelling[:-1], _with_holes(spelling[-1])]).replace(_HOLE, "{#1}")
        if _is_plain_latex(source_of(spelling)):
            self.notation.setdefault(shown, form.replace(r"\mathbf", r"\boldsymbol"))
        return Name(shown, sort)

    def _is_taken(self, shown: str, owner: tuple[str, Sort]) -> bool:
        return any(layer.names.get(shown, owner) != owner for layer in self.layers)

    def declare(self, entry: Entry, is_sequence: bool = False) -> None:
        layer, (*front, last) = self.layers[-1], entry.spelling
        if is_sequence:
            last = _with_holes(last)
        letters = {atom.text for part in (*front, last) for atom in part.walk()}
        is_letter = not front and not last.has_scripts and not last.parts
        layer.entries[source_of([*front, last])] = replace(entry, letters=frozenset(() if is_letter else letters))
        first = entry.spelling[0].text
        layer.longest[first] = max(layer.longest.get(first, 0), len(entry.spelling))
        if last.sups and last.sups[-1][0].text not in (*MARKS, "+", "-") and not is_sequence:
            layer.stems.add(source_of([*front, replace(last, sups=last.sups[:-1])]) + "^")
        if front and last.text == "(":
            layer.stems.add(source_of(front) + "(")

    def has_stem(self, stem: str) -> bool:
        return any(stem in layer.stems for layer in self.layers)

    @contextmanager
    def binding(self, letters: Sequence[tuple[Atom, Sort]]) -> Iterator[list[Any]]:
        """The variables of a sum or a quantifier, while its body is read."""
        self.layers.append(Layer())
        self.bound += [letter.text for letter, _ in letters]
        try:
            names = [Name(self._bound_name(letter), sort) for letter, sort in letters]
            for (letter, _), name in zip(letters, names, strict=True):
                self.layers[-1].entries[letter.source] = Entry(name, (letter,))
                self.layers[-1].longest[letter.text] = 1
            yield names
        finally:
            self.layers.pop()
            del self.bound[len(self.bound) - len(letters) :]

    def _bound_name(self, letter: Atom) -> str:
        shown = readable(letter.source)
        while any(layer.names.get(shown, (letter.source,))[0] != letter.source for layer in self.layers):
            shown += "'"
        return shown

    def find(self, row: Sequence[Atom], start: int = 0) -> Match | None:
        longest = max([layer.longest.get(row[start].text, 0) for layer in self.layers]) if start < len(row) else 0
        for length in range(min(len(row) - start, longest), 0, -1):
            *front, last = row[start : start + length]
            for form, indices, sups in _readings(last):
                key = source_of([*front, form])
                if entry := next((layer.entries[key] for layer in self.layers[::-1] if key in layer.entries), None):
                    if varying := sorted(entry.letters.intersection(self.bound)):
                        shown = source_of(entry.spelling)
                        cause = f"{shown} is declared as one fixed value, but {varying[0]} varies here"
                        raise Unreadable(last.place, f"{cause}; declare a sequence or a function")
                    return Match(entry, length, indices, sups)
        return None


def _readings(atom: Atom) -> Iterator[tuple[Atom, tuple[Row, ...], tuple[Row, ...]]]:
    """The names that `atom` could be, each with its indices and the superscripts left over. The longest is first."""
    yield atom, (), ()
    hole = (Atom(_HOLE, atom.place),)
    for kept in range(len(atom.sups), -1, -1):
        own, rest = atom.sups[:kept], atom.sups[kept:]
        uppers: list[tuple[tuple[Row, ...], tuple[Row, ...]]] = [(own, ())]
        if own and own[-1][0].text not in MARKS:
            if len(own[-1]) == 1 and own[-1][0].text == "(" and not own[-1][0].has_scripts:
                uppers.append(((*own[:-1], (replace(own[-1][0], parts=(hole,)),)), own[-1][0].parts))
            uppers.append(((*own[:-1], hole), own[-1:]))
        for sups, upper in uppers:
            if rest or upper:
                yield replace(atom, sups=sups), upper, rest
            if atom.sub:
                yield replace(atom, sub=hole, sups=sups), (atom.sub, *upper), rest


def is_letter(row: Sequence[Atom]) -> bool:
    return len(row) == 1 and not row[0].has_scripts and (row[0].text in GREEK or row[0].text.isalpha())


def index_letters(spelling: Row) -> list[Atom]:
    """Of a sequence declared as `x_t`, `x^k`, `x^{(k)}` or `x_i^k`."""
    last = spelling[-1]
    upper = last.sups[-1] if last.sups else ()
    upper = upper[0].parts[0] if len(upper) == 1 and upper[0].text == "(" else upper
    return [script[0] for script in (last.sub, upper) if is_letter(script)]


def _with_holes(atom: Atom) -> Atom:
    wanted = [(letter,) for letter in index_letters((atom,))]
    return next(form for form, indices, rest in _readings(atom) if not rest and list(indices) == wanted)


def _stem(spelling: Row) -> Row:
    last = _with_holes(spelling[-1])
    sups = tuple(sup for sup in last.sups if _HOLE not in source_of(sup))
    return (*spelling[:-1], replace(last, sub=() if _HOLE in source_of(last.sub) else last.sub, sups=sups))


def _is_plain_latex(source: str) -> bool:
    """Any other spelling is printed as text, so that no command of the paper's gets into the appendix."""
    commands = set(re.findall(r"\\[A-Za-z]*", source))
    return commands <= _PRINTABLE and re.fullmatch(r"[A-Za-z0-9\\{}()_^*'+\-,; ]*", source) is not None


def readable(source: str) -> str:
    r"""`\bar{\theta}^{\star}` as `bar(theta)^⋆`."""
    for command, sign in ((r"\nabla", "∇"), (r"\star", "⋆"), (r"\|", "‖"), (r"\prime", "'"), (r"\varepsilon", "ϵ")):
        source = source.replace(command + " ", sign).replace(command, sign)
    source = re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"\1/\2", source.replace(r"\cdot", "·"))
    while (found := _DECORATION.search(source)) is not None:
        is_silent = found[1] in ("mathrm", "mathbf")
        source = source.replace(found[0], found[2] if is_silent else f" {found[1].removeprefix('math')}({found[2]})")
    source = re.sub(r"\{(\\?\w+|[^{}])\}", r"\1", source)
    return re.sub(r"(?<![A-Za-z]) +| +(?![A-Za-z])", "", source.replace("\\", " ")).strip()
