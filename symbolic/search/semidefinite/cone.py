"""A problem made homogeneous: find a point of a cone, inside a subspace, whose last coordinate is positive."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd

from flint import fmpq, fmpq_mat, fmpz_mat

from .problem import Block, Column, Problem, Row

Basis = list[dict[int, fmpq]]  # sparse combinations of a block's elements
_LONG = 30


def combine(parts: Iterable[tuple[fmpq | int, Column]]) -> dict[Row, fmpq]:
    total: dict[Row, fmpq] = {}
    for factor, column in parts:
        for row, value in column.items():
            total[row] = total[row] + factor * value if row in total else factor * value
    return {row: value for row, value in total.items() if value}


def unit_basis(positions: Iterable[int]) -> Basis:
    return [{i: fmpq(1)} for i in positions]


def sparse_basis(rows: Iterable[Sequence[int]]) -> Basis:
    """In a fixed order, and with each first entry positive. Long vectors are shortened, for the solver's sake."""
    basis = []
    for row in rows:
        largest = max(map(abs, row))
        basis.append({i: fmpq(entry, largest if largest > _LONG else 1) for i, entry in enumerate(row) if entry})
    return sorted(({i: -c for i, c in u.items()} if u[min(u)] < 0 else u for u in basis), key=lambda u: list(u.items()))


@dataclass(frozen=True)
class Cone:
    """Its blocks are the problem's, then one of size 1 for each non-negative column, and last the negated target.

    `bases` gives each block's elements in terms of those that the problem had. A block may be empty.
    The unknowns are the free numbers and then each block's lower triangle, row by row.
    """

    free: Sequence[Column]
    blocks: Sequence[Block]
    bases: Sequence[Basis]

    @classmethod
    def of(cls, problem: Problem) -> Cone:
        singles = [*problem.nonnegative, combine([(-1, problem.target)])]
        blocks = [*problem.blocks, *([[column]] for column in singles)]
        cone = cls(problem.free, blocks, [unit_basis(range(len(block))) for block in blocks])
        return cone.restricted({k: _null_space(rows, len(blocks[k])) for k, rows in problem.kernels.items() if rows})

    @property
    def has_target(self) -> bool:
        return bool(self.blocks[-1])

    def entries(self) -> Iterator[tuple[int, int, int, Column]]:
        for k, block in enumerate(self.blocks):
            for i, line in enumerate(block):
                for j, column in enumerate(line):
                    yield k, i, j, column

    @cached_property
    def rows(self) -> dict[Row, int]:
        columns = [*self.free, *(column for *_, column in self.entries())]
        return {row: i for i, row in enumerate(dict.fromkeys(row for column in columns for row in column))}

    def restricted(self, faces: Mapping[int, Basis]) -> Cone:
        """With each block in `faces` confined to the span of the given combinations."""
        blocks, bases = list(self.blocks), list(self.bases)
        for k, basis in faces.items():
            blocks[k] = [[_product(blocks[k], u, v) for v in basis[: i + 1]] for i, u in enumerate(basis)]
            bases[k] = [_compose(u, bases[k]) for u in basis]
        return Cone(self.free, blocks, bases)

    def trimmed(self) -> Cone:
        """Without the elements that signs alone force to zero: squares that nothing in their row can cancel."""
        alive = {(k, i) for k, block in enumerate(self.blocks) for i in range(len(block))}
        mixed = {row for column in self.free for row in column}
        uses: dict[Row, list[tuple[int, int, int, bool]]] = {}
        for k, i, j, column in self.entries():
            for row, value in column.items():
                if value and row not in mixed:
                    uses.setdefault(row, []).append((k, i, j, i == j and value > 0))
        count = len(alive) + 1
        while len(alive) < count:
            count = len(alive)
            for entries in uses.values():
                live = ((k, i, j, sign) for k, i, j, sign in entries if (k, i) in alive and (k, j) in alive)
                first = next(live, None)
                if first and first[1] == first[2] and all(i == j and sign == first[3] for _, i, j, sign in live):
                    alive -= {(k, i) for k, i, j, _ in entries if i == j}
        kept = [[i for i in range(len(block)) if (k, i) in alive] for k, block in enumerate(self.blocks)]
        pairs = zip(self.blocks, kept, strict=True)
        blocks = [[[block[i][j] for j in own if j <= i] for i in own] for block, own in pairs]
        return Cone(self.free, blocks, [[basis[i] for i in own] for basis, own in zip(self.bases, kept, strict=True)])


def _null_space(rows: Sequence[Sequence[fmpq]], size: int) -> Basis:
    kernel, count = fmpq_mat([list(row) for row in rows]).numer_denom()[0].nullspace()
    vectors = [[int(kernel[i, k]) for i in range(size)] for k in range(count)]
    primitive = fmpz_mat([[entry // gcd(*vector) for entry in vector] for vector in vectors])
    return sparse_basis([list(map(int, row)) for row in primitive.lll().tolist()]) if count else []


def _product(block: Block, left: dict[int, fmpq], right: dict[int, fmpq]) -> Column:
    parts = [(a * b, block[max(i, j)][min(i, j)]) for i, a in left.items() for j, b in right.items()]
    return parts[0][1] if len(parts) == 1 and parts[0][0] == 1 else combine(parts)


def _compose(outer: dict[int, fmpq], inner: Basis) -> dict[int, fmpq]:
    total: dict[int, fmpq] = {}
    for i, a in outer.items():
        for j, b in inner[i].items():
            total[j] = total.get(j, fmpq(0)) + a * b
    return total
