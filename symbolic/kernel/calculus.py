"""Derivatives of closed-form functions of one real variable, and where they are valid."""

from __future__ import annotations

from .errors import Rejected
from .limits import spend
from .logic import all_of
from .sorts import NATURAL
from .terms import ONE, ZERO, Term, le, lt, make, ne, product, subterms, total


def _moving(body: Term, x: Term) -> list[Term]:
    """The subterms of `body` that depend on `x`, innermost first."""
    found: dict[Term, None] = {}
    for part in subterms(body):
        if part is x or any(arg in found for arg in part.args):
            found[part] = None
    return list(found)


def derivative(body: Term, x: Term) -> Term:
    """The derivative of `body` in the variable `x`, wherever `regular(body, x, smooth=True)` is true."""
    slopes: dict[Term, Term] = {}
    for part in _moving(body, x):
        slopes[part] = ONE if part is x else _chain_rule(part, [slopes.get(arg, ZERO) for arg in part.args])
    return slopes.get(body, ZERO)


def _times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else product(factor for factor in factors if factor is not ONE)


def _plus(*summands: Term) -> Term:
    return total(summand for summand in summands if summand is not ZERO)


def _chain_rule(part: Term, slopes: list[Term]) -> Term:
    args = part.args
    match part.op if part.sort.is_scalar else "":
        case "add":
            return _plus(*slopes)
        case "neg":
            return -slopes[0]
        case "mul":
            spend(len(args) ** 2)
            return _plus(*(_times(*args[:i], slope, *args[i + 1 :]) for i, slope in enumerate(slopes)))
        case "div":
            return _plus(slopes[0], -_times(part, slopes[1])) / args[1]
        case "exp":
            return _times(slopes[0], part)
        case "log":
            return slopes[0] / args[0]
        case "sqrt":
            return slopes[0] / (2 * part)
        case "pow" if args[1].op == "number" and args[1].sort == NATURAL:
            return ZERO if args[1] is ZERO else _times(args[1], args[0] ** (args[1].data - 1), slopes[0])
        case "pow":
            through_base = ZERO if slopes[0] is ZERO else _times(args[1], slopes[0]) / args[0]
            return _times(part, _plus(through_base, _times(slopes[1], make("log", args[0]))))
    raise Rejected(f"no rule differentiates {part.op}")


def regular(body: Term, x: Term, smooth: bool) -> Term:
    """A condition on `x`. On an interval where it is true, `body` is continuous or, if `smooth`, differentiable."""
    conditions = []
    for part in _moving(body, x):
        match part.op, part.args:
            case "div", (_, divisor):
                conditions.append(ne(divisor, 0))
            case "log", (argument,):
                conditions.append(lt(0, argument))
            case "sqrt", (argument,):
                conditions.append(lt(0, argument) if smooth else le(0, argument))
            case "pow", (base, exponent) if exponent.op != "number" or exponent.sort != NATURAL:
                at_zero = all_of([le(0, base), lt(0, exponent)])
                conditions.append(lt(0, base) if smooth else make("or", lt(0, base), at_zero))
    return all_of(conditions)
