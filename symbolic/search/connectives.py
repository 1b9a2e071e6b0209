"""Takes connectives and quantifiers apart, until a method for plain relations can finish."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..kernel.logic import FALSE, conjuncts, negate
from ..kernel.rules import Axiom, Cases, Clash, Have, Instance, Obtain, Proof, Resolve
from ..kernel.sorts import NATURAL
from ..kernel.terms import Term, subterms
from . import shallow
from .branches import choices, take_branches
from .budget import Budget
from .congruence import opposite, rewrite_arguments
from .goal import RELATIONS, Goal, Method
from .instances import Vocabulary, candidates, instantiate

_SPLITS = (1, 2, 4, 6)  # how many disjunctions of the assumptions are split, by effort
_ROUNDS = (3, 3, 4, 5)  # of instantiation
_GUESSES = (3, 8, 20, 40)  # at the value that a claim says exists
_PREDICATES = ("apply", "untrue", "variable")


def through_connectives(leaf: Method) -> Method:
    """A method for any goal, from one that looks only at relations."""
    return lambda goal, budget: _Tableau(leaf, budget, _SPLITS[budget.effort]).refute(goal.branch())


def is_quantified(formula: Term) -> bool:
    return formula.op in ("forall", "exists") or (formula.op in ("and", "or") and any(map(is_quantified, formula.args)))


def _is_power_domain(fact: Term) -> bool:
    """Its cases seldom help, as the analytic method finds the sign of a base for itself."""
    return any(part.op == "whole" for part in conjuncts(fact.args[-1]))


@dataclass(frozen=True)
class _Tableau:
    leaf: Method
    budget: Budget
    splits: int
    conditions: int = 6  # how many conditions of the claim's piecewise terms are split
    nesting: int = 2  # how deep the search for one quantified hypothesis may ask for another

    def refute(self, goal: Goal) -> Proof | None:
        self.budget.check()
        while self._simplify(goal, None, apart_from=goal.focus):  # once here, and not again for each conjunct
            pass
        if not self._open_claim(goal):
            return None
        is_tangled = any(fact.op == "or" for fact in goal.facts) or choices(goal.focus)
        if proof := _clash(goal) or (shallow.refute(goal, self.budget) if is_tangled else None):
            return goal.close(*proof)
        self.propagate(goal)
        take_branches(goal)
        if proof := _clash(goal):
            return goal.close(*proof)
        if self.conditions and (open_choices := choices(goal.focus)):
            return self._by_condition(goal, open_choices[0].args[0])
        claimed = [fact for fact in goal.focus if fact.op == "forall"]
        if claimed and (proof := self._guess(goal, claimed[0])):
            return goal.close(*proof)
        done: set[tuple[Term, tuple[Term, ...]]] = set()
        written = set(goal.facts)
        for round_ in range(_ROUNDS[self.budget.effort]):
            rewrite_arguments(goal)
            if instantiate(goal, done, self.budget.effort, near=not round_):
                self.propagate(goal)
                count = len(goal.steps)
                take_branches(goal)
                rewrite_arguments(goal)
                if len(goal.steps) > count:
                    self.propagate(goal)
            elif round_:
                break
            if proof := _clash(goal) or self.leaf(goal.branch(), self.budget):
                return goal.close(*proof)
        proof = self._split(goal, written)
        return proof and goal.close(*proof)

    def _open_claim(self, goal: Goal) -> bool:
        """Fix the claim's variables, and prove its conjuncts in order, leaving the last one in focus."""
        waiting, goal.focus = list(goal.focus), []
        while waiting:
            fact = waiting.pop(0)
            if fact.op == "and":  # of a power's domain, the sign of the base is what to prove
                waiting[:0] = fact.args[:: -1 if fact.args and _is_power_domain(negate(fact)) else 1]
            elif fact.op == "exists" and negate(fact) not in goal.known:
                waiting.insert(0, goal.obtain(fact)[1])
            elif fact.op == "or" and fact.args and not waiting and negate(fact) not in goal.known:
                goal.drop(fact)
                for case in fact.args[:-1]:
                    if negate(case) not in goal.known:
                        if case.op == "and" and _is_power_domain(negate(case)):  # the base is nearly always positive
                            goal.have(negate(case.args[0]), self.leaf, self.budget.at(0))
                        branch = goal.branch(focus=[case])
                        branch.focus[:0] = goal.focus
                        if (proof := self.refute(branch)) is None:
                            return False
                        goal.add(Have(negate(case), proof))
                waiting = goal.add(Resolve(fact, tuple(negate(case) for case in fact.args[:-1])))
            else:
                goal.focus.append(fact)
        return True

    def _by_condition(self, goal: Goal, condition: Term) -> Proof | None:
        tableau = replace(self, conditions=self.conditions - 1)
        otherwise = tableau.refute(goal.branch(negate(condition)))
        then = otherwise and tableau.refute(goal.branch(condition))
        return otherwise and then and goal.close(Have(condition, otherwise), *then)

    def _guess(self, goal: Goal, denial: Term) -> Proof | None:
        """Tries values for a claim that something exists."""
        sort, body = denial.args[0].data, denial.args[0].args[0]
        if sort == NATURAL and body.op == "le" and body.args[0].op == "bound" and not body.args[1].loose:
            return Axiom("archimedes", body.args[1:]), Clash(denial, negate(denial))
        if not self.nesting:
            return None
        named = [name for rule in goal.steps if isinstance(rule, Obtain) for name in rule.names]
        guesses = candidates(denial, Vocabulary(list(goal.facts)), guess=True)
        guesses.sort(key=lambda values: not any(value in named for value in values))  # what a fact provides, first
        for values in guesses[: _GUESSES[self.budget.effort]]:
            branch = goal.branch()
            branch.drop(denial)
            branch.focus = branch.add(Instance(denial, values))
            if proof := replace(self, nesting=self.nesting - 1).refute(branch):
                return proof
        return None

    def propagate(self, goal: Goal) -> None:
        """Name what exists, and remove the cases that are impossible: first those that plainly are."""
        tried: set[Term] = set()
        while self._simplify(goal, None) or self._simplify(goal, tried):
            self.budget.check()

    def _simplify(self, goal: Goal, tried: set[Term] | None, apart_from: Sequence[Term] = ()) -> bool:
        changed = False
        for fact in [fact for fact in goal.facts if fact.op in ("or", "exists") and fact.args]:
            if fact in apart_from or negate(fact) in goal.known:
                continue
            if fact.op == "exists":
                goal.obtain(fact)
            elif any(all(part in goal.known for part in conjuncts(case)) for case in fact.args):
                goal.drop(fact)
            else:
                if tried is not None:
                    self._disprove_cases(goal, fact, tried)
                if not (against := [negate(case) for case in fact.args if negate(case) in goal.known]):
                    continue
                goal.drop(fact)
                rest = goal.add(Resolve(fact, tuple(against)))
                goal.focus = [part for kept in goal.focus for part in (conjuncts(rest[0]) if kept is fact else [kept])]
            changed = True
        return changed

    def _disprove_cases(self, goal: Goal, fact: Term, tried: set[Term]) -> None:
        """Proves the conditions of an implication, as far as that is cheap."""
        if fact not in goal.focus and _is_power_domain(fact):
            return
        is_arithmetic = not any(part.op == "apply" for part in subterms(fact))
        cases = fact.args if is_arithmetic else fact.args[:-1]
        for case in sorted(cases, key=lambda case: (case.op not in _PREDICATES, is_quantified(case))):
            if negate(case) in goal.known:
                continue
            if case in tried or not self._disprove(goal, fact, case):
                tried.add(case)
                if not is_arithmetic:
                    return

    def _disprove(self, goal: Goal, fact: Term, case: Term) -> bool:
        if case.op in _PREDICATES:
            return goal.have(negate(case), lambda _, __: opposite(goal, case), self.budget)
        if not is_quantified(case):
            is_numeric = any(part.op in RELATIONS for part in conjuncts(case))
            return is_numeric and goal.have(negate(case), self.leaf, self.budget.at(0))
        if not self.nesting:
            return False
        branch = goal.branch(focus=[case])
        branch.drop(*(other for other in goal.facts if other.op == "or" and is_quantified(other)), fact, *goal.focus)
        budget = self.budget.at(self.budget.effort - 1)
        proof = _Tableau(self.leaf, budget, _SPLITS[budget.effort], self.nesting - 1).refute(branch)
        if proof:
            goal.add(Have(negate(case), proof))
        return bool(proof)

    def _split(self, goal: Goal, written: set[Term]) -> Proof | None:
        splittable = [fact for fact in goal.facts if fact.op == "or"]
        # An instance whose point is not known to be in the right set would only multiply the branches.
        splittable = [
            fact for fact in splittable if fact in written or not any(case.op == "untrue" for case in fact.args)
        ]
        if self.budget.effort < 2:
            splittable = [fact for fact in splittable if fact in goal.focus or not _is_power_domain(fact)]
        if not splittable or not self.splits:
            return None
        fact = min(splittable, key=lambda fact: (fact not in goal.focus, fact not in written, len(fact.args)))
        branches = []
        for case in fact.args:
            branch = goal.branch(case)
            branch.drop(fact)
            branch.focus = [part for kept in goal.focus for part in (conjuncts(case) if kept is fact else [kept])]
            if (proof := replace(self, splits=self.splits - 1).refute(branch)) is None:
                return None
            branches.append(proof)
        return (Cases(fact, tuple(branches)),)


def _clash(goal: Goal) -> Proof | None:
    if FALSE in goal.known:
        return (Cases(FALSE, ()),)
    for fact in reversed(goal.facts):
        if negate(fact) in goal.known:
            return (Clash(fact, negate(fact)),)
    return next(filter(None, (opposite(goal, fact) for fact in goal.focus)), None)
