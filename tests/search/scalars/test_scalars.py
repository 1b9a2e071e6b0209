import operator
import random
import re
from fractions import Fraction
from functools import partial
from itertools import pairwise
from pathlib import Path
from time import monotonic

import pytest
from claimset import Claim, load
from flint import fmpq
from score import statement

from proofaudit.symbolic.kernel import replay
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.rules import Identity
from proofaudit.symbolic.kernel.sorts import NATURAL, REAL, function, space
from proofaudit.symbolic.kernel.terms import eq, le, lt, make, ne, number, total, variable, variables
from proofaudit.symbolic.search import scalars
from proofaudit.symbolic.search.budget import Budget, OutOfTime
from proofaudit.symbolic.search.connectives import through_connectives
from proofaudit.symbolic.search.goal import Goal
from proofaudit.symbolic.search.pruning import prune
from proofaudit.symbolic.search.scalars.definitions import substitute_definitions
from proofaudit.symbolic.search.scalars.licences import licences
from proofaudit.symbolic.search.scalars.simplex import Constraint, contradiction
from proofaudit.symbolic.statements.claims import read_claim

HERE = Path(__file__).parent
EXACT, HARDER = ((HERE / name).read_text().splitlines()[1:] for name in ("exact.txt", "harder.txt"))
ALGEBRA = [claim for claim in load([HERE.parents[2] / "benchmarks/claims/claims.toml"]) if claim.family == "algebra"]
NAME = re.compile(r"\b(?!(?:sqrt|Abs|Max|Min|and|or)\b)[A-Za-z]\w*")
x, y, z = map(variable, "xyz")
u, v = variable("u", space()), variable("v", space())


def parsed(line):
    *assume, claim = (part.strip() for part in re.split(r";|\|-", line) if part.strip())
    names = sorted(set(NAME.findall(line)))
    reals, naturals = (" ".join(n for n in names if n.endswith("_") == wanted) for wanted in (False, True))
    return Claim("", "", claim, True, "", reals, naturals, "", assume)


def terms_of(claim):
    return read_claim(*statement(claim))


def prove(claim, assume, effort=0):
    """A proof that the kernel has accepted, or None."""
    facts, denial = [holds(fact) for fact in assume], negate(holds(claim))
    for level in range(effort + 1):
        if proof := through_connectives(scalars.refute)(Goal(facts, [denial]), Budget(monotonic() + 600, level)):
            proof, _ = prune(proof, [*facts, denial])
            replay.refute([*facts, denial], proof)
            return proof
    return None


@pytest.mark.parametrize("claim", ALGEBRA, ids=lambda claim: claim.id)
def test_the_algebra_family_needs_no_solver(claim):
    assert bool(prove(*terms_of(claim))) == claim.holds


@pytest.mark.parametrize("line", EXACT)
def test_exact_claims(line):
    assert prove(*terms_of(parsed(line)))


@pytest.mark.parametrize("line", HARDER)
def test_harder_claims(line):
    assert prove(*terms_of(parsed(line)), effort=1)


@pytest.mark.parametrize("seed", range(30))
def test_names_order_scale_and_idle_assumptions_do_not_matter(seed):
    dice = random.Random(seed)
    names = {}
    line = NAME.sub(lambda m: names.setdefault(m[0], f"w{dice.randrange(10**6)}{m[0]}"), dice.choice(EXACT))
    claim, assume = terms_of(parsed(line))
    scale = number(dice.choice([3, Fraction(2, 7), 10**6]))
    claim, *assume = (
        make(fact.op, *(scale * side for side in fact.args)) if fact.op in ("lt", "le") else fact
        for fact in (claim, *assume)
    )
    for k, old in enumerate(variables(claim)):
        assume.append(le(variable(f"idle{k}"), old * old + x))
    dice.shuffle(assume)
    assert prove(claim, assume, effort=1)


def test_one_input_gives_one_proof():
    for line in (*EXACT[::20], HARDER[0]):
        assert prove(*terms_of(parsed(line)), effort=1) == prove(*terms_of(parsed(line)), effort=1)


def test_a_linear_step_is_one_identity_without_the_idle_facts():
    used = [le(x, y), le(y, z)]
    (identity,) = prove(le(x, z), [lt(z * z, x * y), *used, le(0, y)])
    assert isinstance(identity, Identity)
    assert set(replay.premises(identity)) == {*used, lt(z, x)}


def test_contradictory_facts_need_no_focus():
    facts = [lt(0, x), le(x * y, 1), lt(1 / x, y), ne(x, 0)]
    replay.refute(facts, scalars.refute(Goal(facts), Budget(monotonic() + 600)))


