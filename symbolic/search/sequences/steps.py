"""Small steps of proof that the methods of this package share."""

from __future__ import annotations

from ...kernel.axioms import axiom
from ...kernel.evaluation import truth
from ...kernel.logic import disjuncts, negate
from ...kernel.replay import gap
from ...kernel.rules import Axiom, Clash, Enclose, Have, Identity, Multiple, Product, Proof
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, Term, eq, le
from .. import analysis, scalars, vectors
from ..analysis.relevance import connected
from ..budget import Budget
from ..floats import Floats
from ..goal import Goal, clash
from ..scalars.definitions import rewrite
from ..scalars.licences import conditions
from .forms import closed, names_in, tidy

_MAX_SUMMANDS = 2000


def arithmetic(goal: Goal, budget: Budget) -> Proof | None:
    """The other methods, to which sums, entries and natural powers are unknowns like any other."""
    if proof := clash(goal, budget) or by_value(goal):
        return proof
    relations = goal.relations
    real_powers = [part for part in closed("pow", relations) if not part.args[1].sort.fits(INTEGER)]
    is_analytic = real_powers or any(closed(op, relations) for op in ("exp", "log", "pi"))
    algebra = vectors if any(map(vectors.is_geometric, relations)) else scalars
    methods = [analysis.refute, algebra.refute] if is_analytic else [algebra.refute]
    for effort in dict.fromkeys((0, budget.effort)):
        for method in methods:
            budget.check()
            if proof := method(goal.branch(), budget.at(effort)):
                return proof
    return None


def by_value(goal: Goal) -> Proof | None:
    """For a claim with no unknown, whose sums are short enough to add up."""
    for fact in goal.focus:
        if not names_in(fact) and _summands(fact) <= _MAX_SUMMANDS and truth(fact, {}) is False:
            return (Enclose(fact),)
    return None


def _summands(part: Term, outer: float = 1) -> float:
    """An estimate, in which a sum whose limits move is as long as the sum around it."""
    if part.op != "sum":
        return max((_summands(arg, outer) for arg in part.args), default=1)
    count = outer if part.loose else max(1, float(Floats({})(part.args[2] - part.args[1])))
    return count * _summands(part.args[0], count)


def shown(goal: Goal, fact: Term, budget: Budget) -> bool:
    """Make a side condition known, if that takes next to no effort. It does not join the facts in use."""
    if fact not in goal.known and goal.have(fact, _plainly, budget.at(0)):
        goal.drop(fact)
    return fact in goal.known


def _plainly(goal: Goal, budget: Budget) -> Proof | None:
    return _by_sort(goal.focus[0]) or arithmetic(narrowed(goal), budget)


def _by_sort(denial: Term) -> Proof | None:
    """The commonest side condition: two integers differ by a term that is natural by its form."""
    if denial.op != "lt" or not all(side.sort.fits(INTEGER) for side in denial.args):
        return None
    room = tidy(denial.args[0] - denial.args[1])
    if room.sort != NATURAL or conditions(denial):
        return None
    return Axiom("natural_nonneg", (room,)), Identity((Product(ONE, (denial,)), Product(ONE, (le(0, room),))))


def use(goal: Goal, name: str, *arguments: Term, budget: Budget) -> Term | None:
    """Add the conclusion of an axiom, if its conditions take next to no effort."""
    is_met = all(shown(goal, negate(case), budget) for case in disjuncts(axiom(name, arguments))[:-1])
    return goal.use(name, arguments, _plainly, budget) if is_met else None


def cite(goal: Goal, name: str, *arguments: Term) -> Term:
    """Add an axiom that has no conditions."""
    return goal.add(Axiom(name, arguments))[0]


def narrowed(goal: Goal) -> Goal:
    """A branch without the facts that no chain of shared variables joins to the focus."""
    branch = goal.branch()
    if goal.focus:
        names = (name for fact in goal.focus for name in names_in(fact))
        branch.facts = dict.fromkeys(connected(list(goal.facts), names, names_in))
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
