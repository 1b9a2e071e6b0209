"""Formulas as linear conditions on a Gram matrix and some scalars, once the other scalars are fixed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...symbolic.kernel.sorts import REAL
from ...symbolic.kernel.terms import Term, make, subterms, total, variables
from ...symbolic.search.floats import Array, Floats
from .dependence import Dependence
from .equations import expanded, solve_affine
from .margins import Margins, summands


@dataclass(frozen=True)
class Conditions:
    """`rows @ (packed Gram matrix, scalars, 1)` is not negative; or positive, or zero, where so marked."""

    rows: Array
    is_strict: Array
    is_equation: Array


class GramForm:
    """Sorts the variables into `vectors`, `scalars` that enter linearly, and `parameters`."""

    def __init__(self, formulas: Sequence[Term], names: Sequence[Term]) -> None:
        definitions, unsolved = solve_affine(formulas, names)
        relations = [*expanded(make("and", *(f for f in formulas if f.op in ("lt", "le"))), definitions).args]
        relations = [_squared(relation) for relation in (*unsolved, *relations) if relation.args[0].sort.is_scalar]
        names = [name for name in names if name not in definitions]
        self.vectors = [name for name in names if name.sort.is_vector]
        self.parameters = _parameters(relations, names)
        self.scalars = [name for name in names if name.sort.is_scalar and name not in self.parameters]
        relations = [r for r in relations if not all(name in self.parameters for name in variables(r))]
        self._margins, self.size = Margins(relations), len(relations)

    def conditions(self, parameters: Mapping[Term, float]) -> Conditions:
        """Found by evaluating at a few points. A formula that proves not to be linear is left out."""
        count, others = len(self.vectors), len(self.scalars)
        i, j = np.tril_indices(count)
        pairs, points = np.arange(len(i)), len(i) + others + 2
        vectors, scalars = np.zeros((count, 2, points)), np.eye(others, points, len(i))
        vectors[i, 0, pairs] = vectors[j, 0, pairs] = 1
        random = np.random.default_rng(0)
        vectors[..., -1], scalars[:, -1] = random.normal(size=(count, 2)), random.normal(size=others)
        values = {name: np.float64(value) for name, value in parameters.items()}
        at = Floats(values | dict(zip((*self.vectors, *self.scalars), (*vectors, *scalars), strict=True)), 2)
        gaps, sizes = self._margins.measure(at, points, 0)
        rows = gaps[:, :-1] - gaps[:, -2:-1] * (np.arange(points - 1) < points - 2)
        squares = rows[:, pairs[i == j]]
        rows[:, pairs] = np.where(i == j, rows[:, pairs], (rows[:, pairs] - squares[:, i] - squares[:, j]) / 2**0.5)
        rows[np.abs(rows) < 1e-10 * sizes.max(1, keepdims=True)] = 0
        gram = vectors[..., -1] @ vectors[..., -1].T
        expected = rows @ np.concatenate([gram[i, j] * np.where(i == j, 1, 2**0.5), scalars[:, -1], [1]])
        kept = (np.abs(expected - gaps[:, -1]) <= 1e-7 * sizes[:, -1]) & rows.any(1)
        return Conditions(rows[kept], self._margins.is_strict[kept, 0], self._margins.is_equation[kept, 0])


def _has_bare_norm(part: Term) -> bool:
    return part.op == "norm" or (part.op in ("mul", "div") and any(map(_has_bare_norm, part.args)))


def _squared(relation: Term) -> Term:
    """A relation between lengths, as the equivalent one between their signed squares."""
    parts = [*summands(relation.args[0], -1), *summands(relation.args[1])]
    if not any(_has_bare_norm(part) for part, _ in parts):
        return relation
    sides = [total(part for part, sign in parts if sign == side) for side in (-1, 1)]
    return make(relation.op, *(side * make("abs", side) for side in sides))


def _parameters(relations: Sequence[Term], names: Sequence[Term]) -> list[Term]:
    """Scalars to fix, so that no product has two factors that vary."""
    shape = Dependence(names)
    vectors = sum(bit for name, bit in shape.bits.items() if name.sort.is_vector)
    fixed = sum(bit for name, bit in shape.bits.items() if name.sort.is_scalar and name.sort != REAL)
    for relation in relations:
        fixed |= shape.masks(relation)[1] & ~vectors
    products = [[shape.masks(arg)[0] for arg in part.args] for part in subterms(*relations) if part.op == "mul"]
    for factors in sorted(products, key=lambda factors: not any(used & vectors for used in factors)):
        for used in sorted(factors, key=lambda used: (bool(used & vectors), (used & ~fixed).bit_count()))[:-1]:
            fixed |= used & ~vectors
    return [name for name in names if shape.bits[name] & fixed]
