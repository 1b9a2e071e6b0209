"""The Hypothesis run: draws cases, counts those that meet the assumptions, and shrinks a violation."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic
from unittest.mock import patch

import hypothesis
from hypothesis import strategies as st
from hypothesis.errors import Flaky, NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from ...symbolic.kernel.errors import Rejected
from ...symbolic.kernel.terms import Term
from ...symbolic.search import budget
from .model import Model
from .opening import opened
from .outcome import Outcome
from .scene import OutOfTime
from .trial import Case, Statement

MAX_SHRINKS = 150
_PHASES = (hypothesis.Phase.generate, hypothesis.Phase.shrink)


class _Finished(BaseException):
    """Ends a run from inside."""


def run(
    assume: Sequence[Term],
    claim: Term,
    models: st.SearchStrategy[Model] | None,
    examples: int,
    seed: int,
    seconds: float,
) -> Outcome:
    deadline = monotonic() + seconds
    statement = Statement(assume, claim, deadline)
    if models is None:
        statement, models = _with_built_models(assume, claim, seed, deadline) or (statement, None)
    if models is None or examples < 1:
        return Outcome()
    tally = _Tally(statement, examples)
    settings = hypothesis.settings(
        max_examples=100 * examples, database=None, deadline=None, phases=_PHASES, verbosity=hypothesis.Verbosity.quiet
    )
    # Hypothesis would otherwise draw constants from the source of every loaded module, and cache them on disk.
    with (
        patch.object(providers, "_get_local_constants", Constants),
        suppress(NoSuchExample, Unsatisfiable, Flaky, OutOfTime, _Finished),
    ):
        cases = st.builds(Case, models, st.integers(0, 1 << 16))
        hypothesis.find(cases, tally.is_violation, settings=settings, random=Random(seed))
    return tally.outcome()


def _with_built_models(
    assume: Sequence[Term], claim: Term, seed: int, deadline: float
) -> tuple[Statement, st.SearchStrategy[Model]] | None:
    from .automatic import models_for  # loads the solvers

    for facts, conclusion in filter(None, [opened(assume, claim), (list(assume), claim)]):
        statement = Statement(facts, conclusion, deadline)
        with suppress(budget.OutOfTime, Rejected):
            if (models := models_for(statement.facts, seed, deadline)) is not None:
                return statement, models
    return None


class _Tally:
    def __init__(self, statement: Statement, wanted: int) -> None:
        self._statement, self._wanted = statement, wanted
        self._inputs: dict[str, None] = {}
        self._misses = self._shrinks = 0
        self._violation: str | None = None
        self._suspects: list[Case] = []

    def is_violation(self, case: Case) -> bool:
        if self._violation:
            return self._is_suspect(case)
        truth, description = self._statement.glance(case)
        if truth is False:
            truth, self._violation = self._statement.confirm(case)
        if truth is None or description in self._inputs:
            self._misses += 1
        if truth is not None:
            self._inputs[description] = None
        is_hopeless = self._misses > self._wanted + 8 * len(self._inputs)
        if not self._violation and (len(self._inputs) >= self._wanted or is_hopeless):
            raise _Finished
        return truth is False

    def _is_suspect(self, case: Case) -> bool:
        """Shrinking goes by floats alone, and its result is confirmed afterwards."""
        self._shrinks += 1
        if self._shrinks > MAX_SHRINKS:
            raise _Finished
        if is_suspect := self._statement.glance(case)[0] is False:
            self._suspects.append(case)
        return is_suspect

    def outcome(self) -> Outcome:
        with suppress(OutOfTime):
            confirmed = (self._statement.confirm(case)[1] for case in self._suspects[::-1][:8])
            self._violation = next(filter(None, confirmed), self._violation)
        inputs = list(self._inputs)
        return Outcome(len(inputs), min(inputs[1:] or inputs, key=len, default=None), self._violation)
