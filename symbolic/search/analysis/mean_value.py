"""Applies the mean value theorem, and carries the hypotheses over to the point that it gives."""

from __future__ import annotations

from functools import partial
from itertools import islice

from ...kernel.binding import abstract, replace
from ...kernel.calculus import regular
from ...kernel.logic import FALSE, TRUE, disjuncts, negate
from ...kernel.rules import Axiom, Cases, Instance, Proof, Resolve
from ...kernel.terms import Term, le, lt
from .forms import parts_of, variables_of
from .step import Step


def mean_value(step: Step, body: Term, x: Term, low: Term, high: Term) -> tuple[Term, Term]:
    """A point strictly between `low` and `high`, and the equation between the chord and the slope there."""
    unknown = step.search.name(step.names)
    (instance,) = step.goal.add(Axiom("mean_value", (abstract(unknown, replace(body, {x: unknown})), low, high)))
    order, *regularities, _ = map(negate, disjuncts(instance))
    continuous, smooth = regularities[0], regularities[-1]
    step.have(continuous, partial(_everywhere, failure=negate(continuous)))
    if parts_of(body, "sqrt") or regular(body, x, smooth=True) is TRUE:
        step.have(smooth, partial(_everywhere, failure=negate(smooth)))
    else:
        step.have(smooth, partial(_inside, failure=negate(smooth), continuous=continuous))
    (exists,) = step.goal.add(Resolve(instance, (step.need(order), *regularities)))
    point, found = step.obtain(exists)
    step.learn(*found.args[:2])
    return point, found.args[-1]


def _inside(step: Step, failure: Term, continuous: Term) -> Proof:
    """The conditions that hold between the ends and at them hold strictly between them."""
    point, found = step.obtain(failure)
    step.learn(*found.args[:2])
    (instance,) = step.goal.add(Instance(continuous, (point,)))
    ends = tuple(step.need(le(*order.args)) for order in found.args[:2])
    return step.clash(step.goal.add(Resolve(instance, ends))[0])


def _everywhere(step: Step, failure: Term) -> Proof:
    _, found = step.obtain(failure)
    if found is FALSE:
        return step.goal.close(Cases(FALSE, ()))
    step.learn(*found.args[:2])
    cases = disjuncts(found.args[-1])
    if len(cases) == 1:
        return step.finish(negate(cases[0]))
    return step.goal.close(Cases(found.args[-1], tuple(step.branch(case).finish(negate(case)) for case in cases)))


def narrow(step: Step, x: Term, point: Term, essential: list[Term]) -> None:
    """Carry what is known of `x` over to `point`, and forget `x`."""
    domain = step.domain(x, point)
    carried = [replace(fact, {x: point}) for fact in essential]
    carried = [lt(*fact.args) if fact.op == "le" and point in variables_of(fact) else fact for fact in carried]
    kept = [fact for fact in step.hypotheses if x not in variables_of(fact)]
    for fact in carried:
        if fact not in kept and fact.op != "ne" and domain.allows(fact) and _is_new(step, kept, fact):
            kept += islice(filter(step.shows, (fact, le(*fact.args))), 1)
    step.hypotheses = tuple(kept)


def _is_new(step: Step, known: list[Term], fact: Term) -> bool:
    return not step.search.domain(tuple(known), [fact]).allows(fact)
