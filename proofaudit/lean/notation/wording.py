"""What the kernel forgets of a statement and a reader wants back: names, and which disjunctions were written so."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

import sympy as sp

from ...symbolic.kernel.logic import any_of, conjuncts, negate
from ...symbolic.kernel.meaning import holds
from ...symbolic.kernel.sorts import Sort
from ...symbolic.kernel.terms import Term, make, variable, variables
from ...symbolic.statements.lowering import term_of
from ...symbolic.statements.nodes import Expression

_STEMS = {"natural": "nmk", "integer": "kij", "function": "fg", "statement": "PQ"}


class Wording:
    """It changes how a formula reads, and never what it means."""

    def __init__(self, *written: Expression, labelled: Mapping[str, Expression] | None = None) -> None:
        self._binders: dict[Term, str] = {}
        self._by_sort: dict[Sort, dict[str, None]] = {}
        self._disjunctions: set[Term] = set()
        self.labels = {
            part: label for label, entry in (labelled or {}).items() for part in conjuncts(holds(term_of(entry)))
        }
        for statement in written:
            for node in sp.preorder_traversal(statement):
                self._note(node)

    def _note(self, node: Expression) -> None:
        op = getattr(node, "op", "")
        if op == "or" or isinstance(node, sp.Or):
            self._disjunctions.add(any_of(map(holds, term_of(node).args)))
        elif op in ("forall", "exists", "sum", "lambda"):
            name = (node if op == "lambda" else node.args[0]).args[0].name
            function = node.term if op == "lambda" else (node.term if op == "sum" else holds(node.term)).args[0]
            if name[0].isalpha():  # not a placeholder, such as the dot in f(·)
                self._binders[function] = name
                self._by_sort.setdefault(function.data, {})[name] = None

    def variable_for(self, function: Term) -> Term:
        """A variable to stand for the argument of a `lambda`, whose name is not free in it."""
        taken = {name.data for name in variables(function)}
        return variable(next(name for name in self._candidates(function) if name not in taken), function.data)

    def _candidates(self, function: Term) -> Iterator[str]:
        if function in self._binders:
            yield self._binders[function]
        yield from self._by_sort.get(function.data, ())
        stems = _STEMS.get(function.data.kind, "xyz")
        yield from stems
        yield from (f"{stems[0]}_{number}" for number in count(1))

    def implication(self, formula: Term) -> tuple[Term, Term] | None:
        """The condition and the rest, if `formula` is best read as an implication."""
        if formula.op != "or" or len(formula.args) < 2 or formula in self._disjunctions:
            return None
        return negate(formula.args[0]), tail(formula)


def tail(connective: Term) -> Term:
    """A conjunction or disjunction without its first part, which is how Lean nests them."""
    rest = connective.args[1:]
    return rest[0] if len(rest) == 1 else make(connective.op, *rest)
