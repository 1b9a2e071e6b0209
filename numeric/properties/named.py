"""A strategy by its name, so that a theory file can choose one without importing Hypothesis or NumPy."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from .model import Model


class Models:
    """`Models("package.module:function", **options)`, when called, gives that function's strategy."""

    def __init__(self, path: str, **options: str | float | None) -> None:
        self.module, _, self.function = path.partition(":")
        if not (self.module and self.function):
            raise ValueError(f'expected "module:function", and found {path!r}')
        self.options = dict(sorted(options.items()))

    def __call__(self) -> SearchStrategy[Model]:
        strategy: SearchStrategy[Model] = getattr(import_module(self.module), self.function)(**self.options)
        return strategy

    @property
    def key(self) -> str | None:
        """The same text in every run. None outside this package, where the strategy may be edited between runs."""
        return repr(self) if self.module.startswith("proofaudit.") else None

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{self.module}:{self.function}({options})"
