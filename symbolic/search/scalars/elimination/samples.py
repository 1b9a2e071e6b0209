"""Points, in floats, at which a system's facts are true. They only tell the search what is not worth trying."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..polynomials import Poly, Terms, terms
from ..systems.facts import Fact
from ..systems.projection import Projections

Array: TypeAlias = NDArray[np.float64]
_COUNT, _DRAWS = 128, 31
_CLEAR, _ROUNDING = 1e-9, 1e-15  # a value is clearly not zero, or is zero, relative to the size of its terms


class _Draws(NamedTuple):
    shares: Array  # of the way across an interval
    sizes: Array  # of a step from one bound, or from zero
    coins: NDArray[np.bool_]

    @classmethod
    def of(cls, is_extreme: bool) -> _Draws:
        """Claims fail near the ends of an interval, at its ends, and at extreme scales."""
        random, shape = np.random.default_rng(0), (_DRAWS, _COUNT)
        shares, sizes = 1 / (1 + np.exp(random.uniform(-5, 5, shape))), np.exp(random.normal(0, 2, shape))
        if is_extreme:
            is_at_end = random.random(shape) < np.linspace(0, 0.8, _COUNT)
            shares[is_at_end], sizes[is_at_end] = shares[is_at_end].round(), 0
            sizes[:, :16] **= 4
        return cls(shares, sizes, random.random(shape) < 0.5)


_MILD, _EXTREME = _Draws.of(False), _Draws.of(True)


class Spread(NamedTuple):
    """What a polynomial is at one sample or another."""

    is_negative: bool
    is_zero: bool
    is_positive: bool


class Samples:
    def __init__(self, integers: frozenset[int], is_hasty: bool) -> None:
        self._integers = integers
        self._values: dict[int, Array] = {}
        self._is_hasty, self._draw = is_hasty, 0
        self._draws = _EXTREME if is_hasty else _MILD
        self._is_tame = np.arange(_COUNT) >= 16

    @classmethod
    def of(cls, start: Projections, is_hasty: bool) -> Samples | Fact | None:
        """Samples, or an absurdity if one turns up on the way, or None."""
        chain, current = [], start
        while current.uses and current.system.absurd is None:
            variable = min(current.uses, key=lambda variable: _difficulty(current, variable))
            chain.append((variable, current.uses[variable]))
            current.system.signs.work.spend(20 + sum(10 + 2 * len(fact.poly) for fact in current.uses[variable]))
            current = current.without(variable)
        if current.system.absurd is not None:
            return current.system.absurd
        samples = cls(start.system.integers, is_hasty)
        return samples if all(samples._choose(*link) for link in reversed(chain)) else None

    def spread(self, poly: Poly) -> Spread:
        ratios = self._ratios(terms(poly))
        is_zero = self._is_hasty and (np.abs(ratios[self._is_tame]) <= _ROUNDING).any()
        return Spread(bool(ratios.min() < -_CLEAR), bool(is_zero), bool(ratios.max() > _CLEAR))

    def meet(self, fact: Fact) -> bool:
        """Whether an inequality is true at some sample."""
        spread = self.spread(fact.poly)
        return spread.is_positive or (spread.is_zero and not fact.is_strict)

    def _variable(self, variable: int) -> Array:
        if variable not in self._values:
            self._choose(variable, ())
        return self._values[variable]

    def _evaluate(self, summands: Terms) -> tuple[Array, Array]:
        """The sum, and the sum of the sizes."""
        rows = np.empty((len(summands), _COUNT))
        for row, (powers, weight) in enumerate(summands):
            value: Array | float = float(weight) if weight.height_bits() < 900 else np.nan
            for variable, power in powers:
                value = value * (self._variable(variable) if power == 1 else self._variable(variable) ** power)
            rows[row] = value
        return rows.sum(axis=0), np.abs(rows).sum(axis=0)

    def _ratios(self, summands: Terms) -> Array:
        value, size = self._evaluate(summands)
        return value / (size + 1e-300)

    def _coefficient(self, poly: Poly) -> Array:
        value, size = self._evaluate(terms(poly))
        return value if len(poly) <= 1 else value * (np.abs(value) > _ROUNDING * size)

    def _choose(self, variable: int, facts: Sequence[Fact]) -> bool:
        """Give values to one more variable, and replace the points at which that fails with copies of others."""
        low, high, equation = np.full(_COUNT, -np.inf), np.full(_COUNT, np.inf), None
        for fact in facts:
            if fact.relation == "=":
                equation = equation or [self._coefficient(part) for part in fact.coefficients(variable)]
            elif fact.degrees[variable] == 1:
                rest, lead = map(self._coefficient, fact.coefficients(variable))
                edge = -rest / lead
                np.maximum(low, edge, out=low, where=lead > 0)
                np.minimum(high, edge, out=high, where=lead < 0)
        is_true = np.zeros(_COUNT, dtype=bool)
        for _ in range(3):
            self._draw = (self._draw + 1) % _DRAWS
            fresh = self._between(low, high) if equation is None else self._zero(equation, low, high)
            if variable in self._integers:
                fresh = np.clip(fresh.round(), np.ceil(low), np.floor(high))
            self._values[variable] = np.where(is_true, self._values.get(variable, fresh), fresh)
            is_true = np.isfinite(self._values[variable])
            for fact in facts:
                ratios = self._ratios(fact.terms)
                if fact.relation == "=":
                    is_true &= np.abs(ratios) <= 10 * _ROUNDING
                else:
                    is_true &= ratios > _CLEAR if fact.is_strict else ratios >= -_ROUNDING
            if is_true.sum() > _COUNT // 2:
                break
        if not is_true.any():
            return False
        if not is_true.all():
            kept = np.resize(np.flatnonzero(is_true), _COUNT)
            self._values = {name: values[kept] for name, values in self._values.items()}
            self._is_tame = self._is_tame[kept]
        return True

    def _between(self, low: Array, high: Array) -> Array:
        share, size, coin = (draws[self._draw] for draws in self._draws)
        anywhere = np.where(high < np.inf, high - size, np.where(coin, size, -size))
        inside = (1 - share) * low + share * high
        return np.asarray(np.where(low > -np.inf, np.where(high < np.inf, inside, low + size), anywhere))

    def _zero(self, form: list[Array], low: Array, high: Array) -> Array:
        """A zero of the polynomial with the coefficients `form`, between the bounds if it can be."""
        if len(form) == 3:
            c, b, a = form
            far = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
            near = np.where(far == 0, 0, c / far)
            first, second = np.where(self._draws.coins[self._draw], [far / a, near], [near, far / a])
            return np.asarray(np.where((low <= first) & (first <= high), first, second))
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
