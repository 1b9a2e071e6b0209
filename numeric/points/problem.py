"""Rids formulas of functions, sets and quantifiers, so that the searches see only scalars and vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from ...symbolic.kernel.binding import rebuild
from ...symbolic.kernel.errors import Rejected
from ...symbolic.kernel.evaluation import Evaluator
from ...symbolic.kernel.intervals import Unknown, form
from ...symbolic.kernel.logic import FALSE, TRUE
from ...symbolic.kernel.sorts import BOOL, NATURAL, Sort
from ...symbolic.kernel.terms import Term, le, subterms
from ...symbolic.kernel.verdicts import Point, Value, evaluator, satisfy
from .binders import BINDERS, counted, lengths, unrolled
from .cases import pruned
from .signs import Signs
from .tables import Tables, result_of

_ABSTRACT = frozenset(["apply", "forall", "exists"])


def problems(facts: Sequence[Term], focus: Sequence[Term], count: int) -> Iterator[Problem]:
    """One problem; or up to `count`, if a sum over an unknown sequence must be given a length."""
    parts = list(subterms(*facts, *focus))
    for fixed in islice(lengths([*facts, *focus], parts), count):
        problem = Problem(facts, focus, parts, fixed)
        if FALSE not in problem.formulas:
            yield problem


class Problem:
    """`formulas` are about `names` alone, and begin with `facts`. Where they hold, so do the original ones."""

    def __init__(
        self, facts: Sequence[Term], focus: Sequence[Term], parts: Sequence[Term], fixed: Mapping[Term, Term]
    ) -> None:
        self._original, self._fixed, self._done = [*facts, *focus], fixed, dict(fixed)
        self._variables = [part for part in parts if part.op == "variable"]
        self.tables = Tables()
        self.names = [name for name in self._variables if _is_plain(name.sort) and name not in fixed]
        if len(self.names) < len(self._variables) or any(part.op in _ABSTRACT for part in parts):
            facts, focus = ([self._plain(formula) for formula in formulas] for formulas in (facts, focus))
            self.names += self.tables.names
            parts = list(subterms(*facts, *focus))
        facts = [*(le(0, name) for name in self.names if name.sort == NATURAL), *_flattened(facts)]
        focus = list(_flattened(focus))
        self.signs = Signs([*facts, *focus])
        self.facts = pruned(facts, self.signs)
        self.formulas = [*self.facts, *pruned(focus, self.signs)]
        self.size = len(parts)
        self.loops = [part for part in parts if part.op in ("sum", "pow") and _is_loop(part)]

    def _plain(self, part: Term) -> Term:
        if part not in self._done:
            self._done[part] = self._convert(part)
        return self._done[part]

    def _convert(self, part: Term) -> Term:
        if part.op == "variable" and part.sort == BOOL:
            return self.tables.cell(part, (), BOOL)
        if part.op in BINDERS and (written_out := unrolled(part, self._fixed)) is not None:
            return self._plain(written_out)
        if part.op in ("forall", "exists"):
            return self._plain(counted(part))
        args = tuple(map(self._plain, part.args))
        if part.op != "apply":
            return part if args == part.args else rebuild(part, args)
        is_tabular = all(_is_plain(arg.sort) for arg in args[1:]) and (_is_plain(part.sort) or part.sort == BOOL)
        if is_tabular and args[0].op == "variable" and not part.loose:
            return self.tables.cell(args[0], args[1:], part.sort)
        return part

    def confirmed(self, values: Mapping[Term, Value], dimension: int) -> Point | None:
        """The point that the `values` of `names` stand for, if the kernel accepts it."""
        known = {**values, **self._fixed}
        try:
            if functions := [name for name in self._variables if name not in known]:
                exact = partial(_exact, evaluator(known))
                for name in functions:
                    if result_of(name.sort).kind != "object":
                        known[name] = self.tables.value(name, exact, dimension)
            return satisfy(self._original, {name: known[name] for name in self._variables if name in known}).point
        except (Rejected, Unknown):
            return None


def _exact(at: Evaluator, part: Term) -> Value:
    value = at.value(part)
    if part.sort == BOOL:
        return TRUE if value else FALSE
    return tuple(map(form, value)) if part.sort.is_vector else form(value)


def _is_plain(sort: Sort) -> bool:
    return sort.is_scalar or sort.is_vector


def _is_loop(part: Term) -> bool:
    """Whether the cost of a sum or a power depends on the point."""
    return not part.loose and (part.op == "sum" or part.args[1].op != "number")


def _flattened(formulas: Iterable[Term]) -> Iterator[Term]:
    for formula in formulas:
        yield from _flattened(formula.args) if formula.op == "and" else [formula]
