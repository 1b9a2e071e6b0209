"""The inverse of a divisor, through one atom for each of its irreducible factors, so that denominators stay small."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mpoly

from ...symbolic.kernel.terms import ZERO, Term
from ..errors import NotExportable
from ..notation.printing import is_count, minus
from .sharing import literal

if TYPE_CHECKING:
    from .algebra import Calculation


class Inverses:
    def __init__(self, work: Calculation) -> None:
        self._work = work
        self._done: dict[Term, str] = {}
        self._atoms: dict[str, tuple[str, fmpq]] = {}  # by irreducible factor f: the atom 1/(c f), and c

    def of(self, divisor: Term) -> str:
        if divisor not in self._done:
            self._done[divisor] = self._invert(divisor)
        return self._done[divisor]

    def _invert(self, divisor: Term) -> str:
        work = self._work
        ring, step = work.ring, work.step
        if is_count(divisor):
            return step("Rep.inv_nat", work.values, literal(divisor.data.p))
        if divisor.op == "mul" and all(ring.is_nonzero(ring.scalar(arg)) for arg in divisor.args):
            return reduce(lambda left, right: step("Rep.inv_mul", left, right), [self.of(a) for a in divisor.args])
        if divisor.op == "pow" and is_count(divisor.args[1]) and ring.is_nonzero(ring.scalar(divisor.args[0])):
            return step("Rep.inv_pow", self.of(divisor.args[0]), literal(divisor.args[1].data.p))
        whole, value = work.scalar(divisor), ring.scalar(divisor)
        scale, factors = value.top.factor()
        if value.bottom is None and [times for _, times in factors] == [1] and str(factors[0][0]) not in self._atoms:
            return self._inverse_atom(divisor, factors[0][0], scale)
        atoms = []
        for factor, times in factors:
            if str(factor) not in self._atoms:
                self._inverse_atom(work.polynomial(factor), factor, fmpq(1))
            atom, own_scale = self._atoms[str(factor)]
            atoms += [atom] * int(times)
            scale /= own_scale ** int(times)
        rest = work.scalar(work.polynomial(value.denominator / scale))
        return work.check("reciprocal", whole, reduce(lambda left, atom: step("Rep.mul", left, atom), atoms, rest))

    def _inverse_atom(self, divisor: Term, factor: fmpq_mpoly, scale: fmpq) -> str:
        work = self._work
        whole, nonzero = work.scalar(divisor), self._nonzero(divisor, factor)
        name = work.define(f"{work.printer.argument(divisor)}⁻¹", whole, "inverse", whole, nonzero)
        self._atoms[str(factor)] = name, scale
        return name

    def _nonzero(self, divisor: Term, factor: fmpq_mpoly) -> str:
        work = self._work
        if fact := next((f for f in work.given if f.op == "lt" and f.args == (ZERO, divisor)), None):
            return f"(ne_of_pos {work.given[fact]})"
        if fact := next((f for f in work.given if f.op == "ne" and f.args == (divisor, ZERO)), None):
            return work.given[fact]
        if fact := next((f for f in work.given if f.op == "ne" and f.args == (divisor**2, ZERO)), None):
            return f"(ne_of_square {work.given[fact]})"
        for fact, proof in work.given.items():
            gap = work.gap(fact)
            if fact.op != "le" and not gap.top.is_zero() and (gap.top % factor).is_zero():
                work.scalar(difference := minus(fact.args[1], fact.args[0]))
                rest = gap / work.ring.scalar(divisor)
                same = work.equal(difference, divisor * (work.polynomial(rest.top) / work.polynomial(rest.denominator)))
                return work.step("ne_of_factor", proof if fact.op == "ne" else f"(ne_of_less {proof})", same)
        raise NotExportable("no fact shows that a divisor is not zero")
