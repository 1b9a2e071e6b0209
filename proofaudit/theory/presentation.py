"""What an author adds for the reader alone. None of it is checked, and none of it changes a verdict."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.latex import name_of


class Latex(str):
    """A title, note or remark that is LaTeX. Any other text is printed as it stands."""

    def __str__(self) -> str:
        return self


class Plot:
    """A figure for the HTML report. `draw(*arguments)` returns it; "module:function" is imported only when needed."""

    def __init__(self, caption: str, draw: Callable[..., Any] | str, *arguments: Any) -> None:
        self.caption, self.draw, self.arguments = caption, draw, arguments

    def figure(self) -> Any:
        return (resolve_name(self.draw) if isinstance(self.draw, str) else self.draw)(*self.arguments)


def read_notation(notation: Mapping[Any, str]) -> dict[str, str]:
    """The author's LaTeX, by name. A key is a name, or the variable, function or definition that has it."""
    forms = {}
    for key, form in notation.items():
        if not (name := key if isinstance(key, str) else name_of(key)):
            raise StatementError(f"notation is for a variable, a function or a definition, and {key} is none")
        forms[name] = _balanced(form)
    return forms


def read_macros(macros: Mapping[str, str]) -> dict[str, str]:
    for name in macros:
        if not (isinstance(name, str) and re.fullmatch(r"\\[A-Za-z]+", name)):
            raise StatementError(f"a macro's name is a backslash and letters, and {name!r} is not")
    return {name: _balanced(body) for name, body in macros.items()}


def declarations(macros: Mapping[str, str], command: str) -> list[str]:
    lines = []
    for name, body in macros.items():
        count = max(re.findall("#([1-9])", body), default="")
        lines.append(f"\\{command}{{{name}}}{count and f'[{count}]'}{{{body}}}")
    return lines


def _balanced(form: Any) -> str:
    if not isinstance(form, str) or not form.strip():
        raise StatementError(f"expected some LaTeX, and found {form!r}")
    bare = re.sub(r"\\.", "", form)
    if bare.count("{") != bare.count("}") or re.search("[%$]", bare):
        raise StatementError(f"{form!r} must be LaTeX for inside a formula, with matching braces and no bare % or $")
    return form
