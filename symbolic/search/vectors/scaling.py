"""Sets to 1 the parameters that only fix a unit, such as the smoothness constant, and puts them back afterwards."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from flint import fmpq, fmpz_mat

from ...kernel.quotients import Quotient
from ..scalars.polynomials import Poly, terms
from .candidates import Candidate
from .forms import Combination, Form, Part, Reading, Relation, cleared, common_multiple
from .region import Region

Weights = dict[Hashable, fmpq]  # of each parameter, each ("vector", i), each scalar's row and each form
Product = list[tuple[Hashable, int]]  # names of weights, with exponents
_ZERO = fmpq(0)


class Scaling:
    """`units` maps each parameter that is set to 1 to a scaling under which it alone of them has weight, namely 1."""

    def __init__(self, reading: Reading, forms: Sequence[Form]) -> None:
        self._context = reading.context
        self.units = _units(reading, list(_symmetries(reading, forms)))
        self._originals = {
            replace(form, entries={row: self._fixed(p) for row, p in form.entries.items()}): form for form in forms
        }
        self.forms = list(self._originals)
        conditions = [
            replace(c, value=Quotient(self._fixed(c.value.top), self._fixed(c.value.denominator)))
            for c in reading.region.conditions
        ]
        relations = [Relation(self._fixed(poly), index, fact) for poly, index, fact in reading.relations]
        self.reading = replace(reading, region=Region(reading.region.count, conditions), relations=relations)

    def _fixed(self, poly: Poly) -> Poly:
        return poly.subs(dict.fromkeys(self.units, 1)) if self.units else poly

    def restored(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """The same combinations, for the forms as they were."""
        for candidate in candidates:
            if combination := self._restored(candidate.combination):
                yield candidate._replace(combination=combination)

    def _restored(self, combination: Combination) -> Combination | None:
        first, parts = next(iter(self._originals.values())), []
        try:
            for weight, of in combination:
                if isinstance(of, Form):
                    original = self._originals[of]
                    parts.append(Part(self._ratio(weight, [(first, 1), (original, -1)]), original))
                else:
                    lead = ("vector", min(of))
                    values = {i: self._weighted(c, [(lead, 1), (("vector", i), -1)]) for i, c in of.items()}
                    multiple = common_multiple(values.values(), self._context.constant(1))
                    weight = self._ratio(weight, [(first, 1), (lead, -2)]) / Quotient(multiple**2)
                    parts.append(Part(weight, {i: cleared(value, multiple) for i, value in values.items()}))
        except _Fractional:
            return None
        return parts

    def _ratio(self, value: Quotient, like: Product) -> Quotient:
        return self._weighted(value.top, like) / self._weighted(value.denominator, [])

    def _weighted(self, poly: Poly, like: Product) -> Quotient:
        """`poly` made homogeneous, with the weight of the product `like`."""
        total = Quotient(poly * 0)
        for (powers, coefficient), exponents in zip(terms(poly), poly.monoms(), strict=True):
            term = Quotient(self._context.term(coefficient, exponents))
            for unit, weights in self.units.items():
                wanted = sum((weights.get(name, _ZERO) * times for name, times in like), _ZERO)
                if (missing := wanted - sum(weights.get(i, _ZERO) * power for i, power in powers)).q != 1:
                    raise _Fractional
                factor = Quotient(self._context.gen(unit) ** int(abs(missing)))
                term = term * factor if missing > 0 else term / factor
            total += term
        return total


class _Fractional(Exception):
    """A unit would need a root."""


def _symmetries(reading: Reading, forms: Sequence[Form]) -> Iterator[Weights]:
    """A basis of the weights under which every form and every condition is homogeneous."""
    equations: list[Product] = []
    for form in forms:
        for row, poly in form.entries.items():
            unknowns: Product = [(("vector", i) if len(row) == 2 else row, 1) for i in row]
            equations += [[*powers, *unknowns, (form, -1)] for powers, _ in terms(poly)]
    values = [condition.value for condition in reading.region.conditions]
    for poly in [
        *(p for value in values for p in (value.top, value.denominator)),
        *(r.poly for r in reading.relations),
    ]:
        monomials = [powers for powers, _ in terms(poly)]
        equations += [[*powers, *((i, -power) for i, power in monomials[0])] for powers in monomials[1:]]
    names = {name: k for k, name in enumerate(dict.fromkeys(name for equation in equations for name, _ in equation))}
    matrix = fmpz_mat(len(equations), len(names))
    for k, equation in enumerate(equations):
        for name, times in equation:
            matrix[k, names[name]] += times
    kernel, count = matrix.nullspace()
    for column in range(count):
        yield {name: fmpq(kernel[k, column]) for name, k in names.items()}


def _units(reading: Reading, symmetries: list[Weights]) -> dict[int, Weights]:
    region, units = reading.region, dict[int, Weights]()
    solved = {relation.variable for relation in reading.relations}
    positive = [i for i in range(region.count) if i not in solved and region.sign(reading.context.gen(i)) > 0]
    while symmetries:
        weights = symmetries.pop()
        options = [i for i in positive if weights.get(i)]
        if not options:
            continue
        unit = min(options, key=lambda i: (abs(weights[i]), not region.signs(reading.context.gen(i)).all(), -i))
        weights = {name: weight / weights[unit] for name, weight in weights.items()}
        for other in (*symmetries, *units.values()):
            other.update({name: weight - other[unit] * weights[name] for name, weight in other.items()})
        units[unit] = weights
    return units
