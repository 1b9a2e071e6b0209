import random
import re
from pathlib import Path
from time import monotonic

import pytest
import sympy as sp
from claimset import SYMPY, interpret

from proofaudit.symbolic.kernel import certificates, verdicts
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.sorts import INTEGER
from proofaudit.symbolic.kernel.terms import lt, make, number, total, variable
from proofaudit.symbolic.search import sequences
from proofaudit.symbolic.search.budget import Budget
from proofaudit.symbolic.search.goal import Goal
from proofaudit.symbolic.search.prover import find_proof
from proofaudit.symbolic.search.sequences.antiderivatives import antiderivative
from proofaudit.symbolic.search.sequences.summands import difference, telescope
from proofaudit.symbolic.statements import declarations as declare
from proofaudit.symbolic.statements.claims import read_claim
from proofaudit.symbolic.statements.plain import Translation, plain

NATURALS, VECTORS, SEQUENCES, VECTOR_SEQUENCES = "t T s n m K j k", "u xs", "a b r w h", "v g X"
NAME = re.compile(r"\b(?!(?:exp|log|sqrt|pi|Abs|Max|Min|Sum|norm|inner|forall)\b)[A-Za-z]\w*")
LINES = Path(__file__).with_name("true_claims.txt").read_text().splitlines()
CLAIMS = dict(line.split(": ", 1) for line in LINES if line and not line.startswith("#"))


def declared(letter, name):
    if letter in f"{SEQUENCES} {VECTOR_SEQUENCES}".split():
        return declare.sequence(name, declare.vectors("like")[0] if letter in VECTOR_SEQUENCES else None)
    kind = declare.naturals if letter in NATURALS.split() else declare.vectors if letter in VECTORS.split() else None
    return (kind or declare.reals)(name)[0]


def read(text, rng=None):
    """With `rng`: other names, scaled sides, and the assumptions shuffled among irrelevant ones."""
    assume, claim = text.split("|-")
    assume = [fact for fact in assume.split(";") if fact.strip()]
    if rng:
        assume += ["0 < y1 < y2", "y1**2 + y3 <= 7", "Sum(y1**k, (k, 0, 5)) <= y3"]
        rng.shuffle(assume)
    letters = list(dict.fromkeys(NAME.findall(" ".join([claim, *assume]))))
    labels = [f"z{i}" for i in rng.sample(range(100), len(letters))] if rng else letters
    names = {letter: declared(letter, label) for letter, label in zip(letters, labels, strict=True)}
    operations = {
        **SYMPY, **names, "inner": declare.inner, "norm": declare.norm, "and": lambda *parts: declare.all_of(parts),
        "forall": lambda name, body, *where: declare.forall(name, body, where=where),
        "relate": lambda sign, left, right: sp.Rel(left, right, sign, evaluate=False),
    }  # fmt: skip
    scale = rng.choice([3, sp.Rational(1, 7), 1000]) if rng else None
    scaled = {"relate": lambda sign, left, right: operations["relate"](sign, scale * left, scale * right)}
    facts = [interpret(fact, names, operations) for fact in assume]
    return read_claim(interpret(claim, names, operations | (scaled if rng else {})), facts)


def prove(text, rng=None, efforts=(0, 1)):
    """A proof that the kernel accepts, or None."""
    claim, facts = read(text, rng)
    for effort in efforts:
        budget = Budget(monotonic() + 600, effort)
        if proof := find_proof([holds(fact) for fact in facts], [negate(holds(claim))], budget):
            verdicts.prove(claim, facts, proof)
            return proof
    return None


@pytest.mark.parametrize("label", CLAIMS)
def test_proves(label):
    assert prove(CLAIMS[label])


@pytest.mark.parametrize("label", list(CLAIMS)[::3])
def test_names_order_scale_and_irrelevant_assumptions_do_not_matter(label):
    assert prove(CLAIMS[label], random.Random(label))


@pytest.mark.parametrize("label", ["contraction-step", "compound-base", "base-above-one", "even-sign", "geometric"])
def test_a_routine_step_needs_no_solver(label):
    assert prove(CLAIMS[label], efforts=[0])


@pytest.mark.parametrize(
    "text",
    [
        "|- Sum(1/k**2, (k, 1, T)) <= 411/250",  # false only for large T
        "|- 2*Sum(k, (k, 1, T))/(T*(T + 1)) == 1",
        "|- Sum(1/k, (k, 0, T)) >= 0",
        "|- Sum(q**k, (k, 0, T - 1)) == (1 - q**T)/(1 - q)",
        "|- Sum(a(k + 1) - a(k), (k, s, T - 1)) == a(T) - a(s)",  # the sum may be empty
        "q >= 0 |- q**(t - 1)*q == q**t",
        "0 <= q < 1 |- 1 - q**t != 0",
        "|- t**2 <= 2**t",
        "forall(k, r(k + 1) <= q*r(k)) |- r(t) <= q**t*r(0)",
        "forall(k, a(k + 1) <= a(k), k < T) |- a(T + 1) <= a(0)",
    ],
)
def test_a_false_claim_gets_no_proof(text):
    assert prove(text) is None


def test_one_claim_gives_one_certificate():
    first, second = (certificates.write_proof(prove(CLAIMS["online-gradient"])) for _ in range(2))
    assert first == second


def test_declines_plain_algebra():
    assert sequences.refute(Goal([], [lt(variable("x") ** 2, 0)]), Budget(monotonic() + 600)) is None


K, Q = variable("k", INTEGER), variable("q")


@pytest.mark.parametrize(
    "summand", [K**3 + Q, K**2 * Q**K, Q ** (2 * K + 1) / number(3) ** K, 1 / ((K + Q) * (K + Q + 2))]
)
def test_a_closed_form_has_the_summand_as_its_difference(summand):
    potential, rest = telescope(summand, K)
    error = plain(difference(total(potential), K) - summand)
    assert not rest
    assert all(error.subs({plain(K): k, plain(Q): sp.Rational(2, 5)}) == 0 for k in range(1, 6))


@pytest.mark.parametrize("summand", [1 / (2 * K + Q), 1 / (K * make("sqrt", K)), make("log", K) / K**2, K**Q])
def test_an_antiderivative_has_the_summand_as_its_slope(summand):
    translation, x = Translation(), sp.Symbol("x", positive=True)
    found, wanted = (translation.to_sympy(part).subs(plain(K), x) for part in (antiderivative(summand, K), summand))
    assert sp.simplify(found.diff(x) - wanted) == 0
