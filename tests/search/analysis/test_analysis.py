import random
import re
from pathlib import Path
from time import monotonic

import pytest
from claimset import Claim
from score import statement

from proofaudit.symbolic.kernel import certificates, replay
from proofaudit.symbolic.kernel.binding import apply
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.meaning import holds
from proofaudit.symbolic.kernel.rules import Axiom, Cases, Enclose, Have
from proofaudit.symbolic.kernel.sorts import REAL, function
from proofaudit.symbolic.kernel.terms import le, lt, make, variable
from proofaudit.symbolic.search import analysis, scalars
from proofaudit.symbolic.search.budget import Budget
from proofaudit.symbolic.search.connectives import through_connectives
from proofaudit.symbolic.search.goal import Goal
from proofaudit.symbolic.search.pruning import prune
from proofaudit.symbolic.statements.claims import read_claim

NAME = re.compile(r"\b(?!(?:exp|log|sqrt|pi|Abs|Max|Min|norm|inner)\b)[A-Za-z]\w*")
LINES = Path(__file__).with_name("true_claims.txt").read_text().splitlines()
CLAIMS = dict(line.split(": ", 1) for line in LINES if line and not line.startswith("#"))


def budget(effort):
    return Budget(monotonic() + 600, effort)


def either(goal, budget):
    return analysis.refute(goal, budget) or scalars.refute(goal, budget)


def prove(text, efforts=(0, 1)):
    """A proof that the kernel accepts, or None. Names that begin with N or J are naturals, and with V vectors."""
    assume, claim = text.split("|-")
    kinds = {"reals": [], "naturals": [], "vectors": []}
    for name in dict.fromkeys(NAME.findall(text)):
        kinds[{"N": "naturals", "J": "naturals", "V": "vectors"}.get(name[0], "reals")].append(name)
    declared = {kind: " ".join(names) for kind, names in kinds.items()}
    assume = [fact for fact in assume.split(";") if fact.strip()]
    goal, facts = read_claim(*statement(Claim("", "", claim, True, "", assume=assume, **declared)))
    facts, denial = [holds(fact) for fact in facts], negate(holds(goal))
    for effort in efforts:
        if proof := through_connectives(either)(Goal(facts, [denial]), budget(effort)):
            proof = prune(proof, [*facts, denial])[0]
            replay.refute([*facts, denial], proof)
            return proof
    return None


def rules(proof):
    for rule in proof:
        yield rule
        for inner in [rule.proof] if isinstance(rule, Have) else rule.branches if isinstance(rule, Cases) else []:
            yield from rules(inner)


def disguised(text, rng):
    """The same claim with other names, scaled sides, and its assumptions shuffled among irrelevant ones."""
    names = list(dict.fromkeys(NAME.findall(text)))
    labels = rng.sample(range(100), len(names))
    renamed = {name: (name[0] if name[0] in "NJV" else "r") + str(k) for name, k in zip(names, labels, strict=True)}
    assume, claim = NAME.sub(lambda match: renamed[match[0]], text).split("|-")
    scale = rng.choice(["3", "(1/7)", "1000"])
    claim = "".join(part if i % 2 else f"{scale}*({part})" for i, part in enumerate(re.split("([<>=!]=?)", claim)))
    noise = ["0 < w1 < w2", "exp(w1) + log(w2) <= w3**2", "Abs(w3) <= Max(w1, w2)"]
    noise += [f"w4 > {name}" for name in renamed.values() if name[0] == "r"][:2]
    facts = [*assume.split(";"), *noise]
    return ";".join(rng.sample(facts, len(facts))) + "|-" + claim


@pytest.mark.parametrize("label", CLAIMS)
def test_proves(label):
    assert prove(CLAIMS[label])


@pytest.mark.parametrize("label", list(CLAIMS)[::4])
def test_names_order_scale_and_irrelevant_assumptions_do_not_matter(label):
    assert prove(disguised(CLAIMS[label], random.Random(label)))


@pytest.mark.parametrize(
    "text",
    [
        "0<p<1; 0<q<1 |- p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 201*(p-q)**2/100",
        "|- 1 + x < exp(x)",
        "x >= 0 |- log(x) <= x",
        "x <= 18/10 |- exp(x) <= 1 + x + x**2",
        "0<=q<1; r>0; d>0; t >= log(r/d)/(1-q) |- q**t*r <= d",
        "x >= 0 |- exp(x) >= 1 + x + x**2/2 + x**3/(6 - 1/10**30)",
        "x > 0 |- log(x) != 0",
    ],
)
def test_a_false_claim_gets_no_proof(text):
    assert prove(text, efforts=[0]) is None


@pytest.mark.parametrize(
    "text",
    [
        "T >= 1 |- log(T+1) - log(T) <= 1/T",
        "0<=x<=1 |- (1-x)**N <= exp(-N*x)",
        "0<=q<1; r>0; d>0; N >= log(r/d)/(1-q) |- q**N*r <= d",
        "0<p<1; 0<q<1 |- p*log(p/q) + (1-p)*log((1-p)/(1-q)) <= (p-q)**2/(q*(1-q))",
        "x > 0 |- log(2*x) >= 1 - 1/x",
    ],
)
def test_tangents_are_preferred_to_derivatives_and_enclosures(text):
    used = list(rules(prove(text, efforts=[0])))
    assert not any(isinstance(rule, Enclose) for rule in used)
    assert "mean_value" not in [rule.name for rule in used if isinstance(rule, Axiom)]


def test_one_claim_gives_one_certificate():
    first, second = (certificates.write_proof(prove(CLAIMS["hoeff-exp"])) for _ in range(2))
    assert first == second


def test_norms_count_as_variables():
    assert prove("0<=q<1; d>0; norm(V1-V2)>0; N >= log(norm(V2-V1)/d)/(1-q) |- q**N*norm(V1-V2) <= d", efforts=[0])


def test_function_values_count_as_variables():
    f, x = variable("f", function(REAL, REAL)), variable("x")
    value = apply(f, x)
    facts, denial = [le(0, x), le(x, value)], lt(make("exp", value), 1 + x + value**2 / 2)
    replay.refute([*facts, denial], analysis.refute(Goal(facts, [denial]), budget(0)))


def test_declines_plain_algebra():
    x = variable("x")
    assert analysis.refute(Goal([], [lt(x**2, 0)]), budget(0)) is None