def test_atoms_are_opaque_but_lengths_have_signs():
    f = variable("f", function(REAL, REAL))
    at_x, at_y, length = make("apply", f, x), make("apply", f, y), make("norm", u - v)
    assert prove(le(at_x, at_y + length), [le(at_x, at_y - make("inner", u + v, u + v))])
    assert prove(le(length, z / x), [lt(0, x), le(0, z), le(x * length**2, z * length)])
    assert not prove(le(at_x, at_y), [le(x, y)], effort=1)


def test_conditional_terms():
    huber = make("if", le(make("abs", x), 1), x * x / 2, make("abs", x) - Fraction(1, 2))
    assert prove(le(huber, x * x / 2), [])
    assert not prove(le(x * x / 2, huber), [])


def test_definitions_are_substituted_from_either_side():
    goal = Goal([eq(u - x * v, variable("w", space())), eq(x, y + 1)], [lt(make("norm", variable("w", space())), x)])
    substitute_definitions(goal)
    assert goal.focus == list(goal.facts) == [lt(make("norm", u - (y + 1) * v), y + 1)]


def test_licences_are_the_facts_that_the_terms_need():
    known = {lt(0, x), ne(y, 0), le(0, z), lt(0, y + 1)}
    assert licences([make("sqrt", z) / (x * y**2)], known) == (le(0, z), lt(0, x), ne(y, 0))


def test_the_search_stops_at_its_deadline_and_on_huge_polynomials():
    with pytest.raises(OutOfTime):
        scalars.refute(Goal([lt(x, 0)]), Budget(monotonic() - 1))
    assert scalars.refute(Goal([], [lt((x + y + z + 1) ** 1000, x)]), Budget(monotonic() + 600)) is None


def test_long_chains_and_many_pieces():
    names = [variable(f"x{k}") for k in range(100)]
    assert prove(le(0, names[-1]), [le(0, names[0]), *(eq(new, 2 * old + 1) for old, new in pairwise(names))])
    assert prove(le(make("abs", total(names[:20])), total(make("abs", name) for name in names[:20])), [])


def random_term(dice, depth):
    if depth == 0 or dice.random() < 0.2:
        return dice.choice([x, x, y, y, z, variable("n", NATURAL), make("norm", u - v), *map(number, (0, 1, 2, -1))])
    left, right = random_term(dice, depth - 1), random_term(dice, depth - 1)
    binary = [operator.add, operator.sub, operator.mul, operator.truediv, partial(make, "max"), partial(make, "min")]
    unary = [lambda a: a**2, lambda a: a**-1, partial(make, "sqrt"), partial(make, "abs")]
    return dice.choice(binary)(left, right) if dice.random() < 0.7 else dice.choice(unary)(left)


def test_the_kernel_accepts_every_proof_of_a_random_claim():
    dice, proved = random.Random(1), 0

    def relation(depth):
        return dice.choice([lt, le, le, eq, ne])(random_term(dice, depth), random_term(dice, dice.randint(0, depth)))

    for _ in range(250):
        proved += bool(prove(relation(2), [relation(dice.randint(0, 2)) for _ in range(dice.randint(1, 6))]))
    assert proved > 40


@pytest.mark.parametrize("seed", range(20))
def test_the_simplex_method_finds_a_planted_contradiction_and_no_other(seed):
    dice = random.Random(seed)
    point = [dice.randint(-3, 3) for _ in range(5)]
    true = []
    for relation in dice.choices([">", ">=", ">=", "="], k=9):
        form = {i: fmpq(dice.choice([-2, -1, 1, 3])) for i in dice.sample(range(5), 3)}
        slack = {">": 1, ">=": dice.randint(0, 1), "=": 0}[relation]
        true.append(Constraint(form, slack - sum(weight * point[i] for i, weight in form.items()), relation))
    assert contradiction(true, 1000) is None

    def combined(constraints, weights):
        form = {i: sum(w * constraints[k].form.get(i, 0) for k, w in weights.items()) for i in range(5)}
        return {i: a for i, a in form.items() if a}, sum(w * constraints[k].constant for k, w in weights.items())

    system = [*true, Constraint(*combined(true, {0: -1, 3: -2, 7: -1}), ">")]
    weights = contradiction(system, 1000)
    form, constant = combined(system, weights)
    assert not form
    assert all(weight > 0 or system[k].relation == "=" for k, weight in weights.items())
    assert constant < 0 or (constant == 0 and any(system[k].relation == ">" for k in weights))
