"""Hand-built proofs, for the corners of each rule that searches seldom reach."""

import random
from fractions import Fraction

from proofaudit.symbolic.kernel.axioms import AXIOMS
from proofaudit.symbolic.kernel.binding import abstract, apply, quantify, rebuild
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.rules import (
    Axiom,
    Cases,
    Clash,
    Enclose,
    Have,
    Identity,
    Instance,
    Multiple,
    Obtain,
    Product,
    Resolve,
    Rewrite,
)  # fmt: skip
from proofaudit.symbolic.kernel.sorts import BOOL, INTEGER, NATURAL, REAL, function, opaque, space
from proofaudit.symbolic.kernel.terms import ONE, PI, ZERO, constant, eq, le, lt, make, ne, number, variable, zero

x, y, z, d = (variable(name) for name in "xyzd")
n, m, k = variable("n", NATURAL), variable("m", NATURAL), variable("k", INTEGER)
u, v, w = variable("u", space()), variable("v", space()), variable("w", space("other"))
f, g = variable("f", function(REAL, REAL)), variable("g", function(space(), space()))
count = variable("count", function(INTEGER, NATURAL))
P, law = variable("P", function(REAL, BOOL)), variable("law", opaque("laws"))
E = constant("E", function(opaque("laws"), function(REAL, REAL), REAL))
HALF, TWO = number(Fraction(1, 2)), number(2)


def norm(vector):
    return make("norm", vector)


def sqrt(square):
    return make("sqrt", square)


def series(summand, low=1, high=n):
    return make("sum", abstract(k, summand), ZERO + low if isinstance(low, int) else low, high)


def arguments(name, symbolic):
    """Numerals are the hard case: the kernel folds their signs, and as exponents they change type in Lean."""
    real, natural, integer = (x - y, n + m, k - 1) if symbolic else (number(-2), TWO, ONE)
    vector_sum = not symbolic and name != "sum_monotone"
    summand = x**k * u if vector_sum else x**k
    named = {
        "whole": make("abs", real) if name == "piecewise" else series(summand, integer, natural),
        "g": abstract(k, 2 * summand), "f": abstract(z, z * z), "p": abstract(m, make("or", lt(x**m, 1), eq(x, 0))),
        "u": u, "v": u - v, "a": real, "b": y,
    }  # fmt: skip
    kinds = {"Real": real, "Natural": natural, "Integer": integer}
    parameters = [entry for entry in AXIOMS[name].__annotations__.items() if entry[0] != "return"]
    return tuple(named[parameter] if kind == "Term" else kinds[kind] for parameter, kind in parameters)


def test_every_axiom_but_the_mean_value_theorem_is_proved_in_lean(replays):
    rules = [Axiom(name, arguments(name, symbolic)) for name in AXIOMS for symbolic in (True, False)]
    rules += [Axiom("piecewise", (make(op, x, y),)) for op in ("max", "min")]
    rules += [
        Axiom("piecewise", (make("if", make("or", lt(x, 0), apply(P, x)), u, v),)),
        Axiom("congruence", (abstract(z, make("and", le(z, 1), apply(P, z))), x, n)),
        Axiom("congruence", (g, u, v)),
        Axiom("pow_add", (x, n, k)),
        Axiom("pow_pos", (x, n)),
        Axiom("pow_nonneg", (x, n)),
        Axiom("natural_nonneg", (series(apply(count, k)) + make("max", n**m, make("if", lt(x, 0), n, m**2)),)),
        Axiom("discrete", (make("abs", k) ** n, series(-k) * make("min", k, n))),
    ]
    assert replays(rules).assuming == ["the mean value theorem"]


def test_instances_and_rewriting_where_the_kernel_changes_the_form(replays):
    powers = quantify("forall", [n, k, z], le(z**n, x**k + z))
    property_ = quantify("forall", [P], make("or", negate(apply(P, x)), apply(P, y)))
    functions = quantify("forall", [f], le(apply(E, law, abstract(z, apply(f, z))), apply(f, TWO)))
    events = quantify("forall", [P], le(apply(E, law, abstract(z, make("if", negate(apply(P, z)), x, y))), x))
    counting = quantify("forall", [count], le(apply(count, k), x))
    exists, square, cases = (
        quantify("exists", [m, z], lt(z, m)),
        le(x**2, 2 + x),
        make("or", lt(x, 0), eq(y, 0), le(y, x)),
    )
    replays(
        [
            Instance(powers, (TWO, number(-1), -y)),
            Instance(powers, (m + 1, m, norm(w))),
            Instance(property_, (abstract(z, make("and", lt(0, z), make("or", eq(z, 1), apply(P, z)))),)),
            Instance(functions, (abstract(z, x**z),)),
            Instance(events, (abstract(z, make("and", lt(0, z), le(z, y))),)),
            Instance(counting, (abstract(k, apply(count, k)),)),
            Obtain(exists, (variable("new", NATURAL), variable("new"))),
            Rewrite(eq(n, 2), (square,), backwards=True),
            Rewrite(eq(n, 2), (le(x**n, series(k * n)),)),
            Resolve(cases, (ne(y, 0),)),
            Resolve(cases, (ne(y, 0), lt(x, y))),
            Have(ne(y, 0), (Cases(make("or", eq(y, 0)), ((Clash(eq(y, 0), ne(y, 0)),),)),)),
        ],
        [
            powers,
            property_,
            functions,
            events,
            counting,
            exists,
            eq(n, 2),
            square,
            le(x**n, series(k * n)),
            cases,
            ne(y, 0),
            lt(x, y),
            make("or", eq(y, 0)),
        ],
    )


