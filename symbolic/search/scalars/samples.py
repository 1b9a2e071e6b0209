"""Points, in floats, at which a system's facts are true. They only tell the search what is not worth trying."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .facts import Fact
from .polynomials import Poly, Terms, terms
from .projection import Projections

Array: TypeAlias = NDArray[np.float64]
_COUNT, _DRAWS, _TOLERANCE = 128, 61, 1e-10
_RANDOM = np.random.default_rng(0)
# Claims fail near the ends of an interval, and at extreme scales.
_SHARES = 1 / (1 + np.exp(_RANDOM.uniform(-5, 5, (_DRAWS, _COUNT))))
_SIZES = np.exp(_RANDOM.normal(0, 2, (_DRAWS, _COUNT)))
_COINS = _RANDOM.random((_DRAWS, _COUNT)) < 0.5


class Samples:
    def __init__(self, values: dict[int, Array]) -> None:
        self._values = values
        self._draws = 0

    @classmethod
    def of(cls, start: Projections) -> Samples | Fact | None:
        """Samples, or an absurdity if one turns up on the way, or None."""
        chain, current = [], start
        while current.uses and current.system.absurd is None:
            variable = min(current.uses, key=lambda variable: _difficulty(current, variable))
            chain.append((variable, current.uses[variable]))
            current = current.without(variable)
        if current.system.absurd is not None:
            return current.system.absurd
        samples = cls({})
        return samples if all(samples._choose(*link) for link in reversed(chain)) else None

    def signs(self, poly: Poly) -> tuple[bool, bool]:
        """Whether `poly` is somewhere clearly negative, and whether somewhere clearly positive."""
        value, error = self._evaluate(terms(poly))
        return bool((value < -error).any()), bool((value > error).any())

    def _variable(self, variable: int) -> Array:
        if variable not in self._values:
            self._choose(variable, ())
        return self._values[variable]

    def _summands(self, summands: Terms) -> Array:
        rows = np.empty((len(summands), _COUNT))
        for row, (powers, weight) in enumerate(summands):
            value: Array | float = float(weight) if weight.height_bits() < 900 else np.nan
            for variable, power in powers:
                value = value * (self._variable(variable) if power == 1 else self._variable(variable) ** power)
            rows[row] = value
        return rows

    def _evaluate(self, summands: Terms) -> tuple[Array, Array]:
        rows = self._summands(summands)
        return rows.sum(axis=0), _TOLERANCE * np.abs(rows).sum(axis=0)

    def _choose(self, variable: int, facts: Sequence[Fact]) -> bool:
        """Give values to one more variable, and replace the points at which that fails with copies of others."""
        forms = [[self._summands(terms(c)).sum(axis=0) for c in fact.coefficients(variable)] for fact in facts]
        low, high = np.full(_COUNT, -np.inf), np.full(_COUNT, np.inf)
        for form in forms:
            if len(form) == 2:
                edge = -form[0] / form[1]
                low, high = (
                    np.where(form[1] > 0, np.maximum(low, edge), low),
                    np.where(form[1] < 0, np.minimum(high, edge), high),
                )
        equation = next((form for fact, form in zip(facts, forms, strict=True) if fact.relation == "="), None)
        is_true = np.zeros(_COUNT, dtype=bool)
        for _ in range(3):
            self._draws = (self._draws + 1) % _DRAWS
            fresh = self._between(low, high) if equation is None else self._zero(equation, low, high)
            self._values[variable] = np.where(is_true, self._values.get(variable, fresh), fresh)
            is_true = np.isfinite(self._values[variable])
            for fact in facts:
                value, error = self._evaluate(fact.terms)
                is_true &= (
                    value > error if fact.is_strict else (-abs(value) if fact.relation == "=" else value) >= -error
                )
            if is_true.all():
                return True
        if not is_true.any():
            return False
        kept = np.resize(np.flatnonzero(is_true), _COUNT)
        self._values = {name: values[kept] for name, values in self._values.items()}
        return True

    def _between(self, low: Array, high: Array) -> Array:
        share, size, coin = _SHARES[self._draws], _SIZES[self._draws], _COINS[self._draws]
        anywhere = np.where(high < np.inf, high - size, np.where(coin, size, -size))
        return np.where(low > -np.inf, np.where(high < np.inf, low + share * (high - low), low + size), anywhere)

    def _zero(self, form: list[Array], low: Array, high: Array) -> Array:
        """A zero of the polynomial with the coefficients `form`, between the bounds if it can be."""
        if len(form) == 3:
            c, b, a = form
            far = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
            first, second = np.where(_COINS[self._draws], [far / a, c / far], [c / far, far / a])
            return np.where((low <= first) & (first <= high), first, second)
        guess = self._between(low, high)
        slopes = [power * c for power, c in enumerate(form)][1:]
        for _ in range(1 if len(form) == 2 else 40):
            guess = guess - np.polyval(form[::-1], guess) / np.polyval(slopes[::-1], guess)
        return guess


def _difficulty(current: Projections, variable: int) -> tuple[bool, int, int]:
    """Low for a variable that is easy to choose once the others have their values."""
    uses = current.uses[variable]
    awkward = sum(fact.degrees[variable] > 1 or fact.relation == "=" for fact in uses)
    return variable in current.under_roots, awkward - (variable in current.system.roots), len(uses)
