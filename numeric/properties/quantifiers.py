"""A run of like quantifiers, as a search for the values that decide it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ...symbolic.kernel.binding import shift
from ...symbolic.kernel.logic import conjuncts, disjuncts
from ...symbolic.kernel.sorts import Sort
from ...symbolic.kernel.terms import Term
from .candidates import Candidates

if TYPE_CHECKING:
    from .evaluation import Bindings, Code
    from .scene import Scene


class Quantifier:
    """A witness of ∃ makes each of `parts` true, and a counterexample to ∀ makes each false.

    Each part is tested as soon as its variables have values, so that `x ∈ S` filters `x` before `y` is chosen.
    """

    def __init__(self, formula: Term, compiled: Callable[[Term, bool], Code], depth: int | None = None) -> None:
        self.is_existential = formula.op == "exists"
        sorts: list[Sort] = []
        body = formula
        while body.op == formula.op and len(sorts) != depth:
            sorts.append(body.args[0].data)
            body = body.args[0].args[0]
        self.parts = conjuncts(body) if self.is_existential else disjuncts(body)
        stages: list[list[Term]] = [[] for _ in range(len(sorts) + 1)]
        self._tests: list[list[Code]] = [[] for _ in stages]
        for part in self.parts:
            later = min([len(sorts), *(name.data for name in part.loose)])
            is_premise = not self.is_existential and part is not self.parts[-1]
            stages[-1 - later].append(test := shift(part, -later))
            self._tests[-1 - later].append(compiled(test, is_premise))
        self._candidates = [
            Candidates(sort, tests, self.is_existential) for sort, tests in zip(sorts, stages[1:], strict=True)
        ]

    def truth(self, scene: Scene, bindings: Bindings, trusts_samples: bool = False) -> bool | None:
        """∀ is true if no sample contradicts it. ∃ is false only if the model proposed what to try."""
        doubts: list[Bindings] = []
        if self.find(scene, bindings, doubts) is not None:
            return self.is_existential
        is_trusted = trusts_samples or not self.is_existential or all(c.are_enough(scene) for c in self._candidates)
        return not self.is_existential if is_trusted and not doubts else None

    def find(self, scene: Scene, bindings: Bindings, doubts: list[Bindings]) -> Bindings | None:
        """Deciding values, on top of `bindings`. Those at which a part cannot be told are added to `doubts`."""
        if not self._passes(scene, bindings, 0, doubts):
            return None
        return next(self._extensions(scene, bindings, 0, scene.salt, doubts), None)

    def _extensions(
        self, scene: Scene, bindings: Bindings, level: int, salt: int, doubts: list[Bindings]
    ) -> Iterator[Bindings]:
        if level == len(self._candidates):
            yield bindings
            return
        scene.check_time()
        tried = ((value, *bindings) for value in self._candidates[level].at(scene, bindings, salt))
        passing = (extended for extended in tried if self._passes(scene, extended, level + 1, doubts))
        for position, extended in enumerate(islice(passing, self._width(scene, level))):
            yield from self._extensions(scene, extended, level + 1, 7 * salt + position + 1, doubts)

    def _width(self, scene: Scene, level: int) -> int | None:
        """Nested samples multiply, so only the innermost variables take many values."""
        remaining = len(self._candidates) - level
        if self.is_existential:
            return None if remaining <= 3 else 3
        return scene.width if remaining <= 3 else 2 if remaining <= 5 else 1

    def _passes(self, scene: Scene, bindings: Bindings, level: int, doubts: list[Bindings]) -> bool:
        is_certain = True
        for test in self._tests[level]:
            if (value := test(scene, bindings)) is None:
                is_certain = False
            elif value is not self.is_existential:
                return False
        if not is_certain:
            doubts.append(bindings)
        return is_certain
