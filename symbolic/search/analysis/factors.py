"""Reads the sign of a product or quotient from the signs of its factors."""

from __future__ import annotations

from math import prod

from flint import fmpq_mpoly

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Product, Proof
from ...kernel.terms import Term, ne, number
from .forms import Forms, is_algebraic
from .step import Step, Stuck


def is_irreducible(forms: Forms, value: Quotient) -> bool:
    return [times for _, times in forms.factors(value)[1]] == [1]


def by_factors(step: Step, fact: Term) -> Proof:
    """Prove an inequality. Where two factors change sign together, each sign of the simpler is a case."""
    forms, strict = step.forms, fact.op == "lt"
    unit, factors = forms.factors(forms.gap(fact))
    signs = [step.oriented(factor) for factor, _ in factors]
    nulls = [i for i, (factor, _) in enumerate(signs) if not step.domain(fact).signs(forms.term(factor))]
    if changing := [
        factor for (factor, times), (_, sign) in zip(factors, signs, strict=True) if times % 2 and not sign
    ]:
        if len(changing) == 1 and not nulls:
            raise Stuck
        simplest = min(changing, key=lambda factor: (not is_algebraic(forms.term(factor)), len(factor)))
        return step.cases(forms.positive(simplest, strict=False), fact)
    if nulls and unit * prod(sign for (_, times), (_, sign) in zip(factors, signs, strict=True) if times % 2) < 0:
        signs[nulls[0]] = -signs[nulls[0]][0], -signs[nulls[0]][1]  # a factor that is zero may take either sign
    above: list[Term] = []
    under: list[Term] = []
    squares: list[Term] = []
    for (_, times), (factor, sign) in zip(factors, signs, strict=True):
        unit *= sign if times % 2 else 1
        if times > 0 and not strict:
            squares += [forms.term(factor)] * (times // 2)
            above += [forms.positive(factor, strict=False)] * (times % 2)
        else:
            (above if times > 0 else under).extend(_strictly(step, factor, sign, abs(times)))
    if unit < 0 or (unit == 0 and strict):
        raise Stuck
    for needed in sorted(dict.fromkeys(above + under), key=lambda fact: not is_algebraic(fact)):
        step.need(needed)
    others = [Product(number(unit), tuple(above), tuple(squares))] if unit else []
    return step.absurd([negate(fact), *under], *others)


def _strictly(step: Step, factor: fmpq_mpoly, sign: int, times: int) -> list[Term]:
    if sign:
        return [step.forms.positive(factor, strict=True)] * times
    return [ne(step.forms.term(factor), 0)] * (times // 2)
