"""Takes connectives and quantifiers apart, until a method for plain relations can finish."""

from __future__ import annotations

from ..kernel.logic import FALSE, conjuncts, negate
from ..kernel.rules import Cases, Clash, Have, Proof, Resolve
from ..kernel.terms import Term
from .budget import Budget
from .goal import RELATIONS, Goal, Method

_SPLITS = (1, 2, 4, 6)  # how many disjunctions of the assumptions are split, by effort


def through_connectives(leaf: Method) -> Method:
    """A method for any goal, from one that looks only at relations."""
    return lambda goal, budget: _refute(goal.branch(), budget, leaf, _SPLITS[budget.effort])


def _refute(goal: Goal, budget: Budget, leaf: Method, splits: int) -> Proof | None:
    budget.check()
    if not _open_claim(goal, budget, leaf, splits):
        return None
    _propagate(goal, budget, leaf)
    if FALSE in goal.known:
        return goal.close(Cases(FALSE, ()))
    for fact in reversed(goal.facts):
        if negate(fact) in goal.known:
            return goal.close(Clash(fact, negate(fact)))
    proof = leaf(goal.branch(), budget) or _split(goal, budget, leaf, splits)
    return proof and goal.close(*proof)


def _open_claim(goal: Goal, budget: Budget, leaf: Method, splits: int) -> bool:
    """Fix the claim's variables, and prove its conjuncts in order, leaving the last one in focus."""
    waiting, goal.focus = list(goal.focus), []
    while waiting:
        fact = waiting.pop(0)
        if fact.op == "and":
            waiting[:0] = fact.args
        elif fact.op == "exists" and negate(fact) not in goal.known:
            waiting.insert(0, goal.obtain(fact)[1])
        elif fact.op == "or" and fact.args and not waiting and not goal.focus:
            goal.drop(fact)
            for case in fact.args[:-1]:
                if negate(case) not in goal.known:
                    if (proof := _refute(goal.branch(focus=[case]), budget, leaf, splits)) is None:
                        return False
                    goal.add(Have(negate(case), proof))
            waiting = goal.add(Resolve(fact, tuple(negate(case) for case in fact.args[:-1])))
        else:
            goal.focus.append(fact)
    return True


def _propagate(goal: Goal, budget: Budget, leaf: Method) -> None:
    """Name what exists, and remove the cases that are plainly impossible."""
    for fact in [fact for fact in goal.facts if fact.op in ("or", "exists") and fact.args]:
        if fact.op == "exists":
            goal.obtain(fact)
        elif any(all(part in goal.known for part in conjuncts(case)) for case in fact.args):
            goal.drop(fact)
        elif against := [negate(case) for case in fact.args if _is_impossible(goal, case, budget, leaf)]:
            goal.drop(fact)
            goal.add(Resolve(fact, tuple(against)))


def _is_impossible(goal: Goal, case: Term, budget: Budget, leaf: Method) -> bool:
    if negate(case) in goal.known:
        return True
    return any(part.op in RELATIONS for part in conjuncts(case)) and goal.have(negate(case), leaf, budget.at(0))


def _split(goal: Goal, budget: Budget, leaf: Method, splits: int) -> Proof | None:
    choices = [fact for fact in goal.facts if fact.op == "or"]
    if not choices or not splits:
        return None
    fact = min(choices, key=lambda fact: (fact not in goal.focus, len(fact.args)))
    branches = []
    for case in fact.args:
        branch = goal.branch(case)
        branch.drop(fact)
        branch.focus = [part for kept in goal.focus for part in (conjuncts(case) if kept is fact else [kept])]
        if (proof := _refute(branch, budget, leaf, splits - 1)) is None:
            return None
        branches.append(proof)
    return (Cases(fact, tuple(branches)),)
