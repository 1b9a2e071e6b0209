"""One model at one precision: the state in which terms are evaluated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import mpmath
import numpy as np

from ...symbolic.kernel.sorts import REAL, Sort
from ...symbolic.kernel.terms import Term
from .evaluation import Bindings, compiled
from .laws import Law
from .model import Lazy, Model
from .numbers import Scalar, array, precise
from .operators import OPERATORS
from .stock import Stock

FLOAT_TOLERANCE = 1e-8  # a gradient by differences is good to about 1e-10


class OutOfTime(BaseException):
    """Not an `Exception`, which Hypothesis would take for a failing example and shrink."""


@dataclass
class Scene:
    """`digits` is 0 for floats, and otherwise must be mpmath's current precision."""

    model: Model
    salt: int = 0  # varies the samples from one example to the next
    digits: int = 0
    deadline: float = float("inf")
    genuine_gaps: frozenset[str] = frozenset()  # `tolerated` at a lower precision. Rounding error does not recur.
    width: int = 2  # how many values each outer variable of nested quantifiers takes
    is_thorough: bool = False
    values: dict[Term, Any] = field(default_factory=dict)  # of the free variables
    remembered: dict[Any, Any] = field(default_factory=dict)
    tolerated: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.real = precise if self.digits else float
        self.tolerance = mpmath.mpf(10) ** (-2 * self.digits // 5) if self.digits else FLOAT_TOLERANCE
        if self.digits and self.model.rebuild:
            self.model = self.model.rebuild(precise)
        self.operators = OPERATORS | dict(self.model.operators)

    def value(self, part: Term, bindings: Bindings = ()) -> Any:
        """A formula's value is True, False, or None where that cannot be told."""
        return compiled(part)(self, bindings)

    def lift(self, value: Any, sort: Sort) -> Any:
        """A value that a model gave, in this scene's numbers."""
        if isinstance(value, Lazy):
            value = value.compute()
        if isinstance(value, Term):
            return self.lift(self.value(value), sort)
        if sort.is_scalar:
            return self.real(value) if sort == REAL else int(value)
        if sort.is_vector:
            if not isinstance(value, np.ndarray):
                value = [self.lift(coordinate, REAL) for coordinate in value]
            return array(value, self.real)
        if isinstance(value, Law) and not self._is_native(value.points):
            return value.converted(self.real)
        return value

    def _is_native(self, values: Any) -> bool:
        return isinstance(values, np.ndarray) and values.dtype == (object if self.digits else float)

    def order(self, left: Scalar, right: Scalar) -> int:
        """The sign of `right - left`, and 0 where the two differ by no more than rounding."""
        gap = right - left
        if isinstance(gap, int) or abs(gap) > self.tolerance * (1 + abs(left) + abs(right)):
            return 1 if gap > 0 else -1 if gap else 0
        if not mpmath.isfinite(gap) if self.digits else gap - gap:
            raise ArithmeticError("not a number")
        if self.digits and gap:
            if (size := mpmath.nstr(abs(gap), 12)) in self.genuine_gaps:
                return 1 if gap > 0 else -1
            self.tolerated.add(size)
        return 0

    def check_time(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTime

    def samples(self, values: Sequence[Any], sort: Sort) -> list[Any]:
        """`values` lifted, once, so that what is computed from them can be remembered."""
        if (key := (id(values), sort)) not in self.remembered:
            self.remembered[key] = [self.lift(value, sort) for value in values], values
        lifted: list[Any] = self.remembered[key][0]
        return lifted

    def proposals(self, sort: Sort) -> list[Any]:
        """The model's proposals, or stock values if it has none of this sort."""
        if sort in self.model.proposals:
            return self.samples(self.model.proposals[sort], sort)
        if sort not in self.remembered:
            self.remembered[sort] = Stock(self.dimension, self.real, self.salt).values(sort)
        return self.samples(self.remembered[sort], sort)

    def dimension(self, sort: Sort) -> int:
        known = [*self.model.proposals.get(sort, ()), *(v for name, v in self.values.items() if name.sort == sort)]
        return len(known[0]) if known else (1, 2, 3, 2, 5, 1, 4, 10, 2, 3, 7)[self.salt % 11]
