"""Changes the variable: a function's argument becomes a variable of its own, where that leaves fewer of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.rules import Proof
from ...kernel.terms import Term, lt, ne
from .difficulty import EASY, difficulty
from .forms import FUNCTIONS, is_algebraic, parts_of, variables_of
from .step import Claim, Option, Step, Stuck


def generalise(step: Step, claim: Claim) -> Iterator[Option]:
    """An argument with `x` below the line may do, too: it brings a point of equality back from infinity."""
    forms, unknown = step.forms, step.search.name(step.names)
    names = variables_of(claim.fact)
    for inner in dict.fromkeys(atom.args[0] for atom in parts_of(claim.fact, *FUNCTIONS)):
        under = variables_of(forms.term(forms.scalar(inner).denominator))
        for x in variables_of(inner) if under or len(variables_of(inner)) > 1 else ():
            if (value := forms.solve(forms.scalar(inner - unknown), x)) is not None:
                restated = forms.scalar(replace(forms.term(claim.polynomial), {x: value}))
                hard = [forms.term(factor) for factor, _ in forms.factors(restated)[1]]
                left = {name for factor in hard if not is_algebraic(factor) for name in variables_of(factor)}
                attempt = partial(_change, claim=claim, inner=inner, x=x, value=value)
                if len(left) < len(names) and not is_algebraic(claim.fact):
                    ranges = tuple(replace(fact, {inner: unknown}) for fact in claim.domain.rounded_range(inner, 2))
                    others = tuple(fact for fact in step.hypotheses if x not in variables_of(fact))
                    goal = forms.positive(restated, strict=False)
                    is_clean = step.search.domain((*others, *ranges), [goal]).allows(goal)
                    yield 0 if is_clean else max(EASY, claim.difficulty + 0.5), attempt
                    return
                if _poles(step, forms.term(restated), unknown) < _poles(step, claim.fact, x):
                    yield max(EASY, difficulty(forms, restated)) + 0.3, attempt
                    break
                if not under and claim.difficulty >= EASY:
                    yield max(claim.difficulty, difficulty(forms, restated)) + 2, attempt


def _poles(step: Step, whole: Term, x: Term) -> int:
    """How many functions have `x` below the line in their argument."""
    bottoms = (step.forms.scalar(atom.args[0]).denominator for atom in parts_of(whole, *FUNCTIONS))
    return sum(x in variables_of(step.forms.term(bottom)) for bottom in bottoms)


def _change(step: Step, claim: Claim, inner: Term, x: Term, value: Term) -> Proof:
    """Prove the claim with `value` for `x`. That is the claim again, once the new variable is read as `inner`."""
    forms, before = step.forms, step.hypotheses
    known: list[Term] = []
    for fact in claim.domain.rounded_range(inner, 2):
        known += islice(filter(step.shows_plainly, (lt(*fact.args), fact)), 1)
    _, equation = step.name(inner)

    def restate(fact: Term) -> Term:
        gap = forms.scalar(replace(forms.term(forms.gap(fact)), {x: value}))
        return ne(forms.term(gap), 0) if fact.op == "ne" else forms.positive(gap, fact.op == "lt")

    def carry(fact: Term) -> Term:
        new = restate(fact)
        if fact.op == "ne":
            raise Stuck
        return step.have(new, lambda side: side.absurd([side.rewrite(equation, negate(new), backwards=True)], [fact]))

    goal = restate(claim.fact)
    after = [fact for fact in before if x not in variables_of(fact)] + [carry(fact) for fact in known]
    domain = step.search.domain(tuple(after), [goal])
    if not domain.allows(goal):
        for fact in claim.domain.essential:
            if x in variables_of(fact):
                with suppress(Stuck):
                    after.append(carry(fact))
    step.hypotheses = tuple(dict.fromkeys(after))
    step.need(goal)
    step.hypotheses = before
    return step.absurd([negate(claim.fact)], [step.rewrite(equation, goal, backwards=True)])
