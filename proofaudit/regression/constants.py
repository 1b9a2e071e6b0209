"""The best value of a constant for which a claim holds."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from time import monotonic
from typing import Any, Literal

import sympy as sp

from ..judging import Judgement, Sequent
from ..symbolic.kernel import certificates
from ..symbolic.kernel.binding import replace
from ..symbolic.kernel.logic import conjuncts
from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.sorts import REAL
from ..symbolic.kernel.terms import Term, make, number, variables
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.claims import read_claim
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import Expression
from ..symbolic.statements.plain import plain
from ..witnesses import by_name

_FIRST_TRIES = [
    Fraction(text) for text in ("1", "2", "1/2", "4", "0", "16", "1/16", "-1", "1e3", "1e-3", "-1e3", "1e9")
]
_NARROW = Fraction(1, 10**6)


@dataclass(frozen=True)
class Best:
    """The claim is proved at `holds_at` and refuted at `fails_at`. If the two meet, `value` is the best constant."""

    direction: Literal["least", "greatest"] | None
    holds_at: Any
    fails_at: Any
    value: Any = None
    certificate: dict[str, Any] | None = field(default=None, repr=False)  # of the claim at `holds_at`
    witness: dict[str, Any] | None = None  # if exact, in terms of the constant, for every value just beyond it


def best_constant(constant: Expression, claim: Expression, assume: Any = (), timeout: float = 30.0) -> Best:
    """The claim should hold on one side of some value of `constant`, and fail on the other."""
    goal, facts = read_claim(claim, assume)
    name = term_of(constant)
    if name.sort != REAL or name not in variables(goal, *facts):
        raise StatementError(f"{constant} is not a real variable of the claim or its assumptions")
    return _Search(name, goal, facts, monotonic() + timeout).run()


@dataclass
class _Search:
    name: Term
    claim: Term
    assume: list[Term]
    deadline: float
    judged: dict[Term, Judgement] = field(default_factory=dict)

    def at(self, value: Fraction | Term) -> Verdict:
        from ..deciding import decide

        value = value if isinstance(value, Term) else number(value)
        if value not in self.judged:
            goal, *facts = (holds(replace(part, {self.name: value})) for part in (self.claim, *self.assume))
            self.judged[value] = decide(Sequent(tuple(facts), goal), min(5.0, self.deadline - monotonic()))
        return self.judged[value].verdict

    def run(self) -> Best:
        ends: dict[Verdict, Fraction] = {}
        for value in _FIRST_TRIES:
            ends[self.at(value)] = value
            if Verdict.PROVED in ends and Verdict.REFUTED in ends:
                return self._narrow(ends[Verdict.PROVED], ends[Verdict.REFUTED])
        return self._interval(ends.get(Verdict.PROVED), ends.get(Verdict.REFUTED))

    def _narrow(self, good: Fraction, bad: Fraction) -> Best:
        tried: set[Term] = set()
        while abs(good - bad) > _NARROW * (abs(good) or 1) and monotonic() < self.deadline:
            for guess in _guesses(good, bad):
                if guess not in tried and (exact := self._exactly(guess, good, bad)):
                    return exact
                tried.add(guess)
            middle = _simplest(*sorted(((2 * good + bad) / 3, (good + 2 * bad) / 3)))
            if (verdict := self.at(middle)) not in (Verdict.PROVED, Verdict.REFUTED):
                break
            good, bad = (middle, bad) if verdict == Verdict.PROVED else (good, middle)
        return self._interval(good, bad)

    def _exactly(self, value: Term, good: Fraction, bad: Fraction) -> Best | None:
        from .sharpness import failing_beyond

        rough = Fraction(str(plain(value).evalf(12))) if value.op != "number" else Fraction(str(value.data))
        step = Fraction(1 if bad > good else -1, 10 ** (2 + len(str(floor(1 / abs(rough))) if rough else "0")))
        if self.at(value) != Verdict.PROVED or self.at(rough + step) != Verdict.REFUTED:
            return None
        premises = tuple(part for fact in self.assume for part in conjuncts(holds(fact)))
        family = failing_beyond(Sequent(premises, holds(self.claim)), self.name, value, rough + step, self.deadline)
        if family is None:
            return None
        certificate = certificates.write_proof(self.judged[value].finding.proof or ())
        return Best(_direction(good, bad), plain(value), plain(value), plain(value), certificate, by_name(family))

    def _interval(self, good: Fraction | None, bad: Fraction | None) -> Best:
        proof = None if good is None else self.judged[number(good)].finding.proof
        point = None if bad is None else self.judged[number(bad)].finding.point
        return Best(
            None if good is None or bad is None else _direction(good, bad),
            None if good is None else sp.Rational(good),
            None if bad is None else sp.Rational(bad),
            certificate=certificates.write_proof(proof) if proof else None,
            witness=None if point is None else by_name(point),
        )


def _direction(good: Fraction, bad: Fraction) -> Literal["least", "greatest"]:
    return "least" if bad < good else "greatest"


def _guesses(good: Fraction, bad: Fraction) -> list[Term]:
    """The simplest rational in the interval and, once that is narrow, the simplest root."""
    low, high = sorted((good, bad + (good - bad) / 10**9))
    guesses = [number(_simplest(low, high))]
    if low > 0 and high < low * Fraction(101, 100) and (square := _simplest(low**2, high**2)).denominator < 100:
        guesses.append(make("sqrt", number(square)))
    return guesses


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The rational of least denominator between two others, by continued fractions."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -_simplest(-high, -low)
    whole = floor(low)
    if whole == low or whole + 1 <= high:
        return Fraction(whole if whole == low else whole + 1)
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))
