"""Guesses about one summand: its additive pieces, and the part of it that telescopes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from flint import fmpq_mpoly

from ...kernel.binding import replace
from ...kernel.quotients import Quotient
from ...kernel.ring import Ring
from ...kernel.terms import ONE, Term, make, number, product, total
from .forms import are_equal, closed, has_entries, linear_form, mentions, opened, split_constant, tidy, times, written

_MAX_SHIFT = 4


class Piece(NamedTuple):
    """`coefficient * kernel`, where only the kernel depends on the index, as the product of the other three."""

    coefficient: Term
    degree: int  # of the index itself
    geometric: tuple[Term, ...]  # factors that the next index multiplies by a constant
    others: tuple[Term, ...]

    def kernel(self, k: Term) -> Term:
        monomial = [k if self.degree == 1 else k**self.degree] if self.degree else []
        return product([*monomial, *self.geometric, *self.others])

    def value(self, k: Term) -> Term:
        return times(self.coefficient, self.kernel(k))

    def signature(self, anchor: Term | None) -> Term:
        """What another piece must hold, at another index, to telescope against this one."""
        if anchor:
            return product(factor for factor in self.others if mentions(factor, anchor))
        return product([factor for factor in self.others if has_entries(factor)] or self.others)


def shifted(part: Term, k: Term, by: int) -> Term:
    return replace(part, {k: k + by}) if by else part


def difference(potential: Term, k: Term) -> Term:
    return shifted(potential, k, 1) - potential


def ratio(factor: Term, k: Term) -> Term | None:
    """The constant by which the next index multiplies `factor`."""
    if not mentions(factor, k):
        return ONE
    if factor.op == "exp" or (factor.op == "pow" and not mentions(factor.args[0], k)):
        form = linear_form(factor.args[-1], [k])
        return form and make(factor.op, *factor.args[:-1], form[0][0])
    if factor.op in ("mul", "div", "sqrt") or (factor.op == "pow" and not mentions(factor.args[1], k)):
        ratios = [ratio(arg, k) for arg in (factor.args[:1] if factor.op == "pow" else factor.args)]
        found = [part for part in ratios if part]
        return make(factor.op, *found, *factor.args[len(ratios) :]) if len(found) == len(ratios) else None
    return None


def pieces(summand: Term, k: Term, alongside: Sequence[Term] = ()) -> tuple[Piece, ...]:
    """Partial fractions of `summand`, whose powers are written through the lowest of those `alongside`."""
    return _pieces(_through_lowest_powers(summand, k, alongside), k)


@lru_cache(maxsize=1 << 10)
def _pieces(summand: Term, k: Term) -> tuple[Piece, ...]:
    ring = opened(k, summand)
    moving = [mentions(atom, k) for atom in ring.atoms]
    if summand.sort.is_scalar:
        parts: list[tuple[Quotient, Term | None]] = [(ring.scalar(summand), None)]
    else:
        parts = [(value, ring.basis[i]) for i, value in ring.vector(summand).items()]
    found = []
    for whole, vector in parts:
        for fraction in _partial_fractions(ring, whole, moving):
            found += [_piece(ring, part, moving, k, vector) for part in _by_monomial(ring, fraction, moving)]
    return tuple(found)


def _through_lowest_powers(summand: Term, k: Term, alongside: Sequence[Term]) -> Term:
    powers = [part for part in closed("pow", [summand, *alongside]) if mentions(part.args[1], k)]
    exponents = {power: split_constant(power.args[1]) for power in powers}
    lowered = {}
    for power, (moving, constant) in exponents.items():
        base = power.args[0]
        least = min(c for other, (rest, c) in exponents.items() if other.args[0] is base and are_equal(rest, moving))
        lowered[power] = base ** number(constant - least) * base ** tidy(moving + least)
    return replace(summand, lowered)


def _at(polynomial: fmpq_mpoly, index: fmpq_mpoly, value: Quotient) -> Quotient:
    quotient, remainder = divmod(polynomial, index)
    return Quotient(remainder) if quotient.is_zero() else Quotient(remainder) + value * _at(quotient, index, value)


def _partial_fractions(ring: Ring, whole: Quotient, moving: list[bool]) -> Iterator[Quotient]:
    """Splits off the poles at factors linear in the index, which is the ring's first atom."""
    index = ring.context.gen(0)
    for factor, multiplicity in whole.denominator.factor()[1]:
        degrees = factor.degrees()
        if degrees[0] == 1 and not any(d and is_moving for d, is_moving in zip(degrees[1:], moving[1:], strict=False)):
            root = -Quotient(factor % index, factor // index)
            for order in range(multiplicity, 0, -1):
                regular = whole * Quotient(factor**order)
                pole = _at(regular.top, index, root) / _at(regular.denominator, index, root) / Quotient(factor**order)
                whole -= pole
                yield pole
    yield whole


def _by_monomial(ring: Ring, whole: Quotient, moving: list[bool]) -> list[Quotient]:
    groups: dict[tuple[int, ...], fmpq_mpoly] = {}
    for degrees, coefficient in whole.top.terms():
        key = tuple(int(d) for d, is_moving in zip(degrees, moving, strict=False) if is_moving)
        monomial = ring.context.term(coefficient, degrees)
        groups[key] = groups[key] + monomial if key in groups else monomial
    return [Quotient(top, whole.bottom) for top in groups.values()]


def _piece(ring: Ring, whole: Quotient, moving: list[bool], k: Term, vector: Term | None) -> Piece:
    degree, factors = 0, []
    for polynomial, is_divisor in ((whole.top, False), (whole.denominator, True)):
        for factor, multiplicity in polynomial.factor()[1]:
            if any(d and is_moving for d, is_moving in zip(factor.degrees(), moving, strict=False)):
                value, term = Quotient(factor**multiplicity), written(ring, Quotient(factor))
                whole = whole * value if is_divisor else whole / value
                if term is k and not is_divisor:
                    degree = multiplicity
                else:
                    term = term if multiplicity == 1 else term**multiplicity
                    factors.append(1 / term if is_divisor else term)
    coefficient = written(ring, whole)
    if vector and mentions(vector, k):
        factors.append(vector)
    elif vector:
        coefficient = times(coefficient, vector)
    geometric = tuple(factor for factor in factors if ratio(factor, k))
    return Piece(coefficient, degree, geometric, tuple(factor for factor in factors if factor not in geometric))


def telescope(
    summand: Term, k: Term, alongside: Sequence[Term] = (), step: int = -1, anchor: Term | None = None
) -> tuple[list[Term], list[Piece]]:
    """Terms whose sum G makes `summand` equal to G(k + 1) - G(k) plus the pieces that are returned.

    Pieces that differ by a shift of the index are moved together, down or up as `step` says. With an unknown
    sequence as `anchor`, only its entries need match: that is summation by parts.
    """
    potential = []
    beside = [piece for other in alongside for piece in pieces(other, k)]
    found = pieces(summand, k, alongside)
    for _ in range(_MAX_SHIFT):
        signatures = list(dict.fromkeys(piece.signature(anchor) for piece in [*found, *beside]))
        movable = _movable(tuple(signature for signature in signatures if signature is not ONE), k, step)
        values = [(piece.value(k), piece.signature(anchor) in movable) for piece in found]
        if not any(moves for _, moves in values):
            break
        potential += [shifted(value, k, -1) if step < 0 else -value for value, moves in values if moves]
        found = pieces(total(shifted(value, k, step * moves) for value, moves in values), k, alongside)
    for geometric in dict.fromkeys(piece.geometric for piece in found if not piece.others):
        alike = [piece for piece in found if not piece.others and piece.geometric == geometric]
        potential += _antidifference(alike, k)
    return potential, [piece for piece in found if piece.others]


@lru_cache(maxsize=1 << 10)
def _movable(signatures: tuple[Term, ...], k: Term, step: int) -> list[Term]:
    moved = {s: [shifted(s, k, step * by) for by in range(1, _MAX_SHIFT + 1)] for s in signatures}
    ring = opened(*signatures, *(part for parts in moved.values() for part in parts))
    present = set(map(ring.key, signatures))
    return [signature for signature, parts in moved.items() if not present.isdisjoint(map(ring.key, parts))]


def _antidifference(alike: list[Piece], k: Term) -> list[Term]:
    """For pieces p(k) g(k), with p a polynomial and g geometric, the terms of P(k) g(k) with that difference."""
    geometric = alike[0].geometric
    growth = tidy(ratio(product(geometric), k) or ONE)
    terms = []
    for piece in alike:
        top = piece.degree + (growth is ONE)
        solved: dict[int, Term] = {}
        for j in range(piece.degree, -1, -1):  # compare the coefficients of k**j
            rest = int(j == piece.degree) - growth * total(comb(i, j) * value for i, value in solved.items())
            solved[j + top - piece.degree] = tidy(rest / (j + 1 if growth is ONE else growth - 1))
        polynomial = tidy(total(value * k**i for i, value in solved.items()))
        terms.append(times(piece.coefficient, product([polynomial, *geometric])))
    return terms
