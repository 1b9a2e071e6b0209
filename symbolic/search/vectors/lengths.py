"""A ring in which norms and inner products stay as they were written, as atoms."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache

from ...kernel.quotients import Quotient
from ...kernel.ring import Ring, Vector
from ...kernel.terms import Term, make, number, product, total
from ..scalars.polynomials import Poly, as_term


class Lengths(Ring):
    """Atoms that differ only in the order or the signs of their vectors are one atom, as they are to the kernel."""

    def _open(self, part: Term) -> Quotient | None:
        if part.op not in ("norm", "inner"):
            return super()._open(part)
        vectors = [self.vector(arg) for arg in part.args]
        if not all(vectors):
            return self.number(0)
        lines, signs = zip(*map(_line, vectors), strict=True)
        if part.op == "norm":
            return self._atom(lines, part)
        if lines[0] == lines[1]:
            return self.scalar(make("norm", part.args[0])) ** 2 * self.number(signs[0] * signs[1])
        key, sign = frozenset(lines), signs[0] * signs[1]
        if (key, -sign) in self._generators:
            return -self._generators[key, -sign]
        return self._atom((key, sign), part)

    def _square(self, part: Term) -> Quotient | None:
        return None if part.op == "norm" else super()._square(part)

    @property
    def norms(self) -> dict[int, Term]:
        return {i: atom for i, atom in enumerate(self.atoms) if atom.op == "norm"}

    def gap(self, fact: Term) -> Quotient:
        """What a relation says is positive, non-negative or zero. Between vectors, the relation must be `!=`."""
        left, right = fact.args
        if left.sort.is_vector:
            return self.scalar(make("norm", right - left)) ** 2
        difference = self.scalar(right) - self.scalar(left)
        return self.reduce(difference * difference if fact.op == "ne" else difference)


def _line(vector: Vector) -> tuple[Hashable, int]:
    is_positive = vector[min(vector)].top.leading_coefficient() > 0
    return frozenset((i, str(c if is_positive else -c)) for i, c in vector.items()), 1 if is_positive else -1


def lower(facts: Sequence[Term], given: Sequence[Term]) -> Lengths:
    """A ring with room for the gaps of `facts`."""
    sides = [
        fact.args if fact.args[0].sort.is_scalar else [make("norm", fact.args[1] - fact.args[0])] for fact in facts
    ]
    ring = Lengths.of([side for pair in sides for side in pair], given, size=16 if len(facts) < 16 else 64)
    assert isinstance(ring, Lengths)
    return ring


@lru_cache(maxsize=1 << 14)
def measures(part: Term) -> frozenset[Term]:
    """The outermost norms, inner products and relations between vectors, outside any binder or function's argument."""
    if part.op in ("norm", "inner") or (part.op in ("eq", "ne") and part.args[0].sort.is_vector):
        return frozenset([part])
    return frozenset() if part.op in ("lambda", "apply") else frozenset().union(*map(measures, part.args))


def is_geometric(part: Term) -> bool:
    return bool(measures(part))


@lru_cache(maxsize=1 << 14)
def plain_norms(part: Term) -> tuple[Term, ...]:
    """The outermost norms that are written with no power."""
    if part.op == "norm":
        return (part,)
    if part.op in ("inner", "lambda", "apply") or (part.op == "pow" and part.args[0].op == "norm"):
        return ()
    return tuple(norm for arg in part.args for norm in plain_norms(arg))


def quotient_term(value: Quotient, atoms: Sequence[Term]) -> Term:
    top = factored_term(value.top, atoms)
    return top if value.bottom is None else top / factored_term(value.bottom, atoms)


def factored_term(poly: Poly, atoms: Sequence[Term]) -> Term:
    if len(poly) < 2:
        return as_term(poly, atoms)
    content, factors = poly.factor()
    if len(factors) == 1 and factors[0][1] == 1 and abs(content) == 1:
        return as_term(poly, atoms)
    odd = next((factor for factor, power in factors if power % 2 and min(factor.coeffs()) < 0), None)
    if content < 0 and odd is not None:
        content, factors = -content, [(-factor if factor is odd else factor, power) for factor, power in factors]
    powers = [
        as_term(factor, atoms) if power == 1 else as_term(factor, atoms) ** int(power) for factor, power in factors
    ]
    top = product(powers if content.p == 1 else [number(content.p), *powers])
    return top if content.q == 1 else top / content.q


def vector_term(coefficients: dict[int, Poly], atoms: Sequence[Term], basis: Sequence[Term]) -> Term:
    summands = []
    for i, coefficient in sorted(coefficients.items(), key=lambda item: item[1].leading_coefficient() < 0):
        is_negative = coefficient.leading_coefficient() < 0
        size = -coefficient if is_negative else coefficient
        summand = basis[i] if size.is_one() else factored_term(size, atoms) * basis[i]
        summands.append(-summand if is_negative else summand)
    return total(summands)


def scaled_term(factor: Quotient, atoms: Sequence[Term], part: Term) -> Term:
    if factor.top.leading_coefficient() < 0:
        return -scaled_term(-factor, atoms, part)
    return part if factor.bottom is None and factor.top.is_one() else quotient_term(factor, atoms) * part
