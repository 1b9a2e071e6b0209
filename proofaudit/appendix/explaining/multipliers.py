"""The multipliers of a certificate, in the factored form that a person would write."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from flint import fmpq, fmpq_mpoly

from ...symbolic.kernel.quotients import Quotient
from ...symbolic.kernel.ring import Ring
from ...symbolic.kernel.terms import ONE, ZERO, Term, number, product, subterms, total

Factors = list[tuple[Term, int]]  # each with its exponent, which is negative in a denominator


def slack(fact: Term) -> Term:
    """By how much a relation holds."""
    small, large = fact.args
    parts = [part for part in (small.args if small.op == "add" else [small]) if part is not ZERO]
    taken = [part.args[0] if part.op == "neg" else -part for part in parts]
    return total(taken if large is ZERO and taken else [large, *taken])


def is_about_parameters(fact: Term) -> bool:
    """Whether it compares expressions in scalar variables alone, as `0 < η` does."""
    return fact.op in ("lt", "le", "ne") and all(
        part.sort.is_scalar and part.op not in ("apply", "sum", "if") for part in subterms(*fact.args)
    )


def factored(value: Quotient, ring: Ring, preferred: Iterable[Term] = ()) -> tuple[fmpq, Factors]:
    """A number and factors. Each of `preferred` is kept whole, if dividing by it leaves something simpler."""
    factors: Factors = []
    for part in preferred:
        divisor = ring.scalar(part)
        rest = value / divisor if len(divisor.top) > 1 else value
        if _size(rest) < _size(value) and rest.denominator.gcd(divisor.top).is_constant():
            factors.append((part, 1))
            value = rest
    scale, irreducible = fmpq(1), list[tuple[fmpq_mpoly, int]]()
    for polynomial, side in ((value.top, 1), (value.denominator, -1)):
        constant, found = polynomial.factor()
        scale *= constant**side
        irreducible += [(factor, int(times) * side) for factor, times in found]
    mixed = [i for i, (factor, times) in enumerate(irreducible) if times % 2 and min(factor.coeffs()) < 0]
    if scale < 0 and mixed:
        scale, irreducible[mixed[0]] = -scale, (-irreducible[mixed[0]][0], irreducible[mixed[0]][1])
    found_terms = [(_term(factor, ring), times) for factor, times in sorted(irreducible, key=lambda pair: len(pair[0]))]
    return scale, [*found_terms, *factors]


def _size(value: Quotient) -> int:
    return sum(len(factor) for side in (value.top, value.denominator) for factor, _ in side.factor()[1])


def _term(polynomial: fmpq_mpoly, ring: Ring) -> Term:
    """With its positive summands first."""
    summands = []
    for powers, weight in sorted(polynomial.terms(), key=lambda summand: summand[1] < 0):
        atoms = [
            atom if power == 1 else atom ** int(power) for atom, power in zip(ring.atoms, powers, strict=False) if power
        ]
        monomial = (
            product([*([number(abs(weight))] if abs(weight) != 1 else []), *atoms]) if atoms else number(abs(weight))
        )
        summands.append(-monomial if weight < 0 else monomial)
    return total(summands)


def as_term(scale: fmpq, factors: Factors) -> Term:
    """The product, with one fraction bar."""

    def side(whole: Any, sign: int) -> Term:
        parts = [part if times == sign else part ** abs(times) for part, times in factors if times * sign > 0]
        return product([*([number(fmpq(whole))] if whole != 1 or not parts else []), *parts])

    above, below = side(abs(scale.p), 1), side(scale.q, -1)
    size = number(abs(scale)) if not factors else above if below is ONE else above / below
    return -size if scale < 0 else size
