"""Refutes a system by sums of squares: Σ (product of facts) * (sum of squares) + Σ (multiple of equation) = 0."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, prod
from operator import add, mul, sub

from flint import fmpq, fmpz_mat

from ...budget import Budget
from ...semidefinite import Column, Problem, solve
from ..polynomials import Poly
from ..systems.facts import UNIT, Fact, Part, derive, of
from ..systems.system import System

Powers = tuple[int, ...]  # of each of the system's variables
_STRICT = "strict"  # the row in which the weights of the strictly positive products add up to 1
_MOST_CANDIDATES = 20_000


def refute_by_squares(system: System, target: Fact, level: int, size: int, budget: Budget) -> Fact | None:
    """`level` is the degree to spare beyond that of the facts. A problem with over `size` unknowns is not tried."""
    space = _Space(system, target, level)
    strict: list[tuple[Part, Column]] = []
    blocks: list[tuple[Part, Poly, list[Powers]]] = []
    for product in _products(system, space.degree):
        for odd, roots in _by_parity(space.multipliers(product.poly)).items():
            if (signed := space.signed(odd)) is not None:
                blocks.append((of(product, signed), product.poly * signed.poly, roots))
                if product.is_strict and (not target.is_strict or product is target):
                    strict += _strict_columns(space, product, odd, roots)
        if sum(len(roots) * (len(roots) + 1) // 2 for *_, roots in blocks) > size:
            return None
    free = [(equation, shift) for equation in system.equations for shift in space.multipliers(equation.poly)]
    if not strict or len(free) > size:
        return None
    problem = Problem(
        {_STRICT: UNIT},
        [column for _, column in strict],
        [_shifted(space.column(equation.poly), shift) for equation, shift in free],
        [_gram(space.column(poly), roots) for _, poly, roots in blocks],
    )
    if (solution := solve(problem, budget)) is None:
        return None
    parts = [part.times(Part(weight)) for (part, _), weight in zip(strict, solution.nonnegative, strict=True) if weight]
    for (equation, shift), weight in zip(free, solution.free, strict=True):
        parts += [of(equation, weight=space.poly([shift], [weight]))] if weight else []
    for (part, _, roots), squares in zip(blocks, solution.squares, strict=True):
        for weight, coefficients in squares:
            root = space.poly(roots, coefficients)
            parts.append(part.times(Part(weight, (), () if root.is_one() else (root,))))
    return derive(target.poly * 0, parts)


class _Space:
    """The monomials of the identity: of bounded degree, and of one weight wherever all facts are homogeneous."""

    def __init__(self, system: System, target: Fact, level: int) -> None:
        facts = system.facts
        self._signs, self._one = system.signs, target.poly * 0 + 1
        self._variables = list(dict.fromkeys(variable for fact in [target, *facts] for variable in fact.degrees))
        self.degree = max(int(fact.poly.total_degree()) for fact in facts) + level
        caps = [max(fact.degrees.get(variable, 0) for fact in facts) + level for variable in self._variables]
        caps = [min(self.degree, max(cap, 2)) for cap in caps]
        self._monomials: dict[Powers, None] = {}
        if min(prod(cap + 1 for cap in caps), comb(len(caps) + self.degree, len(caps))) <= _MOST_CANDIDATES:
            gradings = _gradings([list(self.column(fact.poly)) for fact in facts])
            lead, *others = next(iter(self.column(target.poly)))
            typical = (lead + self.degree - int(target.poly.total_degree()), *others)
            self._monomials = dict.fromkeys(_monomials(caps, self.degree))
            for grading in gradings:
                weight = sum(map(mul, grading, typical))
                self._monomials = {m: None for m in self._monomials if sum(map(mul, grading, m)) == weight}

    def column(self, poly: Poly) -> dict[Powers, fmpq]:
        return {tuple(int(powers[variable]) for variable in self._variables): weight for powers, weight in poly.terms()}

    def poly(self, monomials: Sequence[Powers], weights: Sequence[fmpq]) -> Poly:
        generators = [self._one.context().gen(variable) for variable in self._variables]
        summands = (prod(map(pow, generators, m), start=self._one * w) for m, w in zip(monomials, weights, strict=True))
        return sum(summands, self._one * 0)

    def multipliers(self, poly: Poly) -> list[Powers]:
        """The monomials that keep `poly` inside the space."""
        first, *others = self.column(poly)
        shifts = (tuple(map(sub, monomial, first)) for monomial in self._monomials)
        return [s for s in shifts if min(s) >= 0 and all(tuple(map(add, s, m)) in self._monomials for m in others)]

    def signed(self, powers: Powers) -> Fact | None:
        return self._signs.sign(self.poly([powers], [UNIT]))


def _strict_columns(space: _Space, product: Fact, odd: Powers, roots: list[Powers]) -> Iterator[tuple[Part, Column]]:
    for root in roots:
        signed = space.signed(tuple(2 * half + bit for half, bit in zip(root, odd, strict=True)))
        if signed is not None and signed.is_strict:
            yield of(product, signed), {**space.column(product.poly * signed.poly), _STRICT: UNIT}


def _products(system: System, degree: int) -> Iterator[Fact]:
    """1, each inequality that is more than a variable's sign, and their products in pairs."""
    facts = [fact for fact in system.inequalities.values() if len(fact.poly) > 1 or fact.poly.total_degree() > 1]
    yield derive(system.facts[0].poly * 0 + 1, [Part()])
    yield from facts
    for left, right in combinations_with_replacement(facts, 2):
        is_news = left is not right or left.is_strict
        if is_news and left.poly.total_degree() + right.poly.total_degree() <= degree:
            yield derive(left.poly * right.poly, [of(left, right)])


def _gradings(supports: list[list[Powers]]) -> list[list[int]]:
    """Weights for the variables under which every support has one degree."""
    rows = [list(map(sub, monomial, support[0])) for support in supports for monomial in support]
    kernel, count = fmpz_mat(rows).nullspace()
    return [[int(entry) for entry in row] for row in kernel.transpose().tolist()[:count]]


def _monomials(caps: Sequence[int], degree: int) -> Iterator[Powers]:
    if not caps:
        yield ()
        return
    for power in range(min(caps[0], degree) + 1):
        yield from ((power, *rest) for rest in _monomials(caps[1:], degree - power))


def _by_parity(monomials: list[Powers]) -> dict[Powers, list[Powers]]:
    """Each monomial as an odd part times the square of a root."""
    roots = defaultdict(list)
    for monomial in monomials:
        roots[tuple(power % 2 for power in monomial)].append(tuple(power // 2 for power in monomial))
    return roots


def _shifted(column: dict[Powers, fmpq], shift: Powers) -> dict[Powers, fmpq]:
    return {tuple(map(add, monomial, shift)): weight for monomial, weight in column.items()}


def _gram(column: dict[Powers, fmpq], roots: list[Powers]) -> list[list[Column]]:
    return [[_shifted(column, tuple(map(add, a, b))) for b in roots[: i + 1]] for i, a in enumerate(roots)]
