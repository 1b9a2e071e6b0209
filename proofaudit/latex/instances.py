"""Takes the general assumptions at a step's own indices and points, as the author does without saying so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from ..symbolic.kernel.binding import apply, replace
from ..symbolic.kernel.sorts import INTEGER, NATURAL
from ..symbolic.kernel.terms import Term, number, subterms, variables
from ..symbolic.kernel.verdicts import Point
from ..symbolic.statements.declarations import forall
from ..symbolic.statements.lifting import lift
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import Name
from ..theory.facts import Assumption, Citation, prefix
from ..witnesses import values_at
from .grammar import OUTCOME

_MOST_INSTANCES, _LONGEST_GAP = 40, 2


class Instances:
    def __init__(self, general: Sequence[Assumption], particular: Sequence[Term], claim: Term) -> None:
        self.citations: list[Citation] = []
        self._known = [claim, *particular]
        self._is_complete = True
        self._rules = [_Rule(fact) for fact in general]
        self._own = _indices(claim, self._rules)
        self._ends = [*self._own, *_indices_in(particular, self._rules)]
        self._taken: dict[_Rule, list[Term]] = {}
        for rule in self._rules:
            self._take(rule, of_indices_alone=True)
        points = list(self._known)
        for rule in self._rules:
            self._take(rule, of_indices_alone=False, points=points)

    def _take(self, rule: _Rule, of_indices_alone: bool, points: Sequence[Term] = ()) -> None:
        if all(name.term.sort.fits(INTEGER) for name in rule.names) != of_indices_alone:
            return
        if rule.needs_matching:
            self._is_complete &= rule.functions.isdisjoint(variables(*points))
            return
        choices = [self._values(rule, name.term, points) for name in rule.names]
        for count, values in enumerate(product(*choices)):
            if count == _MOST_INSTANCES:
                self._is_complete = False
                return
            if not (rule.is_about_pairs and values[-1] is values[-2]):
                self.citations.append(Citation(rule.fact, tuple(zip(rule.names, map(lift, values), strict=True))))
                self._known.append(replace(rule.body, {n.term: v for n, v in zip(rule.names, values, strict=True)}))
                self._taken.setdefault(rule, []).extend(values[:1])

    def _values(self, rule: _Rule, name: Term, points: Sequence[Term]) -> list[Term]:
        if offsets := rule.offsets.get(name):
            tops = [top for index in self._ends for top in self._down_from(index)]
            values = [_shifted(top, -max(offsets)) for top in tops]
        elif name.sort.fits(INTEGER):
            values = [*self._own, *variables(self._known[0])]
        else:
            calls = [part for part in subterms(*points) if part.op == "apply" and rule.functions & set(_heads(part))]
            places = rule.places.get(name) or {place for call in calls for place in range(1 - len(call.args), 0)}
            values = [call.args[place] for call in calls for place in sorted(places) if -place < len(call.args)]
            hidden = [value for value in values if value.loose and value.op != "bound"]  # under a sum or a mean
            self._is_complete &= not any(value.sort == name.sort for value in hidden)
            if name not in rule.places:  # nothing says where to take it
                values += [part for part in subterms(points[0]) if part.op in ("variable", "apply")]
        return [value for value in dict.fromkeys(values) if not value.loose and value.sort.fits(name.sort)]

    def _down_from(self, index: Term) -> list[Term]:
        """`index`, and those that lie between it and another just below."""
        gaps = [gap for gap in range(1, _LONGEST_GAP + 2) if _shifted(index, -gap) in self._ends]
        return [_shifted(index, -gap) for gap in range(max(gaps, default=1))]

    def cover(self, point: Point) -> bool:
        """Whether, at `point`, each rule has been taken at every index from the step's lowest to its highest."""
        ends = _numbers(self._ends, point)
        for rule in self._rules if ends else ():
            if rule.names and (offsets := rule.offsets.get(rule.names[0].term)):
                needed = range(max(0, min(ends) - min(offsets)), max(ends) - max(offsets) + 1)
                is_recurrence = len(offsets) > 1 or any(
                    len(other) > 1 for r in self._rules for other in r.offsets.values()
                )
                taken = set(_numbers(self._taken.get(rule, []), point))
                if (is_recurrence or self._sums) and not all(index in taken for index in needed):
                    return False
        return self._is_complete

    @property
    def _sums(self) -> bool:
        return any(part.op == "sum" for part in subterms(self._known[0]))


