"""Lemmas about unknown sequences: what stays true of every entry, and the solutions of linear recurrences."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from ...kernel.binding import abstract, apply, quantify, replace
from ...kernel.logic import all_of, negate
from ...kernel.replay import gap
from ...kernel.rules import Clash, Have, Proof
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, ZERO, Term, eq, le, make, total, variable, variables
from ..budget import Budget
from ..goal import Goal, Method
from .counting import count_from
from .direct import by_stronger_claim
from .forms import are_equal, closed, has_entries, is_entry, linear_form, mentions, opened, tidy
from .induction import induct
from .instances import laws, scalar_relations
from .potentials import without_entries
from .steps import shown
from .summands import difference, shifted

_INDEX = variable("the index", NATURAL)
_MAX_INVARIANTS, _ATTEMPTS = 4, 3
Solution = Callable[[Term, Term], list[Term]]  # what holds some steps after a start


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


def with_history(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Where a law bounds an entry by a sum of the earlier ones, claim as much of that bound: Gronwall's argument."""
    bounds = {
        entry: replace(relation.args[1], {_INDEX: entry.args[-1]})
        for relation in scalar_relations(laws(goal), _INDEX)
        for entry in filter(is_entry, closed("apply", goal.focus))
        if entry.args[-1].sort.fits(INTEGER) and entry.args[-1].op != "number"
        if closed("sum", relation.args[1:]) and replace(relation.args[0], {_INDEX: entry.args[-1]}) is entry
    }
    return by_stronger_claim(goal.branch(), bounds, method, budget) if bounds else None


def with_solutions(goal: Goal, method: Method, budget: Budget) -> Proof | None:
    """Unroll or add up the laws between the entries that the goal has, and try again after each."""
    goal, relations = goal.branch(), scalar_relations(laws(goal), _INDEX)
    for relation in relations:
        others = [gap(other) for other in relations if other is not relation]
        for state, solution in islice(chain(_unrolled(goal, relation, budget), _summed(relation, others)), _ATTEMPTS):
            for start, end in _spans(goal, state, budget):
                inner = goal.branch()
                n = end if start is ZERO and end.sort == NATURAL else count_from(inner, end, start, budget)
                proof = (
                    method(inner.branch(), budget) if n and induct(inner, n, partial(solution, start), budget) else None
                )
                if proof:
                    return goal.close(*inner.close(*proof))
    return None


def _unrolled(goal: Goal, relation: Term, budget: Budget) -> Iterator[tuple[Term, Solution]]:
    """For a law `a[k + 1] <= q * a[k] + b`, the state `a[k]` and its bound. Other entries are taken to help."""
    excess = -gap(relation)
    for state in [*(shifted(side, _INDEX, -1) for side in relation.args if side.op == "add"), *_entries(excess)]:
        for entry in _entries(state)[:1]:
            form, own = linear_form(excess, [shifted(entry, _INDEX, 1), entry]), linear_form(state, [entry])
            if not (form and own) or ZERO in form[0]:
                continue
            lead, factor = tidy(form[0][0] / own[0][0]), tidy(-form[0][1] / form[0][0])
            rest = tidy(shifted(state, _INDEX, 1) - factor * state - excess / lead)
            inflow = ZERO if has_entries(rest) else rest
            if not mentions(lead + factor + inflow, _INDEX) and factor is not ONE:
                is_exact = relation.op == "eq" and inflow is rest
                compare = eq if is_exact else le if shown(goal, le(0, lead), budget) else lambda a, b: le(b, a)
                yield state, partial(_geometric, state, factor, inflow, compare)


def _entries(part: Term) -> list[Term]:
    return [atom for atom in opened(part).atoms if has_entries(atom) and mentions(atom, _INDEX) and not atom.loose]


def _geometric(
    state: Term, factor: Term, inflow: Term, compare: Callable[[Term, Term], Term], start: Term, steps: Term
) -> list[Term]:
    bound = factor**steps * _value(state, start)
    if inflow is not ZERO:
        bound += (1 - factor**steps) * inflow / (1 - factor)
    return [compare(_value(state, start + steps), bound)]


def _summed(relation: Term, others: list[Term]) -> Iterator[tuple[Term, Solution]]:
    """For a law that telescopes in part, alone or with others, its potential and the law's sum."""
    for potential, rest in without_entries(gap(relation), _INDEX, others):
        if has_entries(potential):
            remainder = total(piece.value(_INDEX) for piece in rest)
            is_exact = relation.op == "eq" and not rest and are_equal(gap(relation), difference(potential, _INDEX))
            yield potential + remainder, partial(_change, potential, remainder, is_exact)


def _change(potential: Term, remainder: Term, is_exact: bool, start: Term, steps: Term) -> list[Term]:
    change = _value(potential, start + steps) - _value(potential, start)
    if has_entries(remainder):  # true of a monotone sequence, whose last entry stands for all
        change += steps * _value(remainder, start + steps - 1)
    elif remainder is not ZERO:
        k = variable("the index", INTEGER)
        change += make("sum", abstract(k, replace(remainder, {_INDEX: k})), start, start + steps - 1)
    return [eq(0, change) if is_exact else le(0, change)]


def _value(part: Term, index: Term) -> Term:
    return replace(part, {_INDEX: tidy(index)})


def _spans(goal: Goal, state: Term, budget: Budget) -> Iterator[tuple[Term, Term]]:
    """The pairs of indices between which to unroll: a variable of the claim, and an earlier index."""
    heads = [part.args[0] for part in closed("apply", [state])]
    indices = [part.args[-1] for part in closed("apply", goal.relations) if is_entry(part) and part.args[0] in heads]
    counts = [name for name in variables(*goal.focus) if name.sort == NATURAL]
    for end in dict.fromkeys([index for index in indices if index.op != "number"] or counts):
        earlier = (index for index in indices if index is not end and shown(goal, le(index, end), budget))
        yield next(earlier, ZERO), end
