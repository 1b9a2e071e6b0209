"""Small steps of proof that the methods of this package share."""

from __future__ import annotations

from ...kernel.axioms import axiom
from ...kernel.evaluation import truth
from ...kernel.logic import disjuncts, negate
from ...kernel.replay import gap
from ...kernel.rules import Axiom, Clash, Enclose, Have, Identity, Multiple, Product, Proof
from ...kernel.sorts import INTEGER
from ...kernel.terms import ONE, Term, eq, variables
from .. import analysis, scalars, vectors
from ..budget import Budget
from ..goal import Goal, clash
from ..scalars.definitions import rewrite
from .forms import closed


def arithmetic(goal: Goal, budget: Budget) -> Proof | None:
    """The other methods, to which sums, entries and natural powers are unknowns like any other."""
    if proof := clash(goal, budget) or by_value(goal):
        return proof
    relations = goal.relations
    real_powers = [part for part in closed("pow", relations) if not part.args[1].sort.fits(INTEGER)]
    is_analytic = real_powers or closed("exp", relations) or closed("log", relations)
    algebra = vectors if any(map(vectors.is_geometric, relations)) else scalars
    methods = [analysis.refute, algebra.refute] if is_analytic else [algebra.refute]
    for effort in dict.fromkeys((0, budget.effort)):
        for method in methods:
            budget.check()
            if proof := method(goal.branch(), budget.at(effort)):
                return proof
    return None


def by_value(goal: Goal) -> Proof | None:
    """For a claim with no unknown."""
    return next(((Enclose(fact),) for fact in goal.focus if not variables(fact) and truth(fact, {}) is False), None)


def shown(goal: Goal, fact: Term, budget: Budget) -> bool:
    """Make a side condition known, if that takes next to no effort. It does not join the facts in use."""
    if fact not in goal.known and goal.have(fact, _plainly, budget.at(0)):
        goal.drop(fact)
    return fact in goal.known


def _plainly(goal: Goal, budget: Budget) -> Proof | None:
    return arithmetic(narrowed(goal), budget)


def use(goal: Goal, name: str, *arguments: Term, budget: Budget) -> Term | None:
    """Add the conclusion of an axiom, if its conditions take next to no effort."""
    conditions = [negate(case) for case in disjuncts(axiom(name, arguments))[:-1]]
    is_met = all(shown(goal, condition, budget) for condition in conditions)
    return goal.use(name, arguments, _plainly, budget) if is_met else None


def cite(goal: Goal, name: str, *arguments: Term) -> Term:
    """Add an axiom that has no conditions."""
    return goal.add(Axiom(name, arguments))[0]


def narrowed(goal: Goal) -> Goal:
    """A branch without the facts that no chain of shared variables joins to the focus."""
    branch = goal.branch()
    reached = set(variables(*goal.focus))
    apart = {fact: names for fact in goal.facts if (names := variables(fact))}
    while joined := [fact for fact, names in apart.items() if not reached.isdisjoint(names)]:
        for fact in joined:
            reached.update(apart.pop(fact))
    if goal.focus:
        branch.drop(*apart)
    return branch


def restate(goal: Goal, known: Term, wanted: Term) -> Term:
    """Put `wanted` in the place of `known`, which differs from it only by algebra within each side."""
    if wanted is not known:
        goal.drop(known)
        goal.add(Have(wanted, (Clash(known, negate(wanted)),)))
    return wanted


def rearrange(goal: Goal, known: Term, wanted: Term, sign: int = 1) -> Term:
    """As `restate`, for an equation whose right side less its left is `sign` times that of `known`."""
    multiple = Multiple(-sign * gap(wanted), known)
    goal.drop(known)
    goal.add(Have(wanted, (Identity((Product(ONE, (negate(wanted),)),), (multiple,)),)))
    return wanted


def rename(goal: Goal, old: Term, new: Term) -> None:
    """Replace a term by one that algebra shows to be equal."""
    rewrite(goal, restate(goal, cite(goal, "reflexive", old), eq(old, new)))
