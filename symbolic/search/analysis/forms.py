"""Terms as rational functions of variables, `exp`, `log` and `sqrt`, and back again."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from ...kernel.quotients import Quotient
from ...kernel.ring import Ring
from ...kernel.terms import Term, le, lt, make, number, product, subterms, total

FUNCTIONS = ("exp", "log", "sqrt")
MAX_POWER = 24  # exp(100*x) is not written as a power of exp(x)
TRANSCENDENTAL = ("exp", "log", "pi")


@lru_cache(maxsize=1 << 12)
def parts_of(whole: Term, *ops: str) -> tuple[Term, ...]:
    """The subterms with one of `ops`, innermost first."""
    if not whole.args:
        return (whole,) if whole.op in ops else ()
    return tuple(part for part in subterms(whole) if part.op in ops)


def variables_of(whole: Term) -> tuple[Term, ...]:
    return parts_of(whole, "variable")


def is_algebraic(whole: Term) -> bool:
    return not parts_of(whole, *TRANSCENDENTAL)


def exp(x: Term) -> Term:
    return make("exp", x)


def log(x: Term) -> Term:
    return make("log", x)


def power(base: Term, times: int) -> Term:
    return base if times == 1 else base**times


def below(left: Term | int, right: Term | int, strict: bool) -> Term:
    return lt(left, right) if strict else le(left, right)


def constant_of(value: Quotient) -> fmpq | None:
    return value.top.leading_coefficient() if value.bottom is None and value.top.is_constant() else None


def _factored(polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    """FLINT's time grows with the square of the number of generators, used or not, so the unused ones are left out."""
    if len(polynomial) < 2:
        unit, factors = polynomial.factor()
        return unit, [(factor, int(times)) for factor, times in factors]
    used = [i for i, degree in enumerate(polynomial.degrees()) if degree > 0]
    small, back = fmpq_mpoly_ctx.get(("x", len(used)), "lex"), polynomial.context()
    unit, factors = polynomial.project_to_context(small, {i: j for j, i in enumerate(used)}).factor()
    generators = [back.gen(i) for i in used]
    return unit, [(factor.compose(*generators), int(times)) for factor, times in factors]


@dataclass(frozen=True)
class Bound:
    """`fact` keeps a variable on one side of `end`. It is a lower bound where `slope` is positive."""

    fact: Term
    end: Term
    slope: Term


