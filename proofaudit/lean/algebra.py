"""Has Lean decide the identities of the kernel's `Ring`.

A `Calculation` builds, for each term, a proof that some polynomial represents it; Lean computes the polynomials.
The ring only says which terms are one atom, and which facts license a division or the squaring of a root.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

from flint import fmpq, fmpq_mpoly

from ..symbolic.kernel.quotients import Quotient
from ..symbolic.kernel.ring import Ring
from ..symbolic.kernel.terms import ZERO, Term, make, number, product, subterms, total
from .atoms import Atoms
from .errors import NotExportable
from .printing import Printer, is_count, operands, scaling, subtracted
from .sharing import General, Part, Sheet, literal

DECIDE = "(by decide +kernel)"
Facts = Mapping[Term, str]  # the Lean proof of each


def minus(left: Term, right: Term) -> Term:
    """A difference in which even a numeral keeps its own minus sign."""
    return left + make("neg", right)


class Calculation:
    """`congruent(a, b)` must prove two atoms equal, whose arguments the ring finds equal."""

    def __init__(
        self,
        terms: Sequence[Term],
        given: Facts,
        printer: Printer,
        atoms: Atoms,
        congruent: Callable[[Term, Term], str],
    ) -> None:
        roots = [part for part in subterms(*terms, *given) if part.op == "sqrt" and not part.loose]
        self._ring = Ring.of([*terms, *roots], list(given))
        self._printer, self._congruent = printer, congruent
        self._given = {fact: given[fact] for fact in sorted(given, key=lambda fact: fact.depth) if _licenses(fact)}
        self.atoms, self.sheet = atoms, Sheet(printer.names)
        self.values = atoms.values
        self._rules: dict[str, tuple[str, ...]] = {}  # how each inverse and root is eliminated
        self._basis: dict[int, Term] = {}  # the first vector met at each position of the ring's basis
        self._atoms: dict[int, tuple[Term, str]] = {}  # by generator
        self._inverses: dict[str, tuple[str, fmpq]] = {}  # by irreducible factor f: the atom 1/(c f), and c
        self._done: dict[tuple[str, Term], str] = {}

    def step(self, rule: str, *proofs: str) -> Part:
        is_general = all(isinstance(proof, General) for proof in proofs)
        return (self.atoms.sheet if is_general else self.sheet)(rule, *proofs)

    def equal(self, left: Term, right: Term) -> Part:
        if left.sort.is_vector:
            gap = minus(left, right)
            return self.check("equal_vectors", self.scalar(make("inner", gap, gap)))
        return self.check("equal", self.scalar(left), self.scalar(right))

    def check(self, rule: str, *proofs: str) -> Part:
        """A step that Lean's kernel decides, with all that is known of the atoms by now."""
        test = self.step("Test.plain", self.values)
        for atom in self.atoms.in_order(self._rules):
            kind, *reasons = self._rules[atom]
            test = self.step(f"Test.{kind}", test, atom, *reasons)
        return self.step(f"Test.{rule}", test, *proofs, DECIDE)

    def _once(self, kind: str, part: Term, build: Callable[[Term], str]) -> str:
        if (kind, part) not in self._done:
            self._done[kind, part] = build(part)
        return self._done[kind, part]

    def scalar(self, part: Term) -> str:
        return self._once("scalar", part, self._scalar)

    def vector(self, part: Term) -> str:
        return self._once("vector", part, self._vector)

    def _scalar(self, part: Term) -> str:
        args, step = part.args, self.step
        if (opposite := subtracted(part)) is not None:
            return step("Rep.neg", self.scalar(opposite))
        match part.op:
            case "number":
                top, bottom = literal(part.data.p), literal(part.data.q)
                return (
                    step("Rep.nat", self.values, top)
                    if part.data.q == 1
                    else step("Rep.ratio", self.values, top, bottom)
                )
            case "add":
                return self._sum("Rep", self.scalar, args)
            case "mul":
                return reduce(lambda left, right: step("Rep.mul", left, right), [self.scalar(arg) for arg in args])
            case "inner":
                return step("Rep.inner", self.atoms.gram(args[0].sort), self.vector(args[0]), self.vector(args[1]))
        index = _generator(self._ring.scalar(part))
        if part.op in ("norm", "abs", "sqrt") and (index is None or index in self._ring.squares):
            return self._root_atom(part, index)
        if index is not None and self._alike(part, self._ring.atoms[index]):
            return self._atom(part, index)
        if part.op == "pow":
            return self._power(part)
        if is_count(args[1]):
            return step("Rep.over", self.scalar(args[0]), literal(args[1].data.p))
        return step("Rep.div", self.scalar(args[0]), self._inverse(args[1]))

    def _sum(self, family: str, lower: Callable[[Term], str], summands: Sequence[Term]) -> str:
        result = lower(summands[0])
        for summand in summands[1:]:
            opposite = subtracted(summand)
            result = self.step(f"{family}.{'add' if opposite is None else 'sub'}", result, lower(opposite or summand))
        return result

    def _alike(self, part: Term, atom: Term) -> bool:
        key = self._ring.key
        return part is atom or (part.op == atom.op and list(map(key, part.args)) == list(map(key, atom.args)))

    def _atom(self, part: Term, index: int) -> str:
        if index not in self._atoms:
            self._atoms[index] = part, self.atoms.free(part)
        first, name = self._atoms[index]
        return name if first is part else self.step("Rep.as", name, self._congruent(part, first))

    def _vector(self, part: Term) -> str:
        match part.op:
            case "zero":
                return self.step("Lin.zero", self.atoms.gram(part.sort))
            case "add":
                return self._sum("Lin", self.vector, part.args)
            case "neg":
                return self.step("Lin.neg", self.vector(part.args[0]))
        positions = list(self._ring.vector(part))
        if len(positions) != 1 or part.op == "mul" or not self._alike(part, self._ring.basis[positions[0]]):
            factor, vector = scaling(part)
            return self.step("Lin.smul", self.scalar(factor), self.vector(vector))
        first = self._basis.setdefault(positions[0], part)
        name = self.atoms.vector(first)
        return name if first is part else self.step("Lin.as", name, self._congruent(part, first))

    # Powers and roots

    def _power(self, part: Term) -> Part:
        base, exponent = operands(part)
        times = int(self._ring.scalar(exponent).top.leading_coefficient().p)
        if not is_count(part.args[1]):
            same = self.equal(exponent, number(times))
            rule, rest = ("inv_power", self._inverse(base)) if times < 0 else ("power", self.scalar(base**times))
            return self.step(f"Rep.{rule}", literal(abs(times)), same, rest)
        if times == 2 and base.op == "norm":
            return self.step("Rep.norm_sq", self.atoms.gram(base.args[0].sort), self.vector(base.args[0]))
        if times % 2 == 0 and (base.op in ("norm", "abs") or (base.op == "sqrt" and self._licence(base.args[0]))):
            root = self._root(base)
            return self.step("Root.sq", root) if times == 2 else self.step("Root.even", root, literal(times // 2))
        lowered = self.scalar(base)
        return self.step("Rep.sq", lowered) if times == 2 else self.step("Rep.pow", lowered, literal(times))

    def _root(self, part: Term) -> Part:
        sign = [self._nonnegative(part.args[0])] if part.op == "sqrt" else []
        return self.step(f"Root.{part.op}", *sign, self.scalar(_under_root(part)))

    def _root_atom(self, part: Term, index: int | None) -> str:
        root = self._root(part)
        if index is None:
            return self.check("zero_root", root)
        if index not in self._atoms:
            name = self.atoms.defined(self._printer.text(part), self.scalar(_under_root(part)))
            self._atoms[index], self._rules[name] = (part, name), ("root", root)
        first, name = self._atoms[index]
        return name if first is part else self.step("Rep.as", name, self.check("equal_roots", root, self._root(first)))

    def _gap(self, fact: Term) -> Quotient:
        return self._ring.scalar(fact.args[1]) - self._ring.scalar(fact.args[0])

    def _licence(self, square: Term) -> Term | None:
        """A numeral that is not negative and equals `square`, or a given inequality whose gap does."""
        value = self._ring.reduce(self._ring.scalar(square))
        if value.bottom is None and value.top.is_constant():
            return number(value.top.leading_coefficient()) if value.top.leading_coefficient() >= 0 else None
        inequalities = (fact for fact in self._given if fact.op != "ne")
        return next((fact for fact in inequalities if str(self._ring.reduce(self._gap(fact))) == str(value)), None)

    def _nonnegative(self, part: Term) -> str:
        licence = self._licence(part)
        if licence is None:
            raise NotExportable("no fact shows that the argument of a root is not negative")
        if licence.op == "number":
            low, high, value = ZERO, licence, licence.data
            proof = f"(nonneg_nat K {value})" if value.q == 1 else f"(nonneg_ratio K {value.p} {value.q})"
        else:
            low, high = licence.args
            proof = self._given[licence] if licence.op == "le" else f"(le_of_less {self._given[licence]})"
        if (low, high) == (ZERO, part):
            return proof
        return self.step("nonneg_of_gap", proof, self.equal(minus(high, low), part))

    # Quotients

    def _inverse(self, divisor: Term) -> str:
        return self._once("inverse", divisor, self._invert)

    def _invert(self, divisor: Term) -> str:
        ring, step = self._ring, self.step
        if is_count(divisor):
            return step("Rep.inv_nat", self.values, literal(divisor.data.p))
        if divisor.op == "mul" and all(ring.is_nonzero(ring.scalar(arg)) for arg in divisor.args):
            return reduce(
                lambda left, right: step("Rep.inv_mul", left, right), [self._inverse(a) for a in divisor.args]
            )
        if divisor.op == "pow" and is_count(divisor.args[1]) and ring.is_nonzero(ring.scalar(divisor.args[0])):
            return step("Rep.inv_pow", self._inverse(divisor.args[0]), literal(divisor.args[1].data.p))
        whole, value = self.scalar(divisor), ring.scalar(divisor)
        scale, factors = value.top.factor()
        if value.bottom is None and [times for _, times in factors] == [1] and str(factors[0][0]) not in self._inverses:
            return self._inverse_atom(divisor, factors[0][0], scale)
        atoms = []
        for factor, times in factors:
            if str(factor) not in self._inverses:
                self._inverse_atom(self._term(factor), factor, fmpq(1))
            atom, own_scale = self._inverses[str(factor)]
            atoms += [atom] * int(times)
            scale /= own_scale ** int(times)
        rest = self.scalar(self._term(value.denominator / scale))
        return self.check("reciprocal", whole, reduce(lambda left, atom: step("Rep.mul", left, atom), atoms, rest))

    def _inverse_atom(self, divisor: Term, factor: fmpq_mpoly, scale: fmpq) -> str:
        whole, nonzero = self.scalar(divisor), self._nonzero(divisor, factor)
        name = self.atoms.defined(f"{self._printer.argument(divisor)}⁻¹", whole)
        self._rules[name] = "inverse", whole, nonzero
        self._inverses[str(factor)] = name, scale
        return name

    def _nonzero(self, divisor: Term, factor: fmpq_mpoly) -> str:
        if fact := next((f for f in self._given if f.op == "lt" and f.args == (ZERO, divisor)), None):
            return f"(ne_of_pos {self._given[fact]})"
        if fact := next((f for f in self._given if f.op == "ne" and f.args == (divisor, ZERO)), None):
            return self._given[fact]
        if fact := next((f for f in self._given if f.op == "ne" and f.args == (divisor**2, ZERO)), None):
            return f"(ne_of_square {self._given[fact]})"
        for fact, proof in self._given.items():
            gap = self._gap(fact)
            if fact.op != "le" and not gap.top.is_zero() and (gap.top % factor).is_zero():
                self.scalar(difference := minus(fact.args[1], fact.args[0]))
                rest = gap / self._ring.scalar(divisor)
                same = self.equal(difference, divisor * (self._term(rest.top) / self._term(rest.denominator)))
                return self.step("ne_of_factor", proof if fact.op == "ne" else f"(ne_of_less {proof})", same)
        raise NotExportable("no fact shows that a divisor is not zero")

    def _term(self, polynomial: fmpq_mpoly) -> Term:
        """Powers are written as products, since the ring would open the square of a root."""
        atoms = [self._atoms[i][0] if i in self._atoms else atom for i, atom in enumerate(self._ring.atoms)]
        return total(
            product([number(weight), *(atom for atom, times in zip(atoms, powers, strict=False) for _ in range(times))])
            for powers, weight in polynomial.terms()
        )


def _under_root(root: Term) -> Term:
    return make("inner", *root.args * 2) if root.op == "norm" else root.args[0]


def _licenses(fact: Term) -> bool:
    return fact.op in ("lt", "le", "ne") and fact.args[0].sort.is_scalar


def _generator(value: Quotient) -> int | None:
    top = value.top
    if value.bottom is None and len(top) == 1 and top.total_degree() == 1 and top.leading_coefficient() == 1:
        return list(top.degrees()).index(1)
    return None
