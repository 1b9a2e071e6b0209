"""A side condition that repairs a refuted step. It is offered only once proved sufficient and satisfiable."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations
from time import monotonic

from ..deciding import decide
from ..judging import Sequent
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.evaluation import Evaluator
from ..symbolic.kernel.intervals import Unknown
from ..symbolic.kernel.logic import all_of, conjuncts
from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.terms import ONE, Term, le, lt, ne, number, variables
from ..symbolic.kernel.verdicts import Point, Verdict, evaluator

_MOST_PARAMETERS = 6
_MOST_TRIALS = 40


def repair(sequent: Sequent, witness: Point, seconds: float) -> Term | None:
    """Of the simple conditions that are found to work, the weakest."""
    assert sequent.conclusion is not None
    deadline, failures, best = monotonic() + seconds, [evaluator(witness)], None
    trials = 0

    def verdict(premises: tuple[Term, ...], conclusion: Term | None) -> Verdict:
        judgement = decide(Sequent(premises, conclusion), min(1.0, deadline - monotonic()), effort=1, is_step=True)
        if conclusion is sequent.conclusion and judgement.finding.point is not None:
            failures.append(evaluator(judgement.finding.point))
        return judgement.verdict

    for condition in dict.fromkeys(_candidates(sequent.conclusion, sequent.premises)):
        if trials == _MOST_TRIALS or monotonic() > deadline:
            break
        formula = holds(condition)
        if formula is sequent.conclusion or any(_may_hold(formula, point) for point in failures):
            continue
        premises = (*sequent.premises, *conjuncts(formula))
        # A condition that can be met only on its boundary, such as "the step size is 0", repairs nothing.
        roomy = (*premises, lt(*condition.args)) if condition.op == "le" else premises
        if verdict(roomy, None) != Verdict.REFUTED:  # that verdict means a point at which the premises hold
            continue
        if best is not None and verdict((*sequent.premises, holds(best)), formula) != Verdict.PROVED:
            continue
        trials += 1
        is_sufficient = verdict(premises, sequent.conclusion) == Verdict.PROVED
        if is_sufficient and (best is None or verdict(premises, holds(best)) == Verdict.REFUTED):
            best = condition
    return best


def _may_hold(formula: Term, point: Evaluator) -> bool:
    with suppress(Unknown, Rejected):
        return bool(point.value(formula))
    return False


def _candidates(conclusion: Term, premises: tuple[Term, ...]) -> Iterator[Term]:
    """The claim's own definedness, and then the shapes that side conditions usually have."""
    if missing := [
        part for part in conjuncts(conclusion)[:-1] if part not in premises and part.op in ("lt", "le", "ne")
    ]:
        yield from (*missing, all_of(missing))
    parameters = [name for name in variables(conclusion, *premises) if name.sort.is_scalar][:_MOST_PARAMETERS]
    factors = [number(value) for value in (2, 1, Fraction(1, 2), Fraction(1, 4))]
    for p in parameters:
        yield from (le(0, p), lt(0, p), ne(p, 0), le(p, 0), le(1, p), lt(1, p), le(2, p))
        yield from (relation(p, bound) for bound in factors for relation in (le, lt))
    for p, q in permutations(parameters, 2):
        bounds = [q, *(c / q for c in factors[:2]), q / 2, ONE / (2 * q), 2 * q, ONE / (4 * q)]
        yield from (relation(p, bound) for bound in bounds for relation in (le, lt))
    for p in parameters:
        for q, r in combinations([other for other in parameters if other is not p], 2):
            bounds = [2 / (q + r), q / r, r / q, q / (2 * r), r / (2 * q), 2 * q / r**2, 2 * r / q**2]
            yield from (relation(p, bound) for bound in bounds for relation in (le, lt))
