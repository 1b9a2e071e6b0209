"""Writes out a gap in the Gram matrix and the unknown scalars, in a context that has only the parameters."""

from __future__ import annotations

from flint import fmpq_mpoly_ctx

from ...kernel.quotients import Quotient
from ...kernel.ring import Vector
from ..scalars.polynomials import Monomial, Poly, Terms, terms
from .facts import Gap
from .forms import CONSTANT, Row
from .roles import Roles

Entries = dict[Row, Quotient]


class Lowering:
    """The context has `spare` generators after those of the parameters."""

    def __init__(self, roles: Roles, spare: int) -> None:
        self.ring, self.roles = roles.ring, roles
        self.context = fmpq_mpoly_ctx.get(("p", len(roles.parameters) + spare), "lex")
        self.generators = {atom: self.context.gen(k) for k, atom in enumerate(sorted(roles.parameters))}
        self.one = self.context.constant(1)
        self.meanings: dict[int, Entries | None] = {}

    def entries(self, gap: Gap) -> Entries | None:
        groups: dict[Monomial, Terms] = {}
        for powers, weight in gap.terms:
            groups.setdefault(self.roles.rest(powers), []).append((powers, weight))
        bottom = None if gap.value.bottom is None else self._poly(terms(gap.value.bottom))
        total: Entries = {}
        for rest, summands in groups.items():
            if (meaning := self.meaning(rest[0][0]) if rest else {CONSTANT: Quotient(self.one)}) is None:
                return None
            factor = Quotient(self._poly(summands), bottom)
            for row, value in meaning.items():
                total[row] = total[row] + value * factor if row in total else value * factor
        return total

    def meaning(self, atom: int) -> Entries | None:
        """Of an unknown scalar or an inner product, or of the square of a root."""
        if atom not in self.meanings:
            part = self.ring.atoms[atom]
            found: Entries | None = None
            if atom not in self.roles.geometric:
                found = {(atom,): Quotient(self.one)}
            elif self.roles.parameters.issuperset(self.roles.inside(atom)):
                if part.op != "sqrt":
                    found = self.inner(self.ring.vector(part.args[0]), self.ring.vector(part.args[-1]))
                elif atom in self.ring.squares and self.roles.shape(square := Gap(self.ring.squares[atom])).is_linear:
                    found = self.entries(square)
            self.meanings[atom] = found
        return self.meanings[atom]

    def inner(self, left: Vector, right: Vector) -> Entries:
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
        bottom = None if value.bottom is None else self._poly(terms(value.bottom))
        return Quotient(self._poly(terms(value.top)), bottom)

    def _poly(self, summands: Terms) -> Poly:
        """Atoms that are not parameters are left out."""
        total = self.one * 0
        for powers, weight in summands:
            term = self.one * weight
            for atom, power in powers:
                if atom in self.generators:
                    term *= self.generators[atom] ** power
            total += term
        return total
