"""Expands the author's macros, and follows the files that a paper takes in. It only rewrites tokens."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..theory.places import InputError, Place
from .conditionals import Conditionals
from .macros import DEFINERS, PACKAGES, Macro, Primitive, definitions, doubtful
from .stream import Stream
from .tokens import END_OF_FILE, Token, Words, set_of, tokenise, unclosed, written

MAX_BYTES, MAX_FILES, MAX_OPEN_FILES = 20_000_000, 2000, 30
MAX_EXPANSION, MAX_GROWTH = 100_000, 20  # tokens from one use of a macro; and from all, for each byte of source
_STRUCTURE = set_of(
    r"\begin \end \[ \] \\ \left \right \label \tag \ref \eqref \cref \input \include \par \section \subsection "
    r"\begin{proof} \end{proof} \begin{equation} \end{equation} \begin{document} \end{document}"
)  # a redefinition of one of these changes only how the paper looks


class Expander:
    def __init__(self, file: Path) -> None:
        self.stream, self.in_math = Stream(), False
        self.macros: dict[str, Macro | None] = {}
        self.pinned: dict[str, Macro] = {}
        self._conditionals = Conditionals(self.macros)
        self._groups: list[tuple[Token, dict[str, Macro | None]]] = []  # each with the meanings to restore at its end
        self._files: list[tuple[Path, Path]] = []  # those being read, each with the folder that it takes files from
        self._packages: set[str] = set()
        self._bytes = self._opened = self._produced = self._burst = self._lowest = 0
        self._is_global = False
        self._commands: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(DEFINERS, self._define),
            **dict.fromkeys((r"\input", r"\include", r"\subfile", r"\import", r"\subimport"), self._input),
            **dict.fromkeys((r"\usepackage", r"\RequirePackage"), self._use_packages),
            **dict.fromkeys((r"\@ifstar", r"\@ifnextchar", r"\@ifundefined", r"\IfBooleanTF"), self._choose),
            r"\@tfor": self._loop, r"\let": self._let, r"\global": self._make_global, r"\csname": self._name,
            r"\expandafter": self._expand_after, r"\endinput": self._end_input,
            END_OF_FILE: lambda _: self._files.pop(),
        }  # fmt: skip
        self._open(file, file.parent, Place(str(file), 0))

    def __iter__(self) -> Iterator[Token]:
        return self

    def __next__(self) -> Token:
        r"""The next token that cannot be expanded. `\begin{name}` and `\end{name}` are one token each.

        Outside a formula, text is passed over.
        """
        while self.stream.waiting:
            token = self.stream.waiting.pop()
            if len(token.text) == 1 and token.text not in "{}":
                if self.in_math or token.text == "$":
                    return token
                continue
            if isinstance(token, Words):
                if self.in_math:
                    self.stream.spell_out(token)
                continue
            if self._expand(token):
                continue
            if token.text in (r"\begin", r"\end"):
                token = Token(f"{token.text}{{{self.stream.word()}}}", token.place)
                if (macro := self.macros.get(token.text)) and not macro.is_internal:
                    tokens = macro.expand(token, self.stream)
                    if token.text.startswith(r"\end"):  # an environment that is made of others ends after them
                        self._push([*tokens, token], token)
                        continue
                    self._push(tokens, token)
            self._track_group(token)
            return token
        if braces := [opener for opener, _ in self._groups if opener.text == "{"]:
            raise unclosed(braces[-1])
        raise StopIteration

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        """A formula that is not part of the running text."""
        outer = self.stream, self._groups, self.in_math, self._lowest
        self.stream, self._groups, self.in_math, self._lowest = Stream(tokens), [], True, len(tokens)
        result = list(self)
        self.stream, self._groups, self.in_math, self._lowest = outer
        return result

    def _expand(self, token: Token) -> bool:
        if command := self._commands.get(token.text):
            command(token)
            return True
        macro = None if isinstance(token, Primitive) else self.pinned.get(token.text) or self.macros.get(token.text)
        if macro and token.text[-1] != "}" and (self.in_math or not macro.is_internal):
            self._push(macro.expand(token, self.stream), token)
            return True
        return not macro and self._conditionals.take(token, self.stream)

    def _push(self, tokens: Sequence[Token], use: Token) -> None:
        if len(self.stream.waiting) < self._lowest:  # the source itself has moved on
            self._lowest, self._burst = len(self.stream.waiting), 0
        self._burst += len(tokens) + 1
        self._produced += len(tokens) + 1
        if self._burst > MAX_EXPANSION or self._produced > 2 * MAX_EXPANSION + MAX_GROWTH * self._bytes:
            raise InputError(use.place, f"the macro {use.text} is endless, or expands to over {MAX_EXPANSION:,} tokens")
        self.stream.push(tokens)

    def _track_group(self, token: Token) -> None:
        if token.text in ("{", r"\begingroup") or token.text.startswith(r"\begin{"):
            self._groups.append((token, {}))
        elif (token.text in ("}", r"\endgroup") or token.text.startswith(r"\end{")) and self._groups:
            if self._groups[-1][0].text == "{" and token.text == r"\end{document}":
                raise unclosed(self._groups[-1][0])
            if (self._groups[-1][0].text == "{") == (token.text == "}"):
                self.macros.update(self._groups.pop()[1])

    def _assign(self, name: str, macro: Macro, at: Token) -> None:
        earlier = self.macros.get(name)
        if name not in _STRUCTURE:
            if self._conditionals.in_doubt and earlier and earlier.meaning() != macro.meaning():
                macro = doubtful(name, at)
            if self._groups and not self._is_global and at.text not in (r"\gdef", r"\xdef"):
                self._groups[-1][1].setdefault(name, earlier)
            self.macros[name] = macro
        self._is_global = False

    def _make_global(self, _token: Token) -> None:
        self._is_global = self.stream.peek() in (r"\def", r"\edef", r"\let", r"\long", r"\expandafter")

    def _define(self, definer: Token) -> None:
        for name, macro in definitions(definer, self.stream, self.macros):
            if not (definer.text.lower().startswith(r"\provide") and self.macros.get(name)):
                self._assign(name, macro, definer)

    def _let(self, token: Token) -> None:
        name = self.stream.word()
        self.stream.accept("=")
        if self.stream.peek():
            other = self.stream.waiting.pop()
            if other.text in (r"\relax", r"\undefined"):
                self.macros[name] = None
            else:
                self._assign(name, self.macros.get(other.text) or Macro([Primitive(*other)]), token)

    def _loop(self, token: Token) -> None:
        r"""`\@tfor\name:=list\do{body}`."""
        name, *_ = *self.stream.until(":", token), token
        self.stream.accept("=")
        items, body = Stream(self.stream.until(r"\do", token)), self.stream.argument()
        define, opening, closing = (Token(text, token.place) for text in (r"\def", "{", "}"))
        turns: list[Token] = []
        while items.peek() not in ("", "}") and len(turns) <= MAX_EXPANSION:
            turns += [define, name, opening, *items.argument(), closing, *body]
        self._push(turns, token)

    def _choose(self, token: Token) -> None:
        subject = "*" if token.text == r"\@ifstar" else self.stream.word()
        yes, no = self.stream.argument(), self.stream.argument()
        if token.text == r"\@ifundefined":
            holds = not self.macros.get("\\" + subject)
        elif token.text == r"\IfBooleanTF":
            holds = subject == r"\BooleanTrue"
        else:
            holds = (
                self.stream.accept("*") if subject == "*" else self.stream.peek() == subject.replace(r"\bgroup", "{")
            )
        self._push(yes if holds else no, token)

    def _name(self, token: Token) -> None:
        letters = [part for part in self.stream.until(r"\endcsname", token) if part.text != " "]
        name = "".join(written(macro.body) if (macro := self.macros.get(part.text)) else part.text for part in letters)
        self._push([Token("\\" + name[:100], token.place)], token)

    def _expand_after(self, token: Token) -> None:
        held = []
        while self.stream.peek():
            held.append(self.stream.waiting.pop())
            if not self.stream.accept(token.text):
                break
        if self.stream.peek() and not self._expand(following := self.stream.waiting.pop()):
            held.append(following)
        self._push(held, token)

    def _input(self, token: Token) -> None:
        root, folder = self._files[0][1], self._files[-1][1]
        if token.text.endswith("import"):
            folder = (folder if token.text == r"\subimport" else root) / self.stream.word()
        if self.stream.peek() == "{":
            parts = self.stream.argument()
        else:
            parts = []
            while self.stream.waiting and len(text := self.stream.waiting[-1].text) == 1 and text not in " }":
                parts.append(self.stream.waiting.pop())
        name = "".join(written(m.body) if (m := self.macros.get(part.text)) else part.text for part in parts).strip()
        choices = [base / (name + ending) for base in (folder, root) for ending in (".tex", "")]
        if file := next(filter(os.path.isfile, choices), None):
            self._open(file, folder, token.place)
        elif self._files[-1][0].suffix != ".sty":  # a style takes in files of the TeX system
            raise InputError(token.place, f"{token.text}{{{name}}}: no such file")

    def _use_packages(self, token: Token) -> None:
        self.stream.optional()
        for name in reversed([name.strip() for name in self.stream.word().split(",")]):
            if name not in self._packages:
                self._packages.add(name)
                if name in PACKAGES:
                    self._push(tokenise(PACKAGES[name], *token.place, at_is_letter=True), token)
                elif os.path.isfile(file := self._files[0][1] / f"{name}.sty"):
                    self._open(file, self._files[0][1], token.place)

    def _open(self, file: Path, folder: Path, place: Place) -> None:
        if any(file.samefile(other) for other, _ in self._files) and file.suffix != ".sty":
            raise InputError(place, f"circular \\input: {file.name} is being read already")
        self._bytes, self._opened = self._bytes + file.stat().st_size, self._opened + 1
        if self._bytes > MAX_BYTES or self._opened > MAX_FILES:
            raise InputError(place, f"a paper may have at most {MAX_BYTES:,} bytes, in {MAX_FILES:,} files")
        if len(self._files) >= MAX_OPEN_FILES and file.suffix != ".sty":
            raise InputError(place, f"files are nested more than {MAX_OPEN_FILES} deep")
        source = file.read_text(encoding="utf-8-sig", errors="replace")
        self._files.append((file, folder))
        self.stream.push([*tokenise(source, str(file), at_is_letter=file.suffix == ".sty"), Token(END_OF_FILE, place)])
        self._lowest = len(self.stream.waiting)

    def _end_input(self, _token: Token) -> None:
        while not self._conditionals.in_doubt and self.stream.peek() not in (END_OF_FILE, ""):
            self.stream.waiting.pop()

    @property
    def in_main_file(self) -> bool:
        return len(self._files) == 1
