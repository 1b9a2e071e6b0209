"""The only code that can say `proved`, `vacuous` or `refuted`.

Statements come in as written, and their definedness is added here.
Each function returns its evidence or raises `Rejected`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import InitVar, dataclass
from enum import StrEnum
from typing import Any, ClassVar, TypeAlias

from flint import ctx

from .binding import replace
from .errors import Rejected, require
from .evaluation import Evaluator, Table
from .intervals import Unknown
from .limits import ALLOWANCE, metered
from .logic import FALSE, all_of, negate
from .meaning import holds
from .replay import refute
from .rules import Proof
from .sorts import BOOL, REAL, Sort
from .terms import Term, variables

PRECISIONS = (128, 2048)
_AT_A_POINT = 10 * ALLOWANCE  # the first counterexample about a sum may lie far out
_SEAL = object()

Value: TypeAlias = "Term | tuple[Term, ...] | Table"  # a closed scalar or formula, a vector's coordinates, a function
Point: TypeAlias = Mapping[Term, Value]


class Verdict(StrEnum):
    PROVED = "proved"
    TRUSTED = "trusted"
    REFUTED = "refuted"
    VACUOUS = "vacuous"
    UNDECIDED = "undecided"
    BLOCKED = "blocked"
    UNREAD = "unread"


@dataclass(frozen=True)
class _Sealed:
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        require(seal is _SEAL, "only the kernel makes evidence")


@dataclass(frozen=True)
class Theorem(_Sealed):
    """Wherever all of `premises` are true, so is `conclusion`."""

    premises: tuple[Term, ...]
    conclusion: Term
    verdict: Verdict

    def using(self, *lemmas: Theorem) -> Theorem:
        """This theorem, with each premise that one of `lemmas` concludes replaced by that lemma's premises."""
        under = {lemma.conclusion: lemma.premises for lemma in lemmas}
        premises = dict.fromkeys(fact for premise in self.premises for fact in under.get(premise, [premise]))
        return Theorem(_SEAL, tuple(premises), self.conclusion, self.verdict)


@dataclass(frozen=True)
class Example(_Sealed):
    """Each of `facts` is true at `point`."""

    facts: tuple[Term, ...]
    point: Point


@dataclass(frozen=True)
class Counterexample(_Sealed):
    """If `premises` are true, then at `point` the assumptions hold and the claim does not."""

    point: Point
    premises: tuple[Term, ...] = ()
    verdict: ClassVar[Verdict] = Verdict.REFUTED


def derive(conclusion: Term, premises: Sequence[Term], proof: Proof, steps: Sequence[Theorem] = ()) -> Theorem:
    """As `prove`, for formulas that carry their definedness already. `steps` are not replayed again."""
    refute([*premises, negate(conclusion)], proof, frozenset((step.premises, step.conclusion) for step in steps))
    return Theorem(_SEAL, tuple(premises), conclusion, Verdict.PROVED)


def prove(claim: Term, assume: Sequence[Term], proof: Proof) -> Theorem:
    return derive(holds(claim), [holds(fact) for fact in assume], proof)


def contradict(premises: Sequence[Term], proof: Proof) -> Theorem:
    """For formulas that carry their definedness already."""
    refute(premises, proof)
    return Theorem(_SEAL, tuple(premises), FALSE, Verdict.VACUOUS)


def evaluator(point: Point) -> Evaluator:
    lengths = {len(value) for value in _leaves(list(point.values())) if isinstance(value, tuple)}
    require(len(lengths) <= 1, "the vectors differ in length")
    require(all(name.op == "variable" for name in point), "a point gives values to variables")
    return Evaluator({name: _read(value, name.sort) for name, value in point.items()}, max(lengths, default=1))


def satisfy(facts: Sequence[Term], point: Point) -> Example:
    """Evaluate formulas that carry their definedness already."""
    formula = all_of(facts)
    require(formula.sort == BOOL and not formula.loose, "a fact must be a closed formula")
    for bits in PRECISIONS:
        with ctx.workprec(bits), metered(_AT_A_POINT), suppress(Unknown):
            require(evaluator(point).value(formula), "a fact is false at the point")
            return Example(_SEAL, tuple(facts), dict(point))
    raise Rejected("a fact cannot be decided at the point")


def falsify(conclusion: Term, premises: Sequence[Term], point: Point) -> Counterexample:
    """As `disprove`, for formulas that carry their definedness already."""
    return Counterexample(_SEAL, satisfy([*premises, negate(conclusion)], point).point)


def disprove(claim: Term, assume: Sequence[Term], point: Point) -> Counterexample:
    return falsify(holds(claim), [holds(fact) for fact in assume], point)


def failure_on(claim: Term, assume: Sequence[Term], model: Mapping[Term, Term]) -> Term:
    """The formula that says: with `model` for the variables, the assumptions hold and the claim does not."""
    for name, value in model.items():
        require(name.op == "variable" and value.sort.fits(name.sort) and not value.loose, "the model is ill sorted")
    return replace(all_of([*map(holds, assume), negate(holds(claim))]), model)


def disprove_on(claim: Term, assume: Sequence[Term], model: Mapping[Term, Term], theorem: Theorem) -> Counterexample:
    require(theorem.conclusion is failure_on(claim, assume, model), "the theorem is about something else")
    return Counterexample(_SEAL, dict(model), theorem.premises)


def _leaves(values: Sequence[Value]) -> list[Value]:
    leaves: list[Value] = []
    for value in values:
        if isinstance(value, Table):
            leaves += [value.otherwise, *(cell for row, result in value.rows for cell in (*row, result))]
        else:
            leaves.append(value)
    return leaves


def _read(value: Value, sort: Sort) -> Any:
    """A value as the evaluator holds it, once it is known to be of `sort`."""
    if isinstance(value, Table):
        inputs = []
        while sort.kind == "function":
            inputs.append(sort.parts[0])
            sort = sort.parts[1]
        require(inputs and all(len(row) == len(inputs) for row, _ in value.rows), "a table does not fit its function")
        require(not value.rows or all(s.is_scalar or s.is_vector for s in inputs), "a table is keyed by numbers")
        rows = tuple((tuple(map(_read, row, inputs)), _read(result, sort)) for row, result in value.rows)
        return Table(rows, _read(value.otherwise, sort))
    if isinstance(value, tuple):
        require(sort.is_vector, f"a {sort} has no coordinates")
        return tuple(_read(coordinate, REAL) for coordinate in value)
    require((sort.is_scalar or sort == BOOL) and value.sort.fits(sort), f"the value is not a {sort}")
    require(not value.loose and not variables(value), "a value must be closed")
    try:
        return Evaluator({}).value(value)
    except Unknown:
        raise Rejected("a value is not defined") from None
