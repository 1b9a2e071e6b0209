"""What the search needs of FLINT's polynomials, whose variables are the positions of a ring's atoms."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count
from typing import TypeAlias

from flint import fmpq, fmpq_mpoly

from ...kernel.errors import TooLarge
from ...kernel.terms import Term, number, product, total

Poly: TypeAlias = fmpq_mpoly
Monomial: TypeAlias = tuple[tuple[int, int], ...]  # each variable that occurs, and its power
Terms: TypeAlias = list[tuple[Monomial, fmpq]]
Factors: TypeAlias = tuple[fmpq, list[tuple[Poly, int]]]

_MOST_TERMS, _HIGHEST_DEGREE = 400, 64  # of a polynomial that is factorised
_MOST_PRODUCTS = 200_000  # of terms, in one step of a division


def degrees(poly: Poly) -> dict[int, int]:
    """The degree in each variable that occurs."""
    found = poly.degrees() if poly else ()
    return {index: int(found[index]) for index in compress(count(), found)}


def terms(poly: Poly) -> Terms:
    monomials = [tuple([(i, int(powers[i])) for i in compress(count(), powers)]) for powers in poly.monoms()]
    return list(zip(monomials, poly.coeffs(), strict=True))


def coefficients(poly: Poly, index: int) -> list[Poly]:
    """Those of the powers of one variable, from the constant one up."""
    found, variable = [], poly.context().gen(index)
    while not poly.is_zero():
        poly, remainder = divmod(poly, variable)
        found.append(remainder)
    return found


def pseudo_divide(poly: Poly, divisor: Sequence[Poly], index: int) -> tuple[int, Poly, Poly]:
    """k, q and r with `lead**k * poly = q * divisor + r`, where `divisor` is given by its coefficients."""
    *lower, lead = divisor
    variable, rest = poly.context().gen(index), coefficients(poly, index)
    power, quotient = 0, poly * 0
    while len(rest) > len(lower):
        top = rest.pop()
        step, left_over = divmod(top, lead)
        if not left_over.is_zero():
            power, step, quotient, rest = power + 1, top, quotient * lead, [part * lead for part in rest]
        if len(step) * sum(map(len, divisor)) > _MOST_PRODUCTS:
            raise TooLarge("a polynomial is too large to divide")
        shift = len(rest) - len(lower)
        quotient += step * variable**shift
        for position, part in enumerate(lower, shift):
            rest[position] -= step * part
    remainder = poly * 0
    for part in reversed(rest):
        remainder = remainder * variable + part
    return power, quotient, remainder


def factorise(poly: Poly) -> Factors:
    """A number and powers of polynomials with positive leading coefficients. A very large one is left whole."""
    if poly.is_constant():
        return poly.leading_coefficient(), []
    degree = poly.total_degree()
    if degree == 1 or degree > _HIGHEST_DEGREE or len(poly) > _MOST_TERMS:
        return poly.leading_coefficient(), [(poly / poly.leading_coefficient(), 1)]
    if len(poly) == 1:
        return poly.leading_coefficient(), [(poly.context().gen(i), power) for i, power in degrees(poly).items()]
    if not (common := poly.term_content()).is_one():
        content, factors = factorise(poly / common)
        return content, [*factorise(common)[1], *factors]
    # FLINT's general method is slow to start. A linear variable is in one factor, and the rest divide its coefficient.
    slopes = [poly.derivative(index) for index, power in degrees(poly).items() if power == 1]
    if not slopes:
        return poly.factor()
    slope = min(slopes, key=len)
    if len(slope) == 1 or (common := slope.gcd(poly)).is_one():
        return poly.leading_coefficient(), [(poly / poly.leading_coefficient(), 1)]
    content, factors = factorise(common)
    prime = poly / common
    return content * prime.leading_coefficient(), [*factors, (prime / prime.leading_coefficient(), 1)]


def key(poly: Poly) -> str:
    """Shared by the positive multiples of a polynomial that is not zero."""
    size = abs(poly.leading_coefficient())
    return str(poly if size == 1 else poly / size)


def as_term(poly: Poly, atoms: Sequence[Term]) -> Term:
    summands = []
    for powers, weight in sorted(terms(poly), key=lambda term: term[1] < 0):
        factors = [atoms[i] if power == 1 else atoms[i] ** power for i, power in powers]
        summand = product(factors if abs(weight) == 1 else [number(abs(weight)), *factors])
        summands.append(summand if weight > 0 else -summand)
    return total(summands)