class Forms(Ring):
    """Opens every quotient, so a proof that relies on it must show the divisors non-zero. Roots stay closed."""

    def __init__(self, size: int) -> None:
        super().__init__(size=size)
        self._written: dict[str, tuple[Term, Term]] = {}
        self._bounds: dict[tuple[Term, Term], Bound | None] = {}
        self._factors: dict[str, tuple[fmpq, list[tuple[fmpq_mpoly, int]]]] = {}

    def is_nonzero(self, value: Quotient) -> bool:
        return not value.top.is_zero()

    def _square(self, part: Term) -> None:
        return None

    def _atom(self, key: Hashable, part: Term) -> Quotient:
        if key not in self._generators and part.op in FUNCTIONS:
            part = make(part.op, self.tidy(part.args[0]))
        return super()._atom(key, part)

    def gap(self, fact: Term) -> Quotient:
        return self.scalar(fact.args[1]) - self.scalar(fact.args[0])

    def is_number(self, part: Term) -> bool:
        return constant_of(self.scalar(part)) is not None

    def atoms_in(self, polynomial: fmpq_mpoly) -> list[Term]:
        return [atom for atom, degree in zip(self.atoms, polynomial.degrees(), strict=False) if degree > 0]

    def coefficients(self, polynomial: fmpq_mpoly, atom: Term) -> list[fmpq_mpoly]:
        """Of each power of `atom`, the lowest first."""
        generator, found = self.scalar(atom).top, []
        while not polynomial.is_zero():
            polynomial, remainder = divmod(polynomial, generator)
            found.append(remainder)
        return found

    def without_powers(self, value: Quotient, root: Term, radicand: Term, degree: int) -> Quotient:
        """`value`, with `radicand` for each `root**degree` in its numerator."""
        if len(coefficients := self.coefficients(value.top, root)) <= degree:
            return value
        result, whole, part = self.number(0), self.scalar(radicand), self.scalar(root)
        for times, coefficient in enumerate(coefficients):
            result += Quotient(coefficient) * whole ** (times // degree) * part ** (times % degree)
        return result / Quotient(value.denominator)

    def without_squares(self, value: Quotient) -> Quotient:
        for root in reversed(self.atoms_in(value.top)):
            if root.op == "sqrt":
                value = self.without_powers(value, root, root.args[0], 2)
        return value

    def whole_logarithms(self, value: Quotient) -> tuple[Quotient, list[tuple[Term, int]]]:
        """A rest and pairs `(u, k)`, such that `value` is the rest plus each `k*log(u)`."""
        whole, found = value.top // value.denominator, []
        for atom in self.atoms_in(whole):
            times = int(whole[self.scalar(atom).top.monoms()[0]].floor()) if atom.op == "log" else 0
            if times and (abs(times) <= MAX_POWER or atom.args[0].op != "add"):
                found.append((atom.args[0], times))
                value -= self.scalar(atom) * self.number(times)
        return value, found

    def root(self, value: Quotient, atom: Term) -> Quotient | None:
        """Where `value` vanishes, if its numerator is linear in `atom`."""
        coefficients = self.coefficients(value.top, atom)
        return Quotient(-coefficients[0], coefficients[1]) if len(coefficients) == 2 else None

    def solve(self, value: Quotient, x: Term) -> Term | None:
        """As `root`, for a variable, which must not stay behind inside a function."""
        if (root := self.root(value, x)) is None:
            return None
        return None if x in variables_of(solution := self.term(root)) else solution

    def bound(self, fact: Term, x: Term) -> Bound | None:
        if (fact, x) not in self._bounds:
            gap, self._bounds[fact, x] = self.gap(fact), None
            if fact.op != "ne" and (end := self.solve(gap, x)) is not None:
                slope = self.term(self.coefficients(gap.top, x)[1] * gap.denominator)
                self._bounds[fact, x] = None if x in variables_of(slope) else Bound(fact, end, slope)
        return self._bounds[fact, x]

    def factors(self, value: Quotient) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
        """A constant and irreducible factors. Those of the denominator have negative exponents."""
        if (key := str(value)) not in self._factors:
            unit, found = _factored(value.top)
            if value.bottom is not None:
                scale, divisors = _factored(value.bottom)
                unit, found = unit / scale, [*found, *((factor, -times) for factor, times in divisors)]
            self._factors[key] = unit, found
        return self._factors[key]

    def sides(self, polynomial: fmpq_mpoly) -> tuple[Term, Term]:
        """The monomials that are subtracted, and those that are added."""
        if (key := str(polynomial)) not in self._written:
            used = [(i, self.atoms[i]) for i, degree in enumerate(polynomial.degrees()) if degree > 0]
            groups: tuple[list[Term], list[Term]] = [], []
            for powers, weight in polynomial.terms():
                factors = [power(atom, int(powers[i])) for i, atom in used if powers[i]]
                groups[weight > 0].append(product(factors if abs(weight) == 1 else [number(abs(weight)), *factors]))
            self._written[key] = total(groups[0]), total(groups[1])
        return self._written[key]

    def term(self, value: Quotient | fmpq_mpoly) -> Term:
        if isinstance(value, Quotient):
            if value.bottom is None:
                return self.term(value.top)
            unit, factors = self.factors(Quotient(value.bottom))
            return self.term(value.top / unit) / product(power(self.term(base), times) for base, times in factors)
        if value.is_constant():
            return number(value.leading_coefficient())
        minus, plus = self.sides(value)
        return plus if minus is number(0) else -minus if plus is number(0) else plus - minus

    def tidy(self, part: Term) -> Term:
        return part if not part.args else self.term(self.scalar(part))

    def positive(self, value: Quotient | fmpq_mpoly, strict: bool) -> Term:
        """The fact that `value` is positive, or not negative."""
        if isinstance(value, Quotient):
            return self.positive(value.top, strict) if value.bottom is None else below(0, self.term(value), strict)
        return below(*self.sides(value), strict)
