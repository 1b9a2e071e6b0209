"""The facts about numbers and vectors that a proof may use without proof.

Each takes terms and gives a formula that is true for all their values. A parameter's annotation
is the sort that it accepts. Conditions come first, as negated disjuncts: see `logic.given`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from .binding import abstract, apply, quantify, rebuild
from .calculus import derivative, regular
from .errors import require
from .logic import all_of, given, negate
from .sorts import BOOL, INTEGER, NATURAL, REAL, Sort, function
from .terms import ONE, ZERO, Term, eq, le, lt, make, ne, variable, variables, zero

Natural: TypeAlias = Term
Integer: TypeAlias = Term
Real: TypeAlias = Term
_SORTS = {"Natural": NATURAL, "Integer": INTEGER, "Real": REAL}
AXIOMS: dict[str, Callable[..., Term]] = {}


def axiom(name: str, arguments: Sequence[Term]) -> Term:
    require(name in AXIOMS, f"there is no axiom {name!r}")
    kinds = [kind for parameter, kind in AXIOMS[name].__annotations__.items() if parameter != "return"]
    require(len(arguments) == len(kinds), f"{name} takes {len(kinds)} terms")
    for argument, kind in zip(arguments, kinds, strict=True):
        require(kind == "Term" or argument.sort.fits(_SORTS[kind]), f"{name} needs a {kind.lower()} term")
    return AXIOMS[name](*arguments)


def _axiom(schema: Callable[..., Term]) -> Callable[..., Term]:
    AXIOMS[schema.__name__] = schema
    return schema


def _fresh(sort: Sort, *near: Term) -> Term:
    taken = {known.data for known in variables(*near)}
    return variable("_" * (1 + max(map(len, taken), default=0)), sort)


def _exp(x: Term) -> Term:
    return make("exp", x)


def _log(x: Term) -> Term:
    return make("log", x)


# Equality


@_axiom
def reflexive(a: Term) -> Term:
    return eq(a, a)


@_axiom
def congruence(f: Term, a: Term, b: Term) -> Term:
    at_a, at_b = apply(f, a), apply(f, b)
    return given([eq(a, b), at_a], at_b) if at_a.sort == BOOL else given([eq(a, b)], eq(at_a, at_b))


# Integers


@_axiom
def natural_nonneg(n: Natural) -> Term:
    return le(0, n)


@_axiom
def discrete(m: Integer, n: Integer) -> Term:
    return given([lt(m, n)], le(m + 1, n))


@_axiom
def as_natural(k: Integer) -> Term:
    n = _fresh(NATURAL, k)
    return given([le(0, k)], quantify("exists", [n], eq(k, n)))


@_axiom
def whole_integer(x: Real, k: Integer) -> Term:
    return given([eq(x, k)], make("whole", x))


@_axiom
def archimedes(x: Real) -> Term:
    n = _fresh(NATURAL, x)
    return quantify("exists", [n], lt(x, n))


@_axiom
def induction(p: Term) -> Term:
    require(p.sort == function(NATURAL, BOOL), "induction needs a property of natural numbers")
    n = _fresh(NATURAL, p)
    step = quantify("forall", [n], given([apply(p, n)], apply(p, n + 1)))
    return make("or", negate(apply(p, ZERO)), negate(step), quantify("forall", [n], apply(p, n)))


# Piecewise terms, roots and norms


@_axiom
def piecewise(whole: Term) -> Term:
    """The two cases of `abs`, `max`, `min` or `if`, each a condition and a value."""
    require(whole.op in ("abs", "max", "min", "if"), f"{whole.op} has no cases")
    first, last = whole.args[0], whole.args[-1]
    if whole.op == "if":
        condition, then, otherwise = whole.args
    elif whole.op == "abs":
        condition, then, otherwise = le(0, first), first, -first
    else:
        condition, then, otherwise = le(last, first) if whole.op == "max" else le(first, last), first, last
    return make("or", make("and", condition, eq(whole, then)), make("and", negate(condition), eq(whole, otherwise)))


@_axiom
def abs_bounds(x: Real) -> Term:
    size = make("abs", x)
    return all_of([le(0, size), le(x, size), le(-x, size)])


@_axiom
def max_bounds(x: Real, y: Real) -> Term:
    return all_of([le(x, make("max", x, y)), le(y, make("max", x, y))])


@_axiom
def min_bounds(x: Real, y: Real) -> Term:
    return all_of([le(make("min", x, y), x), le(make("min", x, y), y)])


@_axiom
def sqrt_nonneg(x: Real) -> Term:
    return given([le(0, x)], le(0, make("sqrt", x)))


@_axiom
def norm_nonneg(v: Term) -> Term:
    return le(0, make("norm", v))


@_axiom
def cauchy_schwarz(u: Term, v: Term) -> Term:
    lengths = make("norm", u) * make("norm", v)
    return all_of([le(make("inner", u, v), lengths), le(-make("inner", u, v), lengths)])


@_axiom
def triangle(u: Term, v: Term) -> Term:
    return le(make("norm", u + v), make("norm", u) + make("norm", v))


# Exponentials, logarithms and powers


@_axiom
def exp_zero() -> Term:
    return eq(_exp(ZERO), 1)


@_axiom
def exp_pos(x: Real) -> Term:
    return lt(0, _exp(x))


@_axiom
def exp_add(x: Real, y: Real) -> Term:
    return eq(_exp(x + y), _exp(x) * _exp(y))


@_axiom
def exp_tangent(x: Real) -> Term:
    return le(1 + x, _exp(x))


@_axiom
def exp_increasing(x: Real, y: Real) -> Term:
    return given([lt(x, y)], lt(_exp(x), _exp(y)))


@_axiom
def exp_monotone(x: Real, y: Real) -> Term:
    return given([le(x, y)], le(_exp(x), _exp(y)))


@_axiom
def exp_log(x: Real) -> Term:
    return given([lt(0, x)], eq(_exp(_log(x)), x))


@_axiom
def log_exp(x: Real) -> Term:
    return eq(_log(_exp(x)), x)


@_axiom
def log_one() -> Term:
    return eq(_log(ONE), 0)


@_axiom
def log_mul(x: Real, y: Real) -> Term:
    return given([lt(0, x), lt(0, y)], eq(_log(x * y), _log(x) + _log(y)))


@_axiom
def log_tangent(x: Real) -> Term:
    return given([lt(0, x)], le(_log(x), x - 1))


@_axiom
def log_increasing(x: Real, y: Real) -> Term:
    return given([lt(0, x), lt(x, y)], lt(_log(x), _log(y)))


@_axiom
def log_monotone(x: Real, y: Real) -> Term:
    return given([lt(0, x), le(x, y)], le(_log(x), _log(y)))


@_axiom
def log_pow(x: Real, exponent: Real) -> Term:
    return given([lt(0, x)], eq(_log(x**exponent), exponent * _log(x)))


@_axiom
def exp_pow(x: Real, exponent: Real) -> Term:
    return eq(_exp(x) ** exponent, _exp(exponent * x))


@_axiom
def pow_exp(base: Real, exponent: Real) -> Term:
    return given([lt(0, base)], eq(base**exponent, _exp(exponent * _log(base))))


@_axiom
def zero_pow(base: Real, exponent: Real) -> Term:
    return given([eq(base, 0), lt(0, exponent)], eq(base**exponent, 0))


@_axiom
def pow_pos(base: Real, exponent: Real) -> Term:
    return given([lt(0, base)], lt(0, base**exponent))


@_axiom
def pow_nonneg(base: Real, exponent: Real) -> Term:
    return given([le(0, base), le(0, exponent)], le(0, base**exponent))


@_axiom
def pow_add(base: Real, m: Integer, n: Integer) -> Term:
    conditions = [le(0, k) for k in (m, n) if k.sort != NATURAL]
    return given(conditions, eq(base ** (m + n), base**m * base**n))


@_axiom
def mul_pow(x: Real, y: Real, n: Natural) -> Term:
    return eq((x * y) ** n, x**n * y**n)


@_axiom
def one_pow(n: Natural) -> Term:
    return eq(ONE**n, 1)


@_axiom
def pow_sub(base: Real, m: Natural, n: Natural) -> Term:
    return given([ne(base, 0)], eq(base ** (m - n), base**m / base**n))


@_axiom
def pow_mul(base: Real, m: Natural, n: Natural) -> Term:
    return eq(base ** (m * n), (base**m) ** n)


@_axiom
def pow_monotone(x: Real, y: Real, n: Natural) -> Term:
    return given([le(-y, x), le(x, y)], all_of([le(-(y**n), x**n), le(x**n, y**n)]))


@_axiom
def bernoulli(x: Real, n: Natural) -> Term:
    return given([le(0, x)], all_of([le(1 + n * (x - 1), x**n), le(x**n * (1 + n * (1 - x)), 1)]))


@_axiom
def mean_value(f: Term, a: Real, b: Real) -> Term:
    """If a < b, and f is continuous on [a, b] and differentiable inside, some slope inside is the chord's."""
    require(f.op == "lambda" and f.sort.fits(function(REAL, REAL)), "mean_value needs a real function")
    x = _fresh(REAL, f, a, b)
    body, inside = apply(f, x), [lt(a, x), lt(x, b)]
    continuous = quantify("forall", [x], given([le(a, x), le(x, b)], regular(body, x, smooth=False)))
    smooth = quantify("forall", [x], given(inside, regular(body, x, smooth=True)))
    chord = eq(apply(f, b) - apply(f, a), derivative(body, x) * (b - a))
    slope = quantify("exists", [x], make("and", *inside, regular(body, x, smooth=True), chord))
    return given([lt(a, b), continuous, smooth], slope)


