"""Solves equations for variables, since no random point would meet them.

A solution may depend on the variable's gene, a free value. A gene that solves the equation is kept as it is.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ...symbolic.kernel.binding import replace
from ...symbolic.kernel.sorts import INTEGER, REAL, Sort
from ...symbolic.kernel.terms import ZERO, Term, le, lt, make, ne, subterms, variable, variables, zero
from .dependence import Dependence, minus, over, plus, times

_INVERSES: dict[str, Callable[[Term], Term]] = {
    "sqrt": lambda value: value**2, "exp": lambda value: make("log", value), "log": lambda value: make("exp", value),
}  # fmt: skip


def gene(name: Term) -> Term:
    return variable(f"gene of {name.data}", name.sort if name.sort.is_vector else REAL)


def axis(sort: Sort) -> Term:
    """Stands for the first unit vector."""
    return variable("first axis", sort)


def solve_affine(facts: Sequence[Term], names: Sequence[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """Definitions from the equations that are affine in a variable, and the other equations, with those put in."""
    definitions: dict[Term, Term] = {}
    unsolved, shape = [], Dependence(names)
    confined = {side for fact in facts if fact.op != "eq" for side in fact.args}
    for equation in (fact for fact in facts if fact.op == "eq"):
        left, right = equation.args
        is_new = left in shape.bits and left not in definitions and not _is_whole(left)
        is_best = is_new and (left not in confined or any(name in definitions for name in variables(right)))
        if is_best and not Dependence(names, definitions).uses(right, left):
            definitions[left] = right
            continue
        equation = expanded(equation, definitions)
        options = [
            name for name in names if name.sort.is_vector == left.sort.is_vector and shape.is_affine(equation, name)
        ]
        for name in sorted(options, key=lambda name: (_is_whole(name), name in confined, name not in equation.args)):
            value = _root(equation, name, name, shape)
            if value is not None and (_is_whole(value) or not _is_whole(name)):  # it may stand in a sum's limit
                definitions[name] = value
                break
        else:
            unsolved.append(equation)
    return definitions, [expanded(equation, definitions) for equation in unsolved]


def expanded(part: Term, definitions: Mapping[Term, Term]) -> Term:
    while definitions and (next_part := replace(part, definitions)) is not part:
        part = next_part
    return part


def _is_whole(part: Term) -> bool:
    return part.sort.fits(INTEGER)


def solve_curved(equations: Sequence[Term], names: Sequence[Term]) -> dict[Term, Term]:
    """Definitions that put vectors on planes and spheres, and scalars at the roots of simple equations."""
    definitions: dict[Term, Term] = {}
    pending, shape = list(equations), Dependence(names)
    while pending:
        owned = {name: [equation for equation in pending if shape.uses(equation, name)] for name in names}
        for name in sorted(
            filter(owned.__getitem__, reversed(names)), key=lambda name: (_is_whole(name), len(owned[name]))
        ):
            solve = _on_surfaces if name.sort.is_vector else _inverted
            if (value := solve(owned[name], name, shape)) is not None:
                definitions[name] = value
                pending = [equation for equation in pending if equation not in owned[name]]
                break
        else:
            break
    return definitions


def _root(equation: Term, name: Term, unknown: Term, shape: Dependence) -> Term | None:
    match shape.coefficients(equation, name, unknown):
        case [rest, slope] if slope is not ZERO:
            value = zero(name.sort) if rest is ZERO else over(minus(rest), slope)
            return value if slope.op == "number" else make("if", ne(slope, 0), value, gene(name))
        case [c, b, a] if name.sort.is_scalar:
            vertex = over(minus(b), 2 * a)
            spread = make("sqrt", plus(times(vertex, vertex), over(minus(c), a)))
            return make("if", le(vertex, gene(name)), plus(vertex, spread), plus(vertex, -spread))
    return None


def _inverted(equations: list[Term], name: Term, shape: Dependence) -> Term | None:
    """Solves the first equation, peeling off the functions around `name` one at a time."""
    equation = equations[0]
    if equation.args[0].sort.is_vector:
        return None
    if (value := _root(equation, name, name, shape)) is not None:
        return value
    for part in reversed(list(subterms(equation))):
        inside = [position for position, arg in enumerate(part.args) if shape.uses(arg, name)]
        if len(inside) != 1 or (value := _root(equation, name, part, shape)) is None:
            continue
        if part.op in _INVERSES:
            value = _INVERSES[part.op](value)
        elif part.op == "pow":
            value = make("log", value) / make("log", part.args[0]) if inside[0] else value ** (1 / part.args[1])
        elif part.op == "div" and inside[0]:
            value = part.args[0] / value
        elif part.op == "abs":
            value = make("if", lt(gene(name), 0), -value, value)
        else:
            continue
        return _inverted([make("eq", part.args[inside[0]], value)], name, shape)
    return None


def _on_surfaces(equations: list[Term], name: Term, shape: Dependence) -> Term | None:
    """The gene, moved onto some planes and at most one sphere."""
    planes = [equation for equation in equations if shape.is_affine(equation, name)]
    spheres = [_sphere(equation, name, shape) for equation in equations if equation not in planes]
    normals = [_normal(plane, name, shape) for plane in planes]
    if len(spheres) > 1 or None in spheres or None in normals:
        return None
    value = gene(name)
    for centre, radius in filter(None, spheres):  # the mirror image of a rational point is rational
        pole = radius * axis(name.sort)
        mirror = plus(value, minus(centre)) - pole
        value = plus(centre, pole - 2 * _along(mirror, make("inner", pole, mirror)))
    directions: list[Term] = []
    for plane, normal in zip(planes, filter(None, normals), strict=True):
        for direction in directions:
            normal -= _along(direction, make("inner", normal, direction))
        directions.append(normal)
        value += _along(normal, replace(plane.args[0] - plane.args[1], {name: value}))
    for centre, radius in filter(None, spheres if planes else ()):
        offset = plus(value, minus(centre))
        value = plus(centre, radius * offset / make("norm", offset))
    return value


def _along(direction: Term, amount: Term) -> Term:
    """The multiple of `direction` whose inner product with it is `amount`."""
    square = make("inner", direction, direction)
    return make("if", lt(0, square), amount / square * direction, direction)


def _normal(part: Term, name: Term, shape: Dependence) -> Term | None:
    """The gradient of a scalar that is affine in the vector `name`."""
    gradient = ZERO
    for product in subterms(part):
        if product.op == "inner" and shape.uses(product, name):
            moving, fixed = product.args[:: 1 if shape.uses(product.args[0], name) else -1]
            line = shape.coefficients(moving, name)
            if line is None or (weights := _weights(part, product)) is None:
                return None
            gradient = plus(gradient, times(times(weights, line[1]), fixed))
    return None if gradient is ZERO else gradient


def _weights(equation: Term, product: Term) -> Term | None:
    marker = variable("an inner product")
    line = Dependence([marker]).coefficients(replace(equation, {product: marker}), marker)
    return line[1] if line and len(line) == 2 and line[1].sort.is_scalar else None


def _sphere(equation: Term, name: Term, shape: Dependence) -> tuple[Term, Term] | None:
    """The centre and radius, if the equation fixes the length of a vector that is affine in `name`."""
    for part in reversed(list(subterms(equation))):
        is_square = part.op == "inner" and part.args[0] is part.args[1]
        length = part.args[0] if part.op == "pow" and part.args[1].data == 2 else part
        if (is_square or length.op == "norm") and shape.uses(part, name):
            match shape.coefficients(equation, name, part), shape.coefficients(length.args[0], name):
                case [rest, slope], [shift, stretch]:
                    size = over(minus(rest), slope)
                    size = make("sqrt", size) if is_square or length is not part else size
                    return over(minus(shift), stretch), over(size, stretch)
    return None
