"""Reads relations as forms: squares the facts about norms, and sets aside those about parameters alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations

from flint import fmpq, fmpq_mpoly_ctx

from ...kernel.axioms import axiom
from ...kernel.quotients import Quotient
from ...kernel.ring import Vector
from ...kernel.rules import Axiom
from ...kernel.sorts import NATURAL
from ...kernel.terms import Term, make
from ..scalars.polynomials import Monomial, Poly, coefficients, degrees
from .forms import CONSTANT, Form, Reading, Relation, Row, cleared, common_multiple
from .lengths import Lengths, lower, quotient_term
from .region import Condition, Region
from .roles import Gap, Roles

_MAX_PAIRED = 5  # norms that are parameters; Cauchy-Schwarz is added for each two of them
Entries = dict[Row, Quotient]


class Style(Enum):
    """Which norms and inner products become parameters."""

    MODEST = auto()  # those that the focus needs; a fact that would need more is left out
    WHOLE = auto()  # those that any fact needs
    LENGTHS = auto()  # every norm that is not squared


@lru_cache(maxsize=64)
def read(facts: tuple[Term, ...], focus: tuple[Term, ...], given: tuple[Term, ...], style: Style) -> Reading | None:
    """None if the style gives nothing that the modest one does not."""
    roles = _roles(facts, focus, given, style)
    if style is not Style.MODEST and roles.parameters == _roles(facts, focus, given, Style.MODEST).parameters:
        return None
    return _Reader(roles.ring, roles, gaps_of(facts, given)[1]).reading(focus)


@lru_cache(maxsize=16)
def _roles(facts: tuple[Term, ...], focus: tuple[Term, ...], given: tuple[Term, ...], style: Style) -> Roles:
    ring, gaps = gaps_of(facts, given)
    substantial = [gap for gap in gaps if not _is_licence(gap)]
    aims = [gap for gap in substantial if gap.fact in focus]
    return Roles(ring, gaps, aims, aims if style is Style.MODEST else substantial, style is not Style.LENGTHS)


@lru_cache(maxsize=16)
def gaps_of(facts: tuple[Term, ...], given: tuple[Term, ...]) -> tuple[Lengths, list[Gap]]:
    ring = lower(facts, given)
    return ring, [Gap(ring.gap(fact), fact) for fact in facts]


def _is_licence(gap: Gap) -> bool:
    return gap.fact is not None and gap.fact.op == "ne" and gap.fact.args[0].sort.is_scalar


class _Reader:
    def __init__(self, ring: Lengths, roles: Roles, gaps: list[Gap]) -> None:
        self.ring, self.roles, self.gaps = ring, roles, gaps
        self.places = {atom: place for place, atom in enumerate(sorted(roles.parameters))}
        self.promoted = [atom for atom in self.places if atom in roles.geometric]
        spare = len(gaps) + len(self.promoted) + _MAX_PAIRED**2 * (len(self.promoted) > 1) + 4
        self.context = fmpq_mpoly_ctx.get(("p", len(self.places) + spare), "lex")
        self.one = self.context.constant(1)
        self._meanings: dict[int, Entries | None] = {}

    def reading(self, focus: tuple[Term, ...]) -> Reading:
        forms, conditions, equations = [], [], []
        for gap in self.gaps:
            assert gap.fact is not None
            if is_plain := self.roles.parameters.issuperset(gap.atoms):
                if gap.fact.op == "eq":
                    equations.append((self.moved(gap.value).top, gap.fact))
                else:
                    conditions.append(Condition(self.moved(gap.value), gap.fact.op != "le"))
            if (not is_plain or gap.fact in focus) and (form := self.fact(gap, gap.fact)):
                forms.append(form)
        forms += self.definitions()
        forms.append(Form({CONSTANT: self.one}, self.one, "lt"))
        for atom, place in self.places.items():
            part = self.ring.atoms[atom]
            if part.op in ("norm", "sqrt", "exp", "abs") or part.sort == NATURAL:
                conditions.append(Condition(Quotient(self.context.gen(place)), part.op == "exp"))
            if part.op == "sqrt" and atom in self.ring.squares:
                if self.roles.parameters.issuperset(Gap(square := self.ring.squares[atom]).atoms):
                    equations.append(((Quotient(self.context.gen(place) ** 2) - self.moved(square)).top, None))
        return self._solved(forms, conditions, equations, focus)

    def _solved(
        self,
        forms: list[Form],
        conditions: list[Condition],
        equations: list[tuple[Poly, Term | None]],
        focus: tuple[Term, ...],
    ) -> Reading:
        relations: list[Relation] = []
        used = {i for form in forms for poly in form.entries.values() for i in degrees(poly)} if equations else set()
        for poly, fact in equations:
            for relation in relations:
                poly = relation.reduced(poly)
            powers = degrees(poly)
            monic = [i for i in powers if coefficients(poly, i)[-1].is_constant()]
            if monic and (fact is not None or max(powers) in used):
                index = min(monic, key=lambda i: (powers[i], -i))
                relations.append(Relation(poly, index, fact))
                if powers[index] == 2:
                    conditions.append(Condition(Quotient(poly), solved=index))
            elif powers and powers[max(powers)] == 2:
                conditions.append(Condition(Quotient(poly), solved=max(powers)))
        parameters = [self.ring.atoms[atom] for atom in self.places]
        bare = Reading(self.context, parameters, self.ring.basis, [], [], relations, Region(0, []))
        if relations:
            conditions = [c if c.solved is not None else _reduced_condition(c, bare) for c in conditions]
            forms = [_reduced_form(form, bare) for form in forms]
        region = Region(len(parameters), conditions)
        forms = [_over_positive(form, region) for form in forms]
        strict = [form for form in forms if form.relation == "lt"]
        aimed = [form for form in reversed(strict) if form.source in focus or not form.entries]
        anchors = aimed or sorted(reversed(strict), key=lambda form: form.fact is not None)
        return replace(bare, forms=forms, anchors=anchors, region=region, squares=self.squares())

    def squares(self) -> list[dict[Row, Poly]]:
        meanings = (self._meanings.get(atom) for atom in self.ring.norms)
        forms = (self.form(entries, "le") for entries in meanings if entries and len(entries) > 1)
        return [form.entries for form in forms if form and form.bottom.is_one()]

    def fact(self, gap: Gap, fact: Term) -> Form | None:
        relation, shape = "lt" if fact.op == "ne" else fact.op, self.roles.shape(gap)
        if not self.roles.parameters.issuperset(self.roles.forced(gap)):
            return None
        if shape.is_linear:
            return self.form(self.entries(gap), relation, fact)
        if not shape.can_be_squared or fact.op == "ne":
            return None
        small, big = self._sides(gap, fact, shape.roots)
        squared = Gap(self.ring.reduce(self.ring.scalar(big) ** 2 - self.ring.scalar(small) ** 2))
        form = self.form(self.entries(squared), relation, make(relation, small**2, big**2))
        return form and replace(form, squared_from=(fact, small, big))

    def _sides(self, gap: Gap, fact: Term, roots: list[int]) -> tuple[Term, Term]:
        """Two terms whose difference is the gap, and whose squares have no norm to the first power."""
        shapes = [self.roles.shape(Gap(self.ring.scalar(side))) for side in fact.args]
        if all(len(shape.roots) + shape.has_constant <= 1 and not shape.linear for shape in shapes):
            return fact.args[0], fact.args[1]
        generator = self.ring.context.gen(roots[0])
        first = Quotient(gap.value.top.derivative(roots[0]) * generator, gap.value.bottom)
        is_big = any(roots[0] in shape.roots for shape in shapes[1:])
        big = first if is_big else gap.value - first
        return quotient_term(big - gap.value, self.ring.atoms), quotient_term(big, self.ring.atoms)

    def definitions(self) -> Iterator[Form]:
        """What ties the geometric parameters to the Gram matrix."""
        atoms = self.ring.atoms
        for atom in self.promoted:
            value = self.context.gen(self.places[atom]) ** (2 if atom in self.roles.roots else 1)
            if (
                (entries := self.meaning(atom))
                and entries.keys() != {CONSTANT}
                and (form := self.form(_sum(entries, {CONSTANT: Quotient(-value)}), "eq"))
            ):
                yield form
        norms = [atom for atom in self.promoted if atoms[atom].op == "norm" and self.meaning(atom)]
        for first, second in combinations(norms if len(norms) <= _MAX_PAIRED else [], 2):
            pair = atoms[first].args[0], atoms[second].args[0]
            if pair[0].sort == pair[1].sort:
                lengths = Quotient(self.context.gen(self.places[first]) * self.context.gen(self.places[second]))
                inner = self._inner(*map(self.ring.vector, pair))
                for fact, sign in zip(axiom("cauchy_schwarz", pair).args, (-self.one, self.one), strict=True):
                    if form := self.form(_sum({CONSTANT: lengths}, inner, Quotient(sign)), "le", fact):
                        yield replace(form, axiom=Axiom("cauchy_schwarz", pair))

    def form(self, entries: Entries | None, relation: str, fact: Term | None = None) -> Form | None:
        if entries is None:
            return None
        bottom = common_multiple(entries.values(), self.one)
        polys = {row: cleared(value, bottom) for row, value in entries.items() if not value.top.is_zero()}
        return Form(polys, bottom, relation, fact) if polys or relation == "lt" else None

    def entries(self, gap: Gap) -> Entries | None:
        groups: dict[Monomial, list[tuple[Monomial, fmpq]]] = {}
        for powers, weight in gap.terms:
            groups.setdefault(self.roles.rest(powers), []).append((powers, weight))
        bottom = None if gap.value.bottom is None else self._poly(Gap(Quotient(gap.value.bottom)).terms)
        total: Entries = {}
        for rest, terms in groups.items():
            if (meaning := self.meaning(rest[0][0]) if rest else {CONSTANT: Quotient(self.one)}) is None:
                return None
            total = _sum(total, meaning, Quotient(self._poly(terms), bottom))
        return total

    def meaning(self, atom: int) -> Entries | None:
        """Of an unknown scalar or an inner product, or of the square of a root."""
        if atom not in self._meanings:
            part, found = self.ring.atoms[atom], None
            if atom not in self.roles.geometric:
                found = {(atom,): Quotient(self.one)}
            elif self.roles.parameters.issuperset(self.roles.inside(atom)):
                if part.op != "sqrt":
                    found = self._inner(self.ring.vector(part.args[0]), self.ring.vector(part.args[-1]))
                elif atom in self.ring.squares and self.roles.shape(square := Gap(self.ring.squares[atom])).is_linear:
                    found = self.entries(square)
            self._meanings[atom] = found
        return self._meanings[atom]

    def _inner(self, left: Vector, right: Vector) -> Entries:
        total: Entries = {}
        moved = [(j, self.moved(c)) for j, c in right.items()]
        for i, a in moved if left is right else [(i, self.moved(c)) for i, c in left.items()]:
            for j, b in moved:
                row = (i, j) if i <= j else (j, i)
                total[row] = total[row] + a * b if row in total else a * b
        return total

    def moved(self, value: Quotient) -> Quotient:
        """A function of the parameters, in the reading's own context."""
        if value.bottom is None and value.top.is_constant():
            return Quotient(self.context.constant(value.top.leading_coefficient()))
        bottom = None if value.bottom is None else self._poly(Gap(Quotient(value.bottom)).terms)
        return Quotient(self._poly(Gap(Quotient(value.top)).terms), bottom)

    def _poly(self, terms: list[tuple[Monomial, fmpq]]) -> Poly:
        total = self.one * 0
        for powers, weight in terms:
            term = self.one * weight
            for atom, power in powers:
                if atom in self.places:
                    term *= self.context.gen(self.places[atom]) ** power
            total += term
        return total


def _sum(total: Entries, more: Entries, factor: Quotient | None = None) -> Entries:
    total = dict(total)
    for row, value in more.items():
        scaled = value if factor is None else value * factor
        total[row] = total[row] + scaled if row in total else scaled
    return total


def _reduced_condition(condition: Condition, reading: Reading) -> Condition:
    top, bottom = reading.reduced(condition.value.top), reading.reduced(condition.value.denominator)
    return Condition(Quotient(top, None if bottom.is_zero() else bottom), condition.is_strict)


def _reduced_form(form: Form, reading: Reading) -> Form:
    entries = {row: rest for row, poly in form.entries.items() if not (rest := reading.reduced(poly)).is_zero()}
    return replace(form, entries=entries, bottom=reading.reduced(form.bottom))


def _over_positive(form: Form, region: Region) -> Form:
    if (sign := region.sign(form.bottom)) == 1:
        return form
    factor = sign or form.bottom
    return replace(form, entries={row: p * factor for row, p in form.entries.items()}, bottom=form.bottom * factor)