# Sums: each axiom takes the sum itself


def _parts(whole: Term) -> tuple[Term, ...]:
    require(whole.op == "sum", "the term is not a sum")
    return whole.args


@_axiom
def sum_empty(whole: Term) -> Term:
    _, low, high = _parts(whole)
    return given([lt(high, low)], eq(whole, zero(whole.sort)))


@_axiom
def sum_last(whole: Term) -> Term:
    f, low, high = _parts(whole)
    return given([le(low, high)], eq(whole, rebuild(whole, [f, low, high - 1]) + apply(f, high)))


@_axiom
def sum_first(whole: Term) -> Term:
    f, low, high = _parts(whole)
    return given([le(low, high)], eq(whole, apply(f, low) + rebuild(whole, [f, low + 1, high])))


@_axiom
def sum_split(whole: Term, middle: Integer) -> Term:
    f, low, high = _parts(whole)
    halves = rebuild(whole, [f, low, middle]) + rebuild(whole, [f, middle + 1, high])
    return given([le(low - 1, middle), le(middle, high)], eq(whole, halves))


@_axiom
def sum_monotone(whole: Term, g: Term) -> Term:
    f, low, high = _parts(whole)
    k = _fresh(INTEGER, whole, g)
    termwise = quantify("forall", [k], given([le(low, k), le(k, high)], le(apply(f, k), apply(g, k))))
    return given([termwise], le(whole, rebuild(whole, [g, low, high])))


