"""From SymPy objects to kernel terms. This translation is trusted, as the kernel is."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache, reduce
from numbers import Integral
from typing import Any

import sympy as sp
from mpmath import libmp

from ..kernel.binding import abstract, apply, replace
from ..kernel.errors import IllSorted, Rejected
from ..kernel.logic import FALSE, TRUE, negate
from ..kernel.meaning import holds
from ..kernel.sorts import INTEGER, REAL
from ..kernel.terms import ONE, PI, ZERO, Term, make, number, product, variable, zero
from .errors import StatementError

OPERATIONS = {
    sp.Add: "add", sp.Mul: "mul", sp.Pow: "pow", sp.exp: "exp", sp.log: "log", sp.Abs: "abs", sp.Max: "max",
    sp.Min: "min", sp.Lt: "lt", sp.Le: "le", sp.Gt: "gt", sp.Ge: "ge", sp.Eq: "eq", sp.Ne: "ne", sp.And: "and",
    sp.Or: "or", sp.Not: "not", sp.Implies: "implies", sp.Equivalent: "iff",
}  # fmt: skip
_CONSTANTS = {sp.pi: PI, sp.E: make("exp", ONE), sp.true: TRUE, sp.false: FALSE}


def sympy_of(value: Any) -> Any:
    """A SymPy object or a Python number as a SymPy object. Text is never parsed."""
    if isinstance(value, sp.Basic):
        return value
    if isinstance(value, bool):
        raise StatementError(
            f"found the Python bool {value} where a formula belongs. `x == y` and `x != y` compare forms: "
            "write `sp.Eq(x, y)` or `sp.Ne(x, y)`"
        )
    if isinstance(value, int | Integral):
        return sp.Integer(int(value))
    if isinstance(value, Fraction):
        return sp.Rational(value.numerator, value.denominator)
    if isinstance(value, float):
        return sp.Float(value)
    raise StatementError(f"a {type(value).__name__} is neither a number nor a SymPy expression")


def term_of(expression: Any) -> Term:
    known = getattr(expression, "term", None)
    if isinstance(known, Term):
        return known
    try:
        return _read(sympy_of(expression))
    except Rejected as error:
        raise StatementError(str(error)) from None


@lru_cache(maxsize=1 << 12, typed=True)
def _read(expression: Any) -> Term:
    """An ordinary SymPy expression, as SymPy evaluated it."""
    args = expression.args
    if expression.is_Rational:
        return number(Fraction(expression.p, expression.q))
    if expression.is_Float:
        return number(Fraction(_decimal(expression)))
    if expression.is_Symbol:
        name = f"{expression.name}_{expression.dummy_index}" if expression.is_Dummy else expression.name
        return variable(name, INTEGER if expression.is_integer else REAL)
    if not args and expression in _CONSTANTS:
        return _CONSTANTS[expression]
    if isinstance(expression, sp.Mul):
        below = [term_of(arg.base**-arg.exp) for arg in args if _is_reciprocal(arg)]
        above = product(term_of(arg) for arg in args if not _is_reciprocal(arg))
        return above / product(below) if below else above
    if isinstance(expression, sp.Sum):
        result = term_of(args[0])
        for index, low, high in map(sum_limits, args[1:]):
            result = lower("sum", [abstract(term_of(index), result), term_of(low), term_of(high)])
        return result
    if isinstance(expression, sp.Piecewise):
        *branches, (otherwise, _) = complete_branches(args)
        result = term_of(otherwise)
        for value, condition in reversed(branches):
            result = lower("if", [term_of(condition), term_of(value), result])
        return result
    if type(expression) in OPERATIONS:
        return lower(OPERATIONS[type(expression)], [term_of(arg) for arg in args])
    if not args:
        raise StatementError(f"{expression} is not a real number; SymPy may have evaluated an undefined constant")
    raise unsupported(type(expression))


def unsupported(function: type) -> StatementError:
    return StatementError(
        f"unsupported function {function.__name__}. Statements take sqrt, exp, log, powers, Abs, Max, Min, Sum and "
        "Piecewise; declare any other function with `function()`"
    )


def _is_reciprocal(factor: Any) -> bool:
    return bool(factor.is_Pow and factor.exp is sp.S.NegativeOne)


def _decimal(value: Any) -> str:
    """The decimal that was typed: the shortest one that gives this float."""
    if value._prec == 53 and sp.Float(float(value)) == value:
        return repr(float(value))
    return str(libmp.to_str(value._mpf_, libmp.prec_to_dps(value._prec)))


def sum_limits(limits: Any) -> tuple[Any, Any, Any]:
    if not isinstance(limits, tuple | list | sp.Tuple) or len(limits) != 3 or not isinstance(limits[0], sp.Symbol):
        raise StatementError("a sum needs its limits as (index, low, high)")
    return limits[0], limits[1], limits[2]


def complete_branches(branches: Any) -> list[tuple[Any, Any]]:
    if branches[-1][1] is not True and branches[-1][1] is not sp.true:
        raise StatementError("the last condition of a Piecewise must be True")
    return [(value, condition) for value, condition in branches]


def lower(op: str, args: list[Term]) -> Term:
    """The kernel's term for one written operation."""
    match op, args:
        case "gt" | "ge", [left, right]:
            return make({"gt": "lt", "ge": "le"}[op], right, left)
        case "add" | "eq" | "ne", _ if ZERO in args and (vector := next((a for a in args if a.sort.is_vector), None)):
            return make(op, *(zero(vector.sort) if arg is ZERO else arg for arg in args))
        case "pow", [base, exponent]:
            return _power(base, exponent)
        case "log", [argument, base]:
            return make("log", argument) / make("log", base)
        case "max" | "min", [_, *_]:
            return reduce(lambda left, right: make(op, left, right), args)
        case "add" | "mul", [only]:
            return only
        case "norm", [scalar] if scalar.sort.is_scalar:  # the real line is an inner-product space too
            return make("abs", scalar)
        case "inner", [left, right] if left.sort.is_scalar and right.sort.is_scalar:
            return left * right
        case "iff", [left, right]:
            return make("and", make("implies", left, right), make("implies", right, left))
        case "if", [condition, then, otherwise]:
            return make("if", _condition(condition), then, otherwise)
        case "lambda", [name, body]:
            if name.op != "variable":
                raise IllSorted("only a declared variable can be bound")
            return abstract(name, body)
        case "sum", [function, low, high]:
            return _sum(function, low, high)
        case "call", [function, *arguments]:
            return apply(function, *arguments)
        case "holds", [statement]:
            return holds(statement)
        case "definition", [body]:
            return body
    return make(op, *args)


