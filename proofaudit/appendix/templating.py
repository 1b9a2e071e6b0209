"""What the two formats share: their templates, and the test for a stale file."""

from __future__ import annotations

import re

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

_LEAN = re.compile(r'^(\\palean\{| *<span class="lean">).*\n', re.MULTILINE)
_TEX_DELIMITERS = ("<%", "%>", "<<", ">>", "<#", "#>")  # Jinja's own are common in LaTeX


def template(name: str) -> Template:
    is_html = ".html" in name
    environment = Environment(*(() if is_html else _TEX_DELIMITERS))
    return environment.overlay(
        loader=PackageLoader(__package__), autoescape=is_html, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True,
    ).get_template(name)  # fmt: skip


def says_the_same(committed: str, current: str) -> bool:
    """Whether Lean has checked a result is a fact about one machine, so those lines are left out."""
    return _LEAN.sub("", committed) == _LEAN.sub("", current)
