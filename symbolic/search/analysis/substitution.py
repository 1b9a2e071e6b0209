"""Changes the variable: a function's argument becomes a variable of its own, where that leaves fewer of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.rules import Proof
from ...kernel.terms import ONE, ZERO, Term, lt, ne, number
from .boxes import rounded_range
from .difficulty import EASY, difficulty
from .forms import FUNCTIONS, below, constant_of, exp, is_algebraic, log, parts_of, variables_of
from .normal import MAX_POWER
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
                    ranges = tuple(replace(fact, {inner: unknown}) for fact in rounded_range(claim.domain, inner, 2))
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


def remove_roots(step: Step, claim: Claim) -> Iterator[Option]:
    """A root of something linear in `x` becomes the variable, and `x` a polynomial in it."""
    forms, unknown = step.forms, step.search.name(step.names)
    for atom in parts_of(claim.fact, "sqrt", "exp"):
        radicand, degree = atom.args[0], 2
        if atom.op == "exp":
            logs = forms.atoms_in(forms.scalar(radicand).top)
            ratio = constant_of(forms.scalar(logs[0] / radicand)) if len(logs) == 1 and logs[0].op == "log" else None
            if ratio is None or not 0 < ratio.p <= MAX_POWER:
                continue
            radicand, degree = logs[0].args[0], int(ratio.p)
        for x in variables_of(radicand):
            if (value := forms.solve(forms.scalar(radicand - unknown**degree), x)) is not None:
                others = [a for a in parts_of(claim.fact, "sqrt") if a is not atom and x in variables_of(a)]
                cost = claim.difficulty + (1 if others else -0.6)
                yield (
                    max(cost, EASY),
                    partial(_name_root, claim=claim, atom=atom, radicand=radicand, degree=degree, x=x, value=value),
                )
                break


def _name_root(step: Step, claim: Claim, atom: Term, radicand: Term, degree: int, x: Term, value: Term) -> Proof:
    forms = step.forms
    if atom.op == "sqrt":
        root, sign = atom, step.use("sqrt_nonneg", radicand)
        power = step.equate(root**2, radicand, roots=True)
    else:
        root = exp(log(radicand) / degree)
        sign, laws = step.use("exp_pos", root.args[0]), step.use("exp_pow", root.args[0], number(degree))
        power = step.equate(root**degree, radicand, [(ONE, laws), (ONE, step.use("exp_log", radicand))])
    ends = {}  # the bounds on x become bounds on the root, where points can be drawn
    for bound in claim.domain.bounds(x, claim.domain.essential):
        there = replace(root, {x: bound.end})
        pair = (there, root) if claim.domain.sign(root - there) > 0 else (root, there)
        if claim.domain.signs(replace(radicand, {x: bound.end})) == {1}:
            ends[bound.fact] = below(*pair, bound.fact.op == "lt")
        elif forms.tidy(replace(radicand, {x: bound.end})) is ZERO:
            ends[bound.fact] = below(0, root, bound.fact.op == "lt")
    ends = {fact: new for fact, new in ends.items() if step.shows(new)}
    _, equation = step.name(root)
    bounds = [step.rewrite(equation, new) for new in ends.values()]
    sign, power = step.rewrite(equation, sign), step.rewrite(equation, power)
    definition = step.equate(x, value, [(forms.term(forms.scalar(value - x) / forms.gap(power)), power)])
    step.hypotheses = (
        *(step.rewrite(definition, fact) for fact in (*step.hypotheses, *bounds) if fact not in ends),
        sign,
    )
    return step.finish(negate(step.rewrite(definition, negate(claim.fact))))


def _change(step: Step, claim: Claim, inner: Term, x: Term, value: Term) -> Proof:
    """Prove the claim with `value` for `x`. That is the claim again, once the new variable is read as `inner`."""
    forms, before = step.forms, step.hypotheses
    known = []
    for fact in rounded_range(claim.domain, inner, 2):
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
