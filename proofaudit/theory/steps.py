"""The steps of a proof. Any step may have steps of its own."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

import sympy as sp

from ..symbolic.kernel.binding import abstract, apply, instantiate, quantify
from ..symbolic.kernel.logic import TRUE, conjuncts, given
from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.sorts import NATURAL
from ..symbolic.kernel.terms import ZERO, Term, variables
from ..symbolic.statements.claims import listed
from ..symbolic.statements.declarations import exists, forall, lambda_
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.lowering import sympy_of, term_of
from ..symbolic.statements.nodes import Expression, Name, build
from .facts import Assumption, Fact, checked, citations, prefix, value_term
from .places import Place, here

SomeStep = TypeVar("SomeStep", bound="Step")


class Opening(NamedTuple):
    """To prove a step: fix `names`, suppose `premises`, and show `conclusion`, which reads as `claim`."""

    names: tuple[Term, ...]
    premises: tuple[Term, ...]
    conclusion: Term
    claim: Any


class Step(Fact):
    """A statement that follows from what it cites, from the unnamed assumptions, and from its own last step."""

    parent: Step | None
    scope: frozenset[Term]  # the variables that its own steps may mention

    def __init__(
        self, statement: Expression, parent: Step | None, by: Any = (), note: str = "", place: Place | None = None
    ) -> None:
        number = "" if parent is None else f"{parent.label}." if parent.parent else ""
        super().__init__(f"{number}{len(parent.steps) + 1}" if parent else "", statement, place)
        self.parent, self.note = parent, note
        self.by = citations(by)
        self.steps: list[Step] = []
        self.remarks: dict[int, list[str]] = {}  # by the number of steps before them
        self.values: tuple[Any, ...] = ()  # for the `exists` that the claim begins with
        self.closing_place = self.place
        self.outer: frozenset[Term] = parent.scope if parent else frozenset()  # the variables fixed before this step
        if parent and not self.formula.free <= self.outer:
            stray = next(name for name in variables(self.formula) if name not in self.outer)
            raise StatementError(f"{stray} is not fixed at this step; bind it with forall(), or obtain() it")
        self.opening = self._open()
        self.scope = self.outer.union(self.opening.names) if self.opening.names else self.outer

    def _open(self) -> Opening:
        names, body = prefix(self.statement)
        fixed = tuple(name.term for name in names)
        if len(set(fixed)) < len(fixed):
            raise StatementError("one forall binds the same variable twice")
        premise, claim = body.args if getattr(body, "op", "") == "implies" else (sp.true, body)
        conclusion = holds(term_of(claim))
        return Opening(fixed, () if conclusion is TRUE else conjuncts(holds(term_of(premise))), conclusion, claim)

    @cached_property
    def premises(self) -> list[Assumption]:
        """The statement's own premises. They hold in its steps anyway; cite one to use it at given points."""
        body = prefix(self.statement)[1]
        supposed = body.args[:1] if getattr(body, "op", "") == "implies" else ()
        parts = [part for whole in supposed for part in (whole.args if getattr(whole, "op", "") == "and" else [whole])]
        return [Assumption(f"premise {number}", part, self.place) for number, part in enumerate(parts, 1)]

    def __enter__(self) -> Step:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    def _add(self, step: SomeStep) -> SomeStep:
        self.steps.append(step)
        return step

    def step(self, statement: Expression, by: Any = (), *, value: Any = (), note: str = "") -> Step:
        """A statement that follows from `by`. Use it in a `with` block to give it steps of its own.

        Its leading `forall` variables are then fixed, and its premises hold. `value` is the witness of an `exists`.
        """
        return self._add(Step(statement, self, by, note)._choosing(value))

    def chain(self, start: Expression, *, note: str = "") -> Chain:
        """A calculation: `.chain(a).eq(b).le(c, by=...)`. Citing it gives `a <= c`."""
        return self._add(Chain(start, self, note))

    def obtain(self, names: Any, condition: Expression, by: Any = (), *, value: Any = (), note: str = "") -> Step:
        """Fix new variables that meet `condition`, since `by` shows that there are some."""
        step = self._add(Obtaining(listed(names), condition, self, by, note)._choosing(value))
        self.scope = self.scope.union(step.names)
        return step

    def induction(self, name: Name, claim: Expression, by: Any = (), *, note: str = "") -> Induction:
        """`claim` for every natural `name`. Both cases cite `by`; a `with` block holds the inductive step's steps."""
        return self._add(Induction(name, claim, self, by, note))

    def say(self, prose: str) -> None:
        """Text for the appendix, at this point between the steps. It is not checked."""
        self.remarks.setdefault(len(self.steps), []).append(str(prose))

    def qed(self, by: Any = (), *, value: Any = ()) -> None:
        """Say what the claim follows from, besides the last step."""
        self.by += citations(by)
        self.closing_place = here()
        self._choosing(value)

    def _choosing(self, value: Any) -> Self:
        if values := tuple(map(sympy_of, listed(value))):
            goal = self.opening.conclusion
            for chosen in values:
                if goal.op != "exists" or not value_term(chosen).sort.fits(goal.args[0].data):
                    raise StatementError(f"the claim does not begin with an exists() that {chosen} could witness")
                goal = apply(goal.args[0], value_term(chosen))
            self.values = values
        return self


