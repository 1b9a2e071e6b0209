"""Has Lean decide the identities of the kernel's `Ring`.

A `Calculation` builds, for each term, a proof that some polynomial represents it; Lean computes the polynomials.
The ring only says which terms are one atom, and which facts license a division or the squaring of a root.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

from flint import fmpq_mpoly

from ...symbolic.kernel.quotients import Quotient
from ...symbolic.kernel.ring import Ring
from ...symbolic.kernel.terms import ZERO, Term, make, number, product, subterms, total
from ..errors import NotExportable
from ..notation.printing import Printer, is_count, minus, operands, scaling, subtracted
from .atoms import Atoms
from .inverses import Inverses
from .sharing import General, Part, Sheet, literal

DECIDE = "(by decide +kernel)"
Facts = Mapping[Term, str]  # the Lean proof of each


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
        self.ring = Ring.of([*terms, *roots], list(given))
        self.printer, self._congruent = printer, congruent
        self.given = {fact: given[fact] for fact in sorted(given, key=lambda fact: fact.depth) if _licenses(fact)}
        self.atoms, self.sheet = atoms, Sheet(printer.names)
        self.values = atoms.values
        self._rules: dict[str, tuple[str, ...]] = {}  # how each inverse and root is eliminated
        self._basis: dict[int, Term] = {}  # the first vector met at each position of the ring's basis
        self._atoms: dict[int, tuple[Term, str]] = {}  # by generator
        self._inverses = Inverses(self)
        self._done: dict[Term, str] = {}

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

    def define(self, text: str, definition: str, *rule: str) -> str:
        """A new atom, which later checks eliminate by `rule`."""
        self._rules[name := self.atoms.defined(text, definition)] = rule
        return name

    def scalar(self, part: Term) -> str:
        return self._done.get(part) or self._done.setdefault(part, self._scalar(part))

    def vector(self, part: Term) -> str:
        return self._done.get(part) or self._done.setdefault(part, self._vector(part))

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
        index = _generator(self.ring.scalar(part))
        if part.op in ("norm", "abs", "sqrt") and (index is None or index in self.ring.squares):
            return self._root_atom(part, index)
        if index is not None and self._alike(part, self.ring.atoms[index]):
            return self._atom(part, index)
        if part.op == "pow":
            return self._power(part)
        if is_count(args[1]):
            return step("Rep.over", self.scalar(args[0]), literal(args[1].data.p))
        return step("Rep.div", self.scalar(args[0]), self._inverses.of(args[1]))

    def _sum(self, family: str, lower: Callable[[Term], str], summands: Sequence[Term]) -> str:
        result = lower(summands[0])
        for summand in summands[1:]:
            opposite = subtracted(summand)
            result = self.step(f"{family}.{'add' if opposite is None else 'sub'}", result, lower(opposite or summand))
        return result

    def _alike(self, part: Term, atom: Term) -> bool:
        key = self.ring.key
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
        positions = list(self.ring.vector(part))
        if len(positions) != 1 or part.op == "mul" or not self._alike(part, self.ring.basis[positions[0]]):
            factor, vector = scaling(part)
            return self.step("Lin.smul", self.scalar(factor), self.vector(vector))
        first = self._basis.setdefault(positions[0], part)
        name = self.atoms.vector(first)
        return name if first is part else self.step("Lin.as", name, self._congruent(part, first))

    def _power(self, part: Term) -> Part:
        base, exponent = operands(part)
        times = int(self.ring.scalar(exponent).top.leading_coefficient().p)
        if not is_count(part.args[1]):
            same = self.equal(exponent, number(times))
            rule, rest = ("inv_power", self._inverses.of(base)) if times < 0 else ("power", self.scalar(base**times))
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
            self._atoms[index] = (
                part,
                self.define(self.printer.text(part), self.scalar(_under_root(part)), "root", root),
            )
        first, name = self._atoms[index]
        return name if first is part else self.step("Rep.as", name, self.check("equal_roots", root, self._root(first)))

    def gap(self, fact: Term) -> Quotient:
        return self.ring.scalar(fact.args[1]) - self.ring.scalar(fact.args[0])

    def _licence(self, square: Term) -> Term | None:
        """A numeral that is not negative and equals `square`, or a given inequality whose gap does."""
        value = self.ring.reduce(self.ring.scalar(square))
        if value.bottom is None and value.top.is_constant():
            return number(value.top.leading_coefficient()) if value.top.leading_coefficient() >= 0 else None
        inequalities = (fact for fact in self.given if fact.op != "ne")
        return next((fact for fact in inequalities if str(self.ring.reduce(self.gap(fact))) == str(value)), None)

    def _nonnegative(self, part: Term) -> str:
        licence = self._licence(part)
        if licence is None:
            raise NotExportable("no fact shows that the argument of a root is not negative")
        if licence.op == "number":
            low, high, value = ZERO, licence, licence.data
            proof = f"(nonneg_nat K {value})" if value.q == 1 else f"(nonneg_ratio K {value.p} {value.q})"
        else:
            low, high = licence.args
            proof = self.given[licence] if licence.op == "le" else f"(le_of_less {self.given[licence]})"
        if (low, high) == (ZERO, part):
            return proof
        return self.step("nonneg_of_gap", proof, self.equal(minus(high, low), part))

    def polynomial(self, polynomial: fmpq_mpoly) -> Term:
        """Powers are written as products, since the ring would open the square of a root."""
        atoms = [self._atoms[i][0] if i in self._atoms else atom for i, atom in enumerate(self.ring.atoms)]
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
