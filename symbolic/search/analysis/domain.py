"""Points at which the hypotheses hold. They tell the search which of its ideas are false, and prove nothing."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache, reduce

import numpy as np

from ...kernel.logic import conjuncts
from ...kernel.terms import Term, le
from ..floats import Array
from .forms import Bound, Forms, is_algebraic, parts_of, variables_of
from .values import Values, numeral

POINTS = 640
_FAR = 1e6  # points that reach this far suggest that there is no bound


@lru_cache(maxsize=64)
def _draws(position: int) -> tuple[Array, Array, Array]:
    """Distances at many scales, fractions that crowd towards 0 and 1, and coins. Some of the first two are exact."""
    random = np.random.default_rng(position)
    kind, spread = random.random(POINTS), random.uniform(-1, 1, POINTS)
    distances = 10 ** (spread * np.select([kind < 0.6, kind < 0.9], [1.3, 4], 11)) * (kind > 0.1)
    coins = random.random(POINTS) < 0.5
    near = np.where(kind < 0.65, abs(spread), 10 ** (-abs(spread) * np.where(kind < 0.92, 3, 9))) * (kind > 0.15)
    return distances, np.where(coins, near, 1 - near), coins


class Domain:
    """Draws the variables one by one, each within the bounds that the earlier ones put on it."""

    def __init__(self, forms: Forms, hypotheses: tuple[Term, ...], names: Sequence[Term]) -> None:
        self.forms, self.hypotheses, self.names = forms, hypotheses, names
        self._drawn = Values({})
        self._binding: dict[Term, Array] = {}  # where each fact was the one that limited a draw
        for position, (name, bounds) in enumerate(self._order()):
            self._drawn.floats.known[name] = self._draw(bounds, *_draws(position))
        self._masks = {fact: self._drawn.satisfy(fact) for fact in hypotheses}
        self._sound = self._without_underflow()
        self._inside = reduce(np.logical_and, self._masks.values(), self._sound)
        self.size = int(np.count_nonzero(self._inside))
        self.values = Values({name: self._drawn(name)[self._inside] for name in names})

    def _without_underflow(self) -> Array:
        sound = np.ones(POINTS, bool)
        for fact in self.hypotheses:
            for part in parts_of(fact, "exp", "pow"):
                if part.op == "exp" or part.args[1].op != "number":
                    sound &= (abs(self._drawn(part)) > 1e-200) | (self._drawn(part.args[0]) == 0)
        return sound

    def bounds(self, x: Term, facts: Sequence[Term]) -> list[Bound]:
        found = (self.forms.bound(fact, x) for fact in facts if x in variables_of(fact))
        return [bound for bound in found if bound]

    def _order(self) -> list[tuple[Term, list[Bound]]]:
        names, facts = list(self.names), [fact for fact in self.hypotheses if fact.op != "ne"]
        order = []
        while names:
            options = []
            for name in names:
                mentions, bounds = sum(name in variables_of(fact) for fact in facts), self.bounds(name, facts)
                options.append(((mentions - len(bounds), sum(bool(b.slope.args) for b in bounds)), name, bounds))
            _, name, bounds = min(reversed(options), key=lambda option: option[0])
            order.append((name, bounds))
            names.remove(name)
            facts = [fact for fact in facts if name not in variables_of(fact)]
        return order[::-1]

    def _draw(self, bounds: list[Bound], distances: Array, fractions: Array, coins: Array) -> Array:
        low, high = np.array(-np.inf), np.array(np.inf)
        for bound in sorted(bounds, key=lambda bound: bound.fact.depth):
            end, slope = self._drawn(bound.end), self._drawn(bound.slope)
            error = self._drawn.error(bound.end)  # an end in which much has cancelled is kept at a safe distance
            end = end + np.where(error > 1e-11 * abs(end), error * np.sign(slope), 0)
            raises, lowers = (slope > 0) & (end > low), (slope < 0) & (end < high)
            low, high = np.where(raises, end, low), np.where(lowers, end, high)
            self._binding[bound.fact] = raises | lowers
        above, under = low + distances * _scale(low, coins), high - distances * _scale(high, coins)
        between = low * (1 - fractions) + high * fractions
        if bounds:  # a wide interval needs points at every scale too
            between = np.where((high - low > 100) & (above < high) & (fractions < 0.5), above, between)
        free = np.where(high < np.inf, under, np.where(coins, distances, -distances))
        return np.where(low > -np.inf, np.where(high < np.inf, between, above), free)

    @cached_property
    def essential(self) -> list[Term]:
        """The hypotheses, less those that merely repeat simpler ones, as conditions of definedness mostly do."""
        kept = dict(self._masks)
        for fact in sorted(self.hypotheses, key=lambda fact: -fact.depth):
            if (self._binding.get(fact, False) & self._inside).any():
                continue
            if fact.op == "ne" and not self.sign(fact.args[1] - fact.args[0]):
                continue
            others = reduce(np.logical_and, (mask for other, mask in kept.items() if other is not fact), self._sound)
            if not (others & ~kept[fact]).any():
                del kept[fact]
        return list(kept)

    def allows(self, fact: Term) -> bool:
        """Whether no point shows `fact` false, and some point gives it a value."""
        gap, error = self.values.slack(fact)
        if fact.op == "eq":
            return not (abs(gap) > error).any()
        if np.isnan(gap).all() or (fact.op != "ne" and (gap < -error).any()):
            return False
        if fact.op == "le" or not (tight := (abs(gap) <= error) & (error < np.inf)).any():
            return True
        # Rounding hides a small gap, so only these count as equality: an exact zero, or a whole face.
        is_exact = (error == 0).any() and not parts_of(fact, "exp")
        if is_algebraic(fact) and self.forms.gap(fact).top.total_degree() == 1 and self.faces:
            is_exact |= (reduce(np.logical_or, self.faces.values()) & (abs(gap) <= error / 100)).any()
        return not (is_exact or tight.all() or any((tight | ~face).all() for face in self.faces.values()))

    def suffices(self, formula: Term) -> bool:
        """As `allows`, for a conjunction. No point lands on a zero, so a strict fact's factors must keep a sign."""
        return all(
            self.allows(part) and (part.op == "le" or self._avoids_zero(part)) for part in conjuncts(formula)[::-1]
        )

    def _avoids_zero(self, fact: Term) -> bool:
        factors = [] if fact.op == "eq" else self.forms.factors(self.forms.gap(fact))[1]
        return all(self.sign(self.forms.term(factor)) for factor, _ in factors)

    @cached_property
    def faces(self) -> dict[Term, Array]:
        """The points at which each weak hypothesis is an equation, where there are some."""
        slacks = {fact: self.values.slack(fact) for fact in self.essential if fact.op == "le"}
        faces = {fact: abs(gap) <= error / 100 for fact, (gap, error) in slacks.items()}
        return {fact: face for fact, face in faces.items() if np.ndim(face) and face.any()}

    def towards(self, x: Term, anchor: Term, between: bool) -> Domain:
        """The same points, with `x` moved to `anchor`, or part of the way."""
        moved, start = copy(self), self.values(anchor)
        distances, fractions, coins = (draws[: self.size] for draws in _draws(len(self.names)))
        offset = self.values(x) - start
        offset = np.where(coins & (distances < abs(offset)), np.sign(offset) * distances, fractions * offset)
        points = {name: self.values(name) for name in self.names}
        moved.values = Values(points | {x: start + offset * between})
        return moved

    def rounded_range(self, part: Term, digits: int) -> list[Term]:
        """Guesses at numeric bounds on `part`."""
        values = np.atleast_1d(self.values(part))
        if not len(values := values[~np.isnan(values)]):
            return []
        low, high = float(values.min()), float(values.max())
        lower = [le(numeral(low, digits, upwards=False), part)] if abs(low) < _FAR else []
        return lower + ([le(part, numeral(high, digits, upwards=True))] if abs(high) < _FAR else [])

    def signs(self, part: Term) -> set[int]:
        """Those of 1 and -1 that `part` takes."""
        value, error = self.values(part), self.values.error(part)
        return {sign for sign, seen in ((1, value > error), (-1, value < -error)) if seen.any()}

    def sign(self, part: Term) -> int:
        """1 or -1 if `part` never has the other sign, and 0 if it has both."""
        signs = self.signs(part)
        return 0 if len(signs) == 2 else -1 if -1 in signs else 1


def _scale(end: Array, coins: Array) -> Array:
    return np.where(coins & (end != 0), abs(end), 1)
