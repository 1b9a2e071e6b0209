"""What it means for a statement to hold: it is defined, and it is true."""

from __future__ import annotations

from functools import lru_cache

from .binding import shift
from .logic import TRUE, all_of, any_of, conjuncts, given, negate
from .sorts import BOOL, INTEGER, NATURAL, Sort, function
from .terms import Term, bound, constant, eq, lambda_, le, lt, make, ne


@lru_cache(maxsize=1 << 14)
def holds(statement: Term) -> Term:
    """The formula, in negation normal form, that says "`statement` is defined and true".

    Its conditions come first, innermost first. An implication is read as a theorem is:
    where its premise holds, so does its conclusion.
    """
    op, args = statement.op, statement.args
    match op:
        case "and":
            return all_of(map(holds, args))
        case "or":
            return all_of([defined(statement), any_of(map(holds, args))])
        case "not":
            return all_of([defined(args[0]), negate(holds(args[0]))])
        case "implies":
            return given([holds(args[0])], holds(args[1]))
        case "forall" | "exists":
            return make(op, lambda_(args[0].data, holds(args[0].args[0])))
    return all_of([defined(statement), statement])


@lru_cache(maxsize=1 << 14)
def defined(part: Term) -> Term:
    """The formula that says "`part` has a value"."""
    args = part.args
    match part.op:
        case "implies":
            return given([holds(args[0])], defined(args[1]))
        case "forall":
            return _everywhere(args[0].data, defined(args[0].args[0]))
        case "exists":
            return TRUE
        case "lambda":
            return _everywhere(part.data, defined(args[0]))
        case "sum":
            index = bound(0, INTEGER)
            inside = [le(shift(args[1], 1), index), le(index, shift(args[2], 1))]
            summands = _everywhere(INTEGER, given(inside, defined(args[0].args[0])))
            return all_of([defined(args[1]), defined(args[2]), summands])
        case "if":
            branches = given([args[0]], defined(args[1])), given([negate(args[0])], defined(args[2]))
            return all_of([defined(args[0]), *branches])
        case "apply":
            return all_of(_as_argument(part, arg) for arg in args)
    return all_of([*map(defined, args), _domain(part)]) if args else TRUE


def _everywhere(sort: Sort, condition: Term) -> Term:
    """`condition` for every value of index 0, with the conjuncts that do not mention it moved outside."""
    return all_of(
        make("forall", lambda_(sort, part)) if bound(0, sort) in part.loose else shift(part, -1)
        for part in conjuncts(condition)
    )


def _as_argument(application: Term, argument: Term) -> Term:
    """An operator may ignore a function outside some set, as an expectation does outside its law's support.

    So a function that is not defined everywhere leaves open whether the application is defined.
    """
    if argument.op != "lambda":
        return defined(argument)
    head, *arguments = application.args
    accepts = constant("accepts", function(head.sort, *(arg.sort for arg in arguments), BOOL))
    return all_of(
        any_of([part, make("apply", accepts, *application.args)]) if part.op == "forall" else part
        for part in conjuncts(defined(argument))
    )


def _domain(part: Term) -> Term:
    """The condition that the outermost operation of `part` puts on its arguments."""
    last = part.args[-1]
    if part.op == "pow":
        return _power_domain(*part.args)
    if last.op == "number" and part.op in ("div", "sqrt", "log") and last.data > 0:
        return TRUE
    match part.op:
        case "div":
            return ne(last, 0)
        case "sqrt":
            return le(0, last)
        case "log":
            return lt(0, last)
    return TRUE


def _power_domain(base: Term, exponent: Term) -> Term:
    """`0**0` is 1, zero has no negative powers, and a negative base needs an integer exponent."""
    if exponent.sort == NATURAL or (base.op == "number" and base.data > 0):
        return TRUE
    if exponent.op == "number":
        return ne(base, 0) if exponent.sort == INTEGER else le(0, base) if exponent.data > 0 else lt(0, base)
    if exponent.sort == INTEGER:
        return any_of([ne(base, 0), le(0, exponent)])
    at_zero, below_zero = all_of([eq(base, 0), le(0, exponent)]), all_of([lt(base, 0), make("whole", exponent)])
    return any_of([lt(0, base), at_zero, below_zero])
