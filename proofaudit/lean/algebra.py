"""Has Lean decide the identities of the kernel's `Ring`.

A `Calculation` builds, for each term, a proof that some polynomial represents it; Lean computes the polynomials.
The ring only says which terms are one atom, and which facts license a division or the squaring of a root.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

from flint import fmpq, fmpq_mpoly

from ..symbolic.kernel.quotients import Quotient
from ..symbolic.kernel.ring import Ring
from ..symbolic.kernel.sorts import Sort
from ..symbolic.kernel.terms import ZERO, Term, make, number, product, subterms, total
from .errors import NotExportable
from .printing import Printer, is_count, operands, scaling, subtracted
from .sharing import Node, Sheet, literal

DECIDE = "(by decide +kernel)"
Facts = Mapping[Term, str]  # the Lean proof of each


@dataclass
class _Space:
    gram: str
    basis: dict[int, tuple[Term, str]] = field(default_factory=dict)  # by position in the ring's basis


def minus(left: Term, right: Term) -> Term:
    """A difference in which even a numeral keeps its own minus sign."""
    return left + make("neg", right)


class Calculation:
    """`congruent(a, b)` must prove two atoms equal, whose arguments the ring finds equal."""

    def __init__(
        self, terms: Sequence[Term], given: Facts, printer: Printer, congruent: Callable[[Term, Term], str]
    ) -> None:
        roots = [part for part in subterms(*terms, *given) if part.op == "sqrt" and not part.loose]
        self._ring = Ring.of([*terms, *roots], list(given))
        self._printer, self._congruent = printer, congruent
        self._given = {fact: given[fact] for fact in sorted(given, key=lambda fact: fact.depth) if _licenses(fact)}
        self.step = Sheet(printer.names)
        self.values = printer.names.fresh("ρ")
        self.test = self.step("Test.plain", self.values)
        self._free: list[tuple[str, str]] = []  # each atom's text, and the name of its proof
        self._eliminated: list[tuple[str, str]] = []
        self._spaces: dict[Sort, _Space] = {}
        self._atoms: dict[int, tuple[Term, str]] = {}  # by generator
        self._inverses: dict[str, tuple[str, fmpq]] = {}  # by irreducible factor f: the atom 1/(c f), and c
        self._done: dict[tuple[str, Term], Node | str] = {}

    def finish(self, last: Node) -> str:
        """The whole proof, with the atoms named first."""
        fresh, atoms = self._printer.names.fresh, [*reversed(self._eliminated), *self._free]
        tables = "noMore"
        for sort, space in reversed(self._spaces.items()):
            basis = ", ".join(self._printer.text(vector) for vector, _ in space.basis.values())
            tables = f"(gram ([{basis}] : List {self._printer.type(sort)}) {tables})"
        rest, listed = fresh("t"), ", ".join(text for text, _ in atoms)
        lines = [f"atoms ([{listed}] : List K) {literal(len(atoms))} rfl {tables}"]
        lines.append(" ".join(["fun", self.values, rest, *(name for _, name in atoms), "=>"]))
        for space in self._spaces.values():
            here, rest, names = rest, fresh("t"), [name for _, name in space.basis.values()]
            lines.append(" ".join(["vectors", here, literal(len(names)), "rfl fun _", space.gram, rest, *names, "=>"]))
        return f"({' '.join(lines)} {self.step.written(last)})"

    def equal(self, left: Term, right: Term) -> Node:
        if left.sort.is_vector:
            gap = minus(left, right)
            return self.check("equal_vectors", self.scalar(make("inner", gap, gap)))
        return self.check("equal", self.scalar(left), self.scalar(right))

    def check(self, rule: str, *proofs: Node | str) -> Node:
        """A step that Lean's kernel decides, with all that is known of the atoms by now."""
        return self.step(f"Test.{rule}", self.test, *proofs, DECIDE)

    def _once(self, kind: str, part: Term, build: Callable[[Term], Node | str]) -> Node | str:
        if (kind, part) not in self._done:
            self._done[kind, part] = build(part)
        return self._done[kind, part]

    def scalar(self, part: Term) -> Node | str:
        return self._once("scalar", part, self._scalar)

    def vector(self, part: Term) -> Node | str:
        return self._once("vector", part, self._vector)

    def gram(self, sort: Sort) -> str:
        if sort not in self._spaces:
            self._spaces[sort] = _Space(self._printer.names.fresh("g"))
        return self._spaces[sort].gram

    def _scalar(self, part: Term) -> Node | str:
        args, step = part.args, self.step
        if (opposite := subtracted(part)) is not None:
            return step("Rep.neg", self.scalar(opposite))
        match part.op:
            case "number":
                top = step("Rep.nat", self.values, literal(part.data.p))
                return top if part.data.q == 1 else step("Rep.over", top, literal(part.data.q))
            case "add":
                return self._sum("Rep", self.scalar, args)
            case "mul":
                return reduce(lambda left, right: step("Rep.mul", left, right), [self.scalar(arg) for arg in args])
            case "inner":
                return step("Rep.inner", self.gram(args[0].sort), self.vector(args[0]), self.vector(args[1]))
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

    def _sum(self, family: str, lower: Callable[[Term], Node | str], summands: Sequence[Term]) -> Node | str:
        result = lower(summands[0])
        for summand in summands[1:]:
            opposite = subtracted(summand)
            result = self.step(f"{family}.{'add' if opposite is None else 'sub'}", result, lower(opposite or summand))
        return result

    def _alike(self, part: Term, atom: Term) -> bool:
        key = self._ring.key
        return part is atom or (part.op == atom.op and list(map(key, part.args)) == list(map(key, atom.args)))

    def _declare(self, atoms: list[tuple[str, str]], text: str) -> str:
        atoms.append((text, self._printer.names.fresh("x")))
        return atoms[-1][1]

    def _atom(self, part: Term, index: int) -> Node | str:
        if index not in self._atoms:
            self._atoms[index] = part, self._declare(self._free, self._printer.text(part))
        first, name = self._atoms[index]
        return name if first is part else self.step("Rep.as", name, self._congruent(part, first))

    def _vector(self, part: Term) -> Node | str:
        gram = self.gram(part.sort)
        match part.op:
            case "zero":
                return self.step("Lin.zero", gram)
            case "add":
                return self._sum("Lin", self.vector, part.args)
            case "neg":
                return self.step("Lin.neg", self.vector(part.args[0]))
        positions = list(self._ring.vector(part))
        if len(positions) != 1 or part.op == "mul" or not self._alike(part, self._ring.basis[positions[0]]):
            factor, vector = scaling(part)
            return self.step("Lin.smul", self.scalar(factor), self.vector(vector))
        first, name = self._spaces[part.sort].basis.setdefault(positions[0], (part, self._printer.names.fresh("v")))
        return name if first is part else self.step("Lin.as", name, self._congruent(part, first))

    # Powers and roots

    def _power(self, part: Term) -> Node:
        base, exponent = operands(part)
        times = int(self._ring.scalar(exponent).top.leading_coefficient().p)
        if not is_count(part.args[1]):
            same = self.equal(exponent, number(times))
            rule, rest = ("inv_power", self._inverse(base)) if times < 0 else ("power", self.scalar(base**times))
            return self.step(f"Rep.{rule}", literal(abs(times)), same, rest)
        if times % 2 == 0 and (base.op in ("norm", "abs") or (base.op == "sqrt" and self._licence(base.args[0]))):
            root = self._root(base)
            return self.step("Root.sq", root) if times == 2 else self.step("Root.even", root, literal(times // 2))
        return self.step("Rep.pow", self.scalar(base), literal(times))

    def _root(self, part: Term) -> Node | str:
        def build(root: Term) -> Node:
            (inside,) = root.args
            if root.op == "sqrt":
                return self.step("Root.sqrt", self._nonnegative(inside), self.scalar(inside))
            return self.step(
                f"Root.{root.op}", self.scalar(inside if root.op == "abs" else make("inner", inside, inside))
            )

        return self._once("root", part, build)

    def _root_atom(self, part: Term, index: int | None) -> Node | str:
        root = self._root(part)
        if index is None:
            return self.check("zero_root", root)
        if index not in self._atoms:
            self._atoms[index] = part, self._declare(self._eliminated, self._printer.text(part))
            self.test = self.step("Test.root", self.test, self._atoms[index][1], root)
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

    def _nonnegative(self, part: Term) -> Node | str:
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

    def _inverse(self, divisor: Term) -> Node | str:
        return self._once("inverse", divisor, self._invert)

    def _invert(self, divisor: Term) -> Node | str:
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
        name = self._declare(self._eliminated, f"{self._printer.argument(divisor)}⁻¹")
        self.test = self.step("Test.inverse", self.test, name, whole, nonzero)
        self._inverses[str(factor)] = name, scale
        return name

    def _nonzero(self, divisor: Term, factor: fmpq_mpoly) -> Node | str:
        if fact := next((f for f in self._given if f.op == "lt" and f.args == (ZERO, divisor)), None):
            return f"(ne_of_pos {self._given[fact]})"
        if fact := next((f for f in self._given if f.op == "ne" and f.args == (divisor, ZERO)), None):
            return self._given[fact]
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


def _licenses(fact: Term) -> bool:
    return fact.op in ("lt", "le", "ne") and fact.args[0].sort.is_scalar


def _generator(value: Quotient) -> int | None:
    top = value.top
    if value.bottom is None and len(top) == 1 and top.total_degree() == 1 and top.leading_coefficient() == 1:
        return list(top.degrees()).index(1)
    return None
