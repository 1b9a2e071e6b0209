"""Lemmas about unknown sequences: what stays true of every entry, and the solutions of linear recurrences."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

from ...kernel.binding import apply, quantify, replace
from ...kernel.logic import all_of, negate
from ...kernel.rules import Clash, Have, Proof
from ...kernel.sorts import NATURAL
from ...kernel.terms import ONE, ZERO, Term, eq, le, variable
from ..budget import Budget
from ..goal import Goal, Method
from .counting import count_from
from .forms import are_equal, closed, has_entries, is_entry, linear_form, mentions, opened, tidy
from .induction import induct
from .instances import laws, relations_of
from .steps import shown
from .summands import shifted

_INDEX = variable("the index", NATURAL)
_MAX_INVARIANTS = 4


def with_invariants(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Show that what is given of the first entries is true of all, or that none is negative, and try again."""
    goal = goal.branch()
    first = [fact for fact in goal.relations if fact not in goal.focus and fact.op in ("lt", "le")]
    guesses = [general for fact in first if (general := _at_every_index(fact)) is not fact][:_MAX_INVARIANTS]
    count = len(goal.steps)
    if len(guesses) < 2 or not _for_all(goal, guesses, budget):
        for guess in guesses:
            _for_all(goal, [guess], budget)
    proof = method(goal.branch(), budget) if len(goal.steps) > count else None
    return proof and goal.close(*proof)


def _at_every_index(fact: Term) -> Term:
    entries = [part for part in closed("apply", [fact]) if is_entry(part)]
    if not all(part.args[1:] == (ZERO,) for part in entries):
        return fact
    return replace(fact, {part: apply(part.args[0], _INDEX) for part in entries})


def _for_all(goal: Goal, claims: list[Term], budget: Budget) -> bool:
    law = quantify("forall", [_INDEX], all_of(claims))
    inner = goal.branch(focus=[negate(law)])
    inner.drop(*goal.focus)
    n, denial = inner.obtain(negate(law))
    inner.focus = [denial]
    if not induct(inner, n, partial(_at, claims), budget):
        return False
    goal.add(Have(law, inner.close(Clash(denial, negate(denial)))))
    return True


def _at(claims: list[Term], index: Term) -> list[Term]:
    return [replace(claim, {_INDEX: index}) for claim in claims]


def with_solutions(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Unroll each law `a[k + 1] <= q * a[k] + b` between the entries that the goal has, and try again."""
    goal, is_stronger = goal.branch(), False
    for relation in [relation for law in laws(goal) for relation in relations_of(law, _INDEX)]:
        for state, solution in _solutions(goal, relation, budget):
            for start, end in _spans(goal, state, budget):
                inner = goal.branch()
                n = end if start is ZERO and end.sort == NATURAL else count_from(inner, end, start, budget)
                if n and induct(inner, n, partial(_unrolled, solution, start), budget):
                    goal, is_stronger = _continued(goal, inner), True
    proof = method(goal.branch(), budget) if is_stronger else None
    return proof and goal.close(*proof)


def _continued(goal: Goal, branch: Goal) -> Goal:
    branch.steps[:0] = goal.steps
    return branch


def _unrolled(solution: Callable[[Term, Term], Term], start: Term, steps: Term) -> list[Term]:
    return [solution(start, steps)]


def _solutions(goal: Goal, relation: Term, budget: Budget) -> Iterator[tuple[Term, Callable[[Term, Term], Term]]]:
    """For each side of `relation` that is a term's next value: the term, and its bound some steps after a start."""
    if not relation.args[0].sort.is_scalar or relation.op == "ne":
        return
    excess = relation.args[0] - relation.args[1]
    atoms = [atom for atom in opened(excess).atoms if has_entries(atom) and mentions(atom, _INDEX)]
    for state, following in permutations(atoms, 2):
        form = linear_form(excess, [following, state]) if are_equal(shifted(state, _INDEX, 1), following) else None
        if form is None or form[0][0] is ZERO:
            continue
        (lead, weight), rest = form
        factor, inflow = tidy(-weight / lead), ZERO if has_entries(rest) else tidy(-rest / lead)
        if mentions(factor + inflow, _INDEX):
            continue
        sign = 0 if relation.op == "eq" and not has_entries(rest) else 1 if shown(goal, le(0, lead), budget) else -1
        yield state, partial(_solution, state, factor, inflow, sign)


def _solution(state: Term, factor: Term, inflow: Term, sign: int, start: Term, steps: Term) -> Term:
    first, last = (replace(state, {_INDEX: index}) for index in (start, steps if start is ZERO else start + steps))
    if factor is ONE:
        bound = first + steps * inflow
    else:
        bound = (
            factor**steps * first
            if inflow is ZERO
            else factor**steps * first + (1 - factor**steps) * inflow / (1 - factor)
        )
    return eq(last, bound) if not sign else le(last, bound) if sign > 0 else le(bound, last)


def _spans(goal: Goal, state: Term, budget: Budget) -> Iterator[tuple[Term, Term]]:
    """The pairs of indices between which to unroll: a variable of the claim, and an earlier index."""
    heads = [part.args[0] for part in closed("apply", [state])]
    indices = [part.args[-1] for part in closed("apply", goal.relations) if is_entry(part) and part.args[0] in heads]
    for end in dict.fromkeys(index for index in indices if index.op != "number"):
        earlier = (index for index in indices if index is not end and shown(goal, le(index, end), budget))
        yield next(earlier, ZERO), end
