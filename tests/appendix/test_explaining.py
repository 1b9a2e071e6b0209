"""Certificates in words. The multipliers that are printed must really give the claim."""

import re

import pytest
import sympy as sp

from proofaudit import Theory, assumption, inner, naturals, norm, reals, vectors
from proofaudit.appendix.composing import compose
from proofaudit.appendix.explaining.combinations import summands
from proofaudit.appendix.explaining.multipliers import is_about_parameters
from proofaudit.appendix.explaining.shortening import shorter_proofs
from proofaudit.appendix.tex import as_tex
from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.symbolic.kernel.logic import negate
from proofaudit.symbolic.kernel.replay import gap
from proofaudit.symbolic.kernel.ring import Ring
from proofaudit.symbolic.kernel.terms import product, total

beta, gamma, eta = reals("beta gamma eta")
u, g = vectors("u g")
(n,) = naturals("n")
constants = [gamma > 0, gamma <= beta, eta > 0, eta <= 2 / (beta + gamma)]
cocoercive = assumption("D.2", inner(g, u) >= (gamma * beta * norm(u) ** 2 + norm(g) ** 2) / (beta + gamma))
steep = assumption("A2", norm(g) ** 2 >= gamma**2 * norm(u) ** 2)
contracts = norm(u - eta * g) ** 2 <= (1 - eta * gamma) ** 2 * norm(u) ** 2


def audited(claim, assume):
    theory = Theory("T")
    theory.lemma("it", assume, claim=claim)
    return audit([theory], Options(timeout=120, examples=0))


def proof_of(claim, assume, explain=True):
    tex = as_tex(compose(audited(claim, assume), explain))
    return re.sub(r"\\pa(break|times)\{\d+\}", "", re.search(r"\\begin\{proof\}(.*)\\end\{proof\}", tex, re.S)[1])


def test_the_sharp_rate_takes_one_line():
    proof = proof_of(contracts, [constants, cocoercive, steep])
    assert r"$2 \eta$ times \eqref{pa:H:D.2}, plus " in proof and "align" not in proof
    assert r"\frac{2}{\beta + \gamma} - \eta\Bigr)$ times \eqref{pa:H:A2}, gives the claim" in proof
    assert "times" not in proof_of(contracts, [constants, cocoercive, steep], explain=False)


def test_from_the_one_inequality_it_takes_a_few():
    proof = proof_of(contracts, [constants, cocoercive])
    assert r"\eqref{pa:H:D.2}" in proof and proof.count(r"\paline") <= 4


@pytest.mark.parametrize("second", [steep, inner(g, u) >= gamma * norm(u) ** 2], ids=["norm", "inner"])
def test_the_printed_multipliers_add_up_to_the_claim(second):
    (item,) = audited(contracts, [constants, cocoercive, second])
    closing, goal = next(shorter_proofs(item.sequent, item.judgement.finding.proof))[-1], item.sequent.conclusion
    signs = list(filter(is_about_parameters, item.sequent.premises))
    parts = summands(closing, is_about_parameters, signs, negate(goal))
    difference = gap(goal) - total([product([part.multiplier, *map(gap, part.facts)]) for part in parts])
    assert len(parts) == 2 and Ring.of([difference], closing.given).is_zero(difference)


def test_a_combination_with_a_negative_multiplier_is_not_offered():
    (item,) = audited(contracts, [constants, cocoercive, steep])
    no_step_limit = item.sequent._replace(
        premises=tuple(p for p in item.sequent.premises if p is not constants[3].term)
    )
    assert not list(shorter_proofs(no_step_limit, item.judgement.finding.proof[-1:]))


@pytest.mark.parametrize(
    ("claim", "assume", "words"),
    [
        (beta * gamma / (beta + gamma) <= (beta + gamma) / 4, [beta > 0, gamma > 0], r"\^\{2\}.* \\ge 0"),
        (sp.log(1 + beta) <= beta, [beta > 0], "a property of log"),
        (sp.Max(beta, gamma) <= abs(beta) + abs(gamma), [], "In detail"),
    ],
    ids=["square", "axiom", "cases"],
)
def test_other_kinds_of_certificate(claim, assume, words):
    assert re.search(words, proof_of(claim, assume))


def test_a_step_that_restates_its_hypothesis_gets_no_words():
    assert "In detail" not in proof_of(norm(u) <= beta, [norm(u) <= beta])
