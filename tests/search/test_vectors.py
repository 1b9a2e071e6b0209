"""The prover for vectors. Every proof is replayed by the kernel."""

import ast
import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from time import monotonic

import pytest
import sympy as sp
from claimset import Claim, load
from score import statement

from proofaudit import inner, norm, reals, vectors
from proofaudit.symbolic.kernel import certificates, replay
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.rules import Cases, Have, Identity
from proofaudit.symbolic.search import vectors as prover
from proofaudit.symbolic.search.budget import Budget
from proofaudit.symbolic.search.goal import Goal
from proofaudit.symbolic.search.prover import find_proof
from proofaudit.symbolic.search.vectors import strategy
from proofaudit.symbolic.statements.claims import read_claim
from proofaudit.symbolic.statements.declarations import function

HERE = Path(__file__).parent
ROWS = tomllib.loads((HERE / "vector_claims.toml").read_text())["claim"]
OWN = [Claim(family="vector", holds=True, source="", **row) for row in ROWS]
BENCHMARK = [c for c in load([HERE.parents[1] / "benchmarks/claims/claims.toml"]) if c.family in ("vector", "method")]
TRUE = [claim for claim in BENCHMARK if claim.holds]
BY_ID = {claim.id: claim for claim in (*OWN, *BENCHMARK)}


def proof_of(claim, assume, most=2):
    goal, facts = read_claim(claim, assume)
    facts, focus = [holds(fact) for fact in facts], [negate(holds(goal))]
    for effort in range(most + 1):
        if proof := find_proof(facts, focus, Budget(monotonic() + 120, effort)):
            replay.refute([*facts, *focus], proof)
            return proof
    return None


def rules_of(proof):
    for rule in proof:
        yield rule
        for inner_proof in rule.branches if isinstance(rule, Cases) else [rule.proof] if isinstance(rule, Have) else []:
            yield from rules_of(inner_proof)


@pytest.mark.parametrize("claim", [*TRUE, *OWN], ids=lambda claim: claim.id)
def test_true_claims_are_proved(claim):
    assert proof_of(*statement(claim))


@pytest.mark.parametrize(
    "name", ["rgd-published-rate", "rgd-sharp", "rgd-sharp-any", "ef21-lyapunov", "nesterov-strong", "ogm-potential"]
)
def test_whole_lemmas_need_no_solver(name):
    assert proof_of(*statement(BY_ID[name]), most=0)


@pytest.mark.parametrize("name", ["buzano", "gram-determinant", "perceptron-update", "cosine-chain-a"])
def test_products_of_cauchy_schwarz_need_no_solver(name):
    assert proof_of(*statement(BY_ID[name]), most=0)


@pytest.mark.parametrize(
    "name", ["compression-young-a", "gd-three-step-schedule", "rgd-square-term-a", "peaceman-rachford-strict"]
)
def test_false_claims_are_given_up(name):
    assert proof_of(*statement(BY_ID[name]), most=3) is None


def restated(text, pick):
    """The same inequality, scaled or with all on one side."""
    tree = ast.parse(text, mode="eval").body
    if not isinstance(tree, ast.Compare) or len(tree.ops) > 1 or not (sign := re.search("[<>]=?", text)):
        return text
    left, right = ast.unparse(tree.left), ast.unparse(tree.comparators[0])
    return pick.choice([text, f"3*({left})/7 {sign[0]} 3*({right})/7", f"({left}) - ({right}) {sign[0]} 0"])


@pytest.mark.parametrize("seed", range(30))
def test_renaming_reordering_and_scaling_change_nothing(seed):
    pick = random.Random(seed)
    claim = pick.choice(TRUE)
    names = (claim.reals + " " + claim.vectors).split()
    renaming = dict(zip(names, pick.sample([f"v{k}" for k in range(40)], len(names)), strict=True))

    def renamed(text):
        return re.sub(r"\w+", lambda word: renaming.get(word[0], word[0]), text)

    assume = [renamed(restated(fact, pick)) for fact in pick.sample(claim.assume, len(claim.assume))]
    changed = {field: renamed(getattr(claim, field)) for field in ("reals", "vectors")}
    assert proof_of(*statement(replace(claim, assume=assume, claim=renamed(restated(claim.claim, pick)), **changed)))


