"""A depth-first search. Each move gives smaller polynomials whose signs settle the matter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..polynomials import Poly, degrees
from ..systems.facts import Fact
from ..systems.projection import Projections
from .samples import Samples, Spread

_TERMS_PER_STEP = 16


class Need(NamedTuple):
    """That `poly` is positive, or else not negative, given the facts in `scope` without the variable `gone`."""

    poly: Poly
    is_strict: bool
    scope: Projections
    gone: int | None = None


class Move(NamedTuple):
    """`conclude` takes a fact for each of `needs`."""

    needs: Sequence[Need]
    conclude: Callable[..., Fact]


class Prover:
    """`doubts` collects the polynomials whose signs the search would have liked to know."""

    def __init__(self, moves: Callable[[Prover, Need], Iterator[Move]], samples: Samples | None, steps: int) -> None:
        self.doubts: list[Poly] = []
        self.has_samples = samples is not None
        self._moves, self._samples, self._steps = moves, samples, steps
        self._spreads: dict[str, Spread] = {}
        self._proved: dict[tuple[str, bool], Fact] = {}
        self._failed: set[tuple[str, bool, Projections]] = set()

    def _spread(self, poly: Poly) -> Spread:
        if poly.is_constant():
            return Spread((value := poly.leading_coefficient()) < 0, value == 0, value > 0)
        if self._samples is None:
            return Spread(False, False, False)
        if (name := str(poly)) not in self._spreads:
            self._spreads[name] = self._samples.spread(poly)
        return self._spreads[name]

    def is_plausible(self, need: Need) -> bool:
        spread = self._spread(need.poly)
        return not (spread.is_negative or (spread.is_zero and need.is_strict))

    def signs(self, poly: Poly) -> list[int]:
        """Those of 1 and -1 by which `poly` might be multiplied so that it is never negative."""
        spread = self._spread(poly)
        return [side for side, fails in ((1, spread.is_negative), (-1, spread.is_positive)) if not fails]

    def doubt(self, *polys: Poly) -> None:
        self.doubts += [poly for poly in polys if not self.signs(poly)]

    def prove(self, need: Need) -> Fact | None:
        poly, is_strict, scope, gone = need
        if fact := _at_sight(need, scope):
            return fact
        if poly.is_constant() or self._steps <= 4 * (cost := len(poly) // _TERMS_PER_STEP):
            return None
        if (name := (str(poly), is_strict)) in self._proved:
            return self._proved[name]
        scope = (scope if gone is None else scope.without(gone)).narrowed(degrees(poly))
        if scope is not need.scope and (fact := _at_sight(need, scope)):
            return fact
        if (*name, scope) in self._failed:
            return None
        self._failed.add((*name, scope))
        self._steps -= 1 + cost
        scope.system.signs.work.spend(int(poly.total_degree()) ** 2 // 4)
        for move in self._moves(self, Need(poly, is_strict, scope)):
            scope.system.signs.work.spend(10 + 3 * len(poly))
            if (fact := self._attempt(move)) is not None and (fact.is_strict or not is_strict):
                self._proved[name] = fact
                return fact
            if self._steps <= 0:
                break
        return None

    def _attempt(self, move: Move) -> Fact | None:
        if not all(map(self.is_plausible, move.needs)):
            return None
        facts = []
        for need in move.needs:
            if (fact := self.prove(need)) is None:
                return None
            facts.append(fact)
        return move.conclude(*facts)


def _at_sight(need: Need, scope: Projections) -> Fact | None:
    fact = scope.system.signs.plain(need.poly)
    return fact if fact is not None and (fact.is_strict or not need.is_strict) else None
