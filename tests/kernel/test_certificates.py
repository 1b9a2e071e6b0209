"""Certificates round-trip, and malformed or costly ones are refused."""

import json
import pickle

import pytest

from proofaudit import check, reals, verify
from proofaudit.symbolic.kernel import certificates, verdicts
from proofaudit.symbolic.kernel.binding import abstract, apply
from proofaudit.symbolic.kernel.errors import Rejected, TooLarge
from proofaudit.symbolic.kernel.evaluation import Table
from proofaudit.symbolic.kernel.logic import TRUE, negate
from proofaudit.symbolic.kernel.replay import refute
from proofaudit.symbolic.kernel.rules import Axiom, Enclose, Have, Identity, Multiple, Product, Rewrite
from proofaudit.symbolic.kernel.sorts import INTEGER, REAL, function, opaque, space
from proofaudit.symbolic.kernel.terms import ONE, PI, constant, eq, lt, make, number, product, variable, zero

x, k, u = variable("x"), variable("k", INTEGER), variable("u", space("Z"))
f = variable("f", function(REAL, REAL))
(written,) = reals("x")


def test_a_proof_and_a_point_survive_json_and_pickling():
    terms = (abstract(x, x * PI), zero(u.sort), constant("P", opaque("laws")), number(-3) / 4, TRUE)
    identity = Identity((Product(ONE, (lt(x, 0),), (u,)),), (Multiple(x, eq(x, 1)),))
    proof = (Have(lt(0, x), (Axiom("any", terms), identity)), Rewrite(eq(x, 1), (), True))
    assert certificates.read_proof(json.loads(json.dumps(certificates.write_proof(proof)))) == proof
    assert pickle.loads(pickle.dumps(proof)) == proof
    point = {x: ONE, u: (ONE, PI), f: Table((((ONE,), PI),), ONE)}
    assert certificates.read_point(json.loads(json.dumps(certificates.write_point(point)))) == point


def nested(wrap, start, times):
    for _ in range(times):
        start = wrap(start)
    return start


ROWS = {
    "a huge numeral": [["number", "9" * 2_000_000]],
    "a zero denominator": [["number", "1/0"]],
    "a float": [["number", 0.5]],
    "an unknown sort": [["variable", "x", ["set", "x"]]],
    "a negative index": [["bound", -1, "real"]],
    "a binder of another sort": [["bound", 0, "natural"], ["lambda", "real", 0]],
    "the zero of a statement": [["zero", "statement"]],
    "a sum with no binder": [["pi"], ["sum", 0, 0, 0]],
    "a numeral applied": [["pi"], ["apply", 0, 0]],
    "a relation marked untrue": [["pi"], ["lt", 0, 0], ["untrue", 1]],
    "a wrong argument": [["variable", "f", ["function", "natural", "real"]], ["pi"], ["apply", 0, 1]],
    "a row that names itself": [["neg", 0]],
    "a deep term": [["pi"], *(["neg", row] for row in range(1000))],
    "a deep sort": [["variable", "f", nested(lambda sort: ["function", "real", sort], "real", 5000)]],
    "an exponential sort": [["variable", "f", nested(lambda sort: ["function", sort, sort], "real", 60)]],
}


@pytest.mark.parametrize("name", ROWS)
def test_a_malformed_term_is_refused(name):
    with pytest.raises(Rejected):
        certificates.read_proof({"version": 1, "proof": [], "terms": ROWS[name]})


@pytest.mark.parametrize("proof", [None, [1], [{}], [{"rule": []}], [{"rule": "axiom", "name": 1, "arguments": []}]])
def test_a_malformed_proof_is_no_certificate(proof):
    assert verify(written <= written, certificate={"version": 1, "proof": proof, "terms": []}) is False


def expanding(term):
    return (Identity((Product(ONE, (), (term,)), Product(ONE))),)


def enclosing(term):
    return (Have(lt(term, 0), (Enclose(negate(lt(term, 0))),)), Identity(()))


def squared(start):
    return nested(lambda term: term * term, start, 100)


sides = [variable(name) for name in "abcd"]
divisor = product(side - 1 for side in sides)
quotient = product(side**1000 - 1 for side in sides) / divisor
COSTLY = {
    "a numeral squared again and again": expanding(squared(number(3))),
    "a polynomial squared again and again": expanding(squared(x + 1)),
    "long cofactors": (
        Have(eq(divisor, 0), (Identity((Product(ONE, (), (quotient,)), Product(ONE)), (), (negate(eq(divisor, 0)),)),)),
        Identity(()),
    ),
    "a value squared again and again": enclosing(squared(number(3))),
    "a shared summand": enclosing(make("sum", abstract(k, nested(lambda term: term + term, k, 100)), ONE, ONE)),
    "a root of a huge number": enclosing(make("sqrt", number(3**99999)) - make("sqrt", number(3**99999))),
    "a wide derivative": (Axiom("mean_value", (abstract(x, product([x] * 20_000)), x, x)), Identity(())),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_short_proof_cannot_ask_for_a_long_computation(name):
    with pytest.raises(TooLarge):
        refute([], COSTLY[name])


def test_a_tower_of_reductions_is_refused():
    g = variable("g", function(f.sort, REAL, REAL))
    twice = abstract(f, abstract(x, apply(f, apply(f, x))))
    tower = abstract(g, apply(g, nested(lambda inner: abstract(x, apply(g, inner, x)), f, 30), x))
    with pytest.raises(TooLarge):
        refute([], (Axiom("congruence", (tower, twice, twice)), Identity(())))


def test_a_huge_number_is_refused():
    with pytest.raises(TooLarge):
        number(1 << 10**7)


def test_a_table_is_keyed_by_numbers():
    g, table = variable("g", function(f.sort, REAL)), Table((), ONE)
    with pytest.raises(Rejected):
        verdicts.disprove(lt(apply(g, f), 0), [], {f: table, g: Table((((table,), ONE),), ONE)})


def test_a_huge_power_is_never_wrongly_decided():
    assert check(written ** (10**9) >= 0, timeout=1).verdict in ("proved", "trusted", "undecided")
