"""The value of a term, and the truth of a formula, at a point or on a box."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from flint import fmpq

from . import intervals
from .binding import replace
from .errors import TooLarge
from .intervals import Interval, Number, Unknown
from .limits import STEP, spend
from .ring import Ring
from .sorts import BOOL
from .terms import Term, le, make, ne, number, product, subterms

MAX_SUMMANDS = 400_000
_SCALAR: dict[str, Callable[..., Number]] = {
    "add": intervals.add, "mul": lambda *factors: reduce(intervals.mul, factors), "neg": intervals.neg,
    "div": intervals.div, "pow": intervals.power, "sqrt": intervals.sqrt, "exp": intervals.exp, "log": intervals.log,
    "abs": intervals.absolute, "max": intervals.maximum, "min": intervals.minimum, "pi": intervals.pi,
}  # fmt: skip
_SIGNS = {"lt": {1}, "le": {0, 1}, "eq": {0}, "ne": {-1, 1}}


@dataclass(frozen=True)
class Table:
    """A function: the value in the first row whose arguments match, and `otherwise` if there is none."""

    rows: tuple[tuple[tuple[Any, ...], Any], ...]
    otherwise: Any


class Evaluator:
    """Scalars are `Number`s, vectors are tuples of `dimension` of them, and formulas are bools.

    Whatever is not certain raises `Unknown`.
    """

    def __init__(self, values: Mapping[Term, Any], dimension: int = 0) -> None:
        self._values = dict(values)
        self._origin = (fmpq(0),) * dimension
        self._summands = 0

    def value(self, part: Term, indices: tuple[fmpq, ...] = ()) -> Any:
        if part.loose:
            return indices[part.data] if part.op == "bound" else self._compute(part, indices)
        if part not in self._values:
            self._values[part] = self._compute(part, ())
        return self._values[part]

    def _compute(self, part: Term, indices: tuple[fmpq, ...]) -> Any:
        op, args = part.op, part.args
        spend(STEP * (1 + len(args)) * (1 + len(self._origin) // 4))
        match op:
            case "number":
                return part.data
            case "zero":
                return self._origin
            case "lambda":
                raise Unknown
            case "and" | "or":
                return self._connect(op, [(arg, indices) for arg in args])
            case "forall" | "exists":
                return self._connect("and" if op == "forall" else "or", self._bounded(part, indices))
            case "if":
                return self.value(args[1] if self.value(args[0], indices) else args[2], indices)
            case "sum":
                summands = [self.value(args[0].args[0], (k, *indices)) for k in self._range(args[1], args[2], indices)]
                return self._arithmetic("add", part, summands or [self._origin if part.sort.is_vector else fmpq(0)])
        values = [self.value(arg, indices) for arg in args]
        match op:
            case "lt" | "le" | "eq" | "ne":
                return _compare(op, *values)
            case "untrue":
                return not values[0]
            case "whole" if isinstance(values[0], fmpq):
                return values[0].q == 1
            case "whole" if values[0].low.floor() == values[0].high.floor() and not values[0].low.is_integer():
                return False
            case "apply" if isinstance(values[0], Table):
                matching = (value for row, value in values[0].rows if _all_equal(row, values[1:]))
                return next(matching, values[0].otherwise)
            case "inner":
                return intervals.add(*map(intervals.mul, *values))
            case "norm":
                return intervals.sqrt(_squared_length(values[0]))
            case "pow" if args[0].op == "norm" and args[1].op == "number" and args[1].data == 2:
                return _squared_length(self.value(args[0].args[0], indices))
        if op not in _SCALAR:
            raise Unknown
        return self._arithmetic(op, part, values)

    def _arithmetic(self, op: str, part: Term, values: list[Any]) -> Any:
        if not part.sort.is_vector:
            return _SCALAR[op](*(_settled(value) for value in values) if op in _GUARDED else values)
        columns = [value if isinstance(value, tuple) else (value,) * len(self._origin) for value in values]
        return tuple(_SCALAR[op](*row) for row in zip(*columns, strict=True))

    def _connect(self, op: str, parts: list[tuple[Term, tuple[fmpq, ...]]]) -> bool:
        decisive, uncertain = op == "or", False
        for part, indices in parts:
            try:
                if self.value(part, indices) == decisive:
                    return decisive
            except Unknown:
                uncertain = True
        if uncertain:
            raise Unknown
        return not decisive

    def _range(self, low: Term, high: Term, indices: tuple[fmpq, ...]) -> list[fmpq]:
        first, last = self.value(low, indices), self.value(high, indices)
        if not (isinstance(first, fmpq) and isinstance(last, fmpq)):
            raise Unknown
        count = max(0, int(last.floor() - first.ceil()) + 1)
        self._summands += count
        if self._summands > MAX_SUMMANDS:
            raise TooLarge(f"the sums have more than {MAX_SUMMANDS} terms")
        spend((1 + count) * (STEP // 2 + (first.height_bits() + last.height_bits()) // 4))
        return [fmpq(k) for k in range(int(first.ceil()), int(last.floor()) + 1)]

    def _bounded(self, formula: Term, indices: tuple[fmpq, ...]) -> list[tuple[Term, tuple[fmpq, ...]]]:
        """The instances of a quantifier over the integers k whose body begins by confining k to a range."""
        (function,) = formula.args
        (body,) = function.args
        wanted = ("or", "lt", "lt") if formula.op == "forall" else ("and", "le", "le")
        if function.data.kind != "integer" or (body.op, *(arg.op for arg in body.args[:2])) != wanted:
            raise Unknown
        flip = -1 if formula.op == "forall" else 1
        (low, below), (above, high) = body.args[0].args[::flip], body.args[1].args[::flip]
        if not (below is above and below.op == "bound" and below.data == 0) or below in low.loose | high.loose:
            raise Unknown
        return [(body, (k, *indices)) for k in self._range(low, high, (fmpq(0), *indices))]


_GUARDED = ("div", "pow", "sqrt", "abs")  # these need to know when an argument is exactly zero


def _squared_length(vector: tuple[Number, ...]) -> Number:
    return intervals.add(*(intervals.power(coordinate, fmpq(2)) for coordinate in vector))


def _all_equal(left: tuple[Any, ...], right: list[Any]) -> bool:
    if len(left) != len(right):
        raise Unknown
    spend(STEP * len(left))
    return all(_compare("eq", a, b) for a, b in zip(left, right, strict=True))


def _compare(op: str, left: Any, right: Any) -> bool:
    if isinstance(left, tuple):
        return _all_equal(left, list(right)) == (op == "eq")
    signs = intervals.sign(_settled(intervals.add(right, intervals.neg(left))))
    if signs & _SIGNS[op] and signs - _SIGNS[op]:
        raise Unknown
    return signs <= _SIGNS[op]


def _settled(value: Number) -> Number:
    """An exact zero in place of an enclosure of zero, where algebra shows that it is one."""
    if not isinstance(value, Interval) or 0 not in intervals.sign(value):
        return value
    parts = list(subterms(value.form))
    if any(part.op == "variable" for part in parts):
        return value
    surds = {part: _surd(part.args[0].data) for part in parts if part.op == "sqrt" and part.args[0].op == "number"}
    form = replace(value.form, surds)
    # An enclosure is made only of defined values, so these facts are true.
    facts = [ne(part.args[1], 0) for part in subterms(form) if part.op == "div"]
    facts += [le(0, part.args[0]) for part in subterms(form) if part.op == "sqrt"]
    return fmpq(0) if Ring.of([form], facts).is_zero(form) else value


def _surd(square: fmpq) -> Term:
    """The root of a positive rational, through the roots of its prime factors."""
    spend(square.height_bits() ** 2 // 2)  # what is left is tested for primality
    factors = (square.p * square.q).factor_smooth(16)
    return product(make("sqrt", number(prime)) ** int(times) for prime, times in factors) / number(square.q)


def truth(formula: Term, values: Mapping[Term, Any], dimension: int = 0) -> bool | None:
    """Whether `formula` is true; None if that is not certain."""
    try:
        return bool(Evaluator(values, dimension).value(formula)) if formula.sort == BOOL else None
    except Unknown:
        return None
