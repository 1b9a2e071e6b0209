"""A theory and its results."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

from ..notebook import Line, Typeset
from ..symbolic.kernel.terms import Term, variables
from ..symbolic.kernel.verdicts import Point, failure_on
from ..symbolic.statements.claims import listed, symbols_of
from ..symbolic.statements.declarations import forall
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.latex import latex
from ..symbolic.statements.lifting import lift
from ..symbolic.statements.lowering import sympy_of, term_of
from ..symbolic.statements.nodes import Expression
from .facts import Assumption, Citation, Fact, checked, prefix, value_term
from .places import InputError, Place, here
from .presentation import Plot, declarations, read_macros, read_notation
from .steps import Opening, Step

SomeTheorem = TypeVar("SomeTheorem", bound="Theorem")
CREATED: ContextVar[list[Theory]] = ContextVar("CREATED")  # set while a file is being loaded


class Theorem(Step):
    """A result. Its `statement` is closed: for all `parameters`, the assumptions imply the `claim`."""

    instead: Mapping[Fact, Assumption | None] = {}  # what takes the place of an assumption that its steps cite
    is_tested = True  # by a Hypothesis pass
    is_step = False  # it is one line of a proof, so it is refuted if it fails at its own points
    unread = ""  # why a step of a paper could not be read; its claim then stands for nothing
    mentions: Sequence[Theorem] = ()  # what a step of a paper refers to, and may not need
    earlier: Sequence[Theorem] = ()  # the steps just before it, which it may use once they are proved

    def __init__(
        self,
        theory: Theory,
        label: str,
        assume: Any,
        claim: Expression,
        uses: Any = (),
        *,
        kind: str = "Theorem",
        title: str = "",
        note: str = "",
        models: Any = None,
        plots: Sequence[Plot] = (),
        place: Place | None = None,
    ) -> None:
        if not isinstance(label, str) or not label.strip():
            raise StatementError(f"a result's label must be some text, and {label!r} is not")
        self.theory, self.kind, self.title, self.models = theory, kind, title, models
        self.plots = listed(plots)
        self.assumptions = [_hypothesis(entry) for entry in _flat(assume)]
        self.claim = checked(claim)
        self.hypotheses = [entry.statement if isinstance(entry, Assumption) else entry for entry in self.assumptions]
        self.parameters = symbols_of([*self.hypotheses, self.claim])
        self._bound, body = prefix(self.claim)
        if set(self._bound) & set(self.parameters):
            self._bound, body = [], self.claim
        premises, body = ([body.args[0]], body.args[1]) if getattr(body, "op", "") == "implies" else ([], body)
        self.standing = [*(entry for entry in self.assumptions if not isinstance(entry, Assumption)), *premises]
        statement = forall([*self.parameters, *self._bound], body, where=[*self.hypotheses, *premises])
        super().__init__(statement, None, uses, note, place)
        self.label = label

    @property
    def positional(self) -> list[Any]:
        return self._bound

    def attempts(self, proved: Container[Theorem]) -> list[list[Citation]]:
        """For a step of a paper, the lists of citations to try in turn."""
        return []

    def admits(self, point: Point) -> bool:
        """Whether a witness against the first of those attempts is one against the step."""
        return True

    def restated(self, assume: Any = None, claim: Expression = None) -> Theorem:
        """Another statement with this proof.

        A step that cites an assumption which is gone gets the new one of that name, or does without.
        """
        assume, claim = self.assumptions if assume is None else assume, self.claim if claim is None else claim
        other = Theorem(self.theory, self.label, assume, claim, self.by, models=self.models, place=self.place)
        other.steps, other.values, other.closing_place = self.steps, self.values, self.closing_place
        other.scope |= self.scope
        new = {fact.label: fact for fact in other.named if fact not in self.named}
        other.instead = {fact: new.get(fact.label) for fact in self.named if fact not in other.named}
        return other

    @property
    def is_tried_whole(self) -> bool:
        """With no written proof, every assumption may be used without being cited."""
        return not self.steps and self.closing_place is self.place

    @property
    def named(self) -> list[Assumption]:
        return [entry for entry in self.assumptions if isinstance(entry, Assumption)]


class Erratum(Theorem):
    """A statement that its theory expects to be refuted: by a point that the checker finds, or on a given model."""

    repair: Theorem | str | None = None
    model: dict[Any, Any] | None = None

    def refute_on(self, model: Mapping[Any, Any]) -> None:
        """From here on, this result's steps prove that on `model` the assumptions hold and the claim does not."""
        if strays := [name for name in model if name not in self.parameters]:
            raise StatementError(f"the model gives a value to {strays[0]}, which the statement does not have")
        self.model = {name: sympy_of(value) for name, value in model.items()}
        failure = failure_on(term_of(self.claim), [term_of(fact) for fact in self.hypotheses], self.model_terms)
        self.opening, self.standing = Opening((), (), failure, lift(failure)), []
        self.scope = frozenset(variables(failure))

    @property
    def model_terms(self) -> dict[Term, Term]:
        return {term_of(name): value_term(value) for name, value in (self.model or {}).items()}

    @property
    def described_model(self) -> dict[str, Any]:
        return {name.name: value for name, value in (self.model or {}).items()}

    @property
    def formula(self) -> Term:
        return super().formula if self.model is None else self.opening.conclusion

    @property
    def named(self) -> list[Assumption]:
        return super().named if self.model is None else []

    def _add(self, step: Any) -> Any:
        if self.model is None:
            raise StatementError("an erratum has steps only if it has a model, on which they prove it false")
        self.steps.append(step)
        return step


