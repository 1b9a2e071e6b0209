"""A model: concrete values for the variables of a statement, and the points at which to try its quantifiers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...symbolic.kernel.sorts import Sort
from .numbers import Real


@dataclass(frozen=True)
class Model:
    """`values` is by variable name. A variable that it leaves out gets a value that meets the assumptions.

    A value is a number, a vector (a list or an array), a `Law`, a `Region`, a `Lazy`, or a callable that takes all
    its arguments at once; a sequence is a callable on integers. Callables get floats or, when a violation is
    being confirmed, mpmath numbers: write them with operators and `numbers.py`.
    """

    description: str
    values: Mapping[str, Any] = field(default_factory=dict)
    # By sort: what ∀ and ∃ are tried on, and what a variable with no value is drawn from.
    proposals: Mapping[Sort, Sequence[Any]] = field(default_factory=dict)
    # By sort: more for ∃ to try, made on demand from the values of that sort that are in scope.
    witnesses: Mapping[Sort, Callable[[Sequence[Any]], Iterable[Any]]] = field(default_factory=dict)
    # By name: the meaning of operators beyond those of `operators.py`. A constant is a callable with no argument.
    operators: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # The same model computed in another number type. Needed where a value is derived, as a minimiser is.
    rebuild: Callable[[Real], Model] | None = None


@dataclass(frozen=True)
class Lazy:
    """A value that is computed only if the statement mentions it."""

    compute: Callable[[], Any]


@dataclass(frozen=True)
class Region:
    """A set, with points of it for a quantifier to try. Include some on its boundary."""

    contains: Callable[..., bool]
    samples: Sequence[Any] = ()
    is_closed: bool = True
    description: str = "a set"

    def __call__(self, *point: Any) -> bool:
        return self.contains(*point)

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Function:
    """A callable with a name to print, and optionally its gradient in the last argument.

    The gradient only saves time in floats. A violation is confirmed by differences of `value` alone.
    """

    value: Callable[..., Any]
    description: str = "a function"
    gradient: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        return self.value(*arguments)

    def __str__(self) -> str:
        return self.description
