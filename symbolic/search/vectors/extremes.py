"""Guesses the worst case of a tight claim. The sum of squares must vanish there, which is linear in the multipliers.

Most worst cases lie on a line, where a form such as ⟨g - μx, Lx - g⟩ is a product, and one factor is zero.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from flint import fmpq, fmpq_mat

from ...kernel.quotients import Quotient
from ..scalars.polynomials import Poly
from .dependence import dependencies
from .forms import CONSTANT, Case, Form
from .pencil import Matrix, Pencil

_MAX_CHOICES = 64
_MAX_TERMS = 2  # in an entry of a tight case; the multipliers grow as a high power of this
Line = list[Poly]  # the coefficients of a linear form


def worst_cases(pencil: Pencil, indices: Sequence[int], point: Sequence[fmpq]) -> Iterator[Case]:
    """`point` is any at which no polynomial vanishes by chance."""
    size, zero = len(indices), pencil.multipliers[0] * 0
    slopes = [{row: entry.derivative(k) for row, entry in pencil.matrix.items()} for k in pencil.unknowns]
    rest = {row: entry.subs(dict.fromkeys(pencil.unknowns, 0)) for row, entry in pencil.matrix.items()}
    factored = [found for matrix in (*slopes, rest) if (found := _lines(matrix, indices, pencil))]
    if len(factored) < size - 1:
        return
    numbers = [
        fmpq_mat([[m.get((min(i, j), max(i, j)), zero)(*point) for j in indices] for i in indices])
        for m in (*slopes, rest)
    ]
    seen: list[fmpq_mat] = []
    choices = (lines for chosen in combinations(factored, size - 1) for lines in product(*chosen))
    for lines in islice(choices, _MAX_CHOICES):
        echelon, rank = fmpq_mat([[c(*point) for c in line] for line in lines]).rref()
        if rank < size - 1 or echelon in seen:
            continue
        seen.append(echelon)
        case = fmpq_mat(echelon.numer_denom()[0].nullspace()[0]) * fmpq_mat(size, 1, [1] + [0] * (size - 1))
        images = [(matrix * case).entries() for matrix in numbers]
        if fmpq_mat(images).rank() == fmpq_mat(images[:-1]).rank():
            yield _case(indices, lines, zero + 1)


def tight_cases(forms: Sequence[Form]) -> Iterator[list[Case]]:
    """If making all forms zero fixes the Gram matrix: its rows but one, which leave room for a single square."""
    spatial = [form for form in forms if form.entries.keys() - {CONSTANT}]
    rows = [*dict.fromkeys(row for form in spatial for row in form.entries if row), CONSTANT]
    if len(spatial) >= len(rows):  # a bound on scalars alone is the likeliest to be slack
        spatial = [form for form in spatial if form is forms[0] or any(len(row) == 2 for row in form.entries)]
    basis = sorted({i for row in rows if len(row) == 2 for i in row})
    is_full = sum(len(row) == 2 for row in rows) == len(basis) * (len(basis) + 1) // 2
    if not is_full or len(spatial) != len(rows) - 1 or not any(CONSTANT in form.entries for form in spatial):
        return
    if any(len(poly) > _MAX_TERMS for form in spatial for poly in form.entries.values()):
        return
    columns = [{k: Quotient(f.entries[row]) for k, f in enumerate(spatial) if row in f.entries} for row in rows]
    solution = next(dependencies(dict(enumerate(columns)), forms[0].bottom ** 0))
    gram = {rows[k]: value.top for k, value in solution.items()}
    lines = [{j: gram[row] for j in basis if (row := (min(i, j), max(i, j))) in gram} for i in basis]
    if lines and CONSTANT in gram and max(map(len, gram.values())) <= _MAX_TERMS:
        yield from map(list, combinations(lines, len(lines) - 1))


def _lines(matrix: Matrix, indices: Sequence[int], pencil: Pencil) -> list[Line]:
    """The linear factors of a quadratic form, for whose variables the multipliers' generators are borrowed."""
    context, first = pencil.reading.context, len(pencil.reading.parameters)
    names = {i: context.gen(first + k) for k, i in enumerate(indices)}
    summands = (p * names[i] * names[j] * (1 + (i != j)) for (i, j), p in matrix.items() if i in names and j in names)
    lines = [
        [f.derivative(first + k) for k in range(len(indices))]
        for f, _ in sum(summands, context.constant(0)).factor()[1]
    ]
    return [line for line in lines if any(line) and not any(any(c.degrees()[first:]) for c in line if c)]


def _case(indices: Sequence[int], lines: Sequence[Line], one: Poly) -> Case:
    columns = {i: {k: Quotient(line[n]) for k, line in enumerate(lines) if line[n]} for n, i in enumerate(indices)}
    return {i: value.top for i, value in next(dependencies(columns, one)).items()}
