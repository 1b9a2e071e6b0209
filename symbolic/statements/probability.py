"""Random runs: events, their probabilities, and sampling. Cited facts say all that is used of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..kernel import sorts
from ..kernel.sorts import BOOL, NATURAL, REAL
from .declarations import declare, lambda_
from .lowering import term_of
from .nodes import Expression, Name, build
from .operators import as_lambda, operator

RUN = sorts.opaque("runs")


def runs(names: str) -> tuple[Any, ...]:
    """Points of the probability space: each decides every random draw."""
    return declare(names, RUN)


@dataclass(frozen=True)
class Pr:
    """`Pr(omega)[statement]` is the probability of the runs `omega` in which `statement` holds."""

    run: Any

    def __getitem__(self, statement: Expression) -> Any:
        return operator("Pr", REAL, lambda_(self.run, build("holds", statement)))


def sampled(empirical: Expression, law: Expression, size: Expression) -> Any:
    """Both are functions of the run. Given `law`, `empirical` is the empirical law of `size` independent draws."""
    return operator("sampled", BOOL, as_lambda(empirical), as_lambda(law), size)


def dimension(vector: Expression) -> Any:
    """The dimension of the space that `vector` is in."""
    if term_of(vector).sort.is_scalar:
        return build("definition", 1, data="1")
    return Name(f"dim {term_of(vector).sort.name}".strip(), NATURAL, is_operator=True)


def image(law: Expression, mapping: Expression) -> Any:
    """The law of `mapping(z)` when `z` is drawn from `law`, for a mapping of the outcomes to themselves."""
    return operator("image", term_of(law).sort, law, as_lambda(mapping))
