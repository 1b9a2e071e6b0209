"""Statements as a notebook shows them: as HTML with MathML, or else as LaTeX."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from .symbolic.statements.spelling import escaped

Line = tuple[str, str]  # some words, and a formula or none


class Typeset:
    def _lines(self) -> Iterator[Line]:
        raise NotImplementedError

    def _macros(self) -> str:
        return ""

    def _repr_latex_(self) -> str:
        rows = (rf"&\text{{{escaped(words)} }} {formula}" for words, formula in self._lines())
        return rf"$${self._macros()}\begin{{aligned}} " + r" \\ ".join(rows) + r" \end{aligned}$$"

    def _repr_html_(self) -> str:
        from .symbolic.statements.mathml import mathml

        shown = (
            f"{escape(words)} {mathml(formula, self._macros())}" if formula else f"<b>{escape(words)}</b>"
            for words, formula in self._lines()
        )
        return "".join(f'<div class="tex2jax_ignore mathjax_ignore">{line}</div>' for line in shown)
