"""A point against a result's statement itself, where its assumptions and some part of its claim can be evaluated."""

from __future__ import annotations

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from ..judging import Sequent
from ..symbolic.kernel import verdicts
from ..symbolic.kernel.logic import all_of, negate
from ..symbolic.kernel.rules import Proof
from ..symbolic.kernel.terms import Term
from ..symbolic.search.budget import Budget, OutOfTime
from ..symbolic.search.evaluable import is_evaluable
from ..theory.results import Theorem

_MOST_PARTS = 24


class Falsity(NamedTuple):
    """`part` follows from the claim by `proof`, and fails at `point`."""

    part: Term
    proof: Proof
    point: verdicts.Point

    def judged(self, theorem: Theorem) -> verdicts.Counterexample:
        """Raises `Rejected` unless the kernel agrees with both."""
        verdicts.derive(self.part, [theorem.opening.conclusion], self.proof)
        return verdicts.falsify(self.part, theorem.opening.premises, self.point)


def find_falsity(theorem: Theorem, closing: Sequent | None, seconds: float) -> Falsity | None:
    """`closing` is the proof's last step. The parts of the claim that it is not given outright are the suspects."""
    from ..numeric.points import find_point
    from ..symbolic.search.grounding import denials

    premises, focus = theorem.opening.premises, [negate(theorem.opening.conclusion)]
    if not is_evaluable(*premises):
        return None
    given: Sequence[Term] = closing.premises if closing else ()
    suspects = [denial for denial in denials(given, focus) or denials((), focus) if is_evaluable(*denial.formulas)]
    budget = Budget(monotonic() + seconds)
    try:
        for formulas, proof in suspects[:_MOST_PARTS]:
            if (point := find_point(premises, formulas, budget)) is not None:
                return Falsity(negate(all_of(formulas)), proof, point)
    except OutOfTime:
        pass
    return None
