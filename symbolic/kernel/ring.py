"""Lowers terms to rational functions of atoms, so that identities can be decided.

An atom is a term that arithmetic cannot open: a variable, a root, `exp(x)`, `f(x)`, a sum, or the
inner product of two vector atoms. Atoms with identical arguments, once lowered, are one atom.
Equal lowerings mean equal values wherever the `given` facts are true. A quotient is opened only
if those facts show that its divisor is not zero, and `sqrt(x)**2` only if one of them is `0 <= x`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from .errors import TooLarge
from .limits import STEP, spend
from .quotients import Quotient, gcd, pay_for_pass
from .terms import Term, make

MAX_ATOMS = 2048
MAX_EXPONENT = 1024  # a higher power is an atom
Vector = dict[int, Quotient]  # coefficients, by position in `Ring.basis`


class RingFull(TooLarge):
    """There are more atoms than generators."""


class Ring:
    def __init__(self, given: Iterable[Term] = (), size: int = 16) -> None:
        self.context = fmpq_mpoly_ctx.get(("x", size), "lex")
        self.atoms: list[Term] = []  # the term that each generator stands for
        self.basis: list[Term] = []  # the vector atoms
        self.squares: dict[int, Quotient] = {}  # of each generator that is a non-negative root
        self._scalars: dict[Term, Quotient] = {}
        self._vectors: dict[Term, Vector] = {}
        self._keys: dict[Term, int] = {}
        self._names: dict[Hashable, int] = {}
        self._generators: dict[Hashable, Quotient] = {}
        self._positions: dict[Hashable, int] = {}
        self._nonzero: list[fmpq_mpoly] = []
        self._nonnegative: set[str] = set()
        for fact in sorted(given, key=lambda fact: fact.depth):  # inner divisors first
            self._learn(fact)

    @classmethod
    def of(cls, terms: Sequence[Term], given: Sequence[Term] = (), size: int = 16) -> Ring:
        """A ring with room for the atoms of `terms`, which are scalars, vectors or formulas."""
        while size <= MAX_ATOMS:
            try:
                ring = cls(given, size)
                for part in terms:
                    (ring.scalar if part.sort.is_scalar else ring.key)(part)
                return ring
            except RingFull:
                size *= 4 if size < 512 else 2
        raise TooLarge(f"a step has more than {MAX_ATOMS} unknowns and inner products")

    def _learn(self, fact: Term) -> None:
        if fact.op in ("lt", "le", "ne") and fact.args[0].sort.is_scalar:
            gap = self.scalar(fact.args[1]) - self.scalar(fact.args[0])
            if fact.op != "le" and not gap.top.is_constant():
                self._nonzero.append(gap.top)
            if fact.op != "ne":
                self._nonnegative.add(str(self.reduce(gap)))

    def is_nonzero(self, value: Quotient) -> bool:
        """Whether every factor of `value` divides something that is given to be non-zero."""
        rest = value.top
        spend(STEP // 4 * len(self._nonzero))
        for known in self._nonzero:
            while not rest.is_constant() and not (common := gcd(rest, known)).is_constant():
                rest = rest / common
        return rest.is_constant() and not rest.is_zero()

    def number(self, value: fmpq | int) -> Quotient:
        return Quotient(self.context.constant(value))

    def scalar(self, part: Term) -> Quotient:
        if (value := self._scalars.get(part)) is None:
            value = self._scalars[part] = self._open(part) or self._atom(self._structure(part), part)
        return value

    def _open(self, part: Term) -> Quotient | None:
        args = part.args
        match part.op:
            case "number":
                return self.number(part.data)
            case "add" | "mul":
                result = self.scalar(args[0])
                for arg in args[1:]:
                    result = result + self.scalar(arg) if part.op == "add" else result * self.scalar(arg)
                return result
            case "neg":
                return -self.scalar(args[0])
            case "div" if self.is_nonzero(self.scalar(args[1])):
                return self.scalar(args[0]) / self.scalar(args[1])
            case "pow":
                return self._power(*args)
            case "inner":
                return self.inner(self.vector(args[0]), self.vector(args[1]))
        if (square := self._square(part)) is None:
            return None
        if square.top.is_zero():
            return square
        count = len(self.atoms)
        root = self._atom(("root", str(square)), part)
        if len(self.atoms) > count:
            self.squares[count] = square
        return root

    def _power(self, base: Term, exponent: Term) -> Quotient | None:
        value = self.scalar(exponent)
        times = value.top.leading_coefficient()
        if value.bottom is not None or not value.top.is_constant() or times.q != 1 or abs(times) > MAX_EXPONENT:
            return None
        if times < 0:
            return (self.number(1) / self.scalar(base)) ** int(-times) if self.is_nonzero(self.scalar(base)) else None
        if times.p % 2 == 0 and (square := self._square(base)) is not None:
            return square ** int(times.p // 2)
        return self.scalar(base) ** int(times)

    def _square(self, part: Term) -> Quotient | None:
        """The square of `part`, if `part` is by its form the non-negative root of that square."""
        if part.op == "norm":
            return self.reduce(self.scalar(make("inner", part.args[0], part.args[0])))
        if part.op == "abs":
            return self.reduce(self.scalar(part.args[0]) ** 2)
        if part.op == "sqrt":
            square = self.reduce(self.scalar(part.args[0]))
            is_number = square.bottom is None and square.top.is_constant()
            if square.top.leading_coefficient() >= 0 if is_number else str(square) in self._nonnegative:
                return square
        return None

    def _atom(self, key: Hashable, part: Term) -> Quotient:
        if key not in self._generators:
            if len(self.atoms) == self.context.nvars():
                raise RingFull
            self._generators[key] = Quotient(self.context.gen(len(self.atoms)))
            self.atoms.append(part)
        return self._generators[key]

    def vector(self, part: Term) -> Vector:
        if (value := self._vectors.get(part)) is None:
            value = self._vectors[part] = {i: c for i, c in self._combine(part).items() if not c.top.is_zero()}
        return value

    def _combine(self, part: Term) -> Vector:
        args = part.args
        spend(STEP * len(args))
        match part.op:
            case "zero":
                return {}
            case "add":
                result: Vector = {}
                for arg in args:
                    for i, coefficient in self.vector(arg).items():
                        spend(STEP // 4)
                        result[i] = result[i] + coefficient if i in result else coefficient
                return result
            case "neg":
                return {i: -coefficient for i, coefficient in self.vector(args[0]).items()}
            case "mul":
                result = self.vector(next(arg for arg in args if arg.sort.is_vector))
                for factor in (self.scalar(arg) for arg in args if arg.sort.is_scalar):
                    result = {i: coefficient * factor for i, coefficient in result.items()}
                return result
            case "div" if self.is_nonzero(divisor := self.scalar(args[1])):
                return {i: coefficient / divisor for i, coefficient in self.vector(args[0]).items()}
        key = self._structure(part), part.sort
        if key not in self._positions:
            self._positions[key] = len(self.basis)
            self.basis.append(part)
        return {self._positions[key]: self.number(1)}

    def gram(self, i: int, j: int) -> Quotient:
        """The inner product of two vector atoms."""
        i, j = min(i, j), max(i, j)
        return self._generators.get((i, j)) or self._atom((i, j), make("inner", self.basis[i], self.basis[j]))

    def inner(self, left: Vector, right: Vector) -> Quotient:
        result = self.number(0)
        for i, outer in left.items():
            row = self.number(0)
            for j, coefficient in right.items():
                row += coefficient * self.gram(i, j)
            result += outer * row
        return result

    def reduce(self, value: Quotient) -> Quotient:
        """The same value, with the square of each root written out."""
        for index in reversed(self.squares):  # a root's square holds only earlier atoms
            pay_for_pass(value.top, value.denominator)
            root_squared = self.context.gen(index) ** 2
            if value.bottom is not None and not (value.bottom // root_squared).is_zero():
                value = self._without_square(value.top, index) / self._without_square(value.bottom, index)
            elif not (value.top // root_squared).is_zero():
                value = self._without_square(value.top, index) / Quotient(value.denominator)
        return value

    def _without_square(self, polynomial: fmpq_mpoly, index: int) -> Quotient:
        result, power = self.number(0), self.number(1)
        while not polynomial.is_zero():
            pay_for_pass(polynomial)
            polynomial, remainder = divmod(polynomial, self.context.gen(index) ** 2)
            result, power = result + Quotient(remainder) * power, power * self.squares[index]
        return result

    def is_zero(self, part: Term) -> bool:
        return self.reduce(Quotient(self.scalar(part).top)).top.is_zero()

    def key(self, part: Term) -> int:
        """A number that two terms of one sort share only if they have the same value."""
        if part not in self._keys:
            form: Hashable
            if part.sort.is_scalar:
                form = str(self.reduce(self.scalar(part)))
            elif part.sort.is_vector:
                form = part.sort, tuple(sorted((i, str(self.reduce(c))) for i, c in self.vector(part).items()))
            else:
                form = self._structure(part)
            self._keys[part] = self._names.setdefault(form, len(self._names))
        return self._keys[part]

    def _structure(self, part: Term) -> Hashable:
        spend(STEP // 4 * len(part.args))
        return (part.op, part.data, tuple([self.key(arg) for arg in part.args])) if part.args else part