@pytest.mark.parametrize("name", ["rgd-sharp", "cosine-chain-a", "gd-three-unit-steps", "rerm-outside-ball"])
def test_irrelevant_assumptions_stay_out_of_the_proof(name):
    claim = BY_ID[name]
    near = claim.vectors.split()[0]
    noise = ["0 < k1 < 1", "norm(w1 - w2) <= k1*norm(w3)", f"inner(w1, {near}) <= k2*norm(w1)*norm(w2)"]
    noisy = replace(
        claim, reals=claim.reals + " k1 k2", vectors=claim.vectors + " w1 w2 w3", assume=[*noise, *claim.assume]
    )
    assert not re.search(r"\b[kw][123]\b", str(proof_of(*statement(noisy)) or "k1"))


@pytest.mark.parametrize("name", ["line-search-value-rate", "rgd-sharp", "halpern-three-steps"])
def test_the_same_input_gives_the_same_certificate(name):
    first = certificates.write_proof(proof_of(*statement(BY_ID[name])))
    strategy._OUTCOMES.clear()
    assert certificates.write_proof(proof_of(*statement(BY_ID[name]))) == first


def test_a_certificate_uses_few_of_many_facts():
    claim = BY_ID["gd-four-long-steps"]
    (closing,) = (rule for rule in rules_of(proof_of(*statement(claim))) if isinstance(rule, Identity))
    assert sum(bool(part.facts) for part in closing.products) <= len(claim.assume) // 2


def test_values_of_functions_are_vectors_like_any_other():
    x, y, z = vectors("x y z")
    (q,) = reals("q")
    step = function("G", x, to=x)
    facts = [q >= 0, q < 1, sp.Eq(step(x), x), sp.Eq(y, step(y)), norm(step(x) - step(y)) <= q * norm(x - y)]
    assert proof_of(sp.Eq(x, y), facts, most=0)
    assert proof_of(norm(step(x + z) - y) <= 1, [sp.Eq(2 * step(z + x), y + x), norm(x - y) <= 2], most=0)
    assert proof_of(sp.Ne(step(z), x), [inner(step(z) - x, y) > 0], most=0)


def test_two_spaces_are_kept_apart():
    (x, y), (u, v) = vectors("x y"), vectors("u v", "Z")
    assert proof_of(inner(x, y) + inner(u, v) <= norm(x) * norm(y) + norm(u) * norm(v), [], most=0)
    assert proof_of(norm(x + y) <= 2 * norm(u) + norm(v), [norm(x) <= norm(u + v), norm(y) <= norm(u)], most=0)
    assert proof_of(norm(x) * norm(u) <= 1, [norm(x) ** 2 + norm(u) ** 2 <= 2])


def test_a_goal_without_vectors_is_declined():
    (a,) = reals("a")
    goal, _ = read_claim(a**2 >= 0, [])
    assert prover.refute(Goal([], [negate(holds(goal))]), Budget(monotonic() + 60, 3)) is None


def test_coordinates_allow_for_vectors_that_are_zero_or_parallel():
    """The Gram determinant is never negative, and is zero for just such vectors."""
    x, y, z = vectors("x y z")
    xy, yz, xz = inner(x, y), inner(y, z), inner(x, z)
    lower = xy**2 * norm(z) ** 2 + yz**2 * norm(x) ** 2 + xz**2 * norm(y) ** 2
    upper = norm(x) ** 2 * norm(y) ** 2 * norm(z) ** 2 + 2 * xy * yz * xz
    assert proof_of(lower <= upper, [], most=0)
    assert proof_of(lower < upper, [norm(x) > 0, norm(y) > 0, norm(z) > 0], most=1) is None
