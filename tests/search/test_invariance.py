"""Renaming variables, reordering assumptions and scaling both sides change no verdict."""

import ast
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from claimset import load
from score import statement

from proofaudit import check, inner, norm, reals, vectors

CLAIMS = load([Path(__file__).parents[2] / "benchmarks" / "claims" / "claims.toml"])


def disguised(claim, dice):
    old = f"{claim.reals} {claim.naturals} {claim.vectors}".split()
    new = dict(zip(old, dice.sample([f"{letter}_{n}" for letter in "apz" for n in range(20)], len(old)), strict=True))

    def rename(text):
        return re.sub(r"[A-Za-z]\w*", lambda word: new.get(word[0], word[0]), text)

    tree, factor = ast.parse(claim.claim, mode="eval"), dice.choice(["3", "7/1000", "1000"])
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            scaled = [
                ast.parse(f"({ast.unparse(side)})*{factor}", mode="eval").body
                for side in (node.left, *node.comparators)
            ]
            node.left, *node.comparators = scaled
    declared = {kind: rename(getattr(claim, kind)) for kind in ("reals", "naturals", "vectors")}
    assume = dice.sample([rename(fact) for fact in claim.assume], len(claim.assume))
    return replace(claim, claim=rename(ast.unparse(tree)), assume=assume, **declared)


@pytest.mark.parametrize("claim", random.Random(0).sample(CLAIMS, 45), ids=lambda claim: claim.id)
def test_a_disguise_changes_no_verdict(claim):
    goal, assume = statement(disguised(claim, random.Random(claim.id)))
    assert check(goal, assume, timeout=60).verdict == ("proved" if claim.holds else "refuted")


def test_one_input_gives_one_certificate():
    beta, gamma, eta, epsilon = reals("beta gamma eta epsilon")
    d, u, e = vectors("d u e")
    lemma_d2 = inner(u, d) >= beta * gamma / (beta + gamma) * norm(d) ** 2 + norm(u) ** 2 / (beta + gamma)
    facts = [gamma > 0, gamma <= beta, eta > 0, eta <= 2 / (beta + gamma), epsilon >= 0, lemma_d2]
    sharp = norm(d - eta * (u + e)) <= (1 - eta * (gamma - epsilon * beta)) * norm(d)
    first, second = (check(sharp, [*facts, norm(e) <= epsilon * beta * norm(d)], timeout=60) for _ in range(2))
    assert first.verdict == "proved" and first.certificate == second.certificate
