"""Reads relations as forms: squares the facts about norms, and sets aside those about parameters alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations

from ...kernel.axioms import axiom
from ...kernel.quotients import Quotient
from ...kernel.rules import Axiom
from ...kernel.sorts import NATURAL
from ...kernel.terms import Term, make
from ..scalars.polynomials import Poly
from .facts import Facts, Gap
from .forms import CONSTANT, Form, Reading, cleared, common_multiple
from .lengths import quotient_term
from .lowering import Entries, Lowering
from .region import Condition, Region
from .relations import with_relations
from .roles import Roles

_MAX_PAIRED = 5  # norms that are parameters; Cauchy-Schwarz is added for each two of them


class Style(Enum):
    """Which norms and inner products become parameters."""

    MODEST = auto()  # those that the focus needs; a fact that would need more is left out
    WHOLE = auto()  # those that any fact needs
    LENGTHS = auto()  # every norm that is not squared


@lru_cache(maxsize=64)
def read(facts: Facts, style: Style = Style.MODEST) -> Reading:
    """A style that makes no difference gives the very reading that the modest one does."""
    roles = _roles(facts, style)
    if style is not Style.MODEST and roles.parameters == _roles(facts, Style.MODEST).parameters:
        return read(facts)
    return _Reader(roles, facts.gaps).reading(facts.focus)


@lru_cache(maxsize=16)
def _roles(facts: Facts, style: Style) -> Roles:
    substantial = [gap for gap in facts.gaps if not _is_licence(gap)]
    aims = [gap for gap in substantial if gap.fact in facts.focus]
    return Roles(
        facts.ring, facts.gaps, aims, aims if style is Style.MODEST else substantial, style is not Style.LENGTHS
    )


def _is_licence(gap: Gap) -> bool:
    return gap.fact is not None and gap.fact.op == "ne" and gap.fact.args[0].sort.is_scalar


class _Reader:
    def __init__(self, roles: Roles, gaps: list[Gap]) -> None:
        self.ring, self.roles, self.gaps = roles.ring, roles, gaps
        self.promoted = sorted(roles.parameters & roles.geometric)
        count = len(self.promoted)
        self.lowering = Lowering(roles, len(gaps) + count + min(count, _MAX_PAIRED) ** 2 + 4)
        self.one = self.lowering.one

    def reading(self, focus: tuple[Term, ...]) -> Reading:
        plain = {gap.fact: gap for gap in self.gaps if gap.fact and self.roles.parameters.issuperset(gap.atoms)}
        found = (
            self._fact(g, g.fact)
            for g in self.gaps
            if g.fact and (g.fact not in plain or g.fact in focus or not g.terms)
        )
        forms = [*filter(None, found), *self._definitions(), Form({CONSTANT: self.one}, self.one, "lt")]
        forms, conditions, relations = with_relations(forms, *self._on_parameters(plain))
        region = Region(len(self.roles.parameters), conditions)
        forms = [_over_positive(form, region) for form in forms]
        strict = [form for form in reversed(forms) if form.relation == "lt"]
        anchors = [form for form in strict if form.source in focus or not form.entries] or strict
        parameters = [self.ring.atoms[atom] for atom in self.lowering.generators]
        context, basis = self.lowering.context, self.ring.basis
        return Reading(context, parameters, basis, forms, anchors, relations, region, list(plain), self._squares())

    def _on_parameters(self, plain: dict[Term, Gap]) -> tuple[list[Condition], list[tuple[Poly, Term | None]]]:
        values = {fact: self.lowering.moved(gap.value) for fact, gap in plain.items()}
        conditions = [Condition(value, fact.op != "le") for fact, value in values.items() if fact.op != "eq"]
        equations: list[tuple[Poly, Term | None]] = [(v.top, fact) for fact, v in values.items() if fact.op == "eq"]
        for atom, generator in self.lowering.generators.items():
            part, square = self.ring.atoms[atom], self.ring.squares.get(atom)
            if part.op in ("norm", "sqrt", "exp", "abs") or part.sort == NATURAL:
                conditions.append(Condition(Quotient(generator), part.op == "exp"))
            if part.op == "sqrt" and square and self.roles.parameters.issuperset(Gap(square).atoms):
                equations.append(((Quotient(generator**2) - self.lowering.moved(square)).top, None))
        return conditions, equations

    def _squares(self) -> list[Entries]:
        meanings = (self.lowering.meanings.get(atom) for atom in self.ring.norms)
        return [entries for entries in meanings if entries and len(entries) > 1]

    def _fact(self, gap: Gap, fact: Term) -> Form | None:
        relation, shape = "lt" if fact.op == "ne" else fact.op, self.roles.shape(gap)
        if not self.roles.parameters.issuperset(self.roles.forced(gap)):
            return None
        if shape.is_linear:
            return self._form(self.lowering.entries(gap), relation, fact)
        if not shape.can_be_squared or fact.op == "ne":
            return None
        small, big = self._sides(gap, fact, shape.roots)
        squared = Gap(self.ring.reduce(self.ring.scalar(big) ** 2 - self.ring.scalar(small) ** 2))
        if not (self.roles.shape(squared).is_linear and self.roles.parameters.issuperset(squared.divisors)):
            return None
        form = self._form(self.lowering.entries(squared), relation, make(relation, small**2, big**2))
        return form and replace(form, squared_from=(fact, small, big))

    def _sides(self, gap: Gap, fact: Term, roots: list[int]) -> tuple[Term, Term]:
        """Two terms whose difference is the gap, and whose squares have no norm to the first power."""
        shapes = [self.roles.shape(Gap(self.ring.scalar(side))) for side in fact.args]
        if all(len(shape.roots) + shape.has_constant <= 1 and not shape.linear for shape in shapes):
            return fact.args[0], fact.args[1]
        roots = sorted(roots, key=lambda root: len(gap.value.top.derivative(root)))
        generator = self.ring.context.gen(roots[0])
        first = Quotient(gap.value.top.derivative(roots[0]) * generator, gap.value.bottom)
        # The sign where the parameters are small, as it is for 1 - ηγ.
        is_big = first.top.coeffs()[-1] * first.denominator.coeffs()[-1] > 0
        big = first if is_big else gap.value - first
        return quotient_term(big - gap.value, self.ring.atoms), quotient_term(big, self.ring.atoms)

    def _definitions(self) -> Iterator[Form]:
        """What ties the geometric parameters to the Gram matrix."""
        atoms, lowering, forms = self.ring.atoms, self.lowering, []
        for atom in self.promoted:
            if (entries := lowering.meaning(atom)) and entries.keys() != {CONSTANT}:
                value = Quotient(lowering.generators[atom] ** (2 if atom in self.roles.roots else 1))
                constant = entries[CONSTANT] - value if CONSTANT in entries else -value
                forms.append(self._form(entries | {CONSTANT: constant}, "eq"))
        yield from filter(None, forms)
        norms = [atom for atom in self.promoted if atoms[atom].op == "norm" and lowering.meaning(atom)]
        for first, second in combinations(norms if len(norms) <= _MAX_PAIRED else [], 2):
            pair = atoms[first].args[0], atoms[second].args[0]
            if pair[0].sort == pair[1].sort:
                lengths = {CONSTANT: Quotient(lowering.generators[first] * lowering.generators[second])}
                inner = lowering.inner(*map(self.ring.vector, pair))
                signed = {row: -value for row, value in inner.items()}, inner
                for fact, entries in zip(axiom("cauchy_schwarz", pair).args, signed, strict=True):
                    if form := self._form(entries | lengths, "le", fact):
                        yield replace(form, axiom=Axiom("cauchy_schwarz", pair))

    def _form(self, entries: Entries | None, relation: str, fact: Term | None = None) -> Form | None:
        if entries is None:
            return None
        bottom = common_multiple(entries.values(), self.one)
        polys = {row: cleared(value, bottom) for row, value in entries.items() if not value.top.is_zero()}
        return Form(polys, bottom, relation, fact) if polys or relation == "lt" else None


def _over_positive(form: Form, region: Region) -> Form:
    if (sign := region.sign(form.bottom)) == 1:
        return form
    factor = sign or form.bottom
    return replace(form, entries={row: p * factor for row, p in form.entries.items()}, bottom=form.bottom * factor)
