"""A set of polynomial facts, kept simple: equations are substituted, and factors of known sign are divided out."""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd, lcm

from flint import fmpq

from .facts import Discrete, Fact, Part, absurdity, derive, of, restate, scaled
from .polynomials import coefficients, pseudo_divide
from .signs import Signs


class Rewriter:
    """An equation that lowers the degree in one variable."""

    def __init__(self, equation: Fact, index: int, signs: Signs) -> None:
        self.equation, self.index, self.degree = equation, index, equation.degrees[index]
        self._lead = coefficients(equation.poly, index)[-1]
        sign = signs.sign(self._lead)
        self._is_squared = sign is None or not sign.is_strict
        self._scale = signs.square(self._lead) if sign is None or self._is_squared else of(sign)
        self._flips = sign is not None and not self._is_squared and sign.poly != self._lead

    @property
    def is_usable(self) -> bool:
        return self._scale.is_strict

    def applies(self, fact: Fact) -> bool:
        return fact.degrees.get(self.index, 0) >= self.degree

    def apply(self, fact: Fact) -> Fact:
        power, quotient, rest = pseudo_divide(fact.poly, self.equation.poly, self.index)
        if power % 2 and (self._is_squared or self._flips):
            extra = self._lead if self._is_squared else -1
            quotient, rest = quotient * extra, rest * extra
        multiple = of(fact)
        for _ in range((power + 1) // 2 if self._is_squared else power):
            multiple = multiple.times(self._scale)
        return restate(fact, rest, [multiple, of(self.equation, weight=-quotient)])


class System:
    """`absurd` is set once the facts are seen to be contradictory."""

    def __init__(self, integers: frozenset[int]) -> None:
        self.integers = integers
        self.facts: list[Fact] = []  # inequalities, and the equations that nothing is rewritten with
        self.solved: list[Rewriter] = []  # of the variables that are gone
        self.roots: dict[int, Rewriter] = {}  # of the variables whose squares are gone
        self.signs = Signs()
        self.absurd: Fact | None = None

    def extended(self, *facts: Fact) -> System:
        new = System(self.integers)
        new.facts, new.solved, new.roots = list(self.facts), list(self.solved), dict(self.roots)
        new.signs, new.absurd = self.signs.copy(), self.absurd
        new.add(facts)
        new.settle()
        return new

    @property
    def everything(self) -> list[Fact]:
        return [*self.facts, *(root.equation for root in self.roots.values())]

    def reduced(self, fact: Fact) -> Fact:
        for rewriter in self.solved:
            if rewriter.applies(fact):
                fact = rewriter.apply(fact)
        while root := next((root for root in reversed(self.roots.values()) if root.applies(fact)), None):
            fact = root.apply(fact)
        return fact

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if self.absurd is None:
                for simpler in self.signs.simplify(self.reduced(fact)):
                    self._keep(simpler)

    def _keep(self, fact: Fact) -> None:
        if not fact.degrees:
            self.absurd = self.absurd or absurdity(fact)
        elif fact.relation == "=":
            self.facts.append(fact)
        elif fact.key not in self.signs.known or fact.is_strict or all(f.key != fact.key for f in self.facts):
            opposite = self.signs.plain(-fact.poly)
            if opposite is not None and (opposite.is_strict or fact.is_strict):
                self.absurd = derive(fact.poly * 0, [of(fact), of(opposite)])
                return
            self.signs.add(fact)
            if fact.degrees.keys() <= self.integers:
                fact = _rounded(fact)
                self.signs.add(fact)
            self.facts = [other for other in self.facts if other.key != fact.key or other.relation == "="]
            self.facts.append(self.signs.known[fact.key] if not fact.is_target else fact)

    def settle(self) -> None:
        """Solve equations and simplify, until nothing changes."""
        while self.absurd is None:
            known = len(self.signs.known)
            stale = [fact for fact in self.facts if fact.poly.total_degree() > 1]
            self.facts = [fact for fact in self.facts if fact.poly.total_degree() <= 1]
            self.add(stale)
            if (rewriter := self._solvable()) is not None:
                self._substitute(rewriter)
            elif len(self.signs.known) == known:
                return

    def _solvable(self) -> Rewriter | None:
        options = [
            (len(lead), int(lead.total_degree()), len(fact.poly), index in self.integers, -index, fact)
            for fact in self.facts
            if fact.relation == "="
            for index, degree in fact.degrees.items()
            if degree == 1
            for lead in coefficients(fact.poly, index)[1:]
        ]
        options.sort(key=lambda option: option[:-1])
        rewriters = (Rewriter(fact, -index, self.signs) for *_, index, fact in options)
        return next((rewriter for rewriter in rewriters if rewriter.is_usable), None)

    def _substitute(self, rewriter: Rewriter) -> None:
        self.solved.append(rewriter)
        stale = [fact for fact in self.facts if rewriter.applies(fact) and fact is not rewriter.equation]
        self.facts = [fact for fact in self.facts if not rewriter.applies(fact)]
        stale = [rewriter.apply(fact) for fact in stale]
        if rewriter.equation.is_target:
            for fact in stale:
                fact.is_target = True
        self.add(sorted(stale, key=lambda fact: len(fact.poly)))


def _rounded(fact: Fact) -> Fact:
    """The strongest bound that `fact` gives on a polynomial with whole values."""
    weights = [weight for powers, weight in fact.terms if any(powers)]
    poly = fact.poly * fmpq(lcm(*(int(w.q) for w in weights)), gcd(*(int(w.p) for w in weights)))
    constant = poly[(0,) * poly.context().nvars()]
    if constant.q == 1 and not fact.is_strict:
        return fact
    margin = constant.ceil() - constant
    above = derive(poly + margin, [of(scaled(fact, poly)), *([Part(margin)] if margin else [])])
    return Fact(above.poly - 1, ">=", Discrete(above), fact.is_target)
