"""Facts as linear functions of the Gram matrix and of the unknown scalars, with polynomials for coefficients."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from flint import fmpq_mpoly_ctx

from ...kernel.quotients import Quotient
from ...kernel.rules import Rule
from ...kernel.terms import Term
from ..scalars.polynomials import Poly, coefficients, degrees, pseudo_divide
from .region import Region

Row: TypeAlias = tuple[int, ...]  # (i, j) with i <= j for an inner product, (k,) for a scalar, () for the constant
CONSTANT: Row = ()


@dataclass(frozen=True, eq=False)
class Form:
    """The gap of `fact` is the sum of `entries` over `bottom`, which is positive.

    With no fact, the form is `1 > 0`, or an equation that the kernel's ring knows unprompted.
    """

    entries: dict[Row, Poly]
    bottom: Poly
    relation: str  # "lt", "le" or "eq"
    fact: Term | None = None
    squared_from: tuple[Term, Term, Term] | None = None  # a fact at hand, and the sides whose squares `fact` compares
    axiom: Rule | None = None  # puts `fact` at hand

    @property
    def source(self) -> Term | None:
        return self.squared_from[0] if self.squared_from else self.fact


class Relation(NamedTuple):
    """An equation between parameters that is linear or monic in one of them. Without a fact, it defines a root."""

    poly: Poly
    variable: int
    fact: Term | None

    def reduced(self, poly: Poly) -> Poly:
        return pseudo_divide(poly, coefficients(self.poly, self.variable), self.variable)[2]

    def rewritten(self, value: Quotient) -> Quotient:
        rest, slope, *higher = coefficients(self.poly, self.variable)
        top, bottom = Quotient(value.top), Quotient(value.denominator)
        if higher:
            top, bottom = Quotient(self.reduced(top.top)), Quotient(self.reduced(bottom.top))
        else:
            top, bottom = (substituted(part, self.variable, Quotient(-rest, slope)) for part in (top, bottom))
        return top if bottom.top.is_zero() else top / bottom  # the facts are then contradictory


@dataclass(frozen=True)
class Reading:
    """The context has a generator for each parameter, and then at least one for each form."""

    context: fmpq_mpoly_ctx
    parameters: Sequence[Term]
    basis: Sequence[Term]
    forms: Sequence[Form]
    anchors: Sequence[Form]  # strict forms; a refutation must give one of them a positive multiplier
    relations: Sequence[Relation]
    region: Region
    plain: Sequence[Term]  # the facts about parameters alone
    squares: Sequence[dict[Row, Quotient]]  # the squared norms that the facts mention

    def reduced(self, poly: Poly) -> Poly:
        for relation in self.relations:
            poly = relation.reduced(poly)
        return poly


class Part(NamedTuple):
    """A multiple of a form's entries, or of the squared norm of a combination of the basis."""

    weight: Quotient
    of: Form | dict[int, Poly]


Case: TypeAlias = dict[int, Poly]  # the basis vectors as multiples of one unit vector
Combination: TypeAlias = list[Part]  # adds up to zero; the first part is strictly positive


def common_factor(polys: Iterable[Poly]) -> Poly:
    """The greatest common divisor of polynomials, of which the first is not zero."""
    common, *rest = sorted((poly for poly in polys if not poly.is_zero()), key=len)
    common = common / common.leading_coefficient()
    for poly in rest:
        if common.is_one():
            break
        common = common.gcd(poly)
    return common


def exact_root(square: Poly) -> Poly | None:
    content, factors = square.factor_squarefree()
    top, bottom = abs(content.p).isqrt(), content.q.isqrt()
    root = square**0 * top / bottom
    for factor, power in factors:
        root *= factor ** (power // 2)
    return root if root * root == square else None


def common_multiple(values: Iterable[Quotient], one: Poly) -> Poly:
    """The least polynomial that clears all denominators."""
    for value in values:
        if value.bottom is not None:
            one = one * (value.bottom / value.bottom.gcd(one))
    return one


def cleared(value: Quotient, multiple: Poly) -> Poly:
    return value.top * (multiple if value.bottom is None else multiple / value.bottom)


def substituted(value: Quotient, index: int, by: Quotient) -> Quotient:
    def at(poly: Poly) -> Quotient:
        total = Quotient(poly * 0)
        for coefficient in reversed(coefficients(poly, index)):
            total = total * by + Quotient(coefficient)
        return total

    return at(value.top) if value.bottom is None else at(value.top) / at(value.bottom)


def variables_of(forms: Iterable[Form]) -> list[int]:
    return sorted({i for form in forms for poly in form.entries.values() for i in degrees(poly)})


def linked(forms: Sequence[Form], anchor: Form) -> list[Form]:
    """`anchor`, and then the forms that may help it: they share unknowns with it, and all of theirs can cancel."""
    kept = list(forms)
    while True:
        uses: dict[Row, int] = {}
        for form in kept:
            for row in form.entries:
                uses[row] = uses.get(row, 0) + 1
        useful = [form for form in kept if form is anchor or not any(_is_stuck(row, uses) for row in form.entries)]
        if len(useful) == len(kept):
            break
        kept = useful
    reached, others = _unknowns(anchor), {form: _unknowns(form) for form in kept if form is not anchor}
    while more := {name for names in others.values() if not reached.isdisjoint(names) for name in names} - reached:
        reached |= more
    return [anchor, *(form for form, names in others.items() if names <= reached or CONSTANT in form.entries)]


def _is_stuck(row: Row, uses: dict[Row, int]) -> bool:
    return uses[row] == 1 and (len(row) == 1 or any((i, i) not in uses for i in row))


def _unknowns(form: Form) -> set[int]:
    return {i if len(row) == 2 else -1 - i for row in form.entries for i in row}
