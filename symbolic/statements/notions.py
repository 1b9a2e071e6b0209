"""Standard definitions, each a plain quantified statement. `f` may be any callable on terms."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import sympy as sp

from ..kernel.sorts import NATURAL, REAL, Sort
from ..kernel.terms import variables
from .declarations import all_of, exists, forall, inner, norm
from .lowering import term_of
from .nodes import Expression, Name
from .operators import grad

Function = Callable[..., Any]


def unused(stem: str, sort: Sort, *near: Expression) -> Any:
    """A variable to bind, whose name is free in none of `near`."""
    taken = {name.data for name in variables(*(term_of(part) for part in near if part is not None))}
    while stem in taken:
        stem += "'"
    return Name(stem, sort)


def _pair(function: Expression, *near: Expression) -> tuple[Any, Any]:
    sort = term_of(function).sort.parts[0]
    return unused("x", sort, function, *near), unused("y", sort, function, *near)


def convex_set(region: Expression) -> Any:
    x, y = _pair(region)
    share = unused("s", REAL, region)
    return forall(
        [x, y, share], region(share * x + (1 - share) * y), where=[region(x), region(y), share >= 0, share <= 1]
    )


def lipschitz(f: Expression, constant: Expression, on: Expression = None) -> Any:
    x, y = _pair(f, constant, on)
    return forall([x, y], norm(f(x) - f(y)) <= constant * norm(x - y), within=on)


def smooth(f: Expression, constant: Expression, on: Expression = None) -> Any:
    """The gradient of `f` is Lipschitz."""
    x, y = _pair(f, constant, on)
    return forall([x, y], norm(grad(f)(x) - grad(f)(y)) <= constant * norm(x - y), within=on)


def quadratic_bounds(f: Expression, constant: Expression) -> Any:
    """`f` lies between two parabolas about each tangent, as it does when it is smooth with that constant."""
    x, y = _pair(f, constant)
    tangent, gap = f(y) + inner(grad(f)(y), x - y), constant * norm(x - y) ** 2 / 2
    return forall([x, y], [f(x) <= tangent + gap, f(x) >= tangent - gap])


def convex(f: Expression, on: Expression = None) -> Any:
    """`f` lies above its tangents."""
    x, y = _pair(f, on)
    return forall([x, y], f(x) >= f(y) + inner(grad(f)(y), x - y), within=on)


def strongly_convex(f: Expression, modulus: Expression, on: Expression = None) -> Any:
    x, y = _pair(f, modulus, on)
    return forall(
        [x, y], f(x) >= f(y) + inner(grad(f)(y), x - y) + modulus / sp.Integer(2) * norm(x - y) ** 2, within=on
    )


def interpolates(f: Expression, modulus: Expression, constant: Expression) -> Any:
    """Cocoercivity, in its sharp form: `f` is both smooth and strongly convex, or convex if `modulus` is 0."""
    x, y = _pair(f, modulus, constant)
    excess, change = f(x) - f(y) - inner(grad(f)(y), x - y), grad(f)(x) - grad(f)(y)
    if modulus == 0:
        return forall([x, y], 2 * (constant * excess) >= norm(change) ** 2)
    bound = norm(change) ** 2 + modulus * (constant * norm(x - y) ** 2 - 2 * inner(change, x - y))
    return forall([x, y], 2 * ((constant - modulus) * excess) >= bound)


def bounded_gradient(f: Expression, constant: Expression) -> Any:
    x, _ = _pair(f, constant)
    return forall(x, norm(grad(f)(x)) <= constant)


def linear(f: Expression) -> Any:
    x, y = _pair(f)
    a = unused("a", REAL, f)
    return all_of([
        forall([x, y], sp.Eq(f(x + y), f(x) + f(y))), forall(x, sp.Eq(f(-x), -f(x))),
        forall([a, x], sp.Eq(f(a * x), a * f(x))), forall([a, x], sp.Eq(f(x / a), f(x) / a), where=sp.Ne(a, 0)),
    ])  # fmt: skip


def adjoint(f: Expression, g: Expression) -> Any:
    x, y = _pair(f, g)
    return forall([x, y], sp.Eq(inner(f(x), y), inner(x, g(y))))


def seminorm(f: Expression) -> Any:
    x, y = _pair(f)
    a = unused("a", REAL, f)
    return all_of([
        forall(x, f(x) >= 0), forall([x, y], f(x + y) <= f(x) + f(y)), forall(x, sp.Eq(f(-x), f(x))),
        forall([a, x], sp.Eq(f(a * x), abs(a) * f(x))),
        forall([a, x], sp.Eq(f(x / a), f(x) / abs(a)), where=sp.Ne(a, 0)),
    ])  # fmt: skip


def minimises(point: Expression, f: Expression, on: Expression = None) -> Any:
    _, y = _pair(f, point, on)
    return all_of([*([] if on is None else [on(point)]), forall(y, f(point) <= f(y), within=on)])


def projects(point: Expression, onto: Expression, image: Expression) -> Any:
    """`image` is the projection of `point` onto the convex set `onto`."""
    _, y = _pair(onto, point, image)
    return onto(image) & forall(y, inner(point - image, y - image) <= 0, within=onto)


def converges(sequence: Expression, limit: Expression) -> Any:
    radius = unused("delta", REAL, sequence, limit)
    start, t = unused("N", NATURAL, sequence, limit), unused("t", NATURAL, sequence, limit)
    return forall(
        radius, exists(start, forall(t, norm(sequence(t) - limit) <= radius, where=t >= start)), where=radius > 0
    )
