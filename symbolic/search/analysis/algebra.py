"""Proves what needs no property of `exp` or `log`, mostly through the prover for scalar algebra."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.binding import replace
from ...kernel.logic import negate
from ...kernel.rules import Clash, Identity, Product, Proof
from ...kernel.terms import ONE, Term, le, lt, number, variable
from ..goal import Goal
from ..scalars.licences import conditions
from .forms import TRANSCENDENTAL, Forms, constant_of, is_algebraic, parts_of
from .step import Step, Stuck


def at_sight(forms: Forms, hypotheses: Sequence[Term], fact: Term) -> Proof | None:
    """Prove a fact that is true of numerals or repeats a hypothesis, as most side conditions do."""
    if fact in hypotheses:
        return (Clash(fact, negate(fact)),)
    if fact.op not in ("lt", "le") or conditions(fact) or (gap := forms.gap(fact)).bottom is not None:
        return None
    denial = Product(ONE, (negate(fact),))
    if (value := constant_of(gap)) is not None:
        if value > 0 or (value == 0 and fact.op == "le"):
            return (Identity((denial, Product(number(value))) if value else (denial,)),)
        return None
    for known in hypotheses:
        if known.op in ("lt", fact.op) and not conditions(known) and len(other := forms.gap(known).top) == len(gap.top):
            ratio = gap.top.leading_coefficient() / other.leading_coefficient()
            if ratio > 0 and other * ratio == gap.top:
                return (Identity((denial, Product(number(ratio), (known,)))),)
    return None


def by_algebra(step: Step, fact: Term) -> Proof:
    domain = step.domain(fact)
    if is_algebraic(fact) and domain.size and all(map(is_algebraic, domain.essential)):
        hypotheses = tuple(filter(is_algebraic, step.hypotheses))
    elif _seems_algebraic(step, fact):
        hypotheses = step.hypotheses
    else:
        raise Stuck
    helps = [le(0, root.args[0]) for root in parts_of(fact, "sqrt")] + [lt(0, pi) for pi in parts_of(fact, "pi")]
    goal = Goal(
        [*hypotheses, *(known for known in helps if not is_algebraic(known) and step.shows(known))], [negate(fact)]
    )
    if (proof := step.search.algebra(goal)) is None:
        raise Stuck
    return step.goal.close(*proof)


def by_contradiction(step: Step) -> Proof:
    """Close, if algebra refutes the hypotheses that have no `exp` or `log`."""
    plain = tuple(filter(is_algebraic, step.hypotheses))
    if step.search.domain(plain, plain).size or (proof := step.search.algebra(Goal(plain))) is None:
        raise Stuck
    return step.goal.close(*proof)


def _seems_algebraic(step: Step, fact: Term) -> bool:
    """Whether `fact` seems to follow from the signs of the exponentials alone, whatever else they and `log` do."""
    forms, facts = step.forms, (*step.hypotheses, fact)
    gap = forms.gap(fact).top
    logs = [atom for atom in forms.atoms_in(gap) if atom.op == "log" and len(forms.coefficients(gap, atom)) == 2]
    if logs and all(map(is_algebraic, step.hypotheses)) and step.domain(fact).size:
        return False
    atoms = dict.fromkeys(atom for part in facts for atom in parts_of(part, *TRANSCENDENTAL))
    unknowns = {atom: variable(f" {forms.scalar(atom)}") for atom in atoms}
    *hypotheses, claim = (replace(part, unknowns) for part in facts)
    hypotheses += [lt(0, unknown) for atom, unknown in unknowns.items() if atom.op != "log"]
    domain = step.search.domain(tuple(dict.fromkeys(hypotheses)), [claim])
    return not domain.size or domain.allows(claim)