def _power(base: Term, exponent: Term) -> Term:
    if base is _CONSTANTS[sp.E]:
        return make("exp", exponent)
    if exponent.op != "number" or exponent.data.q > 2:
        return base**exponent
    root, times = base if exponent.data.q == 1 else make("sqrt", base), exponent.data.p
    whole = root if abs(times) == 1 and root.sort.is_scalar else root ** abs(times)
    return whole if times >= 0 else 1 / whole


def _sum(function: Term, low: Term, high: Term) -> Term:
    if not (low.sort.fits(INTEGER) and high.sort.fits(INTEGER)):
        raise IllSorted("the limits of a sum must be integers; declare them with naturals()")
    if function.data != INTEGER:  # whatever its declaration, an index runs over the integers between the limits
        declared, whole = variable("the index", function.data), variable("the index", INTEGER)
        function = abstract(whole, replace(apply(function, declared), {declared: whole}))
    return make("sum", function, low, high)


def _condition(formula: Term) -> Term:
    if formula.op == "not":
        return negate(_condition(formula.args[0]))
    if formula.op in ("and", "or"):
        return make(formula.op, *map(_condition, formula.args))
    if formula.op in ("implies", "forall", "exists"):
        raise IllSorted("the condition of a Piecewise takes relations, `&`, `|` and `~` only")
    return formula
