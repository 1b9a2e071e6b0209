"""Induction on a natural variable of the claim, from the right start, in steps of one or two."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from ...kernel.binding import abstract, apply, rebuild, replace
from ...kernel.logic import all_of, given, negate
from ...kernel.rules import Have, Instance, Proof, Resolve
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, ZERO, Term, le, number, subterms, variables
from ..budget import Budget
from ..connectives import through_connectives
from ..floats import Floats
from ..goal import RELATIONS, Goal
from .counting import count_from, lower_bounds, lowest, reach
from .direct import directly
from .forms import has_entries, is_counted_power, is_entry, mentions
from .instances import is_universal, laws, order
from .samples import DIMENSION, Samples
from .steps import cite, shown

Property = Callable[[Term], list[Term]]  # what is claimed of a natural number
_LATEST_SAMPLE = 5000
_LATEST_START = (3, 8, 40, 40)  # by effort: how many values may be checked one by one


def by_induction(goal: Goal, budget: Budget) -> Proof | None:
    goal = goal.branch()
    for fact in goal.focus[-1:]:
        for name in _counters(fact):
            for start, is_late in _starts(goal, name, budget):
                branch = goal.branch()
                if is_late and not reach(branch, name, int(start.data), directly, budget):
                    continue
                n = name if start is ZERO and name.sort == NATURAL else count_from(branch, name, start, budget)
                for claim in _properties(negate(branch.focus[-1]), n, budget.effort, _may_alternate(goal)) if n else ():
                    if n and induct(branch, n, claim, budget) and (proof := directly(branch, budget)):
                        return goal.close(*branch.close(*proof))
    return None


def _counters(fact: Term) -> list[Term]:
    """The integer variables of upper limits, indices and exponents."""
    places = [part.args[-1] for part in subterms(fact) if part.op == "sum" or is_entry(part) or is_counted_power(part)]
    return [name for name in variables(*reversed(places)) if name.sort.fits(INTEGER)]


def _starts(goal: Goal, name: Term, budget: Budget) -> Iterator[tuple[Term, bool]]:
    """Where to start, and whether the values before that need proofs of their own."""
    yield from ((low, False) for low in lower_bounds(goal, name) if low.op != "number" and variables(low))
    if (least := lowest(goal, name, budget)) is not None:
        yield number(least), False
        later = [*_turning_points(goal, name, least, _LATEST_START[budget.effort]), *[least + 1] * (budget.effort > 0)]
        yield from ((number(start), True) for start in dict.fromkeys(later) if start > least)


def _turning_points(goal: Goal, name: Term, least: int, count: int) -> Iterator[int]:
    """From where on the claim only gains room, as a ratio or as a difference."""
    fact, samples = goal.focus[-1], Samples.around(goal)
    if fact.op not in ("lt", "le") or has_entries(fact) or abs(least) > _LATEST_SAMPLE:
        return
    chosen, steps = np.flatnonzero(samples.valid)[:8], count + 4
    values = {
        other: np.repeat(np.broadcast_to(samples.floats(other), samples.valid.shape)[chosen], steps)
        for other in variables(fact)
        if other.sort.is_scalar
    }
    floats = Floats(values | {name: np.tile(least + np.arange(steps, dtype=float), len(chosen))}, DIMENSION)
    high, low = fact.args
    for room in (high / low, high - low):
        table = (floats(room) + np.zeros(len(chosen) * steps)).reshape(-1, steps)
        with np.errstate(all="ignore"):
            shrinks = np.flatnonzero((table[:, 1:] < table[:, :-1] - 1e-9 * abs(table[:, 1:])).any(0))
        if len(shrinks) and shrinks[-1] < count:
            yield least + int(shrinks[-1]) + 1


def _may_alternate(goal: Goal) -> bool:
    """Whether a power may change its sign, or a law reaches over two steps."""
    bases = [part.args[0] for part in subterms(*goal.focus) if is_counted_power(part) and not part.args[0].loose]
    samples = Samples.around(goal)
    return any(samples.denies(le(0, base)) for base in bases) or any(order(law) > 1 for law in laws(goal))


def _properties(claim: Term, n: Term, effort: int, may_alternate: bool) -> Iterator[Property]:
    def everywhere(m: Term) -> list[Term]:
        return [replace(claim, {n: m})]

    yield everywhere
    if _where_it_counts(claim, n, ONE) is not everywhere(ONE)[0] and effort:
        yield lambda m: [_where_it_counts(claim, n, m)]
    if effort and may_alternate:
        yield lambda m: [*everywhere(m), *everywhere(m + 1)]


def _where_it_counts(part: Term, n: Term, m: Term) -> Term:
    """`part` with `m` for `n` in upper limits, indices and exponents only."""
    if not mentions(part, n) or part is n:
        return part
    args = [_where_it_counts(arg, n, m) for arg in part.args]
    if part.op == "sum" or is_entry(part) or is_counted_power(part):
        args[-1] = replace(part.args[-1], {n: m})
    return rebuild(part, args)


def induct(goal: Goal, n: Term, claim: Property, budget: Budget) -> bool:
    """Add `claim(n)`, by induction up to the natural term `n`. Facts about `n` stay as they are, and may be used."""
    m = goal.fresh(NATURAL, "m")
    general = abstract(m, all_of(claim(m)))
    limits = [fact for fact in goal.facts if fact not in goal.focus[-1:] and _may_limit(fact, n)]
    is_limited = bool(limits) or mentions(general, n)
    inner = goal.branch(focus=[])
    inner.drop(*goal.focus[-1:], *(fact for fact in goal.relations if _is_about_end(fact, n) and fact not in limits))
    axiom = cite(inner, "induction", abstract(m, given([le(m, n)] * is_limited, apply(general, m))))
    inner.drop(axiom)
    no_base, no_step, conclusion = axiom.args
    if (base := _refute_case(inner.branch(no_base), apply(general, ZERO), budget)) is None:
        return False
    step = inner.branch(no_step)
    name, _ = step.obtain(no_step)
    if is_limited and not _detach(step, given([le(name, n)], apply(general, name)), budget):
        return False
    if (proof := _refute_case(step, apply(general, name + 1), budget)) is None:
        return False
    inner.add(Have(negate(no_base), base))
    inner.add(Have(negate(no_step), proof))
    inner.add(Resolve(axiom, (negate(no_base), negate(no_step))))
    (fact,) = inner.add(Instance(conclusion, (n,)))
    if is_limited:
        _detach(inner, fact, budget)
    goal.steps += inner.steps
    goal.known |= inner.known
    goal.assume(apply(general, n))
    return True


def _detach(goal: Goal, implication: Term, budget: Budget) -> bool:
    goal.drop(implication)
    condition = negate(implication.args[0])
    return shown(goal, condition, budget) and bool(goal.add(Resolve(implication, (condition,))))


def _refute_case(goal: Goal, claim: Term, budget: Budget) -> Proof | None:
    goal.focus = [negate(claim)]
    is_plain = claim.op in RELATIONS and not any(map(_needs_connectives, goal.facts))
    proof = (directly if is_plain else through_connectives(directly))(goal.branch(), budget)
    return proof and goal.close(*proof)


def _needs_connectives(fact: Term) -> bool:
    if is_universal(fact):
        return any(part.op in ("forall", "exists") for part in subterms(fact.args[0]))
    return fact.op == "forall" or (fact.op == "or" and not has_entries(fact))


def _is_about_end(fact: Term, n: Term) -> bool:
    return any(mentions(name, n) for name in _counters(fact))


def _may_limit(fact: Term, n: Term) -> bool:
    """Whether a fact about `n` may say something of smaller numbers."""
    if not mentions(fact, n) or fact.op == "ne":
        return False
    if fact.op == "forall":
        return has_entries(fact)
    is_lower_bound = fact.op in ("lt", "le") and fact.args[0].op == "number" and fact.args[1].sort == NATURAL
    return not is_lower_bound and not _is_about_end(fact, n)
