"""Formulas in Z3's polynomial arithmetic, such that every point that satisfies them gives a model.

So `unsat` means that the formulas are contradictory, if Z3 is right. Nothing is left to Z3's own meaning of
division, powers or roots: each is an unknown, tied to its arguments only where it is defined.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations
from typing import Any, TypeAlias

from ..symbolic.kernel.binding import replace
from ..symbolic.kernel.errors import TooLarge
from ..symbolic.kernel.logic import all_of, conjuncts
from ..symbolic.kernel.sorts import BOOL, NATURAL, REAL
from ..symbolic.kernel.terms import Term, variables
from ..symbolic.search.budget import Budget
from ..symbolic.search.solvers import z3

MAX_POWER = 64  # a higher power or root is an unknown
_MAX_CONGRUENT = 12  # values of one function that are compared in pairs
_SHARE = 0.9  # of the time left, so that the answer arrives before the deadline
_MINORS = {2: 16, 3: 8, 4: 5}  # by order, the most vectors for which the principal minors are stated
Vector: TypeAlias = dict[Any, Any]  # coefficients, by axis or by vector atom

_DIRECT: dict[str, Callable[..., Any]] = {
    "add": lambda *parts: reduce(operator.add, parts), "mul": lambda *parts: reduce(operator.mul, parts),
    "neg": operator.neg, "abs": lambda x: z3.If(x >= 0, x, -x), "max": lambda x, y: z3.If(x >= y, x, y),
    "min": lambda x, y: z3.If(x <= y, x, y), "if": lambda *parts: z3.If(*parts),
    "lt": operator.lt, "le": operator.le,
    "and": lambda *parts: z3.And(parts), "or": lambda *parts: z3.Or(parts),
    "untrue": lambda x: z3.Not(x), "whole": lambda x: z3.IsInt(x),
}  # fmt: skip


class Encoding:
    """With a `dimension`, vectors have that many coordinates. With none, inner products are the unknowns."""

    def __init__(self, facts: Sequence[Term], dimension: int | None = None) -> None:
        self.dimension = dimension
        self.is_faithful = True  # every model is a point, as no operation was left uninterpreted
        self._values: dict[Term, Any] = {}
        self._atoms: list[Term] = []
        self._gram: dict[tuple[int, int], Any] = {}
        self._calls: dict[tuple[str, Term | None, int], list[Term]] = {}
        self._has_integers = False
        self.constraints: list[Any] = []
        self.constraints += [self.value(fact) for fact in facts]
        self._add_congruences()
        self._add_minors()

    def solver(self, seconds: float) -> Any:
        solver = z3.Solver() if self._has_integers else z3.SolverFor("QF_NRA")
        solver.set("timeout", max(1, int(1000 * min(seconds, 1e6))))
        solver.add(self.constraints)
        return solver

    def value(self, part: Term) -> Any:
        if part not in self._values:
            self._values[part] = self._vector(part) if part.sort.is_vector else self._scalar(part)
        return self._values[part]

    def _scalar(self, part: Term) -> Any:
        op, args = part.op, part.args
        self._has_integers |= op == "whole"
        if op in _DIRECT:
            return _DIRECT[op](*map(self.value, args))
        match op:
            case "number":
                return z3.RealVal(str(part.data))
            case "eq" | "ne" if args[0].sort.is_scalar or args[0].sort.is_vector:
                return self._equal(*args) if op == "eq" else z3.Not(self._equal(*args))
            case "div":
                return self._quotient(*map(self.value, args))
            case "sqrt":
                return self._root(self.value(args[0]), 2)
            case "inner":
                return self._inner(*map(self.value, args))
            case "norm":
                return self._root(self._square(self.value(args[0])), 2)
            case "pow" if args[1].op == "number" and max(abs(args[1].data.p), args[1].data.q) <= MAX_POWER:
                return self._power(args[0], int(args[1].data.p), int(args[1].data.q))
        return self._unknown(part)

    def _quotient(self, top: Any, bottom: Any) -> Any:
        if z3.is_rational_value(bottom) and bottom.as_fraction():
            return top / bottom
        quotient = z3.FreshReal()
        self.constraints.append(z3.Implies(bottom != 0, quotient * bottom == top))
        return quotient

    def _root(self, power: Any, degree: int) -> Any:
        root = z3.FreshReal()
        self.constraints.append(z3.Implies(power >= 0, z3.And(root >= 0, z3.Product([root] * degree) == power)))
        return root

    def _power(self, base: Term, top: int, bottom: int) -> Any:
        if base.op == "norm" and bottom == 1 and top % 2 == 0:
            factor, top = self._square(self.value(base.args[0])), top // 2
        else:
            factor = self.value(base) if bottom == 1 else self._root(self.value(base), bottom)
        power = reduce(operator.mul, [factor] * abs(top), z3.RealVal(1))
        if bottom > 1:  # a negative base has no root, and its powers need not be those of one number
            power = z3.If(self.value(base) >= 0, power, z3.FreshReal())
        return power if top >= 0 else self._quotient(z3.RealVal(1), power)

    def _unknown(self, part: Term) -> Any:
        self._note(part)
        if part.sort == BOOL:
            return z3.FreshBool()
        self._has_integers |= part.sort != REAL
        value = z3.FreshReal() if part.sort == REAL else z3.ToReal(z3.FreshInt())
        if part.sort == NATURAL:
            self.constraints.append(value >= 0)
        if part.op == "exp":
            self.constraints.append(value > 0)
        return value

    def _note(self, part: Term) -> None:
        """Records that `part` is left uninterpreted."""
        self.is_faithful &= part.op == "variable"
        inputs = _inputs(part)
        if inputs and all(arg.sort.is_scalar or arg.sort.is_vector for arg in inputs):
            self._calls.setdefault((part.op, part.args[0] if part.op == "apply" else None, len(inputs)), []).append(
                part
            )

    def _vector(self, part: Term) -> Vector:
        args = part.args
        match part.op:
            case "zero":
                return {}
            case "add":
                return _combine([(1, self.value(arg)) for arg in args])
            case "neg":
                return _combine([(-1, self.value(args[0]))])
            case "mul":
                factor = z3.Product([self.value(arg) for arg in args if arg.sort.is_scalar])
                return _combine([(factor, self.value(arg)) for arg in args if arg.sort.is_vector])
            case "if":
                weights = z3.If(self.value(args[0]), z3.RealVal(1), 0), z3.If(self.value(args[0]), z3.RealVal(0), 1)
                return _combine([(weight, self.value(arg)) for weight, arg in zip(weights, args[1:], strict=True)])
            case "div":
                top, bottom = map(self.value, args)
                quotient = _combine([(self._quotient(z3.RealVal(1), bottom), top)])
                if self.dimension or (args[1].op == "number" and args[1].data):
                    return quotient
                return _combine([(1, quotient), (z3.If(bottom == 0, z3.RealVal(1), 0), {part: z3.RealVal(1)})])
        self._note(part)
        self._atoms.append(part)
        if self.dimension is None:
            return {part: z3.RealVal(1)}
        return {
            axis: z3.FreshReal() for axis in range(min(self.dimension, len(self._atoms)))
        }  # turned to be triangular

    def _product(self, left: Term, right: Term) -> Any:
        key = min(id(left), id(right)), max(id(left), id(right))
        if key not in self._gram:
            self._gram[key] = z3.FreshReal()
        return self._gram[key]

    def _inner(self, left: Vector, right: Vector) -> Any:
        if self.dimension:
            parts = [left[axis] * right[axis] for axis in left if axis in right]
        else:
            parts = [a * b * self._product(u, v) for u, a in left.items() for v, b in right.items()]
        return z3.simplify(z3.Sum([z3.RealVal(0), *parts]))

    def _square(self, vector: Vector) -> Any:
        square = self._inner(vector, vector)
        if self.dimension is None:
            self.constraints.append(square >= 0)
        return square

    def _equal(self, left: Term, right: Term) -> Any:
        if not left.sort.is_vector:
            return self.value(left) == self.value(right)
        difference = _combine([(1, self.value(left)), (-1, self.value(right))])
        return z3.And([c == 0 for c in difference.values()]) if self.dimension else self._square(difference) == 0

    def _add_congruences(self) -> None:
        pairs = [pair for calls in self._calls.values() for pair in combinations(calls[:_MAX_CONGRUENT], 2)]
        for first, second in pairs:
            same = [self._equal(a, b) for a, b in zip(_inputs(first), _inputs(second), strict=True)]
            self.constraints.append(z3.Implies(z3.And(same), self._equal(first, second)))

    def _add_minors(self) -> None:
        for sort in dict.fromkeys(atom.sort for atom in self._atoms) if self.dimension is None else ():
            atoms = [atom for atom in self._atoms if atom.sort == sort]
            for order in (1, *(order for order, most in _MINORS.items() if len(atoms) <= most)):
                self.constraints += [self._minor(rows, rows) >= 0 for rows in combinations(atoms, order)]

    def _minor(self, rows: tuple[Term, ...], columns: tuple[Term, ...]) -> Any:
        if len(rows) == 1:
            return self._product(rows[0], columns[0])
        rest = [self._minor(rows[1:], columns[:k] + columns[k + 1 :]) for k in range(len(columns))]
        return z3.Sum([(-1) ** k * self._product(rows[0], column) * rest[k] for k, column in enumerate(columns)])


def _inputs(part: Term) -> tuple[Term, ...]:
    return part.args[1:] if part.op == "apply" else part.args


def _combine(parts: Sequence[tuple[Any, Vector]]) -> Vector:
    result: Vector = {}
    for factor, vector in parts:
        for key, coefficient in vector.items():
            result[key] = result[key] + factor * coefficient if key in result else factor * coefficient
    return result


def _without_definitions(facts: Sequence[Term]) -> list[Term]:
    """Each vector variable that an equation defines is replaced by its definition."""
    remaining = list(conjuncts(all_of(facts)))
    for position in range(len(remaining)):
        fact = remaining[position]
        for name, value in (fact.args, fact.args[::-1]) if fact.op == "eq" and fact.args[0].sort.is_vector else ():
            if name.op == "variable" and name not in variables(value):
                remaining = [replace(other, {name: value}) for other in remaining]
                break
    return remaining


def z3_says_contradictory(facts: Sequence[Term], budget: Budget) -> bool:
    """Whether Z3 finds, in the time left, that no point of any dimension satisfies `facts`."""
    if not budget.seconds:
        return False
    try:
        encoding = Encoding(_without_definitions(facts))
    except TooLarge:
        return False
    return bool(encoding.solver(_SHARE * budget.seconds).check() == z3.unsat)
