"""A set of facts to refute, with the rules that have led to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import count

from ..kernel.logic import disjuncts, negate
from ..kernel.replay import consequences
from ..kernel.rules import Axiom, Clash, Have, Obtain, Proof, Resolve, Rewrite, Rule
from ..kernel.sorts import Sort
from ..kernel.terms import Term, subterms, variable, variables
from .budget import Budget

RELATIONS = ("lt", "le", "eq", "ne")


class Goal:
    """`known` is every fact that a rule may name. `facts` leaves out those that `drop` has set aside.

    `focus` holds the facts that came from negating the claim, which nearly every proof must use.
    A method works on `goal.branch()` and returns `branch.close(...)`, a proof of the goal that it was given.
    """

    def __init__(self, facts: Iterable[Term] = (), focus: Iterable[Term] = ()) -> None:
        self.known: dict[Term, None] = {}
        self.facts: dict[Term, None] = {}
        self.focus: list[Term] = list(focus)
        self.steps: list[Rule] = []
        self.assume(*facts, *self.focus)

    def assume(self, *facts: Term) -> None:
        for fact in facts:
            self.known[fact] = None
            if fact.op == "and":
                self.assume(*fact.args)
            else:
                self.facts[fact] = None

    def branch(self, *extra: Term, focus: Iterable[Term] | None = None) -> Goal:
        """A copy with no steps yet, in which `extra` and any new `focus` are assumed too."""
        new = Goal()
        new.known, new.facts = dict(self.known), dict(self.facts)
        new.focus = list(self.focus if focus is None else focus)
        new.assume(*extra, *(() if focus is None else new.focus))
        return new

    def drop(self, *facts: Term) -> None:
        """Set aside facts that others have replaced, or that cannot help."""
        for fact in facts:
            self.facts.pop(fact, None)

    def add(self, rule: Rule) -> list[Term]:
        """Take one step, and return the facts that it adds."""
        added = consequences(rule)
        self.steps.append(rule)
        self.assume(*added)
        return added

    def close(self, *rules: Rule) -> Proof:
        return (*self.steps, *rules)

    @property
    def relations(self) -> list[Term]:
        return [fact for fact in self.facts if fact.op in RELATIONS]

    def fresh(self, sort: Sort, stem: str = "w") -> Term:
        """A variable that no known fact mentions."""
        taken = {name.data for name in variables(*self.known)}
        return variable(next(name for i in count(1) if (name := f"{stem}_{i}") not in taken), sort)

    def obtain(self, fact: Term) -> tuple[Term, Term]:
        """Name the value of an `exists` fact. Returns the name and what is known of it."""
        name = self.fresh(fact.args[0].data)
        self.drop(fact)
        return name, self.add(Obtain(fact, (name,)))[0]

    def rewrite(self, equation: Term, backwards: bool) -> None:
        """Replace one side of a known equation by the other, in every other fact that is not a `forall`."""
        old = equation.args[backwards]
        facts = [fact for fact in self.facts if fact is not equation and fact.op != "forall" and old in subterms(fact)]
        if facts:
            changed = dict(zip(facts, self.add(Rewrite(equation, tuple(facts), backwards)), strict=True))
            self.drop(*facts)
            self.focus = [changed.get(fact, fact) for fact in self.focus]

    def have(self, fact: Term, method: Method, budget: Budget) -> bool:
        """Add `fact` if it is known already or `method` proves it."""
        if fact in self.known:
            return True
        if (proof := method(self.branch(focus=[negate(fact)]), budget)) is None:
            return False
        self.add(Have(fact, proof))
        return True

    def detach(self, implication: Term, conditions: int, method: Method, budget: Budget) -> Term | None:
        """Prove the conditions that are the first disjuncts of a known fact, and add and return the rest."""
        needed = tuple(map(negate, disjuncts(implication)[:conditions]))
        was_active = implication in self.facts
        self.drop(implication)
        if all(self.have(condition, method, budget) for condition in needed):
            return self.add(Resolve(implication, needed))[0] if needed else self._restored(implication)
        if was_active:
            self.facts[implication] = None
        return None

    def _restored(self, fact: Term) -> Term:
        self.assume(fact)
        return fact

    def use(self, name: str, arguments: Iterable[Term], method: Method, budget: Budget) -> Term | None:
        """Add and return the conclusion of an axiom, if `method` proves its conditions."""
        (instance,) = self.add(Axiom(name, tuple(arguments)))
        conclusion = self.detach(instance, len(disjuncts(instance)) - 1, method, budget)
        if conclusion is None:
            self.drop(instance)
        return conclusion


Method = Callable[[Goal, Budget], Proof | None]


def clash(goal: Goal, _budget: Budget) -> Proof | None:
    """The cheapest method: a fact and its negation are both known."""
    return next(((Clash(fact, negate(fact)),) for fact in reversed(goal.facts) if negate(fact) in goal.known), None)
