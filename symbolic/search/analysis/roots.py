"""Roots, written as `sqrt(u)` or `exp(log(u)/n)`: their signs, their powers, and their use as variables."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from flint import fmpq

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Product, Proof
from ...kernel.terms import ONE, ZERO, Term, le, lt, number, product
from .difficulty import EASY
from .forms import MAX_POWER, Forms, below, constant_of, exp, is_algebraic, log, parts_of, variables_of
from .step import Attempt, Claim, Option, Step


def _as_root(forms: Forms, atom: Term) -> tuple[Term, Term, int] | None:
    """The root of which `atom` is a whole power, with its radicand and its degree."""
    if atom.op == "sqrt":
        return atom, atom.args[0], 2
    if atom.op == "exp" and [inner.op for inner in forms.atoms_in(forms.scalar(atom.args[0]).top)] == ["log"]:
        (logarithm,) = forms.atoms_in(forms.scalar(atom.args[0]).top)
        ratio = constant_of(forms.scalar(atom.args[0] / logarithm))
        if ratio is not None and 1 < ratio.q <= MAX_POWER:
            return exp(log(logarithm.args[0]) / ratio.q), logarithm.args[0], int(ratio.q)
    return None


def _power_law(step: Step, root: Term, radicand: Term, degree: int) -> Term:
    if root.op == "sqrt":
        return step.equate(root**2, radicand, roots=True)
    laws = step.use("exp_pow", root.args[0], number(degree)), step.use("exp_log", radicand)
    return step.equate(root**degree, radicand, [(ONE, law) for law in laws])


def by_sign_of_root(step: Step, fact: Term, root: Term) -> Proof:
    sign = step.use("sqrt_nonneg", root.args[0])
    if fact.op == "le":
        return step.absurd([negate(fact)], [sign])
    return step.absurd([negate(fact), sign], [step.need(lt(0, root.args[0]))], roots=True)


def lower_powers(step: Step, fact: Term) -> Attempt | None:
    """Write out the high powers of roots in a polynomial claim: of square roots always, of others if terms cancel."""
    forms, gap = step.forms, step.forms.gap(fact)
    if (reduced := forms.without_squares(gap)) is not gap and not is_algebraic(fact):
        return partial(_restate, fact=fact, gap=reduced, multiples=[])
    reduced, multiples = gap, []
    for atom in forms.atoms_in(gap.top):
        if atom.op == "exp" and (found := _as_root(forms, atom)):
            root, radicand, degree = found
            if (lower := forms.without_powers(reduced, root, radicand, degree)) is not reduced:
                multiples.append((forms.term((reduced - lower) / forms.scalar(radicand - root**degree)), found))
                reduced = lower
    return partial(_restate, fact=fact, gap=reduced, multiples=multiples) if len(reduced.top) < len(gap.top) else None


def _restate(step: Step, fact: Term, gap: Quotient, multiples: list[tuple[Term, tuple[Term, Term, int]]]) -> Proof:
    laws = [(multiplier, _power_law(step, *root)) for multiplier, root in multiples]
    restated = step.need(step.forms.positive(gap, fact.op == "lt"))
    return step.absurd([negate(fact)], [restated], multiples=laws, roots=not laws)


def remove_roots(step: Step, claim: Claim) -> Iterator[Option]:
    """A root of something linear in `x` becomes the variable, and `x` a polynomial in it."""
    forms, unknown = step.forms, step.search.name(step.names)
    for found in filter(None, (_as_root(forms, atom) for atom in parts_of(claim.fact, "sqrt", "exp"))):
        root, radicand, degree = found
        for x in variables_of(radicand):
            if (value := forms.solve(forms.scalar(radicand - unknown**degree), x)) is not None:
                is_alone = not any(a is not root and x in variables_of(a) for a in parts_of(claim.fact, "sqrt"))
                cost = max(EASY, claim.difficulty + (-0.6 if is_alone else 1))
                yield cost, partial(_name_root, claim=claim, found=found, x=x, value=value)
                break


def _name_root(step: Step, claim: Claim, found: tuple[Term, Term, int], x: Term, value: Term) -> Proof:
    forms, (root, radicand, _) = step.forms, found
    sign, power = step.need(below(0, root, root.op == "exp")), _power_law(step, *found)
    ends = {}  # the bounds on x become bounds on the root, between which points can be drawn
    for bound in claim.domain.bounds(x, claim.domain.essential):
        there, inside, strict = replace(root, {x: bound.end}), replace(radicand, {x: bound.end}), bound.fact.op == "lt"
        if claim.domain.signs(inside) == {1}:
            ends[bound.fact] = (
                below(there, root, strict) if claim.domain.sign(root - there) > 0 else below(root, there, strict)
            )
        elif forms.tidy(inside) is ZERO:
            ends[bound.fact] = below(0, root, strict)
    ends = {fact: new for fact, new in ends.items() if step.shows(new)}
    _, equation = step.name(root)
    sign, power, *bounds = (step.rewrite(equation, fact) for fact in (sign, power, *ends.values()))
    definition = step.equate(x, value, [(forms.term(forms.scalar(value - x) / forms.gap(power)), power)])
    kept = (fact for fact in (*step.hypotheses, *bounds) if fact not in ends)
    step.hypotheses = (*(step.rewrite(definition, fact) for fact in kept), sign)
    return step.finish(negate(step.rewrite(definition, negate(claim.fact))))


def root_law(step: Step, atom: Term, known: Term = ONE) -> Callable[[], Term] | None:
    """Takes the root of a perfect square, or of a square numeral times what is under the root `known`."""
    forms = step.forms
    unit, factors = forms.factors(forms.scalar(atom.args[0] if known is ONE else atom.args[0] / known.args[0]))
    if any(times % 2 for _, times in factors) or not (unit.p.is_square() and unit.q.is_square()):
        return None
    halves = (forms.term(factor) ** (times // 2) for factor, times in factors)
    root = forms.tidy(product([number(fmpq(unit.p.isqrt(), unit.q.isqrt())), *halves, known]))
    if not (sign := step.domain(root).sign(root)) or (known is not ONE and factors):
        return None
    return partial(_take_root, step, atom, root if sign > 0 else forms.tidy(-root))


def _take_root(step: Step, atom: Term, root: Term) -> Term:
    if root is ZERO:
        return step.equate(atom, root, roots=True)
    step.use("sqrt_nonneg", atom.args[0])
    step.need(le(0, root))
    for small, large in ((atom, root), (root, atom)):
        step.have(le(small, large), partial(_equal_squares, excess=lt(large, small)))
    return step.squeeze(atom, root)


def _equal_squares(step: Step, excess: Term) -> Proof:
    """If 0 <= a < b, then b**2 - a**2 = (b - a)**2 + 2*a*(b - a) is positive."""
    return step.absurd([excess, excess], Product(number(2), (excess, le(0, excess.args[0]))), roots=True)
