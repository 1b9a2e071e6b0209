import random
import re
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path
from time import monotonic

import claimset
import pytest
from score import statement

from proofaudit.numeric.points import find_obvious_point, find_point
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.terms import variables
from proofaudit.symbolic.kernel.verdicts import satisfy
from proofaudit.symbolic.search.budget import Budget, OutOfTime
from proofaudit.symbolic.statements.claims import read_claim
from proofaudit.symbolic.statements.plain import plain

pytestmark = pytest.mark.filterwarnings("error")
CLAIMS = claimset.load([Path(claimset.__file__).with_name("claims.toml")])
FALSE_CLAIMS = [claim for claim in CLAIMS if not claim.holds]
NAME = re.compile(r"\b(?!(?:norm|inner|sqrt|exp|log|Abs|Max|Min|Sum|pi|and|or)\b)[A-Za-z]\w*")


def written(claim, assume="", vectors="", naturals=""):
    names = dict.fromkeys(NAME.findall(f"{claim} {assume}"))
    reals = " ".join(name for name in names if name not in [*vectors.split(), *naturals.split()])
    return claimset.Claim(claim, "", claim, False, "", reals, naturals, vectors, list(filter(None, assume.split(";"))))


def formulas(claim):
    goal, facts = read_claim(*statement(claim))
    return [holds(fact) for fact in facts], [negate(holds(goal))]


def search(facts, focus, most=3):
    points = (find_point(facts, focus, Budget(monotonic() + 600, effort)) for effort in range(most + 1))
    return next((point for point in points if point is not None), None)


def witness(claim, most=3):
    """The point found, once the scorer's own evaluator has agreed that it refutes the claim."""
    point = search(*formulas(claim), most)
    assert point is not None, claim.id
    shown = {name.data: list(map(plain, x)) if isinstance(x, tuple) else plain(x) for name, x in point.items()}
    assert claimset.refutes(claim, shown)
    return shown


def pairs(template, names, order=combinations):
    return ";".join(template.format(*pair) for pair in order(names.split(), 2))


def gradient_descent(steps, size):
    """Smooth convex interpolation between the iterates and a minimiser, which has the index 9."""
    updates = [f"x{i + 1} == x{i} - {size}*g{i}" for i in range(steps)]
    indices = " ".join(map(str, [*range(steps + 1), 9]))
    smooth = pairs("f{0} >= f{1} + inner(g{1}, x{0} - x{1}) + norm(g{0} - g{1})**2/(2*L)", indices, permutations)
    vectors = " ".join(f"x{i} g{i}" for i in indices.split())
    return ";".join(["L > 0", "g9 == 0*x9", *updates, smooth]), vectors


@pytest.mark.parametrize("claim", FALSE_CLAIMS, ids=lambda claim: claim.id)
def test_the_false_claims_of_the_set_fall(claim):
    witness(claim, most=2)


def test_most_false_claims_fall_to_one_sample():
    found = [find_obvious_point(*formulas(claim), Budget(monotonic() + 600)) for claim in FALSE_CLAIMS]
    assert sum(point is not None for point in found) >= 2 * len(found) // 3


def test_all_assumptions_of_the_set_are_met_at_effort_zero():
    for claim in CLAIMS:
        facts, _ = formulas(claim)
        point = search(facts, [], most=0)
        assert point is not None, claim.id
        assert set(satisfy(facts, point).point) == set(variables(*facts))


