"""Fixes the multipliers that linear algebra leaves free, one equation at a time and without a solver.

Good multipliers make something vanish: a multiplier, a cross term, a minor, or the derivative of a minor.
The last finds the best multiplier, which is the only one when the claim is tight.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations

from flint import fmpq, fmpq_mat

from ..budget import Budget
from ..scalars.polynomials import Poly
from ..scalars.relevance import linked
from .extremes import worst_cases
from .pencil import Pencil

_MAX_MINOR = 4
_MAX_TERMS = 400  # in a minor that is still worth factoring


def settle(pencil: Pencil, tries: int, budget: Budget) -> Iterator[Pencil]:
    """Pencils with no unknowns left, from at most `tries` guesses."""
    seen: set[str] = set()

    def descend(pencil: Pencil, allowed: int) -> Iterator[Pencil]:
        nonlocal tries
        if not pencil.unknowns:
            yield pencil
            return
        limit = tries - allowed
        for equations in _guesses(pencil):
            budget.check()
            if tries <= max(0, limit):
                return
            tries -= 1
            narrower = pencil.given(*equations)
            if narrower is not None and (name := _name(narrower)) not in seen:
                seen.add(name)
                yield from descend(narrower, max(12, allowed // 3))

    return descend(pencil, tries)


def _name(pencil: Pencil) -> str:
    unit = pencil.multipliers[0].leading_coefficient()
    return str([multiplier / unit for multiplier in pencil.multipliers])


def _guesses(pencil: Pencil) -> Iterator[list[Poly]]:
    if len(pencil.unknowns) > 1 and 1 < len(indices := _independent(pencil)) <= _MAX_MINOR:
        yield from map(pencil.vanishing_at, worst_cases(pencil, indices, _point(pencil)))
    yield from ([equation] for equation in _equations(pencil))


def _point(pencil: Pencil) -> list[fmpq]:
    return [fmpq(k * k * k + 5 * k + 3, 7) for k in range(1, pencil.reading.context.nvars() + 1)]


def _equations(pencil: Pencil) -> Iterator[Poly]:
    crossed = [p for (i, j), p in pencil.matrix.items() if i != j]
    groups = [pencil.nonnegative, crossed, _critical(pencil), map(pencil.reading.context.gen, pencil.unknowns)]
    seen: set[str] = set()
    for poly in chain(*groups):
        if slopes := pencil.slopes(poly):
            equation = poly / poly.gcd(next(iter(slopes.values())))
            if (name := str(equation / equation.leading_coefficient())) not in seen:
                seen.add(name)
                yield equation


def _critical(pencil: Pencil) -> Iterator[Poly]:
    """The affine factors of principal minors and of their derivatives, from the largest minor down."""
    indices, zero = _independent(pencil), pencil.reading.context.constant(0)

    @cache
    def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> Poly:
        total = zero if rows else zero + 1
        for position, j in enumerate(columns):
            if (entry := pencil.matrix.get((min(rows[0], j), max(rows[0], j)))) is not None:
                total = total + entry * minor(rows[1:], columns[:position] + columns[position + 1 :]) * (-1) ** position
        return total

    for size in range(min(len(indices), _MAX_MINOR), 1, -1):
        for chosen in combinations(indices, size):
            if len(determinant := pencil.reading.reduced(minor(chosen, chosen))) > _MAX_TERMS:
                return
            factors = [(f, power) for f, power in determinant.factor()[1] if pencil.slopes(f)]
            yield from (f for f, power in factors if power > 1 and _is_affine(f, pencil))
            core = zero + 1
            for factor, _ in factors:
                core = core * factor
            for slope in pencil.slopes(core).values():
                yield from (f for f, _ in slope.factor()[1] if _is_affine(f, pencil))
            yield from (f for f, _ in factors if _is_affine(f, pencil))


def _is_affine(poly: Poly, pencil: Pencil) -> bool:
    return not any(pencil.slopes(slope) for slope in pencil.slopes(poly).values())


def _independent(pencil: Pencil) -> list[int]:
    """Indices whose principal minor is not identically zero, as many as there can be."""
    point = _point(pencil)
    values = {row: entry(*point) for row, entry in pencil.matrix.items()}
    # Of blocks that are alike, as those of two players are, one says everything.
    blocks = {tuple(sorted(values[row] for row in block)): block for block in linked(list(values), lambda row: row)}
    indices = sorted({i for block in blocks.values() for i, _ in block})
    entries = [values.get((min(i, j), max(i, j)), 0) for i in indices for j in indices]
    echelon, rank = fmpq_mat(len(indices), len(indices), entries).rref()
    return [next(index for k, index in enumerate(indices) if echelon[row, k]) for row in range(rank)]
