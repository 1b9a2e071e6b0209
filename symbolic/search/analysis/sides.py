"""Applies an increasing function to both sides, so as to peel off an `exp`, a `log` or a root."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import lcm

from flint import fmpq_mpoly

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Have, Product, Proof
from ...kernel.terms import Term, le, lt, number, total
from .forms import below, constant_of
from .normal import MAX_POWER
from .step import Attempt, Claim, Step


def _two_sides(step: Step, claim: Claim, op: str) -> Iterator[tuple[fmpq_mpoly, fmpq_mpoly]]:
    """The ways to read the claim as `small <= large`, with an atom of this kind as a factor of one side only."""
    forms, seen = step.forms, []
    for atom in forms.atoms_in(claim.polynomial):
        if atom.op == op:
            free, *others = forms.coefficients(claim.polynomial, atom)
            if sum(not other.is_zero() for other in others) == 1 and free not in seen and not free.is_zero():
                seen += [free, claim.polynomial - free]
                for part in (free, claim.polynomial - free):
                    if -1 in claim.domain.signs(forms.term(part)):
                        yield -part, claim.polynomial - part


def take_logs(step: Step, claim: Claim) -> Iterator[Attempt]:
    for small, large in _two_sides(step, claim, "exp"):
        if claim.domain.sign(step.forms.term(large)) > 0:
            yield partial(_through_logs, claim=claim, small=step.forms.term(small), large=step.forms.term(large))


def _through_logs(step: Step, claim: Claim, small: Term, large: Term) -> Proof:
    if not step.shows(lt(0, large)):
        step.need(le(0, large))
        step.goal.add(Have(lt(0, large), step.under(le(large, 0), le(0, large)).finish(claim.fact)))
        step.learn(lt(0, large))
    order = step.follows(below(large, small, not claim.strict), [negate(claim.fact)])
    if not step.shows(lt(0, small)):
        step.learn(step.follows(lt(0, small), [order], [lt(0, large)]))
    return step.finish(negate(step.use("log_monotone" if claim.strict else "log_increasing", large, small)))


def take_squares(step: Step, claim: Claim) -> Iterator[Attempt]:
    for small, large in _two_sides(step, claim, "sqrt"):
        if claim.domain.sign(step.forms.term(large)) > 0:
            yield partial(_through_squares, claim=claim, small=small, large=large)


def _through_squares(step: Step, claim: Claim, small: fmpq_mpoly, large: fmpq_mpoly) -> Proof:
    forms, excess = step.forms, negate(claim.fact)
    sign = step.need(forms.positive(large, strict=False))
    if step.domain(claim.fact).sign(forms.term(small)) <= 0:
        step.learn(step.follows(forms.positive(small, not claim.strict), [excess], [sign]))
    difference = Quotient(large**2 - small**2)
    for root in forms.atoms_in(claim.polynomial):
        if root.op == "sqrt":
            difference = forms.without_square(difference, root)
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


def combine_logs(step: Step, claim: Claim) -> Iterator[Attempt]:
    if (sides := _log_sides(step, claim)) and sides[2].top.is_zero():
        yield partial(_through_exponentials, claim=claim, sides=sides)


def take_exponentials(step: Step, claim: Claim) -> Iterator[Attempt]:
    if (sides := _log_sides(step, claim)) and not sides[2].top.is_zero():
        yield partial(_through_exponentials, claim=claim, sides=sides)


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
