"""That a concrete loss is smooth, convex or Lipschitz.

Each holds for every outcome of the law where these are fixed, and for every real outcome where they move with θ.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import Any

import sympy as sp

from ..derivations.distances import distance
from ..derivations.laws import Finite, Outcome
from ..derivations.lines import Line, Scope
from ..kernel.calculus import derivative
from ..kernel.errors import Rejected
from ..statements.declarations import define, reals
from ..statements.errors import StatementError
from ..statements.lifting import lift
from ..statements.lowering import term_of
from ..statements.nodes import Expression
from .closed_form import ClosedForm, phi, theta


def slope(expression: Expression, name: Any) -> Any:
    """The derivative in `name`, by the kernel's own rules."""
    try:
        return lift(derivative(term_of(expression), name.term))
    except Rejected as error:
        raise StatementError(f"{error}, so {expression} has no gradient here") from None


def gradient(model: ClosedForm) -> Any:
    return define("∇ℓ", [*model.z, theta], slope(model.loss(*model.z, theta), theta))


def _fixed_outcomes(model: ClosedForm) -> list[Outcome]:
    law = model.law(theta)
    is_fixed = isinstance(law, Finite) and not any(theta in part.free_symbols for z in law.outcomes for part in z)
    return law.outcomes if isinstance(law, Finite) and is_fixed else []


def _at_each_outcome(model: ClosedForm, claim: Callable[[Outcome], Any]) -> Any:
    fixed, conditions = _fixed_outcomes(model), model.interval.has(theta, phi)
    return Scope((*(() if fixed else model.z), theta, phi), conditions).says(list(map(claim, fixed or [model.z])))


def _lipschitz_in_z(model: ClosedForm, function: Any, constant: Expression) -> Any:
    fixed, other = _fixed_outcomes(model), reals(" ".join(f"{name.name}'" for name in model.z))
    bounds = [
        abs(function(*a, theta) - function(*b, theta)) <= constant * distance(a, b)
        for a, b in combinations(fixed or [model.z, other], 2)
    ]
    return Scope((*(() if fixed else (*model.z, *other)), theta), model.interval.has(theta)).says(bounds)


def smooth(model: ClosedForm, beta: Expression) -> Line:
    """The gradient is β-Lipschitz in θ, and in z."""
    g = gradient(model)
    in_theta = Line(
        _at_each_outcome(model, lambda z: abs(g(*z, theta) - g(*z, phi)) <= beta * abs(theta - phi)), "in θ"
    )
    in_z = Line(_lipschitz_in_z(model, g, beta), "in z")
    return Line(in_theta.statement & in_z.statement, f"ℓ is {beta}-jointly smooth", (in_theta.at(),), (in_theta, in_z))


def convex(model: ClosedForm, gamma: Expression = 0, subgradient: Any = None) -> Line:
    """Strongly so, if γ > 0. A loss with a kink needs a `subgradient`, which this line then shows to be one."""
    ell, g = model.loss, gradient(model) if subgradient is None else subgradient

    def above_tangent(z: Outcome) -> Any:
        tangent = ell(*z, theta) + g(*z, theta) * (phi - theta)
        return ell(*z, phi) >= (tangent if gamma == 0 else tangent + gamma / sp.Integer(2) * (phi - theta) ** 2)

    return Line(
        _at_each_outcome(model, above_tangent), "ℓ is convex" if gamma == 0 else f"ℓ is {gamma}-strongly convex"
    )


def lipschitz_in_z(model: ClosedForm, constant: Expression) -> Line:
    return Line(_lipschitz_in_z(model, model.loss, constant), f"ℓ is {constant}-Lipschitz in z")
