"""How a term depends on its variables: which it uses, in which it is affine, and with what coefficients."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from ...symbolic.kernel.terms import ONE, ZERO, Term, number

_FLAT = frozenset(["add", "neg", "lt", "le", "eq"])


def plus(left: Term, right: Term) -> Term:
    """A sum in which `ZERO` stands for the zero of any sort."""
    if left is ZERO or right is ZERO:
        return right if left is ZERO else left
    return number(left.data + right.data) if left.op == right.op == "number" else left + right


def minus(part: Term) -> Term:
    return part.args[0] if part.op == "neg" else -part


def times(left: Term, right: Term) -> Term:
    if left is ZERO or right is ZERO:
        return ZERO
    if left is ONE or right is ONE:
        return right if left is ONE else left
    return number(left.data * right.data) if left.op == right.op == "number" else left * right


def over(top: Term, bottom: Term) -> Term:
    if top is ZERO or bottom is ONE:
        return top
    if bottom.op == "number" and bottom is not ZERO:
        return minus(top) if bottom.data == -1 else times(number(1 / bottom.data), top)
    return top / bottom


class Dependence:
    """Sets of variables are bit masks. A variable in `definitions` stands for all that its definition uses."""

    def __init__(self, names: Sequence[Term], definitions: Mapping[Term, Term] | None = None) -> None:
        self.bits = {name: 1 << position for position, name in enumerate(names)}
        self._definitions = definitions or {}
        self._masks = {name: (bit, 0) for name, bit in self.bits.items() if name not in self._definitions}
        self._polynomials: dict[tuple[Term, Term, Term | None], list[Term] | None] = {}

    def masks(self, part: Term) -> tuple[int, int]:
        """The variables that `part` uses, and those of them in which it is not affine."""
        if (known := self._masks.get(part)) is not None:
            return known
        used = curved = shared = 0
        for arg in part.args or ([self._definitions[part]] if part in self._definitions else ()):
            inside, bent = self.masks(arg)
            shared |= used & inside
            used |= inside
            curved |= bent
        if part.op in ("mul", "inner"):
            curved |= shared
        elif part.op == "div":
            curved |= inside
        elif part.op not in _FLAT:
            curved = used
        self._masks[part] = used, curved
        return used, curved

    def uses(self, part: Term, name: Term) -> bool:
        return bool(self.masks(part)[0] & self.bits[name])

    def is_affine(self, part: Term, name: Term) -> bool:
        used, curved = self.masks(part)
        return bool(used & ~curved & self.bits[name])

    def coefficients(self, part: Term, name: Term, unknown: Term | None = None) -> list[Term] | None:
        """Those of `part` as a polynomial of degree at most 2 in `name`, or in a term `unknown` that holds it.

        The constant comes first. A relation stands for its right side minus its left.
        """
        if part is (unknown or name):
            return [ZERO, ONE]
        if not self.uses(part, name):
            return [part]
        if (key := (part, name, unknown)) not in self._polynomials:
            self._polynomials[key] = self._expand(part, name, unknown)
        return self._polynomials[key]

    def _expand(self, part: Term, name: Term, unknown: Term | None) -> list[Term] | None:
        op, args = part.op, part.args
        if op == "pow" and args[1].op == "number" and args[1].data == 2:
            op, args = "mul", (args[0], args[0])
        if op not in _FLAT and op not in ("mul", "div"):
            return None
        parts = []
        for arg in args:
            if (inside := self.coefficients(arg, name, unknown)) is None:
                return None
            parts.append(inside)
        if op == "div":
            return [over(top, args[1]) for top in parts[0]] if len(parts[1]) == 1 else None
        if op not in ("add", "mul"):
            parts[0] = [minus(coefficient) for coefficient in parts[0]]
        result = parts[0]
        for other in parts[1:]:
            result = _product(result, other) if op == "mul" else _sum(result, other)
        return result if len(result) <= 3 else None


def _sum(left: list[Term], right: list[Term]) -> list[Term]:
    return [plus(a, b) for a, b in zip_longest(left, right, fillvalue=ZERO)]


def _product(left: list[Term], right: list[Term]) -> list[Term]:
    result = [ZERO]
    for degree, factor in enumerate(left):
        result = _sum(result, [ZERO] * degree + [times(factor, other) for other in right])
    return result
