"""What the two formats share: their templates, and the test for a stale file."""

from __future__ import annotations

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

_LEAN = re.compile(r'^(\\palean\{| *<span class="lean">).*\n', re.MULTILINE)
_TEX_DELIMITERS: dict[str, Any] = {  # Jinja's own are common in LaTeX
    "block_start_string": "<%", "block_end_string": "%>", "variable_start_string": "<<", "variable_end_string": ">>",
    "comment_start_string": "<#", "comment_end_string": "#>",
}  # fmt: skip


def template(name: str) -> Template:
    is_html = ".html" in name
    return Environment(
        **({} if is_html else _TEX_DELIMITERS),
        loader=PackageLoader("proofaudit.appendix", "."),
        autoescape=is_html,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    ).get_template(name)


def says_the_same(committed: str, current: str) -> bool:
    """Whether Lean has checked a result is a fact about one machine, so those lines are left out."""
    return _LEAN.sub("", committed) == _LEAN.sub("", current)