def _flat(assume: Any) -> list[Any]:
    return [part for entry in listed(assume) for part in (_flat(entry) if isinstance(entry, list | tuple) else [entry])]


def _hypothesis(entry: Any) -> Any:
    if isinstance(entry, Fact) and not isinstance(entry, Assumption):
        raise StatementError(f"{entry.label} is not an assumption; name it in `uses`")
    return entry if isinstance(entry, Assumption) else checked(entry)


class Theory(Typeset):
    """A paper's results. Theories with one title, in several files, are parts of one paper."""

    def __init__(
        self, title: str, *, notation: Mapping[Any, str] | None = None, macros: Mapping[str, str] | None = None
    ) -> None:
        """`notation` gives names their LaTeX in the appendix, and `macros` defines the commands that it uses."""
        self.title, self.place = str(title), here()
        self.notation, self.macros = read_notation(notation or {}), read_macros(macros or {})
        self.results: dict[str, Theorem] = {}
        CREATED.get([]).append(self)

    def add(self, result: SomeTheorem) -> SomeTheorem:
        if earlier := self.results.get(result.label):
            raise InputError(result.place, f"duplicate label {result.label!r}, first used at {earlier.place}")
        self.results[result.label] = result
        return result

    def theorem(self, label: str, assume: Any = (), *, claim: Expression, uses: Any = (), **details: Any) -> Theorem:
        """A result. With no steps it is tried whole, from all its assumptions and `uses`.

        `details` are `title`, `kind` (such as "Proposition"), `note`, `plots` and `models` (for its Hypothesis test).
        """
        return self.add(Theorem(self, label, assume, claim, uses, **details))

    def lemma(self, label: str, assume: Any = (), *, claim: Expression, uses: Any = (), **details: Any) -> Theorem:
        return self.theorem(label, assume, claim=claim, uses=uses, kind="Lemma", **details)

    def erratum(
        self,
        label: str,
        assume: Any = (),
        *,
        claim: Expression,
        repair: Theorem | str | None = None,
        model: Mapping[Any, Any] | None = None,
        uses: Any = (),
        **details: Any,
    ) -> Erratum:
        """A statement as printed, which must be refuted for the audit to pass."""
        erratum = self.add(Erratum(self, label, assume, claim, uses, **{"kind": "Erratum", **details}))
        erratum.repair = repair
        if model is not None:
            erratum.refute_on(model)
        return erratum

    def _lines(self) -> Iterator[Line]:
        yield f"{self.title} (as stated; showing it checks nothing)", ""
        for result in self.results.values():
            yield f"{result.kind} {result.label}" + (f" ({result.title})" if result.title else ""), ""
            yield from (("assume", latex(fact, self.notation)) for fact in result.hypotheses)
            yield "claim", latex(result.claim, self.notation)

    def _macros(self) -> str:
        return "".join(declarations(self.macros, "newcommand"))

    def __repr__(self) -> str:
        return f"<Theory {self.title!r} with {len(self.results)} results>"
