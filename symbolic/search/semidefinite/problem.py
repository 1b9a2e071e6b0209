"""Write a target as a sum of columns: some times a non-negative number, some times any, and some times a square."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

Row: TypeAlias = Hashable
Column: TypeAlias = Mapping[Any, fmpq]  # by `Row`, such as a polynomial's coefficients by monomial
Block: TypeAlias = Sequence[Sequence[Column]]  # for j <= i, block[i][j] is the column of the product b_i * b_j


@dataclass(frozen=True)
class Problem:
    """target = Σ a_k nonnegative[k] + Σ c_k free[k] + Σ over blocks of Σ weight * (Σ coefficient_i b_i)², a_k >= 0."""

    target: Column
    nonnegative: Sequence[Column] = ()
    free: Sequence[Column] = ()
    blocks: Sequence[Block] = ()
    # By block, vectors to which the coefficients of every square are known to be orthogonal.
    kernels: Mapping[int, Sequence[Sequence[fmpq]]] = field(default_factory=dict)


class Square(NamedTuple):
    weight: fmpq  # positive
    coefficients: list[fmpq]


@dataclass(frozen=True)
class Solution:
    nonnegative: list[fmpq]
    free: list[fmpq]
    squares: list[list[Square]]  # for each block