LICENCES = (lt(0, d), ne(x * (y + 1), 0), le(y, z), lt(1 / d, z))


def same(left, right):
    """A fact and a rule that needs `left` and `right` to be one in the ring."""
    return le(apply(f, left), 7), Have(
        le(apply(f, right), 7), (Clash(lt(7, apply(f, right)), le(apply(f, left), 7), LICENCES),)
    )


def test_the_identities_of_the_ring(replays):
    pairs = [
        (1 / x + 1 / (y + 1), (x + y + 1) / (x * y + x)),
        (1 / (d * z - 1), 1 / d / (z - 1 / d)),
        (sqrt(z - y) ** 3, (z - y) * sqrt(-y + z)),
        (sqrt(TWO) * sqrt(HALF * 4) + sqrt(x - x), TWO),
        (norm(u - v) + norm(w) ** 4, norm(v - u) + make("inner", w, w) ** 2),
        (norm(apply(g, u / d + v)), norm(apply(g, (u + d * v) / d) + zero(u.sort))),
        (norm(u / z) + x / z, norm(u / (z + 0)) + (1 * x) / z),
        (make("abs", x - y) / d ** (n - n + 2), make("abs", y - x) * d**-2),
        (series((k + 1) * x / d), series(x * k / d + x / d, ONE, n + 0)),
        (apply(E, law, abstract(z, (z + 1) ** 2)), apply(E, law, abstract(z, z * z + 2 * z + 1))),
        (make("if", lt(x + x, 0), x ** (n + 1), y), make("if", lt(2 * x, 0), x ** (1 + n), y)),
    ]
    facts, rules = zip(*(same(*pair) for pair in pairs), strict=True)
    replays(rules, [*LICENCES, *facts])


def random_term(dice, depth):
    if depth == 0:
        return dice.choice([x, y, n, HALF, number(-3), sqrt(z - y), norm(u - x * v)])
    a, b = random_term(dice, depth - 1), random_term(dice, dice.randrange(depth))
    licensed = dice.choice([d, x, y + 1, d * d * x, TWO])
    return dice.choice(
        [a + b, a - b, a * b, a / licensed, a**2, make("abs", a), make("exp", a), make("inner", a * u, v)]
    )


def disguised(dice, term):
    args = [disguised(dice, arg) for arg in term.args] if term.op not in ("pow", "sqrt") else term.args
    if term.op in ("add", "mul", "inner"):
        args.reverse()
    term = make(term.op, -args[0]) if term.op in ("abs", "norm") else rebuild(term, args) if args else term
    return dice.choice([term] * 9 + [d * term / d, term + term - term])


def test_random_terms_equal_their_disguises(replays):
    dice = random.Random(0)
    terms = [random_term(dice, 3) for _ in range(6)]
    facts, rules = zip(*(same(term, disguised(dice, term)) for term in terms), strict=True)
    replays(rules, [*LICENCES, *facts])


def test_identities_between_vectors(replays):
    rules = [
        Have(ne(u, v), (Identity((Product(ONE, (lt(0, make("inner", u - v, u)),)),), (Multiple(u, eq(u, v)),)),)),
        Have(lt(0, norm(w) ** 2), (Identity((Product(HALF, (ne(w, 2 * w),)), Product(HALF, (le(norm(w) ** 2, 0),)))),)),
    ]
    replays(rules, [lt(0, make("inner", u - v, u)), ne(w, 2 * w)])


def test_enclosures_assume_nothing_but_the_digits_of_pi(replays):
    box = (le(-1, x), lt(x, HALF), le(Fraction(1, 3), y))
    claims = [
        lt(make("exp", ONE), Fraction(271828182845904523537, 10**20)),
        lt(Fraction(693147180559945309417, 10**21), make("log", TWO)),
        lt(series(1 / k, TWO, TWO + 2), make("log", TWO + 2)),
        lt(sqrt(TWO), Fraction(141421356237309504881, 10**20)),
        le(make("exp", -y) + x**2 * make("abs", x), 2),
        lt(make("min", x**3, 1 / y), make("max", make("log", 4 * y), x) + sqrt(y)),
        make("and", ne(y**HALF, 0), lt(0, make("exp", -200 + x))),
        make("or", lt(x, 0), eq(TWO ** (ONE - 3), Fraction(1, 4))),
    ]
    assert replays([Have(claim, (Enclose(negate(claim), box),)) for claim in claims], box).assuming == []
    assert replays([Have(lt(PI**2, 10), (Enclose(le(10, PI**2)),))]).assuming == ["20 decimals of π"]
