"""Removes from a proof the rules whose facts nothing uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..kernel.logic import disjuncts, negate
from ..kernel.replay import consequences, premises
from ..kernel.rules import Cases, Have, Proof, Rewrite, Rule
from ..kernel.terms import Term

Needs = dict[Term, None]


def with_conjuncts(facts: Iterable[Term]) -> Iterator[Term]:
    for fact in facts:
        yield fact
        if fact.op == "and":
            yield from with_conjuncts(fact.args)


def prune(proof: Proof, facts: Iterable[Term]) -> tuple[Proof, Needs]:
    """A proof from the same facts with no idle rule, and the facts that it names."""
    return _prune(proof, set(with_conjuncts(facts)))


def _prune(proof: Proof, known: set[Term]) -> tuple[Proof, Needs]:
    *steps, last = proof
    novelties = []
    for rule in steps:
        novelties.append({fact for fact in with_conjuncts(consequences(rule)) if fact not in known})
        known |= novelties[-1]
    kept, needs = _closing(last, known)
    for rule, novel in zip(reversed(steps), reversed(novelties), strict=True):
        known -= novel
        if not (used := novel & needs.keys()):
            continue
        needs = {fact: None for fact in needs if fact not in used}
        if isinstance(rule, Rewrite):
            pairs = zip(rule.facts, consequences(rule), strict=True)
            rule = replace(rule, facts=tuple(old for old, new in pairs if used & set(with_conjuncts([new]))))
        if isinstance(rule, Have):
            inner, inner_needs, is_needed = _under(negate(rule.fact), rule.proof, known)
            if not is_needed:  # the facts at hand are contradictory already
                kept, needs = list(reversed(inner)), inner_needs
                continue
            rule, needs = Have(rule.fact, inner), inner_needs | needs
        kept.append(rule)
        needs = dict.fromkeys(premises(rule)) | needs
    return tuple(reversed(kept)), needs


def _under(assumption: Term, proof: Proof, known: set[Term]) -> tuple[Proof, Needs, bool]:
    """`proof` pruned, its needs apart from `assumption`, and whether it needs that too."""
    novel = {fact for fact in with_conjuncts([assumption]) if fact not in known}
    known |= novel
    pruned, needs = _prune(proof, known)
    known -= novel
    return pruned, {fact: None for fact in needs if fact not in novel}, bool(novel & needs.keys())


def _closing(rule: Rule, known: set[Term]) -> tuple[list[Rule], Needs]:
    needs = dict.fromkeys(premises(rule))
    if not isinstance(rule, Cases):
        return [rule], needs
    branches = []
    for case, branch in zip(disjuncts(rule.fact), rule.branches, strict=True):
        pruned, branch_needs, is_needed = _under(case, branch, known)
        if not is_needed:
            return list(reversed(pruned)), branch_needs
        branches.append(pruned)
        needs |= branch_needs
    return [Cases(rule.fact, tuple(branches))], needs
