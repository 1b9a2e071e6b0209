"""Turns a claim about many bound variables into one about free variables, for which inputs can be built."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from ...symbolic.kernel.binding import apply, replace
from ...symbolic.kernel.logic import conjuncts
from ...symbolic.kernel.terms import Term, bound, lambda_, variable, variables

MAX_SAMPLED = 6  # among more nested variables than this, samples seldom meet the premises


def opened(assume: Sequence[Term], claim: Term) -> tuple[list[Term], Term] | None:
    """The same statement with the claim's premises as assumptions, or None if sampling will do."""
    taken = {name.data for name in variables(*assume, claim)}
    names = (name for index in count(1) if (name := f"x_{index}") not in taken)
    depth = 0
    while claim.op == "forall":
        claim, depth = apply(claim.args[0], variable(next(names), claim.args[0].data)), depth + 1
    if depth <= MAX_SAMPLED or claim.op != "implies":
        return None
    facts, claim = [*assume, *conjuncts(claim.args[0])], claim.args[1]
    definitions = dict(filter(None, map(_definition, facts)))
    remaining = [fact for fact in facts if _definition(fact) not in list(definitions.items())]
    return [replace(fact, definitions) for fact in remaining], replace(claim, definitions)


def _definition(fact: Term) -> tuple[Term, Term] | None:
    """From ∀x: f(x) = formula, where the formula has no unknown function, f and that function."""
    if fact.op != "forall" or (body := fact.args[0].args[0]).op != "eq" or body.args[0].op != "apply":
        return None
    sort, (head, *arguments), formula = fact.args[0].data, body.args[0].args, body.args[1]
    is_explicit = all(name.sort.kind != "function" for name in variables(formula))
    function = lambda_(sort, formula)
    fits = head.op == "variable" and arguments == [bound(0, sort)] and function.sort.fits(head.sort)
    return (head, function) if fits and is_explicit else None
