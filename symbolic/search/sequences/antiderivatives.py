"""Guesses from calculus about a summand, as a function of a real index."""

from __future__ import annotations

import sympy as sp

from ...kernel.calculus import derivative
from ...kernel.errors import Rejected
from ...kernel.terms import ZERO, Term, make, number, subterms
from ...statements.errors import StatementError
from ...statements.plain import Translation
from .forms import closed, mentions, tidy


def antiderivative(summand: Term, k: Term) -> Term | None:
    try:
        return _by_power_rule(summand, k) or _by_parts(summand, k)
    except Rejected:  # the summand has no derivative
        return None


def _by_power_rule(summand: Term, k: Term) -> Term | None:
    """If the summand is a constant times u**p times the derivative of u, for some part u of it."""
    inner = [part for part in subterms(summand) if part.sort.is_scalar and mentions(part, k)]
    for u in sorted(inner, key=lambda part: part.op != "sqrt"):
        if (slope := tidy(derivative(u, k))) is ZERO:
            continue
        outer = tidy(summand / slope)
        exponent = tidy(derivative(outer, k) * u / (outer * slope))
        if mentions(exponent, k):
            continue
        if exponent is number(-1):
            return tidy(outer * u) * make("log", u)
        factor = tidy(outer / u**exponent)
        if (exponent.op == "number" and exponent.data.q == 1) or mentions(factor, k):
            return tidy(outer * u / (exponent + 1))
        return factor * u ** tidy(exponent + 1) / tidy(exponent + 1)
    return None


def _by_parts(summand: Term, k: Term) -> Term | None:
    """For a logarithm times a factor that the power rule covers."""
    for logarithm in (part for part in closed("log", [summand]) if mentions(part, k)):
        factor = tidy(summand / logarithm)
        outer = _by_power_rule(factor, k) if mentions(factor, k) else factor * k
        if outer and not mentions(outer, logarithm):
            rest = tidy(outer * derivative(logarithm, k))
            inner = _by_power_rule(rest, k) if mentions(rest, k) else rest * k
            return inner and outer * logarithm - inner
    return None


def leading_term(summand: Term, k: Term) -> Term | None:
    """The term that the summand is like for a large index."""
    translation = Translation()
    try:
        index, x = translation.to_sympy(k), sp.Dummy(positive=True)
        found = translation.to_sympy(summand).subs(index, 1 / x).as_leading_term(x)
        return translation.to_term(sp.expand_log(found).subs(x, 1 / index))
    except (StatementError, sp.PoleError, NotImplementedError, ValueError):
        return None