@pytest.mark.parametrize(
    "claim",
    [
        written("x < 8/5", "x**2 == x + 1"),
        written("w <= 99/100*log(1 + x)", "x > 0; w*exp(w) == x"),
        written("a + b + c + d >= 401/100", "a*b*c*d == 1; a > 0; b > 0; c > 0; d > 0"),
        written("x < 3", "x + y + z == 6; x - y == 2; x + 2*z == 7"),
        written("1/(x**2 - 2)**2 > 0", "1 < x < 2"),
        written("1/(7*a - 13*b + 5)**2 > 0", "a > 3; b > 10"),
        written("(17*x - 5)**2 + (13*y - 7*x)**2 > 0"),
        written("a/7 + 11/a > 2*sqrt(11/7)", "a > 0"),
        written("x**2 + 2*(37 + 1/10**15)*x*y + 1369*y**2 >= 0"),
        written("exp(x) <= 1 + x + x**2/2 + x**3/6 + x**4/24 + x**5/121 + x**6", "0 <= x <= 1"),
        written("exp(x) <= exp(800) + x**2", "x >= 0"),
        written("log(x)**10 <= x**(1/10)*10**15", "x >= 1"),
        written("log(log(x)) <= 6", "x >= 3"),
        written("(t - 137)**2 > 0", naturals="t"),
        written("t**2 < 9*2**t/8", naturals="t"),
        written("Sum(1/k, (k, T + 1, 2*T)) <= 692/1000", naturals="T"),
        written("Sum(q**k*k, (k, 0, t)) <= 99/100*q/(1 - q)**2", "9/10 <= q < 1", naturals="t"),
        written("norm(u + v + w) >= 1/10", "norm(u) == 1; norm(v) == 1; norm(w) == 1", "u v w"),
        written("norm(u + v) <= 17/10", "norm(u) == 1; norm(v) == 1; inner(u, v) == 1/2", "u v"),
        written("norm(a)*norm(b)*norm(c) == 0", pairs("inner({}, {}) == 0", "a b c"), "a b c"),
        written(
            pairs("norm({} - {})", "a b c d").replace(";", " + ") + " <= 975/100",
            "norm(a) <= 1; norm(b) <= 1; norm(c) <= 1; norm(d) <= 1",
            "a b c d",
        ),
        written("f3 - f9 < L*norm(x0 - x9)**2/14 or norm(x0 - x9) <= 0", *gradient_descent(3, "1/L")),
        written("f2 - f9 <= L*norm(x0 - x9)**2/(8*h + 2) or h <= 0 or h > 81/50", *gradient_descent(2, "h/L")),
    ],
    ids=lambda claim: claim.id[:40],
)
def test_thin_extreme_and_irrational_witnesses(claim):
    witness(claim)


def test_a_rate_that_is_slightly_too_good_has_a_short_witness_on_a_line():
    shown = witness(written("f3 - f9 <= 995/1000*L*norm(x0 - x9)**2/14", *gradient_descent(3, "1/L")), most=1)
    assert len(shown["x0"]) == 1
    assert all((x[0] if isinstance(x, list) else x).q <= 10_000 for x in shown.values())


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_a_witness_has_the_lowest_dimension(count):
    names = " ".join("abcde"[:count])
    shown = witness(written("inner(a, a) < 0", pairs("inner({}, {}) < 0", names), names))
    assert len(shown["a"]) == count - 1


@pytest.mark.parametrize("claim", [claim for claim in CLAIMS if claim.holds][::12], ids=lambda claim: claim.id)
def test_nothing_is_found_against_a_true_claim(claim):
    assert search(*formulas(claim), most=2) is None


@pytest.mark.parametrize("seed", range(3))
def test_renaming_reordering_and_scaling_lose_no_witness(seed):
    chance = random.Random(seed)
    for claim in chance.sample(FALSE_CLAIMS, 15):
        suffix, factor = f"_{chance.randrange(100)}", chance.choice(["1000", "(1/1000)", "7"])

        def changed(text, suffix=suffix):
            return NAME.sub(lambda match: match[0] + suffix, text)

        def scaled(text, factor=factor):
            sides = re.split(r" (<=|>=|<|>) ", changed(text))
            if len(sides) == 1 or " or " in text or " and " in text:
                return changed(text)
            return " ".join(side if i % 2 else f"{factor}*({side})" for i, side in enumerate(sides))

        assume = chance.sample([scaled(fact) for fact in claim.assume], len(claim.assume))
        names = {kind: changed(getattr(claim, kind)) for kind in ("reals", "naturals", "vectors")}
        assert search(*formulas(replace(claim, claim=scaled(claim.claim), assume=assume, **names))), claim.id


def test_irrelevant_assumptions_are_met_apart():
    others = ";".join(f"a{i}**2 + b{i}**2 < 3*a{i}*b{i}; inner(p{i}, q{i}) > 1" for i in range(12))
    vectors = " ".join(f"p{i} q{i}" for i in range(12))
    shown = witness(written("inner(u, v) != 0", f"norm(u)*norm(v) > 0; {others}", f"u v {vectors}"), most=0)
    assert len(shown["p0"]) == len(shown["u"]) == 2


@pytest.mark.parametrize(
    "claim",
    [
        written("x40 <= 1/1000", ";".join(["0 < x0 < 1", *(f"x{i + 1} == x{i} - x{i}*x{i}" for i in range(40))])),
        written("n < 0", "n >= exp(exp(x)); x >= 100", naturals="n"),
    ],
    ids=["squaring", "tower"],
)
def test_numbers_too_long_to_write_out_are_left_alone(claim):
    facts, focus = formulas(claim)
    assert search(facts, focus, most=2) is None
    assert search(facts, [], most=0) is None


def test_one_input_gives_one_witness():
    for claim in FALSE_CLAIMS[::6]:
        assert search(*formulas(claim)) == search(*formulas(claim))


def test_a_search_stops_at_its_deadline():
    with pytest.raises(OutOfTime):
        find_point(*formulas(written("x**2 >= 0")), Budget(monotonic() - 1, 3))
