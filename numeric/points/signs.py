"""Signs that can be read off the form of a term, given some facts."""

from __future__ import annotations

from collections.abc import Iterable

from ...symbolic.kernel.sorts import NATURAL
from ...symbolic.kernel.terms import Term

UNKNOWN, NONNEGATIVE, POSITIVE = range(3)


class Signs:
    def __init__(self, facts: Iterable[Term]) -> None:
        self._gaps = {
            fact.args: POSITIVE if fact.op == "lt" else NONNEGATIVE for fact in facts if fact.op in ("lt", "le")
        }
        self._below: dict[Term, list[tuple[Term, int]]] = {}
        for (left, right), level in self._gaps.items():
            self._below.setdefault(right, []).append((left, level))
        self._levels: dict[Term, int] = {}

    def level(self, part: Term) -> int:
        if part.op == "number":
            return POSITIVE if part.data > 0 else NONNEGATIVE if part.data == 0 else UNKNOWN
        if (level := self._levels.get(part)) is None:
            self._levels[part] = UNKNOWN  # the facts may go round in a circle
            level = self._by_form(part)
            for lower, gap in self._below.get(part, ()):
                if level < POSITIVE and (known := self.level(lower)):
                    level = max(level, known, gap)
            self._levels[part] = level
        return level

    def _by_form(self, part: Term) -> int:
        args = part.args
        match part.op:
            case "exp" | "pi":
                return POSITIVE
            case "mul" | "div" | "min":
                return min(map(self.level, args))
            case "sqrt" | "abs" | "norm":
                return max(NONNEGATIVE, self.level(args[0]))
            case "max":
                return max(map(self.level, args))
            case "pow":
                is_even = args[1].op == "number" and args[1].data.q == 1 and args[1].data.p % 2 == 0
                return max(self.level(args[0]), NONNEGATIVE if is_even else UNKNOWN)
            case "add":
                if min(map(self.level, args)):
                    return max(map(self.level, args))
                if len(args) == 2 and args[1].op in ("neg", "number"):
                    return self._gaps.get((args[1].args[0] if args[1].args else -args[1], args[0]), UNKNOWN)
        return NONNEGATIVE if part.sort == NATURAL else UNKNOWN

    def strict(self, part: Term) -> int:
        """1 or -1 if `part` certainly has that sign, and otherwise 0."""
        if part.op == "number":
            return 1 if part.data > 0 else -1 if part.data < 0 else 0
        if part.op == "neg":
            return -self.strict(part.args[0])
        if part.op in ("mul", "div") and part.depth < 12:  # this walk does not notice shared subterms
            sign = 1
            for arg in part.args:
                sign *= self.strict(arg)
            return sign
        return int(self.level(part) == POSITIVE)

    def rules_out(self, formula: Term) -> bool:
        """Whether `formula` is plainly false, as most of the ways for a claim to be undefined are."""
        if formula.op == "and":
            return any(map(self.rules_out, formula.args))
        if formula.op not in ("lt", "le", "eq") or formula.args[1].op != "number" or formula.args[1].data != 0:
            return False
        return self.level(formula.args[0]) >= (NONNEGATIVE if formula.op == "lt" else POSITIVE)
