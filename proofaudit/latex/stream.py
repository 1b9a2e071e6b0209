"""Tokens that wait to be read, and TeX's ways of taking arguments from them."""

from __future__ import annotations

from collections.abc import Sequence

from ..theory.places import InputError
from .tokens import Token, Words, unclosed, written


class Stream:
    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self.waiting = list(reversed(tokens))

    def push(self, tokens: Sequence[Token]) -> None:
        self.waiting += reversed(tokens)

    def spell_out(self, words: Token, start: int = 0) -> None:
        self.push([Token(letter, words.place) for letter in words.text[start:]])

    def peek(self) -> str:
        """The next token that is not a space."""
        while self.waiting and self.waiting[-1].text[0] == " ":
            self.spell_out(self.waiting.pop(), start=1)
        return self.waiting[-1].text if self.waiting else ""

    def accept(self, text: str) -> bool:
        return self.peek() == text and bool(self.waiting.pop())

    def argument(self) -> list[Token]:
        """One token, or what is in one pair of braces. Nothing, where the enclosing group ends first."""
        if self.peek() in ("", "}"):
            return []
        token = self.waiting.pop()
        return self.until("}", token) if token.text == "{" else [token]

    def word(self) -> str:
        return written(self.argument()).strip()

    def optional(self) -> list[Token] | None:
        return self.until("]", self.waiting.pop()) if self.peek() == "[" else None

    def until(self, end: str, opener: Token) -> list[Token]:
        """Up to the first `end` outside braces, which is dropped."""
        taken: list[Token] = []
        braces: list[Token] = []
        while self.waiting:
            token = self.waiting.pop()
            if isinstance(token, Words) and end in token.text:
                self.spell_out(token)
                continue
            if token.text == end and not braces:
                return taken
            if token.text == "{":
                braces.append(token)
            elif token.text == "}" and braces:
                braces.pop()
            taken.append(token)
        if braces or opener.text in "{[":
            raise unclosed(braces[0] if braces and opener.text != "{" else opener)
        raise InputError(opener.place, f"{opener.text} has no {end} to end it")
