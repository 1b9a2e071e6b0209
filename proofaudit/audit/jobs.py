"""What an audit asks of a worker. Each job imports its search only when it runs."""

from __future__ import annotations

import os
from dataclasses import dataclass
from time import monotonic

from ..judging import Finding, Sequent
from ..symbolic.kernel.terms import Term
from ..symbolic.statements.lowering import term_of
from ..theory.results import Theorem
from ..workers import Died
from .options import Options
from .store import key_of


@dataclass(frozen=True)
class Trial:
    """A result's Hypothesis pass."""

    examples: int = 0
    example: str | None = None
    violation: str | None = None
    trouble: str | None = None
    is_complete: bool = False  # it was not cut short by the clock


def cause_of(death: Died) -> str:
    if os.environ.get("PROOFAUDIT_STRICT"):
        raise AssertionError(death.cause)
    return death.cause


def search(sequent: Sequent, seconds: float, effort: int) -> Finding:
    from ..deciding import decide

    return decide(sequent, seconds, effort=effort, is_step=sequent.conclusion is not None).finding


def timed_search(sequent: Sequent, seconds: float, effort: int) -> tuple[Finding, bool]:
    """Also says whether the search ran to its end, well within the time."""
    start, finding = monotonic(), search(sequent, seconds, effort)
    return finding, not finding.troubles and monotonic() - start < seconds / 2


def find_repair(sequent: Sequent, finding: Finding, seconds: float) -> Term | None:
    from .repairs import repair

    return repair(sequent, finding.point or {}, seconds)


def trial_key(theorem: Theorem, examples: int) -> str | None:
    """None for an author's own strategy, which may change while the statement does not."""
    models = "" if theorem.models is None else getattr(theorem.models, "key", None)
    names = " ".join(name.name for name in theorem.parameters)  # a model knows the variables by name
    return None if models is None else key_of(Sequent((), theorem.formula), f"{examples} examples, {models}, {names}")


def try_on_models(theorem: Theorem, options: Options) -> Trial:
    from ..numeric.properties import run_examples

    hypotheses, claim = [term_of(fact) for fact in theorem.hypotheses], term_of(theorem.claim)
    deadline = monotonic() + options.timeout
    try:
        outcome = run_examples(hypotheses, claim, theorem.models, examples=options.examples, seconds=options.timeout)
    except Exception as error:  # an author's strategy is a program of theirs
        return Trial(trouble=cause_of(Died(f"{type(error).__name__}: {error}")))
    return Trial(outcome.examples, outcome.example, outcome.violation, is_complete=monotonic() < deadline)
