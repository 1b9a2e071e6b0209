"""One statement on one model: quickly in floats, and with care where that seems to find a violation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import mpmath
import numpy as np

from ...symbolic.kernel.binding import quantify
from ...symbolic.kernel.logic import TRUE, all_of, conjuncts
from ...symbolic.kernel.meaning import holds
from ...symbolic.kernel.sorts import REAL
from ...symbolic.kernel.terms import Term, lambda_, make, subterms, variables
from .evaluation import compiled
from .explaining import described, failure
from .model import Model
from .quantifiers import Quantifier
from .scene import Scene

PRECISIONS = (50, 100)  # decimal digits
ASSUMPTION_WIDTH, CLAIM_WIDTH, THOROUGH_WIDTH = 2, 4, 6


@dataclass(frozen=True)
class Case:
    """A model, and the number that chooses the samples and the values that it leaves out."""

    model: Model
    salt: int


class Statement:
    def __init__(self, assume: Sequence[Term], claim: Term, deadline: float) -> None:
        self.facts, self.claim = conjuncts(all_of(map(holds, assume))), holds(claim)
        self._reached = holds(_reached(claim))
        self.names = _in_order(variables(*self.facts, self.claim), self.facts)
        self._is_sampled_only = not self.names and any(part.op == "forall" for part in subterms(claim))
        # Every example of a closed arithmetic claim is a fresh set of samples, so each needs only a few.
        is_arithmetic = self._is_sampled_only and all(part.op != "apply" for part in subterms(claim))
        self._width = ASSUMPTION_WIDTH if is_arithmetic else CLAIM_WIDTH
        self._deadline = deadline
        self._completions: dict[tuple[Term, ...], Quantifier] = {}

    def glance(self, case: Case) -> tuple[bool | None, str]:
        """The claim's truth in floats, or None if the assumptions are not met; and the input, described."""
        scene = Scene(case.model, case.salt, 0, self._deadline)
        truth = self._judge(scene)
        return truth, f"samples with seed {case.salt}" if self._is_sampled_only else described(scene)

    def confirm(self, case: Case) -> tuple[bool | None, str | None]:
        """The claim's truth on more samples and at two high precisions; and, if it is false, how it fails."""
        if self._judge(Scene(case.model, case.salt, 0, self._deadline), is_thorough=True) is None:
            return None, None
        gaps: frozenset[str] = frozenset()
        failures = []
        for digits in PRECISIONS:
            with mpmath.workdps(digits):
                scene = Scene(case.model, case.salt, digits, self._deadline, gaps)
                if (truth := self._judge(scene)) is not False:
                    return truth, None
                with np.errstate(all="raise", under="ignore"):
                    failures.append(f"{failure(scene, self.claim)}, on {described(scene)}")
                gaps = frozenset(scene.tolerated)
        return (False, failures[0]) if len(set(failures)) == 1 else (None, None)

    def _judge(self, scene: Scene, is_thorough: bool = False) -> bool | None:
        scene.check_time()
        with np.errstate(all="raise", under="ignore"):
            try:
                if not self._assign(scene):
                    return None
            except ArithmeticError:
                return None
            if is_thorough:
                scene.width, scene.is_thorough = THOROUGH_WIDTH, True
                scene.remembered.clear()
                if not all(scene.value(fact) for fact in self.facts):
                    return None
            scene.width, scene.is_thorough = self._width, False
            if (truth := scene.value(self.claim)) is False and (is_thorough or scene.digits):
                scene.is_thorough = True
                scene.remembered.clear()
                truth = scene.value(self.claim)
            return None if truth is None or (truth and not scene.value(self._reached)) else bool(truth)

    def _assign(self, scene: Scene) -> bool:
        """Takes the model's values, and searches for the others. Says whether the assumptions are then met."""
        given = scene.model.values
        scene.values = {name: scene.lift(given[name.data], name.sort) for name in self.names if name.data in given}
        missing = tuple(name for name in self.names if name.data not in given)
        scene.width = ASSUMPTION_WIDTH
        if not missing:
            return all(scene.value(fact) for fact in self.facts)
        if missing not in self._completions:
            self._completions[missing] = Quantifier(
                quantify("exists", missing, all_of(self.facts)), compiled, len(missing)
            )
        if (found := self._completions[missing].find(scene, (), [])) is None:
            return False
        scene.values |= dict(zip(missing, reversed(found), strict=True))
        return True


def _reached(claim: Term) -> Term:
    """That the premises inside `claim` are met somewhere. Where they are not, it has not been tested."""
    match claim.op:
        case "implies":
            return make("and", claim.args[0], _reached(claim.args[1]))
        case "forall" if (inside := _reached(claim.args[0].args[0])) is not TRUE:
            return make("exists", lambda_(claim.args[0].data, inside))
        case "and" if claim.args and TRUE not in (parts := list(map(_reached, claim.args))):
            return make("or", *parts)
    return TRUE


def _in_order(names: list[Term], facts: Sequence[Term]) -> list[Term]:
    """Functions and sets, then vectors, reals and integers; last, what an equation defines."""
    defined = [fact.args[0] for fact in facts if fact.op == "eq" and fact.args[0].op == "variable"]

    def rank(name: Term) -> int:
        if name in defined:
            return 4 + defined.index(name)
        return 1 if name.sort.is_vector else 2 if name.sort == REAL else 3 if name.sort.is_scalar else 0

    return sorted(names, key=rank)
