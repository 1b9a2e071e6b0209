"""The laws of expectation that a step needs, at its own integrands.

Linearity acts on a sum as it is written, so each integrand is first multiplied out. That is only a proposal:
the prover has to show that it changes nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any

import sympy as sp

from ..symbolic.kernel.sorts import REAL, Sort, space
from ..symbolic.statements import expectations
from ..symbolic.statements.declarations import inner, lambda_, norm
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import Name, build
from ..theory.facts import Citation, CitedFact, prefix
from .grammar import OUTCOME

_MOST_TERMS = 60
Monomial = tuple[list[Any], Any]  # scalar factors, and a vector or None


@cache
def _law(name: str, sort: Sort = REAL) -> CitedFact:
    value = Name("v", sort)
    statements = {
        "linearity": lambda: expectations.is_linear(OUTCOME, value),
        "monotonicity": lambda: expectations.is_monotone(OUTCOME),
        "congruence": lambda: expectations.respects_equality(OUTCOME, value),
        "jensen": lambda: expectations.jensen_for_norms(OUTCOME, value),
    }
    return CitedFact(f"expectation/{name}", statements[name]())


class Moments:
    def __init__(self, claim: Any, facts: Sequence[Any]) -> None:
        """`facts` are the assumptions, as taken at the step's own points."""
        self._claim = claim
        means = list(dict.fromkeys(mean for statement in (claim, *facts) for mean in _means(statement)))
        pointwise = [body for names, body in map(prefix, facts) if OUTCOME in names]
        self._definitions = {fact.args[0]: fact.args[1] for fact in pointwise if _is_definition(fact)}
        self._squared: dict[Any, None] = {}
        self._is_simple = all(map(_is_definition, pointwise))
        self.citations = [Citation(_law("linearity", space()))] if means else []
        for mean in means:
            self._expand(mean.args[1], mean.args[2].args[1])
        for value in self._squared:
            self.citations.append(_law("jensen", _sort(value)).at(means[0].args[1], lambda_(OUTCOME, value)))
        self.needs_a_model = bool(means) and (not self._is_simple or len(self._squared) > 1)

    def _expand(self, law: Any, body: Any) -> None:
        monomials = _Expansion(self._definitions).of(body)
        if len(monomials) > _MOST_TERMS:
            self._is_simple = False
            return
        expanded = reduce(lambda left, right: left + right, map(self._written, monomials))
        if term_of(expanded) is not term_of(body):
            fact = _law("congruence", _sort(body))
            self.citations.append(fact.at(law, lambda_(OUTCOME, body), lambda_(OUTCOME, expanded)))

    def _written(self, monomial: Monomial) -> Any:
        """As a fixed coefficient times a random core, whose factors are in one order whatever the author's."""
        scalars, vector = monomial
        random = sorted(filter(_is_random, scalars), key=str)
        fixed = [factor for factor in scalars if not _is_random(factor)]
        if len(random) == 2 and random[0] == random[1]:
            random = [build("pow", random[0], 2)]
        core = [*random, *([] if vector is None else [vector])]
        self._classify([part for part in core if _is_random(part)])
        parts = [_product(part) for part in (fixed, core) if part]
        return _product(parts)

    def _classify(self, core: list[Any]) -> None:
        """A mean and one second moment can have any values that Jensen's inequality allows. Other moments cannot."""
        if len(core) == 1 and core[0].op == "pow" and core[0].args[1] == 2:
            base = core[0].args[0]
            self._squared[base.args[0] if base.op == "norm" else base] = None
            core = [base.args[0] if base.op == "norm" else base]
        elif len(core) == 1 and core[0].op == "inner":
            core = list(filter(_is_random, core[0].args))
        is_name = all(part.op == "call" and not any(map(_is_random, part.args[:-1])) for part in core)
        self._is_simple &= len(core) <= 1 and is_name and all(part.args[-1] == OUTCOME for part in core)

    def pointwise(self) -> list[Citation]:
        """Monotonicity, for an inequality that holds even with its expectations taken off."""
        means, claim = list(_means(self._claim)), self._claim
        if not means or claim.op not in ("le", "ge", "eq") or not term_of(claim.args[0]).sort.is_scalar:
            return []
        sides = [lambda_(OUTCOME, _stripped(side)) for side in claim.args]
        orders = {"le": [sides], "ge": [sides[::-1]], "eq": [sides, sides[::-1]]}[claim.op]
        return [_law("monotonicity").at(means[0].args[1], *order) for order in orders]


class _Expansion:
    def __init__(self, definitions: dict[Any, Any]) -> None:
        self._definitions = definitions

    def of(self, node: Any) -> list[Monomial]:
        if node in self._definitions:
            others = {name: value for name, value in self._definitions.items() if name != node}
            return _Expansion(others).of(self._definitions[node])
        op, args = node.op if _is_random(node) else "", node.args
        if op == "add":
            return [monomial for arg in args for monomial in self.of(arg)]
        if op == "neg":
            return _times([([sp.S.NegativeOne], None)], self.of(args[0]))
        if op == "div" and not _is_random(args[1]):
            return _times([([build("div", 1, args[1])], None)], self.of(args[0]))
        if op in ("mul", "inner"):
            return reduce(_times, map(self.of, args))
        if op == "pow" and args[1] == 2:
            base = self.of(args[0].args[0] if args[0].op in ("norm", "abs") else args[0])
            return _times(base, base)
        return [([], node)] if term_of(node).sort.is_vector else [([node], None)]


def _times(left: list[Monomial], right: list[Monomial]) -> list[Monomial]:
    """Two vectors meet in an inner product."""
    result: list[Monomial] = []
    for first, u in left[: _MOST_TERMS + 1]:
        for second, v in right[: _MOST_TERMS + 1]:
            if u is None or v is None:
                result.append(([*first, *second], v if u is None else u))
            else:
                result.append(([*first, *second, norm(u) ** 2 if u == v else inner(*sorted((u, v), key=str))], None))
    return result


def _product(factors: list[Any]) -> Any:
    return reduce(lambda left, right: build("mul", left, right), factors)


def _sort(node: Any) -> Sort:
    return sort if (sort := term_of(node).sort).is_vector else REAL


def _is_random(node: Any) -> bool:
    return OUTCOME in node.free_symbols


def _is_definition(fact: Any) -> bool:
    return bool(fact.op == "eq" and getattr(fact.args[0], "op", "") == "call" and fact.args[0].args[-1] == OUTCOME)


def _is_mean(node: Any) -> bool:
    return getattr(node, "op", "") == "call" and term_of(node.args[0]).op == "constant" and node.args[0].name == "E"


def _means(node: Any) -> Iterator[Any]:
    """Those that are under no sum or quantifier."""
    if _is_mean(node):
        yield node
    elif getattr(node, "op", "lambda") != "lambda":
        for arg in node.args:
            yield from _means(arg)


def _stripped(node: Any) -> Any:
    if _is_mean(node):
        return node.args[2].args[1]
    return node.func(*map(_stripped, node.args)) if list(_means(node)) else node
