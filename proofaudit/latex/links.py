"""One relation sign of a paper as a result, and the ways in which it may follow from the stated facts."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property
from typing import Any

from ..symbolic.kernel.sorts import INTEGER
from ..symbolic.kernel.terms import subterms
from ..symbolic.kernel.verdicts import Point
from ..symbolic.statements.declarations import forall
from ..symbolic.statements.lowering import term_of
from ..theory.facts import Assumption, Citation, prefix
from ..theory.results import Theorem
from .grammar import OUTCOME
from .instances import Instances
from .moments import Moments


class Link(Theorem):
    """It claims that its two sides are so related. The general assumptions are the named ones."""

    is_step, is_tested = True, False

    @property
    def is_tried_whole(self) -> bool:
        return not self.named

    def attempts(self, proved: Container[Theorem]) -> list[list[Citation]]:
        """First at its own points, which is quick and can give a witness; last with equations that may not hold."""
        if self.unread:
            return []
        own = [*self._instances.citations, *self._moments.citations]
        general = [*map(Citation, self.named), *self._moments.citations, *self._moments.pointwise()]
        helpers = [Citation(used) for used in dict.fromkeys([*self.mentions, *self.earlier]) if used in proved]
        mentioned = [Citation(used) for used in self.mentions if not used.unread]
        indexed = [cited for cited in self._instances.citations if all(map(_is_index, cited.values))]
        return [own, [*indexed, *self._moments.citations], general, [*own, *helpers], [*general, *mentioned]]

    def admits(self, point: Point) -> bool:
        is_beyond_reach = self._has_means and (self._moments.needs_a_model or self._has_sums)
        return self._instances.cover(point) and not is_beyond_reach

    @property
    def _has_means(self) -> bool:
        return any(part.op == "constant" and part.data == "E" for part in subterms(self.formula))

    @property
    def _has_sums(self) -> bool:
        return any(part.op == "sum" for part in subterms(self.formula))

    @cached_property
    def _particular(self) -> list[Any]:
        return [fact for fact in self.assumptions if not isinstance(fact, Assumption)]

    @cached_property
    def _instances(self) -> Instances:
        return Instances(self.named, list(map(term_of, self._particular)), term_of(self.opening.claim))

    @cached_property
    def _moments(self) -> Moments:
        facts = [*self._particular, *map(_instance, self._instances.citations)] if self._has_means else []
        return Moments(self.opening.claim, facts)


def _is_index(choice: tuple[Any, Any]) -> bool:
    return term_of(choice[0]).sort.fits(INTEGER)


def _instance(citation: Citation) -> Any:
    assert isinstance(citation.fact, Assumption)
    names, body = prefix(citation.fact.statement)
    body = body.xreplace(dict(citation.values))
    return forall(OUTCOME, body) if OUTCOME in names else body