class Chain(Step):
    def __init__(self, start: Expression, parent: Step, note: str) -> None:
        self.terms = [sympy_of(start)]
        self._signs: set[str] = set()
        super().__init__(build("eq", start, start), parent, (), note)

    def _link(self, sign: str, term: Expression, by: Any, note: str) -> Self:
        self._signs.add(sign)
        if self._signs & {"le", "lt"} and self._signs & {"ge", "gt"}:
            raise StatementError("a chain cannot go both up and down")
        self.step(build(sign, self.terms[-1], term), by, note=note)
        self.terms.append(sympy_of(term))
        overall = next(sign for sign in ("lt", "gt", "le", "ge", "eq") if sign in self._signs)
        self.statement = build(overall, self.terms[0], term)
        self.opening = self._open()
        return self

    def eq(self, term: Expression, by: Any = (), *, note: str = "") -> Self:
        return self._link("eq", term, by, note)

    def le(self, term: Expression, by: Any = (), *, note: str = "") -> Self:
        return self._link("le", term, by, note)

    def lt(self, term: Expression, by: Any = (), *, note: str = "") -> Self:
        return self._link("lt", term, by, note)

    def ge(self, term: Expression, by: Any = (), *, note: str = "") -> Self:
        return self._link("ge", term, by, note)

    def gt(self, term: Expression, by: Any = (), *, note: str = "") -> Self:
        return self._link("gt", term, by, note)


class Obtaining(Step):
    def __init__(self, names: list[Any], condition: Expression, parent: Step, by: Any, note: str) -> None:
        super().__init__(exists(names, condition), parent, by, note)
        self.names = tuple(term_of(name) for name in names)
        if len(set(self.names)) < len(names) or not parent.scope.isdisjoint(self.names):
            raise StatementError(f"obtain() needs new variables, and one of {tuple(names)} is fixed already")

    @property
    def condition(self) -> Term:
        return instantiate("exists", self.formula, self.names)


class Case(Step):
    """One case of an induction. Its formula comes from the induction's, so that the two fit exactly."""

    def __init__(self, statement: Expression, opening: Opening, parent: Step, by: Any) -> None:
        self._given = opening
        super().__init__(statement, parent, by)

    def _open(self) -> Opening:
        return self._given

    @property
    def formula(self) -> Term:
        names, premises, conclusion, _ = self._given
        return quantify("forall", names, given(premises, conclusion))


class Induction(Step):
    def __init__(self, name: Name, claim: Expression, parent: Step, by: Any, note: str) -> None:
        if term_of(name).sort != NATURAL:
            raise StatementError(f"induction needs a natural variable, and {name} is not one")
        super().__init__(forall(name, claim), parent, (), note)
        t, at = name.term, lambda_(name, checked(claim))
        self.property = abstract(t, holds(term_of(claim)))
        self.steps.append(Case(at(0), Opening((), (), apply(self.property, ZERO), at(0)), self, by))
        following = Opening((t,), conjuncts(apply(self.property, t)), apply(self.property, t + 1), at(name + 1))
        self.steps.append(Case(forall(name, at(name + 1), where=claim), following, self, by))

    def _open(self) -> Opening:
        return Opening((), (), self.formula, self.statement)

    def __enter__(self) -> Step:
        return self.steps[1]
