"""Concrete laws: finite ones, on the line or on tuples of reals, and Gaussians on the line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import comb, prod
from operator import add
from typing import Any

import sympy as sp

from ..kernel import sorts
from ..statements.errors import StatementError
from ..statements.lowering import sympy_of, term_of
from ..statements.nodes import Expression, build
from ..statements.operators import E, law_sort, operator
from .guessing import coefficients, collected
from .lines import Link, Textbook

MAX_ATOMS = 8  # a cited fact about two laws has a quantifier for each of their numbers
Outcome = tuple[Any, ...]
Integrand = Callable[..., Any]


def total(summands: Iterable[Expression]) -> Any:
    return reduce(add, list(summands) or [sp.S.Zero])


def as_outcome(value: Expression | Sequence[Expression]) -> Outcome:
    outcome = tuple(map(sympy_of, value if isinstance(value, tuple | list) else [value]))
    if not outcome or not all(term_of(part).sort.is_scalar for part in outcome):
        raise StatementError(f"an outcome is a real number or a tuple of them, and {value} is not")
    return outcome


class Finite:
    """`Finite((weight, outcome), ...)`, where an outcome is a real or a tuple of reals."""

    def __init__(self, *atoms: tuple[Expression, Any]) -> None:
        if not 1 <= len(atoms) <= MAX_ATOMS or not all(isinstance(atom, tuple) and len(atom) == 2 for atom in atoms):
            raise StatementError(f"a finite law takes 1 to {MAX_ATOMS} pairs (weight, outcome)")
        self.weights = [sympy_of(weight) for weight, _ in atoms]
        self.outcomes = [as_outcome(outcome) for _, outcome in atoms]
        self.dimension = len(self.outcomes[0])
        if any(len(outcome) != self.dimension for outcome in self.outcomes):
            raise StatementError("the outcomes of a law must all have the same number of coordinates")

    @property
    def node(self) -> Any:
        """The law as a term, for `W1` and `E`."""
        sort = law_sort(0) if self.dimension == 1 else sorts.opaque(f"laws of {self.dimension} reals")
        masses = [operator("dirac", sort, *outcome) for outcome in self.outcomes]
        if self.weights == [1]:
            return masses[0]
        return operator("mixture", sort, *(part for atom in zip(self.weights, masses, strict=True) for part in atom))

    @property
    def validity(self) -> list[Any]:
        return [*(build("ge", weight, 0) for weight in self.weights), build("eq", total(self.weights), 1)]

    def mean(self, _z: Outcome, integrand: Integrand) -> Any:
        """The weighted sum. It is an expectation where `validity` holds."""
        values = [integrand(*outcome) for outcome in self.outcomes]
        return total(
            value if weight == 1 else weight * value for weight, value in zip(self.weights, values, strict=True)
        )

    def integrate(self, z: Outcome, integrand: Integrand) -> list[Link]:
        return [Link("eq", self.mean(z, integrand), "the expectation is a weighted sum")]


def point_mass(outcome: Any) -> Finite:
    return Finite((1, outcome))


@dataclass(frozen=True)
class Gaussian:
    """The law of `centre + deviation · ξ`, for a standard normal ξ."""

    centre: Any
    deviation: Any
    dimension = 1

    @property
    def node(self) -> Any:
        return operator("normal", law_sort(0), *as_outcome((self.centre, self.deviation)))

    @property
    def validity(self) -> list[Any]:
        return [build("ge", self.deviation, 0)]

    def mean(self, z: Outcome, integrand: Integrand) -> Any:
        return E(z[0], self.node)[integrand(*z)]

    def moment(self, order: int) -> Any:
        """By the binomial theorem, as the moments of ξ are 1, 0, 1, 0, 3, 0, 15, ..."""
        centre, deviation = sympy_of(self.centre), sympy_of(self.deviation)
        return total(
            comb(order, k) * prod(range(1, k, 2)) * centre ** (order - k) * deviation**k for k in range(0, order + 1, 2)
        )

    def integrate(self, z: Outcome, integrand: Integrand) -> list[Link]:
        factors = coefficients(integrand(*z), z[0])
        moments = Textbook("moments", (self, z[0], integrand(*z), factors))
        summands = (factor * collected(self.moment(k), z[0]) for k, factor in enumerate(factors) if factor != 0)
        return [Link("eq", total(summands), "the moments of a Gaussian", (moments,))]


Law = Finite | Gaussian
