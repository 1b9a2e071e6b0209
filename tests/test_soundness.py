"""Random claims, judged by an evaluator that shares nothing with the product."""

import copy
import itertools
import json
import operator
import random
from fractions import Fraction

import pytest
import sympy as sp

from proofaudit import check, inner, norm, reals, vectors, verify

x, y = reals("x y")
u, v = vectors("u v")
GRID = [Fraction(n, 2) for n in (-4, -2, -1, 0, 1, 2, 4)]
POINTS = [
    {"x": a, "y": b, "u": p, "v": q}
    for a, b in itertools.product(GRID, GRID)
    for p, q in [((0, 0), (0, 0)), ((1, 0), (0, 1)), ((1, 1), (-2, -2)), ((1, 0), (1, 0))]
]
OPERATIONS = [
    (operator.add, operator.add), (operator.sub, operator.sub), (operator.mul, operator.mul),
    (operator.truediv, operator.truediv), (sp.Max, max), (sp.Min, min),
    (lambda a, _: a**2, lambda a, _: a**2), (lambda a, _: abs(a), lambda a, _: abs(a)),
]  # fmt: skip
RELATIONS = [
    (sp.Le, operator.le),
    (sp.Le, operator.le),
    (sp.Lt, operator.lt),
    (sp.Eq, operator.eq),
    (sp.Ne, operator.ne),
]


def dot(p, q):
    return Fraction(p[0] * q[0] + p[1] * q[1])


def term(dice, depth):
    """A written term, and its value as a function of a point."""
    if depth == 0:
        c = dice.randint(0, 2)
        scalars = [(x, lambda p: p["x"]), (y, lambda p: p["y"]), (x * 0 + c, lambda p: Fraction(c))]
        products = [(inner(u, v), lambda p: dot(p["u"], p["v"])), (norm(u) ** 2, lambda p: dot(p["u"], p["u"]))]
        return dice.choice(scalars * 3 + products)
    return combined(dice.choice(OPERATIONS), term(dice, depth - 1), term(dice, dice.randrange(depth)))


def combined(operation, left, right):
    is_unary = operation in OPERATIONS[-2:]
    return operation[0](left[0], right[0]), lambda p: operation[1](left[1](p), None if is_unary else right[1](p))


def relation(dice, depth):
    return combined(dice.choice(RELATIONS), term(dice, dice.randint(0, depth)), term(dice, dice.randint(0, depth)))


def is_true(formula, point):
    try:
        return formula[1](point)
    except ZeroDivisionError:
        return False


def has_counterexample(claim, assume, points=POINTS):
    return any(all(is_true(fact, p) for fact in assume) and not is_true(claim, p) for p in points)


@pytest.fixture(scope="module")
def judged():
    dice, outcomes = random.Random(2), []
    for _ in range(250):
        claim, assume = relation(dice, 2), [relation(dice, 1) for _ in range(dice.randint(0, 3))]
        outcomes.append((claim, assume, check(claim[0], [fact[0] for fact in assume], timeout=1)))
    return outcomes


def test_no_claim_with_a_counterexample_is_proved(judged):
    for claim, assume, result in judged:
        if has_counterexample(claim, assume):
            assert result.verdict not in ("proved", "trusted", "vacuous"), (claim[0], [fact[0] for fact in assume])
        if any(all(is_true(fact, p) for fact in assume) for p in POINTS):
            assert result.verdict != "vacuous"
    assert sum(result.verdict == "proved" for _, _, result in judged) >= 15


def test_every_rational_witness_is_a_counterexample(judged):
    confirmed = 0
    for claim, assume, result in judged:
        values = {"x": 0, "y": 0, "u": [0, 0], "v": [0, 0], **(result.witness or {})}
        numbers = [sp.S(n) for n in (values["x"], values["y"], *values["u"], *values["v"])]
        if result.witness and all(n.is_Rational for n in numbers) and len(values["u"]) <= 2 >= len(values["v"]):
            point = {name: Fraction(str(values[name])) for name in "xy"}
            point |= {name: [Fraction(str(c)) for c in (*values[name], 0)] for name in "uv"}
            assert has_counterexample(claim, assume, [point])
            confirmed += 1
    assert confirmed >= 50


def leaves(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from leaves(data[key])


def mutated(dice, certificate):
    changed = copy.deepcopy(certificate)
    for _ in range(dice.randint(1, 2)):
        holder, key = dice.choice(list(leaves(changed)))
        rows = len(certificate["terms"])
        choices = [dice.randrange(rows), "0", "-1", "le", "lt", "eq", "add", "mul", [], None, True, 10**9, "x"]
        holder[key] = dice.choice(choices[: dice.choice([1, 8, 13])])
    return changed


def test_no_certificate_and_no_mutant_of_one_proves_a_false_claim(judged):
    """The false claims are the proved ones less an assumption, so their certificates very nearly fit."""
    dice, tried = random.Random(3), 0
    for claim, assume, result in judged:
        if result.verdict not in ("proved", "vacuous"):
            continue
        certificate = json.loads(json.dumps(result.certificate))
        assert verify(claim[0], [fact[0] for fact in assume], certificate=certificate)
        for fewer in itertools.combinations(assume, max(0, len(assume) - 1)):
            if has_counterexample(claim, fewer):
                for offered in (certificate, *(mutated(dice, certificate) for _ in range(60))):
                    assert not verify(claim[0], [fact[0] for fact in fewer], certificate=offered)
                    tried += 1
    assert tried > 1000


@pytest.mark.parametrize(
    "rubbish",
    [
        None,
        5,
        "x",
        [],
        {},
        {"version": 2},
        {"version": 1, "terms": 3, "proof": 1},
        {"version": 1, "terms": [["add", 0, 0]]},
    ],
)
def test_rubbish_is_no_certificate(rubbish):
    assert verify(x <= x, certificate=rubbish) is False
