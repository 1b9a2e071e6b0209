"""Multipliers and squares that are polynomials in the orthant's coordinates: one semidefinite problem for all values.

A multiplier is a sum of monomials times squares. In the narrow ansatz the squares hold only the parameters of
unknown sign, which gives many small blocks. The wide one also reaches tight claims whose worst case moves.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from operator import add
from typing import NamedTuple

from flint import fmpq

from ...kernel.quotients import Quotient
from .. import semidefinite
from ..budget import Budget
from ..scalars.polynomials import Poly, degrees
from .forms import (
    CONSTANT,
    Case,
    Combination,
    Form,
    Part,
    Reading,
    Row,
    cleared,
    common_factor,
    common_multiple,
    variables_of,
)
from .orthant import Orthant
from .sampled import indices

_MAX_COST = (0, 450, 1500, 5000)  # about the number of unknowns in the semidefinite problem, by effort
_MAX_BLOCK = (0, 24, 40, 60)
_MAX_VARIABLES = 5
_MAX_RAISE = 4  # of the degree in each coordinate
_NORMAL = ((-1,), ())  # the row that keeps the first multiplier from being zero
_ONE = fmpq(1)
Powers = tuple[int, ...]
Column = dict[tuple[Row, Powers], fmpq]


class Moved(NamedTuple):
    """`factor` times `form` has these entries in the new coordinates. With no form, it is a multiple of a relation."""

    form: Form | None
    factor: Quotient
    entries: dict[Row, Poly]


class Family(NamedTuple):
    """A monomial times a square of a combination of `elements`: monomials, times basis vectors if there is no fact."""

    fact: Moved | None
    weight: Powers
    elements: list[tuple[int, Powers]]


def polynomial_combination(
    reading: Reading, forms: Sequence[Form], cases: Sequence[Case], budget: Budget
) -> Combination | None:
    """Tries the ansatzes from the smallest up, but for those of a lower effort."""
    if len(variables_of(forms)) > _MAX_VARIABLES:
        return None
    search = _Search(reading, forms, cases)
    raises = {
        tuple(extra if is_signed else other for is_signed in search.signed): None
        for extra in range(_MAX_RAISE + 1)
        for other in (0, 2)
    }
    ansatzes = [
        _Ansatz(search, extras, wide) for extras in raises for wide in dict.fromkeys((False, any(search.signed)))
    ]
    for ansatz in sorted(ansatzes, key=lambda ansatz: ansatz.cost):
        if ansatz.fits(budget.effort) and not ansatz.fits(budget.effort - 1) and (combination := ansatz.solve(budget)):
            return combination
    return None


class _Search:
    def __init__(self, reading: Reading, forms: Sequence[Form], cases: Sequence[Case]) -> None:
        self.context, self.orthant, self.basis = reading.context, Orthant(reading), indices(forms)
        one = Quotient(self.context.constant(1))
        self.facts = [self._moved(form, form.entries, one) for form in forms]
        used = {i for fact in self.facts for poly in fact.entries.values() for i in degrees(poly)}
        for leftover in self.orthant.leftovers:
            for form in (form for form in forms if form.fact is None and form.relation == "lt"):
                if set() < degrees(self.orthant.forward(leftover).top).keys() <= used:
                    self.facts.append(self._moved(form, form.entries, leftover))
        rows = dict.fromkeys([*((i, j) for i, j in product(self.basis, repeat=2) if i <= j), CONSTANT])
        rows |= dict.fromkeys(row for form in forms for row in form.entries)
        for relation in reading.relations:
            if degrees(relation.poly)[relation.variable] > 1:
                self.facts += [self._moved(None, {row: relation.poly}, one) for row in rows]
        self.variables = sorted({i for fact in self.facts for poly in fact.entries.values() for i in degrees(poly)})
        self.cases = [self._moved(None, {(i,): p for i, p in case.items()}, one).entries for case in cases]
        self.signed = [i in self.orthant.axes for i in self.variables]

    def _moved(self, form: Form | None, entries: dict[Row, Poly], factor: Quotient) -> Moved:
        values = {row: self.orthant.forward(factor * Quotient(poly)) for row, poly in entries.items()}
        multiple = common_multiple(values.values(), self.context.constant(1))
        polys = {row: cleared(value, multiple) for row, value in values.items() if not value.top.is_zero()}
        common = common_factor(polys.values()) if polys else multiple
        if min(common.coeffs()) < 0 or not degrees(common).keys() <= self.orthant.axes.keys():
            common = common**0
        scale = factor * self.orthant.back(Quotient(multiple, common))
        return Moved(form, scale, {row: poly / common for row, poly in polys.items()})

    def degrees(self, fact: Moved) -> Powers:
        found = [poly.degrees() for poly in fact.entries.values()]
        return tuple(max((int(powers[i]) for powers in found), default=0) for i in self.variables)

    def column(self, entries: dict[Row, Poly]) -> Column:
        return {
            (row, tuple([int(powers[i]) for i in self.variables])): weight
            for row, poly in entries.items()
            for powers, weight in poly.terms()
        }

    def monomial(self, powers: Powers) -> Poly:
        factors = (self.context.gen(i) ** power for i, power in zip(self.variables, powers, strict=True))
        return prod(factors, start=self.context.constant(1))


class _Ansatz:
    def __init__(self, search: _Search, extras: Powers, is_wide: bool) -> None:
        self.search, self.is_wide = search, is_wide
        own = [search.degrees(fact) for fact in search.facts]
        self.top = tuple(max(powers) + extra for extra, *powers in zip(extras, *own, strict=True))
        self.rooms = [tuple(top - power for top, power in zip(self.top, powers, strict=True)) for powers in own]
        count = len(search.basis)
        self.largest = count * prod(top // 2 + 1 for top, signed in self._sides(self.top) if is_wide or not signed)
        blocks = prod(min(top + 1, 2) if is_wide else top + 1 for top, signed in self._sides(self.top) if signed)
        self.cost = blocks * self.largest * (self.largest + 1) // (3 if is_wide else 2)
        if not is_wide and max(extras, default=0) > 2:  # these seldom succeed where a lower degree has failed
            self.cost *= 3

    def _sides(self, room: Powers) -> Iterator[tuple[int, bool]]:
        return zip(room, self.search.signed, strict=True)

    def fits(self, effort: int) -> bool:
        return self.cost <= _MAX_COST[effort] and self.largest <= _MAX_BLOCK[effort]

    def _families(self, fact: Moved | None, room: Powers) -> Iterator[Family]:
        limits = [(min(top, 1) if self.is_wide else top) if signed else 0 for top, signed in self._sides(room)]
        for weight in _box(limits):
            rests = [
                (top - used) // 2 * (self.is_wide or not s)
                for (top, s), used in zip(self._sides(room), weight, strict=True)
            ]
            yield Family(
                fact, weight, [(i, m) for m in _box(rests) for i in (self.search.basis if fact is None else [0])]
            )

    def _block(self, family: Family) -> list[list[Column]]:
        column = family.fact and self.search.column(family.fact.entries)

        def entry(left: tuple[int, Powers], right: tuple[int, Powers]) -> Column:
            powers = tuple(map(sum, zip(family.weight, left[1], right[1], strict=True)))
            if column is None:
                return {((min(left[0], right[0]), max(left[0], right[0])), powers): _ONE}
            return _shifted(column, powers)

        return [[entry(u, v) for v in family.elements[: k + 1]] for k, u in enumerate(family.elements)]

    def _kernel(self, family: Family) -> list[list[fmpq]]:
        """The linear conditions for a square of this family to vanish in the worst cases."""
        conditions = []
        for case in self.search.cases:
            values = [self.search.monomial(powers) * case.get((i,), 0) for i, powers in family.elements]
            conditions += [[value[m] for value in values] for m in dict.fromkeys(m for v in values for m in v.monoms())]
        return conditions

    def _firsts(self) -> tuple[list[Poly], list[Poly]]:
        """The summands of the first multiplier: those that vanish nowhere in the region, and those that may."""
        search, safe, plain = self.search, [], []
        for index, room in zip(search.variables, self.rooms[0], strict=True):
            t, axis = search.context.gen(index), search.orthant.axes.get(index)
            plain.append([t**j for j in range(0, room + 1, 1 if axis else 2)])
            if axis is None:
                safe.append([t**0])
            elif axis.reaches_zero:
                safe.append([(1 + t) ** j for j in range(room if axis.reaches_infinity else 0, room + 1)])
            else:
                safe.append([t**j * (1 + t) ** ((room - j) * axis.reaches_infinity) for j in range(room + 1)])
        one = search.context.constant(1)
        return [prod(parts, start=one) for parts in product(*safe)], [prod(ps, start=one) for ps in product(*plain)]

    def solve(self, budget: Budget) -> Combination | None:
        search, (safe, plain) = self.search, self._firsts()
        families, free = list(self._families(None, self.top)), []
        for fact, room in zip(search.facts[1:], self.rooms[1:], strict=True):
            if fact.form is None or fact.form.relation == "eq":
                column = search.column(fact.entries)
                free += [(fact, powers, _shifted(column, powers)) for powers in _box(room)]
            else:
                families += self._families(fact, room)
        anchor = search.facts[0]

        def first(poly: Poly) -> Column:
            return {**search.column({row: poly * entry for row, entry in anchor.entries.items()}), _NORMAL: _ONE}

        blocks = list(map(self._block, families))
        kernels = {k: self._kernel(family) for k, family in enumerate(families) if family.fact is None}
        problem = semidefinite.Problem({_NORMAL: _ONE}, list(map(first, plain)), [c for *_, c in free], blocks, kernels)
        if semidefinite.support(problem, budget) is None:
            return None
        for firsts in [safe, plain] if safe != plain else [plain]:
            if solution := semidefinite.solve(replace(problem, nonnegative=list(map(first, firsts))), budget):
                multiples = [(anchor, poly * w) for poly, w in zip(firsts, solution.nonnegative, strict=True)]
                multiples += [(f, search.monomial(m) * w) for (f, m, _), w in zip(free, solution.free, strict=True)]
                return list(self._parts(multiples, list(zip(families, solution.squares, strict=True))))
        return None

    def _parts(
        self, multiples: list[tuple[Moved, Poly]], squares: list[tuple[Family, list[semidefinite.Square]]]
    ) -> Iterator[Part]:
        search, back, vectors = self.search, self.search.orthant.back, []
        for family, found in squares:
            for weight, coefficients in found:
                root: dict[int, Poly] = {}
                for (i, powers), coefficient in zip(family.elements, coefficients, strict=True):
                    root[i] = root.get(i, 0) + search.monomial(powers) * coefficient
                if family.fact is not None:
                    multiples.append((family.fact, search.monomial(family.weight) * weight * root[0] ** 2))
                    continue
                values = {i: back(Quotient(poly)) for i, poly in root.items() if not poly.is_zero()}
                multiple = common_multiple(values.values(), search.context.constant(1))
                scale = back(Quotient(search.monomial(family.weight) * weight)) / Quotient(multiple**2)
                vectors.append(Part(scale, {i: cleared(value, multiple) for i, value in values.items()}))
        for fact, poly in multiples:
            if fact.form is not None and not poly.is_zero():
                yield Part(back(Quotient(poly)) * fact.factor, fact.form)
        yield from vectors


def _box(limits: Sequence[int]) -> Iterator[Powers]:
    return product(*(range(limit + 1) for limit in limits))


def _shifted(column: Column, by: Powers) -> Column:
    return {(row, tuple(map(add, powers, by))): weight for (row, powers), weight in column.items()}
