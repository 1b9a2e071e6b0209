"""A step's facts at the step's own points, in a form that a witness can be checked against.

This is weaker than the step: general facts give way to their instances, and each expectation or
gradient to an unknown function. A point of it shows that the step does not follow from those
instances, and says nothing of whether the step's claim is true.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from ..kernel.binding import apply, quantify, rebuild
from ..kernel.logic import all_of, any_of, disjuncts, negate
from ..kernel.rules import Clash, Instance, Proof, Resolve
from ..kernel.sorts import BOOL, REAL, function
from ..kernel.terms import Term, variable
from .budget import Budget
from .evaluable import is_evaluable
from .goal import Goal
from .instances import instantiate
from .pruning import with_conjuncts

_ROUNDS = 3  # of instantiation, as in a search at effort 1
_MOST_CLAUSES = 64  # from one fact


class _NotGround(Exception):
    pass


@dataclass(frozen=True)
class Ground:
    facts: list[Term]
    focus: list[Term]
    stand_ins: dict[Term, Term]  # for each application in the step, the term that has taken its place


class Denial(NamedTuple):
    """Says that one part of a claim fails."""

    formulas: tuple[Term, ...]
    proof: Proof  # that they contradict the claim


def groundings(facts: Sequence[Term], focus: Sequence[Term], budget: Budget) -> Iterator[Ground]:
    """One for each of `denials`. A claim that something exists has points of its own only if a fact provides them."""
    opener = _Opener(facts)
    provides = any(case.op == "exists" for fact in facts for case in disjuncts(fact)[-1:])
    for denial, _ in opener.denials(all_of(focus)):
        if provides or not _is_general(denial[-1]):
            with suppress(_NotGround):
                yield _ground(facts, denial, opener, budget)


def denials(facts: Sequence[Term], focus: Sequence[Term]) -> list[Denial]:
    """One for each part of the claim that is not given outright."""
    return _Opener(facts).denials(all_of(focus))


def _ground(facts: Sequence[Term], denial: Sequence[Term], opener: _Opener, budget: Budget) -> Ground:
    goal, done = Goal(facts, denial), set[tuple[Term, tuple[Term, ...]]]()
    for round_ in range(_ROUNDS):
        budget.check()
        opener.open(goal)
        instantiate(goal, done, effort=1, near=not round_)
    opener.open(goal)
    hiding = _Hiding()
    focus = [hiding.hide(fact) for fact in denial if not _is_general(fact)]
    kept = [hiding.hide(fact) for fact in goal.facts if not _is_general(fact) and fact not in denial]
    return Ground(kept, focus, hiding.stand_ins)


def _is_general(formula: Term) -> bool:
    """Whether it has a quantifier that a point cannot be checked against."""
    if formula.op in ("forall", "exists"):
        return not is_evaluable(formula)
    return formula.op in ("and", "or") and any(map(_is_general, formula.args))


class _Opener:
    """Gives a new name to whatever a formula says exists, and brings each `forall` to the front."""

    def __init__(self, facts: Sequence[Term]) -> None:
        self._given, self._count = set(with_conjuncts(facts)), 0

    def _opened(self, formula: Term) -> tuple[Term, Term]:
        self._count += 1
        name = variable(f"some_{self._count}", formula.args[0].data)
        return name, apply(formula.args[0], name)

    def denials(self, formula: Term) -> list[Denial]:
        """Each implies `formula`. The claim's last part comes first, as the others are often its conditions."""
        claim = negate(formula)
        if claim in self._given:
            return []
        if formula.op == "or":
            return [denial for case in reversed(formula.args) for denial in self.denials(case)]
        if formula.op == "and" and formula.args:
            supposed, inner = formula.args[:-1], self.denials(formula.args[-1])
            return [Denial((*supposed, *rest), (Resolve(claim, supposed), *proof)) for rest, proof in inner]
        if formula.op == "exists" and _is_general(formula):
            name, body = self._opened(formula)
            return [Denial(rest, (Instance(claim, (name,)), *proof)) for rest, proof in self.denials(body)]
        return [Denial((formula,), (Clash(formula, claim),))]

    def open(self, goal: Goal) -> None:
        for fact in [fact for fact in goal.facts if fact.op != "forall" and _is_general(fact)]:
            goal.drop(fact)
            goal.assume(*(quantify("forall", names, body) for names, body in self._clauses(fact, goal)))

    def _clauses(self, formula: Term, goal: Goal) -> list[tuple[list[Term], Term]]:
        """Formulas, each for all values of some names, that together say as much as `formula`."""
        if not _is_general(formula):
            return [([], formula)]
        if formula.op == "and":
            return [clause for part in formula.args for clause in self._clauses(part, goal)]
        if formula.op == "exists":
            return self._clauses(self._opened(formula)[1], goal)
        if formula.op == "forall":
            names = []
            while formula.op == "forall":
                name, formula = self._opened(formula)
                names.append(name)
            return [(names, formula)]
        if any(case in goal.known for case in formula.args):
            return []
        cases = [self._clauses(case, goal) for case in formula.args if negate(case) not in goal.known]
        return [
            ([name for names, _ in chosen for name in names], any_of(body for _, body in chosen))
            for chosen in islice(product(*cases), _MOST_CLAUSES)
        ]


class _Hiding:
    """Replaces each operator by an unknown function of the numbers and vectors inside it."""

    def __init__(self) -> None:
        self.stand_ins: dict[Term, Term] = {}
        self._functions: dict[Term, Term] = {}

    def hide(self, part: Term) -> Term:
        if part in self.stand_ins:
            return self.stand_ins[part]
        if any(arg.sort.kind == "object" or arg.op == "constant" for arg in part.args):
            if part.loose:
                raise _NotGround
            inside: list[Term] = []
            shape = rebuild(part, [self._shape(arg, inside) for arg in part.args])
            sort = function(*(arg.sort if arg.sort.is_vector else REAL for arg in inside), part.sort)
            head = self._functions.setdefault(shape, variable(f"operator {len(self._functions)}", sort))
            hidden = apply(head, *inside)
        else:
            hidden = rebuild(part, [self.hide(arg) for arg in part.args]) if part.args else part
        if part.op == "apply" and not part.loose:
            self.stand_ins[part] = hidden
        return hidden

    def _shape(self, part: Term, inside: list[Term]) -> Term:
        if not part.loose and part.sort.kind not in ("function", "object", BOOL.kind):
            inside.append(self.hide(part))
            return variable(f"hole {len(inside)}", part.sort)
        return rebuild(part, [self._shape(arg, inside) for arg in part.args]) if part.args else part
