"""Polynomial facts, each with its reason. `writing.py` turns the reasons that were used into the kernel's rules."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from flint import fmpq

from ....kernel.rules import Rule
from ....kernel.terms import Term
from ..polynomials import Factors, Poly, Terms, coefficients, degrees, factorise, key, terms

Relation: TypeAlias = Literal[">", ">=", "="]
UNIT = fmpq(1)


class Part(NamedTuple):
    """A product of facts and squares. Its weight is a positive number, or any polynomial beside an equation."""

    weight: fmpq | Poly = UNIT
    facts: tuple[Fact, ...] = ()
    squares: tuple[Poly | Term, ...] = ()

    @property
    def is_strict(self) -> bool:
        return not self.squares and all(fact.is_strict for fact in self.facts)

    def times(self, other: Part) -> Part:
        return Part(self.weight * other.weight, self.facts + other.facts, self.squares + other.squares)


ONE = Part()


class Sum(NamedTuple):
    """`scale` times the fact's polynomial is the sum of `parts`. Only a strict fact may have a weak scale."""

    parts: tuple[Part, ...]
    scale: Part = ONE


class Given(NamedTuple):
    """The polynomial is the gap of `formula`, which is at hand once `rules` have been applied."""

    formula: Term
    rules: tuple[Rule, ...] = ()


class Assumed(NamedTuple):
    """A case under study."""


class Refutation(NamedTuple):
    """The fact is the negation of `assumed`, from which `absurdity` follows."""

    assumed: Fact
    absurdity: Fact


class Piecewise(NamedTuple):
    """The fact is absurd, as something absurd follows in each case of `whole`."""

    whole: Term
    absurdities: tuple[Fact, ...]


class Divisor(NamedTuple):
    """The polynomial is the square of `base`, which the ring's licences say is not zero."""

    base: Poly


class Root(NamedTuple):
    """The equation gives the square of a root, which the ring knows unprompted."""


class Discrete(NamedTuple):
    """The polynomial takes whole values, and `above` says that one more than it is positive."""

    above: Fact


class Squeeze(NamedTuple):
    """The polynomial is zero, as neither it nor its negative is below zero."""

    above: Fact
    below: Fact


Reason: TypeAlias = Squeeze | Sum | Given | Assumed | Refutation | Piecewise | Divisor | Root | Discrete


class Fact:
    """`poly > 0`, `poly >= 0` or `poly = 0`. `is_target` marks what descends from the negated claim."""

    def __init__(self, poly: Poly, relation: Relation, reason: Reason, is_target: bool = False) -> None:
        self.poly, self.relation, self.reason, self.is_target = poly, relation, reason, is_target
        self.is_strict = relation == ">"

    @cached_property
    def degrees(self) -> dict[int, int]:
        return degrees(self.poly)

    @cached_property
    def terms(self) -> Terms:
        return terms(self.poly)

    @cached_property
    def factors(self) -> Factors:
        return factorise(self.poly)

    @property
    def is_prime(self) -> bool:
        """Whether the polynomial has at most one factor."""
        factors = self.factors[1]
        return not factors or (len(factors) == 1 and factors[0][1] == 1)

    @cached_property
    def key(self) -> str:
        return key(self.poly)

    @cached_property
    def _coefficients(self) -> dict[int, list[Poly]]:
        return {}

    def coefficients(self, variable: int) -> list[Poly]:
        if variable not in self._coefficients:
            self._coefficients[variable] = coefficients(self.poly, variable)
        return self._coefficients[variable]

    def improves(self, known: Fact | None) -> bool:
        """Whether this says more than `known`, which is about the same polynomial."""
        return known is None or (self.is_strict and not known.is_strict)

    def __repr__(self) -> str:
        return f"{self.poly} {self.relation} 0"


def of(*facts: Fact, weight: fmpq | Poly = UNIT) -> Part:
    return Part(weight, facts)


def derive(poly: Poly, parts: Iterable[Part], scale: Part = ONE, is_target: bool = False) -> Fact:
    """The inequality for `poly`, where `scale * poly` is the sum of `parts`."""
    parts = tuple(parts)
    return Fact(poly, ">" if any(part.is_strict for part in parts) else ">=", Sum(parts, scale), is_target)


def restate(fact: Fact, poly: Poly, parts: Iterable[Part], scale: Part = ONE) -> Fact:
    """A fact that takes the place of `fact`."""
    return Fact(poly, fact.relation, Sum(tuple(parts), scale), fact.is_target)


def scaled(fact: Fact, poly: Poly) -> Fact:
    """`fact`, for a positive multiple of its polynomial."""
    weight = poly.leading_coefficient() / fact.poly.leading_coefficient()
    return fact if weight == 1 else restate(fact, poly, [of(fact, weight=weight)])


def absurdity(fact: Fact) -> Fact | None:
    """`0 > 0`, if `fact` is a false statement about a number."""
    if not fact.poly.is_constant():
        return None
    value = fact.poly.leading_coefficient()
    if value == 0:
        return fact if fact.is_strict else None
    if fact.relation == "=":
        return derive(fact.poly * 0, [ONE, of(fact, weight=-1 / value)])
    if value > 0:
        return None
    if isinstance(fact.reason, Sum):
        return derive(fact.poly * 0, [*fact.reason.parts, fact.reason.scale.times(Part(-value))])
    return derive(fact.poly * 0, [Part(-value), of(fact)])


def clash(fact: Fact, opposite: Fact) -> Fact:
    """The sum of facts with opposite polynomials, which is absurd if either is strict."""
    return derive(fact.poly * 0, [of(fact), of(opposite)])


def assume(poly: Poly, relation: Relation) -> Fact:
    return Fact(poly, relation, Assumed())


def negation(assumed: Fact, absurd: Fact) -> Fact:
    """What holds since `assumed` led to `absurd`."""
    reason = Refutation(assumed, absurd)
    if assumed.relation == "=":
        return Fact(assumed.poly**2, ">", reason)
    return Fact(-assumed.poly, ">=" if assumed.is_strict else ">", reason)


def ancestors(fact: Fact) -> set[Fact]:
    """`fact` and all that it rests on."""
    waiting, seen = [fact], {fact}
    while waiting:
        fresh = {other for other in _premises(waiting.pop().reason) if other not in seen}
        seen |= fresh
        waiting += fresh
    return seen


def _premises(reason: Reason) -> Iterable[Fact]:
    match reason:
        case Sum(parts, scale):
            return (fact for part in (*parts, scale) for fact in part.facts)
        case Refutation(_, above) | Discrete(above):
            return (above,)
        case Squeeze():
            return reason
        case Piecewise(_, absurdities):
            return absurdities
    return ()
