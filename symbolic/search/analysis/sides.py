"""Applies an increasing function to both sides, so as to peel off an `exp`, a `log` or a root."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import lcm

from flint import fmpq, fmpq_mpoly

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Have, Product, Proof
from ...kernel.terms import ONE, Term, le, lt, number, product, total
from .difficulty import EASY, difficulty
from .forms import MAX_POWER, Forms, below, constant_of, exp, is_algebraic, log, variables_of
from .step import Claim, Option, Step


def _two_sides(step: Step, claim: Claim, *ops: str) -> Iterator[tuple[fmpq_mpoly, fmpq_mpoly]]:
    """The ways to read the claim as `small <= large`, with an atom of this kind as a factor of one side only."""
    forms, seen = step.forms, []
    for atom in forms.atoms_in(claim.polynomial):
        if atom.op in ops and (variables_of(atom) or not variables_of(claim.fact)):
            free, *others = forms.coefficients(claim.polynomial, atom)
            if sum(not other.is_zero() for other in others) == 1 and free not in seen and not free.is_zero():
                seen += [free, claim.polynomial - free]
                for part in (free, claim.polynomial - free):
                    if -1 in claim.domain.signs(forms.term(part)):
                        yield -part, claim.polynomial - part


def take_logs(step: Step, claim: Claim) -> Iterator[Option]:
    forms = step.forms
    for small, large in _two_sides(step, claim, "exp", "sqrt"):
        if claim.domain.sign(forms.term(large)) > 0 and not is_algebraic(claim.fact):
            cost = difficulty(forms, _logarithm(forms, Quotient(large, small)))
            factors = (forms.term(factor) for factor, _ in forms.factors(Quotient(large, small))[1])
            if all(factor.op == "exp" or is_algebraic(factor) for factor in factors):
                cost = min(cost, claim.difficulty)
            cost = cost if cost < EASY else max(EASY, cost - 0.5)  # no slack is lost, and the proof is short
            cost += 0.5 * (not claim.domain.allows(forms.positive(large, strict=True)))
            unit = abs(large.leading_coefficient())
            small, large = small / unit, large / unit
            yield cost, partial(_through_logs, claim=claim, small=forms.term(small), large=forms.term(large), unit=unit)


def _logarithm(forms: Forms, value: Quotient) -> Quotient:
    """Roughly what the logarithm of `value` will be in normal form."""
    result = forms.number(0)
    for factor, times in forms.factors(value)[1]:
        base = forms.term(factor)
        inner = base.args[0] if base.op == "exp" else log(base.args[0] if base.op == "sqrt" else base)
        result += forms.scalar(inner) * forms.number(times)
    return result


def _through_logs(step: Step, claim: Claim, small: Term, large: Term, unit: fmpq) -> Proof:
    if not step.shows(lt(0, large)):
        step.need(le(0, large))
        step.goal.add(Have(lt(0, large), step.under(le(large, 0), le(0, large)).finish(claim.fact)))
        step.learn(lt(0, large))
    order = step.follows(below(large, small, not claim.strict), Product(number(1 / unit), (negate(claim.fact),)))
    if not step.shows(lt(0, small)):
        step.follows(lt(0, small), [order], [lt(0, large)])
        step.learn(_without_exponentials(step, small))
    return step.finish(negate(step.use("log_monotone" if claim.strict else "log_increasing", large, small)))


def _without_exponentials(step: Step, positive: Term) -> Term:
    """From `0 < positive`, the same fact about it with its exponential factors cancelled."""
    forms, rest, signs = step.forms, step.forms.scalar(positive), []
    for factor, times in forms.factors(rest)[1]:
        if (atom := forms.term(factor)).op == "exp":
            rest /= Quotient(factor**times)
            signs += [step.use("exp_pos", atom.args[0])] * times
    fact = forms.positive(rest, strict=True)
    return step.have(fact, lambda inner: inner.absurd([negate(fact), *signs], [lt(0, positive)]))


def take_squares(step: Step, claim: Claim) -> Iterator[Option]:
    for small, large in _two_sides(step, claim, "sqrt"):
        if claim.domain.sign(step.forms.term(large)) > 0:
            difference = step.forms.without_squares(Quotient(large**2 - small**2))
            attempt = partial(_through_squares, claim=claim, small=small, large=large, difference=difference)
            yield difficulty(step.forms, difference), attempt


def _through_squares(step: Step, claim: Claim, small: fmpq_mpoly, large: fmpq_mpoly, difference: Quotient) -> Proof:
    forms, excess = step.forms, negate(claim.fact)
    sign = step.need(forms.positive(large, strict=False))
    if step.domain(claim.fact).sign(forms.term(small)) <= 0:
        step.learn(step.follows(forms.positive(small, not claim.strict), [excess], [sign]))
    squares = step.need(forms.positive(difference, claim.strict))
    return step.absurd([squares], [excess, excess], Product(number(2), (excess, sign)), roots=True)


def _log_sides(step: Step, claim: Claim) -> tuple[fmpq_mpoly, list[tuple[Term, int]], Quotient] | None:
    """The claim as `scale * (a sum of whole multiples of logarithms + rest)`."""
    forms, rest = step.forms, claim.polynomial
    weights = {}
    for atom in forms.atoms_in(rest):
        if atom.op == "log":
            if len(coefficients := forms.coefficients(rest, atom)) != 2:
                return None
            rest, weights[atom] = coefficients
    if not weights:
        return None
    scale, sign = step.oriented(next(iter(weights.values())))
    ratios = [constant_of(Quotient(weight, scale)) for weight in weights.values()]
    exact = [ratio for ratio in ratios if ratio is not None]
    if not sign or len(exact) < len(ratios):
        return None
    common = lcm(*(int(ratio.q) for ratio in exact))
    if max(map(abs, exact)) * common > MAX_POWER:
        return None
    multiples = [(atom, int((ratio * common).p)) for atom, ratio in zip(weights, exact, strict=True)]
    return scale / common, multiples, Quotient(rest, scale / common)


def take_exponentials(step: Step, claim: Claim) -> Iterator[Option]:
    """With nothing beside the logarithms, what is left compares two products."""
    if sides := _log_sides(step, claim):
        forms, (_, multiples, rest) = step.forms, sides
        quotient = product(atom.args[0] ** times for atom, times in multiples)
        cost = difficulty(forms, forms.scalar(quotient - (ONE if rest.top.is_zero() else exp(forms.term(-rest)))))
        cost += 1.5 * bool(variables_of(forms.term(rest)))
        yield cost, partial(_through_exponentials, claim=claim, sides=sides)


def _through_exponentials(
    step: Step, claim: Claim, sides: tuple[fmpq_mpoly, list[tuple[Term, int]], Quotient]
) -> Proof:
    forms, (scale, multiples, rest) = step.forms, sides
    large = forms.tidy(total(times * atom for atom, times in multiples if times > 0))
    small = forms.tidy(total(-times * atom for atom, times in multiples if times < 0) - forms.term(rest))
    positive = step.need(forms.positive(scale, strict=True))
    order = below(large, small, not claim.strict)
    step.have(order, lambda inner: inner.absurd([negate(claim.fact)], [negate(order), positive]))
    return step.finish(negate(step.use("exp_monotone" if claim.strict else "exp_increasing", large, small)))
