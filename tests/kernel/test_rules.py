"""Each rule, used rightly and then wrongly."""

import pytest

from proofaudit.symbolic.kernel import verdicts
from proofaudit.symbolic.kernel.binding import abstract, apply, quantify
from proofaudit.symbolic.kernel.errors import Rejected, TooLarge
from proofaudit.symbolic.kernel.logic import FALSE, TRUE, negate
from proofaudit.symbolic.kernel.replay import refute
from proofaudit.symbolic.kernel.rules import (
    Axiom,
    Cases,
    Clash,
    Enclose,
    Have,
    Identity,
    Instance,
    Lemma,
    Multiple,
    Obtain,
    Product,
    Resolve,
    Rewrite,
)
from proofaudit.symbolic.kernel.sorts import BOOL, INTEGER, NATURAL, REAL, function, opaque, space
from proofaudit.symbolic.kernel.terms import ONE, PI, ZERO, bound, eq, le, lt, make, ne, number, variable, zero

x, y, n, k = variable("x"), variable("y"), variable("n", NATURAL), variable("k", INTEGER)
u, v = variable("u", space()), variable("v", space())
p, q = variable("p", BOOL), variable("q", BOOL)
f, S = variable("f", function(REAL, REAL)), variable("S", function(REAL, BOOL))
TWO = number(2)


def clash(fact):
    return Clash(fact, negate(fact))


def adding(*facts, given=(), squares=(), multiples=()):
    products = (*(Product(ONE, (fact,)) for fact in facts), *(Product(ONE, (), (root,)) for root in squares))
    return Identity(products, tuple(multiples), tuple(given))


def sqrt(term):
    return make("sqrt", term)


def norm(term):
    return make("norm", term)


all_positive = quantify("forall", [x], lt(0, apply(f, x)))
all_natural = quantify("forall", [n], le(0, n))
some_large, some_small = quantify("exists", [x], lt(1, x)), quantify("exists", [x], lt(x, 0))
p_or_q = make("or", p, q)
negative_square = lt(x * x, 0)

RIGHT = {
    "clash": ([p, negate(p)], [clash(p)]),
    "clash by algebra": ([apply(S, x + y), negate(apply(S, y + x))], [Clash(apply(S, x + y), negate(apply(S, y + x)))]),
    "conjuncts": ([make("and", p, make("and", q, negate(p)))], [clash(p)]),
    "have": (
        [negative_square],
        [Have(p, (adding(negative_square, squares=[x]),)), adding(negative_square, squares=[x])],
    ),
    "lemma": ([p, negate(p)], [Lemma(p, (p,), (clash(p),)), clash(p)]),
    "axiom": ([lt(n, 0)], [Axiom("natural_nonneg", (n,)), clash(lt(n, 0))]),
    "instance": ([all_positive, le(apply(f, y), 0)], [Instance(all_positive, (y,)), clash(le(apply(f, y), 0))]),
    "obtain": (
        [quantify("exists", [x], negative_square)],
        [Obtain(quantify("exists", [x], negative_square), (y,)), adding(lt(y * y, 0), squares=[y])],
    ),
    "resolve": ([p_or_q, negate(p), negate(q)], [Resolve(p_or_q, (negate(p),)), clash(q)]),
    "rewrite": ([eq(x, y), apply(S, x), negate(apply(S, y))], [Rewrite(eq(x, y), (apply(S, x),)), clash(apply(S, y))]),
    "rewrite backwards": (
        [eq(x, y), negate(apply(S, x)), apply(S, y)],
        [Rewrite(eq(x, y), (apply(S, y),), True), clash(apply(S, x))],
    ),
    "cases": ([p_or_q, negate(p), negate(q)], [Cases(p_or_q, ((clash(p),), (clash(q),)))]),
    "false": ([FALSE], [Cases(FALSE, ())]),
    "linear": ([lt(x, y), le(y, x)], [adding(lt(x, y), le(y, x))]),
    "equation": ([lt(x, y), eq(y, x)], [adding(lt(x, y), multiples=[Multiple(ONE, eq(y, x))])]),
    "vector equation": ([ne(u, v), eq(u, v)], [adding(ne(u, v), multiples=[Multiple(u - v, eq(u, v))])]),
    "squared norm": ([lt(norm(u) ** 2, 0)], [adding(lt(norm(u) ** 2, 0), squares=[u])]),
    "norm of the opposite": ([lt(norm(u - v), norm(v - u))], [adding(lt(norm(u - v), norm(v - u)))]),
    "zero vector": ([lt(norm(zero(u.sort)), 0)], [adding(lt(norm(zero(u.sort)), 0))]),
    "quotient": ([lt(x / x, 1), ne(x, 0)], [adding(lt(x / x, 1), given=[ne(x, 0)])]),
    "factor of a non-zero": ([lt(x / x, 1), lt(0, x * y)], [adding(lt(x / x, 1), given=[lt(0, x * y)])]),
    "negative power": ([lt(x**-1 * x, 1), ne(x, 0)], [adding(lt(x**-1 * x, 1), given=[ne(x, 0)])]),
    "vector quotient": ([ne(x * (u / x), u), ne(x, 0)], [adding(ne(x * (u / x), u), given=[ne(x, 0)])]),
    "root": ([lt(sqrt(x) * sqrt(x), x), le(0, x)], [adding(lt(sqrt(x) * sqrt(x), x), given=[le(0, x)])]),
    "root below the line": (
        [lt(apply(f, 1 / (sqrt(x) * sqrt(x))), apply(f, 1 / x)), lt(0, x), lt(0, sqrt(x))],
        [adding(lt(apply(f, 1 / (sqrt(x) * sqrt(x))), apply(f, 1 / x)), given=[lt(0, x), lt(0, sqrt(x))])],
    ),
    "enclose a constant": ([lt(PI, 3)], [Enclose(lt(PI, 3))]),
    "enclose on a ray": ([le(1, x), lt(make("exp", x), 2)], [Enclose(lt(make("exp", x), 2), (le(1, x),))]),
}

