"""Changes the variable: a function, or its argument, becomes a variable of its own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.rules import Proof
from ...kernel.terms import Term, le, lt
from .difficulty import EASY, difficulty
from .forms import FUNCTIONS, Forms, is_algebraic, parts_of, variables_of
from .step import Claim, Option, Step, Stuck


@dataclass(frozen=True)
class _Change:
    """`new` takes the place of `old`. The two are equal once the new variable is read as `named`."""

    named: Term
    old: Term
    new: Term

    def touches(self, forms: Forms, fact: Term) -> bool:
        return self.old in parts_of(forms.term(forms.gap(fact)), self.old.op)

    def restate(self, forms: Forms, fact: Term) -> Term:
        gap = forms.scalar(replace(forms.term(forms.gap(fact)), {self.old: self.new}))
        return forms.positive(gap, fact.op == "lt")


def name_parameters(step: Step, claim: Claim) -> Iterator[Option]:
    """A function whose variables occur nowhere else, as `log(1/delta)` often does, is merely a parameter."""
    forms, unknown = step.forms, step.search.name(step.names)
    functions = parts_of(forms.term(claim.polynomial), "exp", "log")
    for atom in (atom for atom in functions if variables_of(atom)):
        change = _Change(atom, atom, unknown)
        goal = change.restate(forms, claim.fact)
        is_nested = any(atom in parts_of(other.args[0], atom.op) for other in functions)
        if is_nested and set(variables_of(goal)).isdisjoint(variables_of(atom)):
            carried = [change.restate(forms, fact) for fact in claim.domain.essential if fact.op != "ne"]
            if _seems_true(step, claim, change, carried):
                yield 0, partial(_apply, claim=claim, change=change)
                return


def generalise(step: Step, claim: Claim) -> Iterator[Option]:
    """Best where it leaves fewer variables. It also brings a point of equality back from infinity."""
    forms, unknown, names = step.forms, step.search.name(step.names), variables_of(claim.fact)
    for inner in dict.fromkeys(atom.args[0] for atom in parts_of(claim.fact, *FUNCTIONS)):
        is_quotient = forms.scalar(inner).bottom is not None
        for x in variables_of(inner) if is_quotient or len(variables_of(inner)) > 1 else ():
            if (value := forms.solve(forms.scalar(inner - unknown), x)) is None:
                continue
            change = _Change(inner, x, value)
            goal, attempt = change.restate(forms, claim.fact), partial(_apply, claim=claim, change=change)
            factors = [forms.term(factor) for factor, _ in forms.factors(forms.gap(goal))[1]]
            left = {name for factor in factors if not is_algebraic(factor) for name in variables_of(factor)}
            if len(left) < len(names) and not is_algebraic(claim.fact):
                is_clean = _seems_true(step, claim, change, [f for f in step.hypotheses if x not in variables_of(f)])
                yield 0 if is_clean else max(EASY, claim.difficulty + 0.5), attempt
                return
            if _poles(forms, goal, unknown) < _poles(forms, claim.fact, x):
                yield max(EASY, difficulty(forms, forms.gap(goal))) + 0.3, attempt
                break
            if not is_quotient and claim.difficulty >= EASY:
                yield max(claim.difficulty, difficulty(forms, forms.gap(goal))) + 2, attempt


def _poles(forms: Forms, whole: Term, x: Term) -> int:
    """How many functions have `x` below the line in their argument."""
    bottoms = (forms.scalar(atom.args[0]).denominator for atom in parts_of(whole, *FUNCTIONS))
    return sum(x in variables_of(forms.term(bottom)) for bottom in bottoms)


def _range(claim: Claim, named: Term) -> list[Term]:
    """Points seldom reach the ends of a term in several variables, so of those only simple numerals are believed."""
    guesses = claim.domain.rounded_range(named, 2)
    if len(variables_of(named)) == 1:
        return guesses
    finer, signs = claim.domain.rounded_range(named, 6), claim.domain.signs(named)
    exact = [fact for fact in guesses if fact in finer]
    side, sign = (1, le(0, named)) if signs == {1} else (0, le(named, 0))
    return exact if len(signs) != 1 or any(fact.args[side] is named for fact in exact) else [*exact, sign]


def _seems_true(step: Step, claim: Claim, change: _Change, hypotheses: list[Term]) -> bool:
    """Whether the changed claim follows from `hypotheses` and the range of the new variable."""
    ranges = [change.restate(step.forms, fact) for fact in _range(claim, change.named)]
    goal = change.restate(step.forms, claim.fact)
    return step.search.domain((*hypotheses, *ranges), [goal]).allows(le(*goal.args))


def _apply(step: Step, claim: Claim, change: _Change) -> Proof:
    forms, before = step.forms, step.hypotheses
    ranges: list[Term] = []
    for fact in _range(claim, change.named):
        ranges += islice(filter(step.shows_plainly, (lt(*fact.args), fact)), 1)
    _, equation = step.name(change.named)

    def carry(fact: Term) -> Term:
        new = change.restate(forms, fact)
        return step.have(new, lambda side: side.absurd([side.rewrite(equation, negate(new), backwards=True)], [fact]))

    goal = change.restate(forms, claim.fact)
    after = [fact for fact in before if not change.touches(forms, fact)] + [carry(fact) for fact in ranges]
    if not step.search.domain(tuple(after), [goal]).allows(goal):
        for fact in claim.domain.essential:
            if fact.op != "ne" and change.touches(forms, fact):
                with suppress(Stuck):
                    after.append(carry(fact))
    step.hypotheses = tuple(dict.fromkeys(after))
    step.need(goal)
    step.hypotheses = before
    return step.absurd([negate(claim.fact)], [step.rewrite(equation, goal, backwards=True)])
