"""A statement that fails at a rational point, as a theorem about `Rat` that Lean checks by evaluation."""

from __future__ import annotations

from textwrap import indent

from flint import fmpq

from ..symbolic.kernel.binding import instantiate
from ..symbolic.kernel.evaluation import Evaluator, Table
from ..symbolic.kernel.intervals import Unknown
from ..symbolic.kernel.sorts import BOOL, INTEGER, REAL, Sort
from ..symbolic.kernel.terms import ZERO, Term, bound, make, subterms
from ..symbolic.kernel.verdicts import Point, Value
from .errors import NotExportable
from .notation.names import quoted
from .notation.printing import Piece, Printer, is_count
from .theorems import Exported, Statement, layout

_IRRATIONAL = {"sqrt": "a root", "exp": "exp", "log": "log", "pi": "π", "constant": "an operator", "exists": "an ∃"}


class _RationalPrinter(Printer):
    field = "Rat"

    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.dimension = dimension

    def type(self, sort: Sort, counting: bool = True) -> str:
        if sort.kind == "object":
            raise NotExportable("it is not a statement about numbers and vectors alone")
        return f"({' × '.join(['Rat'] * self.dimension)})" if sort.is_vector else super().type(sort, counting)

    def piece(self, part: Term) -> Piece:
        if part.op == "pow" and part.args[0].op == "norm" and is_count(part.args[1]) and part.args[1].data.p % 2 == 0:
            square = make("inner", *part.args[0].args * 2)
            return self.piece(square if part.args[1].data == 2 else square ** (part.args[1].data / 2))
        if part.op == "norm":
            raise NotExportable("it has a norm that is not squared")
        if part.op == "pow" and not part.args[1].sort.fits(INTEGER):
            raise NotExportable("it has an exponent that need not be an integer")
        if part.op == "apply" and part.sort.kind == "function":
            raise NotExportable("it has a function as an argument")
        return super().piece(part)

    def value(self, value: Value | None, sort: Sort) -> str:
        """None stands for a value that does not matter."""
        if sort.kind == "function":
            return self._table(value if isinstance(value, Table) else Table((), None), sort)
        if sort.is_vector:
            coordinates = value if isinstance(value, tuple) else (ZERO,) * self.dimension
            return f"({', '.join(f'({_exact(coordinate)} : Rat)' for coordinate in coordinates)})"
        exact = _exact(value) if isinstance(value, Term) else 0
        return str(bool(exact)) if sort == BOOL else f"({exact} : {self.type(sort)})"

    def _table(self, table: Table, sort: Sort) -> str:
        sources: list[Sort] = []
        while sort.kind == "function":
            source, sort = sort.parts
            sources.append(REAL if source.is_scalar else source)
        names, body = [self.names.fresh("x") for _ in sources], self.value(table.otherwise, sort)
        for row, result in reversed(table.rows):
            matches = (f"{name} = {self.value(v, s)}" for name, v, s in zip(names, row, sources, strict=True))
            body = f"if {' ∧ '.join(matches)} then {self.value(result, sort)} else {body}"
        return f"(fun {' '.join(names)} => {body})"


def _exact(value: Term) -> fmpq | bool:
    try:
        exact = Evaluator({}).value(value)
    except Unknown:
        exact = None
    if not isinstance(exact, fmpq | bool):
        raise NotExportable("its counterexample is not rational")
    return exact


def _dimension(values: list[Value]) -> int:
    cells = [cell for v in values if isinstance(v, Table) for row, result in v.rows for cell in (*row, result)]
    others = [value.otherwise if isinstance(value, Table) else value for value in values]
    return max((len(value) for value in (*cells, *others) if isinstance(value, tuple)), default=1) or 1


def refutation(statement: Statement, names: tuple[Term, ...], point: Point) -> Exported:
    """The negation of `statement`, which is for all `names`."""
    for part in subterms(statement.formula):
        if part.op in _IRRATIONAL:
            raise NotExportable(f"it has {_IRRATIONAL[part.op]}")
    body = instantiate("forall", statement.formula, names)
    if not all(_is_bounded(part) for part in subterms(body) if part.op == "forall"):
        raise NotExportable("it has a ∀ that no evaluation can decide")
    printer = _RationalPrinter(_dimension(list(point.values())))
    claim = indent(layout(statement, printer), "      ").lstrip()
    values = " ".join(printer.value(point.get(name), name.sort) for name in names)
    proof = f"fun holds => absurd (holds {values}) (by decide +kernel)"
    return Exported(statement, f"theorem {quoted(statement.label)} :\n    ¬ {claim} :=\n  {proof}", at_rationals=True)


def _is_bounded(formula: Term) -> bool:
    """Whether it begins: for all integers k, if low ≤ k and k ≤ high."""
    (function,), index = formula.args, bound(0, INTEGER)
    body = function.args[0]
    if function.data != INTEGER or body.op != "or" or [part.op for part in body.args[:2]] != ["lt", "lt"]:
        return False
    (below, low), (high, above) = body.args[0].args, body.args[1].args
    return below is above is index and index not in low.loose | high.loose