tiny = number(1) / 10**9
near_square = lt(x * x + 2 * (1 + tiny) * x * y + y * y, 0)
root_of_negative = ne(sqrt(-PI) ** 2 + PI, 0)
WRONG = {
    "no proof": ([p, negate(p)], []),
    "no closing rule": ([p], [Axiom("exp_zero", ())]),
    "a rule after the closing one": ([p, negate(p)], [clash(p), clash(p)]),
    "clash with a fact not at hand": ([p], [clash(p)]),
    "clash of unrelated facts": ([p, q], [Clash(p, q)]),
    "clash of a fact with itself": ([p], [Clash(p, p)]),
    "clash at other arguments": ([apply(S, x), negate(apply(S, y))], [Clash(apply(S, x), negate(apply(S, y)))]),
    "clash across x/x": (
        [apply(S, x / x), negate(apply(S, ONE))],
        [Clash(apply(S, x / x), negate(apply(S, ONE)))],
    ),
    "a disjunct taken for a fact": ([p_or_q, negate(p)], [clash(p)]),
    "have with no proof": ([p], [Have(negate(p), ()), clash(p)]),
    "have's assumption outlives it": ([p], [Have(p, (clash(p),)), clash(p)]),
    "lemma sees more than it cites": ([p, negate(p)], [Lemma(q, (p,), (clash(p),)), clash(p)]),
    "lemma cites what is not at hand": ([p], [Lemma(negate(p), (negate(p),), (clash(p),)), clash(p)]),
    "unknown axiom": ([p], [Axiom("false", ()), Cases(FALSE, ())]),
    "axiom at the wrong sort": ([lt(x, 0)], [Axiom("natural_nonneg", (x,)), clash(lt(x, 0))]),
    "axiom with too many terms": ([p], [Axiom("exp_zero", (x,)), clash(p)]),
    "axiom at an open term": ([p, negate(p)], [Axiom("exp_pos", (bound(0, REAL),)), clash(p)]),
    "axiom's condition ignored": ([lt(sqrt(x), 0)], [Axiom("sqrt_nonneg", (x,)), clash(lt(sqrt(x), 0))]),
    "induction over the reals": ([p, negate(p)], [Axiom("induction", (abstract(x, le(0, x)),)), clash(p)]),
    "mean value of a kink": ([p, negate(p)], [Axiom("mean_value", (abstract(x, make("abs", x)), x, y)), clash(p)]),
    "mean value of an unknown": ([p, negate(p)], [Axiom("mean_value", (abstract(x, apply(f, x)), x, y)), clash(p)]),
    "instance at a wider sort": ([all_natural, lt(x, 0)], [Instance(all_natural, (x,)), clash(lt(x, 0))]),
    "instance of an exists": ([some_large, le(y, 1)], [Instance(some_large, (y,)), clash(le(y, 1))]),
    "obtain an old variable": ([some_large, le(y, 1)], [Obtain(some_large, (y,)), clash(le(y, 1))]),
    "obtain one name twice": (
        [quantify("exists", [x, y], lt(x, y))],
        [Obtain(quantify("exists", [x, y], lt(x, y)), (x, x)), adding(lt(x, x))],
    ),
    "obtain a name again": (
        [some_large, some_small],
        [Obtain(some_large, (y,)), Obtain(some_small, (y,)), adding(lt(1, y), lt(y, 0), squares=[ONE])],
    ),
    "obtain a term": ([some_large], [Obtain(some_large, (ONE,)), adding(lt(1, 1))]),
    "obtain a narrower sort": (
        [some_small],
        [Obtain(some_small, (n,)), Axiom("natural_nonneg", (n,)), clash(lt(n, 0))],
    ),
    "obtain from a forall": ([all_positive], [Obtain(all_positive, (y,)), clash(p)]),
    "resolve against a missing fact": ([p_or_q, negate(q)], [Resolve(p_or_q, (negate(p),)), clash(q)]),
    "resolve against an unrelated fact": ([p_or_q, negate(q), p], [Resolve(p_or_q, (p,)), clash(q)]),
    "rewrite by an inequality": (
        [le(x, y), apply(S, x), negate(apply(S, y))],
        [Rewrite(le(x, y), (apply(S, x),)), clash(apply(S, y))],
    ),
    "a case left out": ([p_or_q, negate(p)], [Cases(p_or_q, ((clash(p),),))]),
    "a case's assumption reused": ([make("or", p, negate(p))], [Cases(make("or", p, negate(p)), ((clash(p),),) * 2)]),
    "cases on a truth": ([TRUE], [Cases(TRUE, ())]),
    "nothing strict": ([le(x, y), le(y, x)], [adding(le(x, y), le(y, x))]),
    "a strict fact times a square": ([lt(0, x)], [Identity((Product(ONE, (lt(0, x),), (ZERO,)),))]),
    "a strict fact times a weak one": ([lt(0, x), le(0, 0)], [Identity((Product(ONE, (lt(0, x), le(0, 0))),))]),
    "a negative weight": ([lt(0, x)], [Identity((Product(ONE, (lt(0, x),)), Product(-ONE, (lt(0, x),))))]),
    "a zero weight": ([lt(0, x)], [Identity((Product(ZERO, (lt(0, x),)),))]),
    "a variable weight": ([lt(0, x)], [Identity((Product(y, (lt(0, x),)), Product(-y, (lt(0, x),))))]),
    "an equation in a product": ([eq(x, x)], [adding(eq(x, x))]),
    "a multiple of an inequality": ([lt(0, x)], [adding(lt(0, x), multiples=[Multiple(-ONE, lt(0, x))])]),
    "nearly a square": ([near_square], [adding(near_square, squares=[x + y])]),
    "x/x with no licence": ([lt(x / x, 1)], [adding(lt(x / x, 1))]),
    "x/x with a weak licence": ([lt(x / x, 1), le(0, x)], [adding(lt(x / x, 1), given=[le(0, x)])]),
    "x/x with another's licence": ([lt(x / x, 1), ne(y, 0)], [adding(lt(x / x, 1), given=[ne(y, 0)])]),
    "x/x with a licence not at hand": ([lt(x / x, 1)], [adding(lt(x / x, 1), given=[ne(x, 0)])]),
    "0/0": ([lt(ZERO / 0, 1)], [adding(lt(ZERO / 0, 1))]),
    "a negative power of zero": ([lt(x**-1 * x, 1)], [adding(lt(x**-1 * x, 1))]),
    "a root with no licence": ([ne(sqrt(x) ** 2, x)], [adding(ne(sqrt(x) ** 2, x))]),
    "a root with a wrong licence": ([ne(sqrt(x) ** 2, x), ne(x, 0)], [adding(ne(sqrt(x) ** 2, x), given=[ne(x, 0)])]),
    "a root of a negative numeral": ([ne(sqrt(-ONE) ** 2, -1)], [adding(ne(sqrt(-ONE) ** 2, -1))]),
    "a root of a square": ([ne(sqrt(x * x), x), le(0, x * x)], [adding(ne(sqrt(x * x), x), given=[le(0, x * x)])]),
    "vectors taken to be parallel": (
        [ne(make("inner", u, v) ** 2, norm(u) ** 2 * norm(v) ** 2)],
        [adding(ne(make("inner", u, v) ** 2, norm(u) ** 2 * norm(v) ** 2))],
    ),
    "arithmetic on laws": ([ne(variable("P", opaque("law")), variable("Q", opaque("law")))], [adding(lt(0, 0))]),
    "enclose what is true": ([lt(3, PI)], [Enclose(lt(3, PI))]),
    "enclose what may be true": ([le(0, x), le(x, 1), le(1, x * x)], [Enclose(le(1, x * x), (le(0, x), le(x, 1)))]),
    "enclose an unbounded variable": ([lt(x, 0)], [Enclose(lt(x, 0))]),
    "enclose across a pole": ([le(-1, x), le(x, 1), lt(1 / x, -9)], [Enclose(lt(1 / x, -9), (le(-1, x), le(x, 1)))]),
    "enclose by an equation": ([eq(x, 1), lt(0, x)], [Enclose(lt(0, x), (eq(x, 1),))]),
    "enclose by a variable bound": ([le(x, y), lt(0, x)], [Enclose(lt(0, x), (le(x, y),))]),
    "enclose with algebra on an undefined root": (
        [le(-1, sqrt(-PI)), le(sqrt(-PI), 2), root_of_negative],
        [Enclose(root_of_negative, (le(-1, sqrt(-PI)), le(sqrt(-PI), 2)))],
    ),
    "a fact that is a number": ([x], [Cases(FALSE, ())]),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_use_is_accepted_and_needs_its_facts(name):
    facts, proof = RIGHT[name]
    refute(facts, tuple(proof))
    with pytest.raises(Rejected):
        refute(facts[1:], tuple(proof))


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_use_is_rejected(name):
    facts, proof = WRONG[name]
    with pytest.raises(Rejected):
        refute(facts, tuple(proof))


def test_a_claim_includes_its_definedness():
    trivial = le(x / y, x / y)
    with pytest.raises(Rejected):
        verdicts.prove(trivial, [], (adding(negate(trivial)),))


def test_only_the_kernel_makes_theorems():
    with pytest.raises(Rejected):
        verdicts.Theorem(object(), (), FALSE, verdicts.Verdict.PROVED)


def test_a_step_is_skipped_only_if_that_very_step_is_a_theorem():
    step = verdicts.derive(p, [p], (clash(p),))
    assert verdicts.derive(p, [p], (Lemma(p, (p,), ()), clash(p)), [step]).conclusion is p
    with pytest.raises(Rejected):
        verdicts.derive(p, [q], (Lemma(p, (q,), ()), clash(p)), [step])


def test_a_theorem_inherits_the_premises_of_its_lemmas():
    lemma = verdicts.derive(p, [make("and", p, q)], (clash(p),))
    assert verdicts.derive(p, [p], (clash(p),)).using(lemma).premises == (make("and", p, q),)


def test_deep_proofs_and_huge_powers_are_refused():
    proof = (clash(p),)
    for _ in range(200):
        proof = (Have(q, proof), clash(p))
    with pytest.raises(TooLarge):
        refute([p, negate(p)], proof)
    tower = lt(((x + y + 1) ** 1000) ** 1000, 0)
    with pytest.raises(TooLarge):
        refute([tower], (adding(tower),))
