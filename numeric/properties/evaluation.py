"""Terms as Python closures over a scene. Formulas must be in the normal form that `holds` gives."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import TYPE_CHECKING, Any, TypeAlias

import mpmath
import numpy as np

from ...symbolic.kernel.binding import apply
from ...symbolic.kernel.sorts import BOOL
from ...symbolic.kernel.terms import Term
from . import numbers
from .model import Function
from .numbers import Scalar
from .quantifiers import Quantifier

if TYPE_CHECKING:
    from .scene import Scene

Bindings: TypeAlias = tuple[Any, ...]  # the values of the bound variables, by de Bruijn index
Code: TypeAlias = Callable[["Scene", Bindings], Any]
MAX_SUMMANDS = 10_000


@lru_cache(maxsize=1 << 13)
def compiled(part: Term, is_premise: bool = False) -> Code:
    """`is_premise` marks a disjunct before the last. An ∃ there negates a premise, and is false if no sample fits."""
    if part.op in ("forall", "exists"):
        code: Code = partial(Quantifier(part, compiled).truth, trusts_samples=is_premise)
    else:
        code = _formula(part) if part.sort == BOOL else _expression(part)
    if part.op in ("apply", "sum") or (_is_invariant(part) and not is_premise):
        return _remembered(part, code)
    return code


def _is_invariant(part: Term) -> bool:
    """Whether `part` stays the same while the innermost variable changes, and is worth remembering."""
    return part.depth > (2 if part.loose else 0) and all(name.data for name in part.loose)


def _remembered(part: Term, code: Code) -> Code:
    """Computes `part` once for each choice of the bound variables that it mentions."""
    indices = sorted(name.data for name in part.loose)

    def run(scene: Scene, bindings: Bindings) -> Any:
        key = (part, *[id(bindings[index]) for index in indices]) if indices else part
        if (known := scene.remembered.get(key)) is None:
            known = scene.remembered[key] = code(scene, bindings), bindings  # alive, so that no id is used again
        return known[0]

    return run


def _formula(part: Term) -> Code:
    if part.op in ("and", "or"):
        is_or = part.op == "or"
        return partial(_connective, is_or, [compiled(arg, is_or and arg is not part.args[-1]) for arg in part.args])
    if part.op == "untrue":
        inner = compiled(part.args[0])
        return lambda scene, bindings: None if (value := inner(scene, bindings)) is None else not value
    code = _relation(part) if part.op in _ORDERS else _expression(part)

    def run(scene: Scene, bindings: Bindings) -> bool | None:
        try:
            return bool(code(scene, bindings))
        except ArithmeticError:
            return None

    return run


def _connective(decisive: bool, parts: list[Code], scene: Scene, bindings: Bindings) -> bool | None:
    result: bool | None = not decisive
    for part in parts:
        if (value := part(scene, bindings)) is None:
            result = None
        elif value == decisive:
            return decisive
    return result


_ORDERS = {"lt": (1,), "le": (0, 1), "eq": (0,), "ne": (-1, 1)}


def _relation(part: Term) -> Code:
    left, right, orders = compiled(part.args[0]), compiled(part.args[1]), _ORDERS[part.op]
    if part.args[0].sort.is_scalar:
        return lambda scene, bindings: scene.order(left(scene, bindings), right(scene, bindings)) in orders

    def run(scene: Scene, bindings: Bindings) -> bool:
        first, second = left(scene, bindings), right(scene, bindings)
        if part.args[0].sort.is_vector:
            return any(map(scene.order, first.tolist(), second.tolist())) == (part.op == "ne")
        return scene.order(0, scene.operators["W1"](first, second)) in orders

    return run


def _expression(part: Term) -> Code:
    op, data, sort = part.op, part.data, part.sort
    match op:
        case "number":
            return _numeral(Fraction(int(data.p), int(data.q)))
        case "pi":
            return lambda scene, _: +mpmath.pi if scene.digits else math.pi
        case "zero":
            return lambda scene, _: numbers.array([0] * scene.dimension(sort), scene.real)
        case "variable":
            return lambda scene, _: scene.values[part]
        case "constant":
            return partial(_operator, part)
        case "bound":
            return lambda _, bindings: bindings[data]
        case "lambda":
            return _function(part)
        case "apply":
            return _application(part)
    args = [compiled(arg) for arg in part.args]
    if op in ("if", "sum"):
        return partial(_choice, args) if op == "if" else partial(_sum, part, args)
    if op in _ON_REALS:
        return lambda scene, bindings: _ON_REALS[op](scene, *[arg(scene, bindings) for arg in args])
    function, first, second = _PLAIN[op], args[0], args[-1]
    if len(args) == 1:
        return lambda scene, bindings: function(first(scene, bindings))
    if len(args) == 2:
        return lambda scene, bindings: function(first(scene, bindings), second(scene, bindings))
    return lambda scene, bindings: reduce(function, [arg(scene, bindings) for arg in args])


def _numeral(exact: Fraction) -> Code:
    if exact.denominator == 1:
        whole = exact.numerator
        return lambda _, __: whole
    rough = float(numbers.precise(exact))
    return lambda scene, _: scene.real(exact) if scene.digits else rough


def _operator(name: Term, scene: Scene, _: Bindings) -> Any:
    if name.data not in scene.operators:
        raise ArithmeticError(f"the model gives no meaning to {name.data}")
    meaning = scene.operators[name.data]
    return meaning if name.sort.kind == "function" else scene.lift(meaning(), name.sort)


def _function(part: Term) -> Code:
    (body,) = part.args
    code = compiled(body)

    def closure(scene: Scene, bindings: Bindings) -> Any:
        def function(first: Any, *rest: Any) -> Any:
            value = code(scene, (first, *bindings))
            if value is None:
                raise ArithmeticError("a membership cannot be told")
            return value(*rest) if rest else value

        return function

    *fixed, last = body.args if body.op == "apply" else [body]
    if not fixed or last.op != "bound" or last.data or any(last in arg.loose for arg in fixed):
        return closure
    head, *arguments = map(compiled, fixed)

    def section(scene: Scene, bindings: Bindings) -> Any:
        """`x ↦ f(a, x)` keeps what `f` knows of itself: its gradient, or that it is a closed set."""
        inside = (None, *bindings)
        function = head(scene, inside)
        if not isinstance(function, Function):
            return closure(scene, bindings) if arguments else function
        if scene.digits or not function.gradient:
            return closure(scene, bindings)
        values = [argument(scene, inside) for argument in arguments]
        return Function(partial(function.value, *values), function.description, partial(function.gradient, *values))

    return section


def _application(part: Term) -> Code:
    if part.args[0].op == "constant" and part.args[0].data == "accepts":
        return partial(_has_value, compiled(apply(*part.args[1:])))
    (head, *arguments), sort = map(compiled, part.args), part.sort

    def run(scene: Scene, bindings: Bindings) -> Any:
        function, values = head(scene, bindings), [argument(scene, bindings) for argument in arguments]
        if scene.digits:  # an integer would fall to a float at its first division
            signature = part.args[0].sort
            for position, value in enumerate(values):
                values[position], signature = scene.lift(value, signature.parts[0]), signature.parts[1]
        return partial(function, *values) if sort.kind == "function" else scene.lift(function(*values), sort)

    return run


def _has_value(code: Code, scene: Scene, bindings: Bindings) -> bool:
    """An operator accepts a partial function if it never looks where that is undefined. Otherwise this raises."""
    code(scene, bindings)
    return True


def _choice(args: list[Code], scene: Scene, bindings: Bindings) -> Any:
    condition, then, otherwise = args
    if (is_met := condition(scene, bindings)) is None:
        raise ArithmeticError("a condition cannot be told")
    return (then if is_met else otherwise)(scene, bindings)


def _sum(part: Term, args: list[Code], scene: Scene, bindings: Bindings) -> Any:
    summand, first, last = (arg(scene, bindings) for arg in args)
    if last - first >= MAX_SUMMANDS:
        raise OverflowError("a sum is too long")
    scene.check_time()
    nothing = np.zeros(scene.dimension(part.sort), int) if part.sort.is_vector else 0
    return sum(map(summand, range(first, last + 1)), nothing)


def _is_whole(scene: Scene, value: Scalar) -> bool:
    return not scene.order(value, round(value))


def _power(scene: Scene, base: Scalar, exponent: Scalar) -> Scalar:
    if isinstance(exponent, int):
        if isinstance(base, int) and exponent * base.bit_length() > 100_000:
            raise OverflowError("an integer is too large")
        return (base if exponent >= 0 else scene.real(base)) ** exponent
    if base < 0 and _is_whole(scene, exponent):
        return scene.real(base) ** round(exponent)
    return _nonnegative(scene, base) ** exponent


def _nonnegative(scene: Scene, value: Scalar) -> Scalar:
    if value < 0 and scene.order(value, 0):
        raise ArithmeticError("a negative number has no root")
    return scene.real(max(value, 0))


def _log(scene: Scene, value: Scalar) -> Scalar:
    if not value > 0:
        raise ArithmeticError("only a positive number has a logarithm")
    return numbers.log(scene.real(value))


def _exp(scene: Scene, value: Scalar) -> Scalar:
    if abs(value) > 1e15:
        raise OverflowError("an exponent is too large")
    return numbers.exp(scene.real(value))


_ON_REALS: dict[str, Callable[..., Any]] = {
    "div": lambda scene, top, bottom: top / scene.real(bottom), "pow": _power, "log": _log, "exp": _exp,
    "sqrt": lambda scene, value: numbers.sqrt(_nonnegative(scene, value)), "whole": _is_whole,
}  # fmt: skip
_PLAIN: dict[str, Callable[..., Any]] = {
    "add": operator.add, "mul": operator.mul, "neg": operator.neg, "abs": abs, "max": max, "min": min,
    "inner": np.ndarray.dot, "norm": numbers.norm,
}  # fmt: skip