class _Rule:
    """A general assumption. One about random names stays general in the outcome."""

    def __init__(self, fact: Assumption) -> None:
        names, body = prefix(fact.statement)
        self.fact, self.names, self.body = fact, [name for name in names if name != OUTCOME], term_of(body)
        own = [name.term for name in self.names]
        self.offsets: dict[Term, set[int]] = {}  # for an index `t`, each `c` of an `x[t + c]`
        self.places: dict[Term, set[int]] = {}  # for an argument, its positions from the end
        self.sequences: set[Term] = set()
        self.functions: set[Term] = set()
        for call in (part for part in subterms(self.body) if part.op == "apply"):
            for place, argument in enumerate(call.args[1:], 1 - len(call.args)):
                base, offset = _parts(argument)
                if base in own and base.sort.fits(INTEGER):
                    self.offsets.setdefault(base, set()).add(offset)
                    self.sequences.update(_heads(call))
                elif not argument.sort.parts and not set(own).isdisjoint(variables(argument)):
                    self.places.setdefault(argument, set()).add(place)
                    self.functions.update(_heads(call))
        # It speaks of `f(x + y)`, say, and the prover finds such terms for itself.
        self.needs_matching = not all(name.sort.fits(INTEGER) for name in own) and not set(self.places) <= set(own)
        self.is_about_pairs = list(self.places.values()) == [{-1}, {-1}] and set(self.places) == set(own[-2:])


def over_integers(fact: Any, claim: Term) -> Any:
    """A rule for all natural `t` cannot be taken at `t - 1`, but the same rule for all integers `t >= 0` can."""
    if not isinstance(fact, Assumption):
        return fact
    names, body = prefix(fact.statement)
    if len(names) != 1 or names[0].term.sort != NATURAL or any(part.op == "sum" for part in subterms(claim)):
        return fact
    if all(index.sort == NATURAL for index in _indices(claim, [_Rule(fact)])):
        return fact
    whole = Name(names[0].name, INTEGER)
    return Assumption(fact.label, forall(whole, body.xreplace({names[0]: whole}), where=whole >= 0), fact.place)


def _heads(call: Term) -> list[Term]:
    """The function applied; or for an operator such as a gradient, those that it acts on."""
    if call.args[0].op != "constant":
        return [call.args[0]]
    return [name for name in variables(call.args[1]) if name.sort.parts]


def _indices_in(formulas: Sequence[Term], rules: Sequence[_Rule]) -> list[Term]:
    return [index for formula in formulas for index in _indices(formula, rules)]


def _indices(formula: Term, rules: Sequence[_Rule]) -> list[Term]:
    """Those of the sequences that some rule is about. A sum has the indices of its first and last terms."""
    sequences = set().union(*(rule.sequences for rule in rules))
    found = [
        _shifted(argument, 0)
        for call in _closed_calls(formula)
        if call.args[0] in sequences
        for argument in call.args[1:]
        if argument.sort.fits(INTEGER) and not argument.loose
    ]
    return list(dict.fromkeys(found))


def _closed_calls(formula: Term) -> Iterator[Term]:
    for part in subterms(formula):
        if part.op == "apply":
            yield part
        elif part.op == "sum" and not part.loose:
            for limit in part.args[1:]:
                yield from (inner for inner in subterms(apply(part.args[0], limit)) if inner.op == "apply")


def _parts(index: Term) -> tuple[Term, int]:
    """`t + 2` as `t` and 2."""
    offset = 0
    while index.op == "add" and len(index.args) == 2 and index.args[1].op == "number" and index.sort.fits(INTEGER):
        index, offset = index.args[0], offset + int(index.args[1].data.p)
    return index, offset


def _shifted(index: Term, by: int) -> Term:
    base, offset = _parts(index)
    if base.op == "number":
        return number(base.data + offset + by)
    return base + (offset + by) if offset + by else base


def _numbers(indices: Sequence[Term], point: Point) -> list[int]:
    values: Any = values_at(point, {str(position): index for position, index in enumerate(indices)}).values()
    return [int(value) for value in values if value is not None]
