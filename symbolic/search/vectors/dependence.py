"""Linear dependence over the field of the parameters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...kernel.quotients import Quotient
from ...kernel.ring import Vector
from ..scalars.polynomials import Poly
from .forms import cleared, common_multiple

_MAX_CIRCUITS = 24
Circuit = dict[int, Quotient]  # a combination of named vectors that is zero, with no shorter one in it


def circuits_of(vectors: Mapping[int, Vector], one: Poly) -> list[Circuit]:
    """The shortest first."""
    circuits = list(dependencies(vectors, one))
    for k, circuit in enumerate(circuits):  # which grows
        for other in circuits[:k]:
            for shared in sorted(circuit.keys() & other.keys()):
                support = (circuit.keys() | other.keys()) - {shared}
                if len(circuits) < _MAX_CIRCUITS and not any(known.keys() <= support for known in circuits):
                    circuits.append(next(dependencies({i: vectors[i] for i in sorted(support)}, one)))
    return sorted(circuits, key=len)


def dependencies(vectors: Mapping[int, Vector], one: Poly) -> Iterator[Circuit]:
    """Gaussian elimination: each vector that depends on earlier ones, in terms of the independent among them."""
    echelon: list[tuple[int, Vector, Circuit]] = []
    for name, vector in vectors.items():
        recipe = {name: Quotient(one)}
        for pivot, row, row_recipe in echelon:
            if pivot in vector:
                factor = vector[pivot] / row[pivot]
                vector, recipe = minus(vector, factor, row), minus(recipe, factor, row_recipe)
        if vector:
            echelon.append((min(vector), vector, recipe))
        else:
            multiple = common_multiple(recipe.values(), one)
            yield {name: Quotient(cleared(c, multiple)) for name, c in recipe.items()}


def minus(left: Vector, factor: Quotient, right: Vector) -> Vector:
    total = left | {i: left[i] - factor * c if i in left else -(factor * c) for i, c in right.items()}
    return {i: c for i, c in total.items() if not c.top.is_zero()}