@_axiom
def sum_congruent(whole: Term, g: Term) -> Term:
    f, low, high = _parts(whole)
    k = _fresh(INTEGER, whole, g)
    termwise = quantify("forall", [k], given([le(low, k), le(k, high)], eq(apply(f, k), apply(g, k))))
    return given([termwise], eq(whole, rebuild(whole, [g, low, high])))


@_axiom
def sum_linear(whole: Term, factor: Real, g: Term) -> Term:
    f, low, high = _parts(whole)
    k = _fresh(INTEGER, whole, factor, g)
    both = abstract(k, apply(f, k) + factor * apply(g, k))
    return eq(rebuild(whole, [both, low, high]), whole + factor * rebuild(whole, [g, low, high]))


@_axiom
def sum_telescope(g: Term, low: Integer, high: Integer) -> Term:
    k = _fresh(INTEGER, g, low, high)
    differences = make("sum", abstract(k, apply(g, k + 1) - apply(g, k)), low, high)
    return given([le(low, high + 1)], eq(differences, apply(g, high + 1) - apply(g, low)))


@_axiom
def sum_reflect(whole: Term, ends: Integer) -> Term:
    f, low, high = _parts(whole)
    k = _fresh(INTEGER, whole, ends)
    return eq(whole, rebuild(whole, [abstract(k, apply(f, ends - k)), ends - high, ends - low]))
