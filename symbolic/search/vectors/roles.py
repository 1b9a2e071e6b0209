"""Decides which atoms are parameters, so that the facts are linear in the rest and in the inner products.

A step size is a parameter, and a function value is not. A norm becomes one only where squaring cannot remove it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...kernel.sorts import REAL
from ..scalars.polynomials import Monomial
from .facts import Gap
from .lengths import Lengths, is_geometric


class Shape(NamedTuple):
    """What is left of a gap's monomials without the parameters."""

    roots: list[int]  # norms to the first power
    linear: list[int]  # other scalars, inner products and squared norms
    products: list[list[int]]
    has_constant: bool

    @property
    def is_linear(self) -> bool:
        return not self.products and not self.roots

    @property
    def can_be_squared(self) -> bool:
        return not self.products and not self.linear and 0 < len(self.roots) <= 2 - self.has_constant


class Roles:
    """The facts in `demanding` are made linear at any price; the others only by making plain scalars parameters."""

    def __init__(
        self, ring: Lengths, gaps: Sequence[Gap], focus: Sequence[Gap], demanding: Sequence[Gap], squaring: bool = True
    ) -> None:
        self.ring, self._squaring = ring, squaring
        self.roots = {i for i, atom in enumerate(ring.atoms) if atom.op in ("norm", "sqrt") and is_geometric(atom)}
        self.geometric = self.roots | {i for i, atom in enumerate(ring.atoms) if atom.op == "inner"}
        self.parameters = {
            i for i, atom in enumerate(ring.atoms) if atom.sort != REAL or atom.op in ("sqrt", "exp", "pi")
        } - self.geometric
        self._inside: dict[int, list[int]] = {}
        self._uses = Counter(i for gap in gaps for i in gap.atoms)
        spatial = [gap for gap in gaps if gap in focus or not self.geometric.isdisjoint(gap.atoms)]
        for gap in gaps:
            self._promote(self.forced(gap), gap in demanding)
            for powers, _ in gap.terms:
                is_weighted = any(i in self.geometric for i, _ in powers)
                self._promote([i for i, e in powers if is_weighted or (e > 1 and gap in spatial)], False)
        for gap in spatial:  # squaring may bring out a radicand, which then has to be linear
            has_length = any(i in self.roots and power == 1 for powers, _ in gap.terms for i, power in powers)
            for powers, _ in gap.terms:
                for radicand in (Gap(ring.squares[i]) for i, _ in powers if i in ring.squares.keys() - self.geometric):
                    is_alone = len(gap.terms) == 2 and has_length and self.geometric.isdisjoint(i for i, _ in powers)
                    self._promote(radicand.divisors if is_alone else radicand.atoms, False)
        self._values = {
            i for gap in spatial if not self.geometric.isdisjoint(linear := self.shape(gap).linear) for i in linear
        }
        self._values = self._tied(self._values, gaps)
        while any(self._linearise(gap, gap in demanding) for gap in spatial):
            pass
        # Scalars that no chain of facts ties to an unknown can only serve to bound the parameters.
        self._promote(set(self._uses) - self._tied({i for gap in spatial for i in gap.atoms}, gaps), False)

    def inside(self, atom: int) -> list[int]:
        """The atoms that must be parameters for the definition of a geometric atom to be linear."""
        if atom not in self._inside:
            part = self.ring.atoms[atom]
            if part.op == "sqrt":
                found = self._under_root(Gap(self.ring.squares[atom])) if atom in self.ring.squares else []
            else:
                values = [c for arg in part.args for c in self.ring.vector(arg).values()]
                found = [i for c in values if c.bottom is not None or not c.top.is_constant() for i in Gap(c).atoms]
            self._inside[atom] = found
        return self._inside[atom]

    def _under_root(self, radicand: Gap) -> list[int]:
        def degree(powers: Monomial) -> int:
            return sum(power * (1 if i in self.roots else 2) for i, power in powers if i in self.geometric)

        is_linear = all(degree(powers) in (0, 2) for powers, _ in radicand.terms)
        return [*self.forced(radicand), *(i for i in radicand.atoms if not is_linear or i not in self.geometric)]

    def forced(self, gap: Gap) -> list[int]:
        return [*gap.divisors, *(j for i in gap.atoms if i in self.geometric for j in self.inside(i))]

    def shape(self, gap: Gap) -> Shape:
        roots, linear, products, has_constant = list[int](), list[int](), [], False
        for powers in dict.fromkeys(self.rest(powers) for powers, _ in gap.terms):
            if not powers:
                has_constant = True
            elif len(powers) > 1 or powers[0][1] > 1 + (powers[0][0] in self.roots):
                products.append([i for i, _ in powers])
            else:
                (roots if powers[0][0] in self.roots and powers[0][1] == 1 else linear).append(powers[0][0])
        return Shape(roots, linear, products, has_constant)

    def rest(self, powers: Monomial) -> Monomial:
        return tuple([power for power in powers if power[0] not in self.parameters])

    def _promote(self, atoms: Iterable[int], at_any_price: bool) -> bool:
        new = {i for i in atoms if at_any_price or i not in self.geometric} - self.parameters
        self.parameters |= new
        return bool(new)

    def _linearise(self, gap: Gap, at_any_price: bool) -> bool:
        """Promote something that stands in the way of `gap`, and say whether there was anything."""
        shape = self.shape(gap)
        if shape.products:
            partners = Counter(i for atoms in shape.products for i in atoms)
            unsquared = {i for powers, _ in gap.terms for i, e in powers if i in self.roots and e % 2}
            best = max(
                partners,
                key=lambda i: (i not in self.geometric, i in unsquared, partners[i], i in self.roots, self._uses[i]),
            )
            return self._promote([best], at_any_price)
        if not self._squaring and not shape.linear:
            return self._promote(shape.roots, at_any_price)
        if not shape.roots or shape.can_be_squared:
            return False
        if shape.linear and self._values.isdisjoint(shape.linear):
            return self._promote(shape.linear, at_any_price)
        alone = [self.ring.scalar(side).top for side in reversed(gap.fact.args)] if gap.fact else []
        kept = next((i for top in alone if len(top) == 1 for i in shape.roots if top.degrees()[i]), shape.roots[0])
        return self._promote([i for i in shape.roots if shape.linear or i != kept], at_any_price)

    def _tied(self, start: set[int], gaps: Sequence[Gap]) -> set[int]:
        """The unknowns that a chain of facts without vectors leads to."""
        tied, links = start - self.parameters, [gap.atoms for gap in gaps if self.geometric.isdisjoint(gap.atoms)]
        while more := {i for atoms in links if not tied.isdisjoint(atoms) for i in atoms} - self.parameters - tied:
            tied |= more
        return tied
