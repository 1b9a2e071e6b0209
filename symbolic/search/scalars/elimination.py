"""Proves that a polynomial is not negative by taking out one variable at a time.

Each move gives smaller polynomials whose signs settle the matter. Samples rule out most moves before they are tried.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..budget import Budget
from .facts import Fact
from .polynomials import Poly
from .projection import Projections
from .samples import Samples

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

    def __init__(
        self, moves: Callable[[Prover, Need], Iterator[Move]], samples: Samples | None, steps: int, budget: Budget
    ) -> None:
        self.steps = steps
        self.doubts: list[Poly] = []
        self._moves, self._samples, self._budget = moves, samples, budget
        self._signs: dict[str, tuple[int, ...]] = {}
        self._proved: dict[tuple[str, bool], Fact] = {}
        self._failed: set[tuple[str, bool, Projections]] = set()

    def signs(self, poly: Poly) -> tuple[int, ...]:
        """Those of 1 and -1 by which `poly` might be multiplied so that it is never negative."""
        if poly.is_constant():
            return (1,) if poly.leading_coefficient() >= 0 else (-1,)
        if self._samples is None:
            return (1, -1)
        if (name := str(poly)) not in self._signs:
            self._signs[name] = tuple(
                s for s, fails in zip((1, -1), self._samples.signs(poly), strict=True) if not fails
            )
        return self._signs[name]

    def prove(self, need: Need) -> Fact | None:
        poly, is_strict, scope, gone = need
        plain = scope.system.signs.plain(poly)
        if plain is not None and (plain.is_strict or not is_strict):
            return plain
        if poly.is_constant() or self.steps <= len(poly) // _TERMS_PER_STEP * 4:
            return None
        if gone is not None:
            return self.prove(Need(poly, is_strict, scope.without(gone)))
        name = str(poly), is_strict
        if name in self._proved or (*name, scope) in self._failed:
            return self._proved.get(name)
        self._budget.check()
        self._failed.add((*name, scope))
        self.steps -= 1 + len(poly) // _TERMS_PER_STEP
        for move in self._moves(self, need):
            if (fact := self._attempt(move)) is not None and (fact.is_strict or not is_strict):
                self._proved[name] = fact
                return fact
            if self.steps <= 0:
                break
        return None

    def _attempt(self, move: Move) -> Fact | None:
        if not all(1 in self.signs(need.poly) for need in move.needs):
            return None
        facts = []
        for need in move.needs:
            if (fact := self.prove(need)) is None:
                return None
            facts.append(fact)
        return move.conclude(*facts)
