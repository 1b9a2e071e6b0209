"""One proof under construction, with the few ways in which the moves extend and close it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpq_mpoly

from ...kernel.binding import quantify
from ...kernel.logic import disjuncts, negate
from ...kernel.quotients import Quotient
from ...kernel.rules import Axiom, Clash, Have, Identity, Instance, Multiple, Obtain, Product, Proof, Resolve, Rewrite
from ...kernel.terms import ONE, ZERO, Term, eq, le, lt, ne, number
from ..goal import Goal
from ..scalars.licences import conditions, meeting
from .domain import Domain

if TYPE_CHECKING:
    from .search import Search


class Stuck(Exception):
    """An attempt needs something that could not be proved."""


@dataclass(frozen=True)
class Claim:
    """`fact` says that `polynomial`, which is irreducible, is positive or is not negative."""

    fact: Term
    polynomial: fmpq_mpoly
    domain: Domain
    difficulty: float

    @property
    def strict(self) -> bool:
        return self.fact.op == "lt"


Attempt: TypeAlias = Callable[["Step"], Proof]  # refutes the negated claim, or raises `Stuck`
Option: TypeAlias = tuple[float, Attempt]  # with the difficulty of the claims that it leads to
Move: TypeAlias = Callable[["Step", Claim], Iterator[Option]]
Summand: TypeAlias = tuple[Term, Term]  # a multiplier and an equation


@dataclass
class Step:
    """Claims are proved from `hypotheses` alone, though rules may name all that `goal` knows.

    `depth` is the number of moves left to a claim, and `names` counts the variables obtained so far.
    """

    search: Search
    goal: Goal
    hypotheses: tuple[Term, ...]
    depth: int
    names: int = 0

    def __post_init__(self) -> None:
        self.forms = self.search.forms

    def branch(self, *assumed: Term) -> Step:
        return replace(self, goal=self.goal.branch(*assumed))

    def under(self, *facts: Term) -> Step:
        """A branch in which `facts` are hypotheses."""
        branch = self.branch(*facts)
        branch.learn(*facts)
        return branch

    def learn(self, *facts: Term) -> None:
        self.hypotheses = tuple(dict.fromkeys((*self.hypotheses, *facts)))

    def domain(self, *about: Term) -> Domain:
        return self.search.domain(self.hypotheses, about)

    def shows(self, fact: Term) -> bool:
        if fact.op == "lt" and fact.args[0] is ZERO and fact.args[1].op == "exp":
            self.goal.add(Axiom("exp_pos", fact.args[1].args))
        elif fact not in self.goal.known:
            if (proof := self.search.prove(self.hypotheses, fact, self.depth, self.names)) is None:
                return False
            self.goal.add(Have(fact, proof))
        return True

    def shows_plainly(self, fact: Term) -> bool:
        """As `shows`, for a guess that is not worth a search."""
        return replace(self, depth=min(self.depth, 0)).shows(fact)

    def need(self, fact: Term) -> Term:
        if not self.shows(fact):
            raise Stuck
        return fact

    def have(self, fact: Term, attempt: Attempt) -> Term:
        if fact not in self.goal.known:
            self.goal.add(Have(fact, attempt(self.branch(negate(fact)))))
        return fact

    def use(self, name: str, *arguments: Term) -> Term:
        """The conclusion of an axiom, whose conditions are needed."""
        (instance,) = self.goal.add(Axiom(name, arguments))
        if not (needed := tuple(self.need(negate(case)) for case in disjuncts(instance)[:-1])):
            return instance
        return self.goal.add(Resolve(instance, needed))[0]

    def rewrite(self, equation: Term, fact: Term, backwards: bool = False) -> Term:
        return self.goal.add(Rewrite(equation, (fact,), backwards))[0]

    def finish(self, fact: Term) -> Proof:
        """Close by proving `fact`, whose negation is known."""
        if (proof := self.search.prove(self.hypotheses, fact, self.depth, self.names)) is None:
            raise Stuck
        return self.goal.close(*proof)

    def clash(self, fact: Term) -> Proof:
        return self.goal.close(Clash(fact, negate(fact)))

    def cases(self, fact: Term, claim: Term) -> Proof:
        """Close by proving `claim` where `fact` is true, and again where it is false."""
        self.goal.add(Have(negate(fact), self.under(fact).finish(claim)))
        self.learn(negate(fact))
        return self.finish(claim)

    def obtain(self, fact: Term) -> tuple[Term, Term]:
        name = self.search.name(self.names)
        self.names += 1
        return name, self.goal.add(Obtain(fact, (name,)))[0]

    def name(self, value: Term) -> tuple[Term, Term]:
        """A new variable, and the equation `value = variable`."""
        unknown = self.search.name(self.names)
        exists = quantify("exists", [unknown], eq(value, unknown))
        same = Identity((Product(ONE, (ne(value, value),)),))
        self.goal.add(Have(exists, (Instance(negate(exists), (value,)), same)))
        return self.obtain(exists)

    def oriented(self, polynomial: fmpq_mpoly) -> tuple[fmpq_mpoly, int]:
        """Whichever of `polynomial` and its negative seems never to be negative, and the sign that makes it so."""
        written = self.forms.term(polynomial)
        sign = self.domain(written).sign(written)
        return -polynomial if sign < 0 else polynomial, sign

    def licences(self, *terms: Term, roots: bool = False) -> tuple[Term, ...]:
        """The facts under which the kernel opens the quotients in `terms`, and squares their `roots`."""
        found: list[Term] = []
        for condition in dict.fromkeys(condition for part in terms for condition in conditions(part)):
            if condition.op == "ne":
                found += meeting(condition, self.goal.known) or self._nonzero(condition.args[0])
            elif roots:
                found += meeting(condition, self.goal.known) or [self.need(condition)]
        return tuple(dict.fromkeys(found))

    def _nonzero(self, divisor: Term) -> Iterator[Term]:
        if (top := self.forms.scalar(divisor).top).is_zero():
            raise Stuck
        for factor, _ in self.forms.factors(Quotient(top))[1]:
            factor, sign = self.oriented(factor)
            if (root := self.forms.term(factor)).op == "sqrt":  # the kernel may have written its square out
                yield self.need(lt(0, root.args[0]))
            yield self.need(self.forms.positive(factor, strict=True) if sign else ne(self.forms.term(factor), 0))

    def absurd(
        self, *products: Product | Sequence[Term], multiples: Iterable[Summand] = (), roots: bool = False
    ) -> Proof:
        """Close, since these products of facts and multiples of equations sum to zero."""
        parts = tuple(part if isinstance(part, Product) else Product(ONE, tuple(part)) for part in products)
        multiples = tuple(multiples)
        terms = [term for part in parts for term in (*part.facts, *part.squares)]
        given = self.licences(*terms, *(term for pair in multiples for term in pair), roots=roots)
        return self.goal.close(Identity(parts, tuple(Multiple(*pair) for pair in multiples), given))

    def follows(self, fact: Term, *products: Product | Sequence[Term], multiples: Iterable[Summand] = ()) -> Term:
        """Add an inequality whose gap is the sum of these products and multiples."""
        return self.have(fact, lambda step: step.absurd([negate(fact)], *products, multiples=multiples))

    def equate(self, left: Term, right: Term, summands: Iterable[Summand] = (), roots: bool = False) -> Term:
        """Add `left = right`, whose gap is the sum of these multiples."""
        multiples = [((left - right) * multiplier, equation) for multiplier, equation in summands]
        return self.have(eq(left, right), lambda step: step.absurd([ne(left, right)], multiples=multiples, roots=roots))

    def squeeze(self, left: Term, right: Term) -> Term:
        """Add `left = right`, from the two inequalities."""
        both = self.need(le(left, right)), self.need(le(right, left))
        return self.have(eq(left, right), lambda step: step.absurd([ne(left, right)], both))


MINUS = number(-1)
