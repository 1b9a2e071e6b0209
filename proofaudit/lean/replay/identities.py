"""What rests on the kernel's ring: the `Identity` rule, and proofs that two terms or formulas are the same."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from ...symbolic.kernel.binding import abstract, apply, rebuild
from ...symbolic.kernel.logic import negate
from ...symbolic.kernel.replay import expansion
from ...symbolic.kernel.ring import Ring
from ...symbolic.kernel.rules import Identity, Multiple, Product
from ...symbolic.kernel.sorts import Sort
from ...symbolic.kernel.terms import ONE, ZERO, Term, make
from ..notation.printing import Printer, expanded, minus, operands
from .algebra import Calculation, Facts
from .atoms import Atoms
from .formulas import cases, conjunct, conjunction, disjunct, opposition
from .sharing import Part, literal


def wider(first: Sort, second: Sort) -> Sort:
    return second if first.fits(second) else first


class Identities:
    """Proves what holds in the ring under `given`."""

    def __init__(self, printer: Printer, given: Facts) -> None:
        self._printer, self._given = printer, given

    def refute(self, rule: Identity, facts: Facts, atoms: Atoms) -> str:
        """The proof must stand inside `atoms.around`."""
        work = Calculation([expansion(rule)], self._given, self._printer, atoms, self._congruent)
        parts = [
            *(_product(work, part, facts) for part in rule.products),
            *map(partial(_multiple, work, facts), rule.multiples),
        ]
        return work.sheet.term(work.check("refute", _balanced(work, "Sign.add", parts)))

    def equal(self, left: Term, right: Term) -> str:
        """A proof of `left = right`, for two terms that have one key in the ring."""
        if left.sort.is_scalar or left.sort.is_vector:
            gap = minus(left, right)
            size, atoms = make("inner", gap, gap) if gap.sort.is_vector else gap, Atoms(self._printer)
            work = Calculation([size], self._given, self._printer, atoms, self._congruent)
            return f"({''.join(atoms.around(work.sheet.term(work.equal(left, right))))})"
        return self._by_parts(left, right)

    def _by_parts(self, left: Term, right: Term) -> str:
        if left.op != "lambda":
            return self._congruent(left, right)
        printer = self._printer
        name, functions = printer.new_variable(left.data), f"(f := {printer.text(left)}) (g := {printer.text(right)})"
        with printer.typed(name, counting=False):
            return (
                f"(funext {functions} fun {printer.name(name)} => {self.equal(apply(left, name), apply(right, name))})"
            )

    def _congruent(self, left: Term, right: Term) -> str:
        """Changes the arguments of one operation, one at a time."""
        args, proofs = list(left.args), []
        for position, (old, new) in enumerate(zip(operands(left), operands(right), strict=True)):
            if self._printer.text(old) != self._printer.text(new):
                gap = self._printer.new_variable(wider(old.sort, new.sort))
                args[position] = expanded(gap) if old.op == "lambda" else gap
                proofs.append(
                    f"(congrArg {self._printer.argument(abstract(gap, rebuild(left, args)))} {self.equal(old, new)})"
                )
            args[position] = right.args[position]
        if not proofs:
            return f"(Eq.refl {self._printer.argument(left)})"
        return "".join(f"(Eq.trans {proof} " for proof in proofs[:-1]) + proofs[-1] + ")" * len(proofs[1:])

    def convert(self, proof: str, have: Term, want: Term) -> str | None:
        """A proof of `want` from one of `have`, if they differ only in the ring and in how connectives are nested."""
        printer = self._printer
        if have is want or printer.text(have) == printer.text(want):
            return proof
        if have.op == "not":
            return self.convert(f"(Opp.normal {proof} {opposition(have.args[0])})", negate(have.args[0]), want)
        if have.op == "or":
            names = [printer.names.fresh("h") for _ in have.args]
            branches = _all([self.convert(name, case, want) for name, case in zip(names, have.args, strict=True)])
            return (
                None if branches is None else cases("Or.elim", proof, list(zip(names, branches, strict=True)), printer)
            )
        if want.op == "and":
            parts = _all([self.convert(proof, have, part) for part in want.args])
            return None if parts is None else conjunction(parts)
        for position, case in enumerate(want.args if want.op == "or" else ()):
            if found := self.convert(proof, have, case):
                return disjunct(found, position, len(want.args))
        for position, part in enumerate(have.args if have.op == "and" else ()):
            if found := self.convert(conjunct(proof, position, len(have.args)), part, want):
                return found
        if have.op != want.op or have.op == "and":
            return None
        if have.op in ("forall", "exists"):
            return self._under_quantifier(proof, have, want)
        if (normal := _in_normal_form(have)) is not have:
            if printer.text(normal) != printer.text(have):
                proof = f"(Eq.mp {_Negations(printer, {}).equal(have, normal)} {proof})"
            return self.convert(proof, normal, want)
        ring = Ring.of([have, want], list(self._given))
        return f"(Eq.mp {self._congruent(have, want)} {proof})" if ring.key(have) == ring.key(want) else None

    def _under_quantifier(self, proof: str, have: Term, want: Term) -> str | None:
        sort = have.args[0].data
        if sort != want.args[0].data:
            return None
        name, inner = self._printer.new_variable(sort), self._printer.names.fresh("h")
        if found := self.convert(inner, apply(have.args[0], name), apply(want.args[0], name)):
            rule = "forall_imp" if have.op == "forall" else "Exists.imp"
            return f"({rule} (fun {self._printer.name(name)} {inner} => {found}) {proof})"
        return None


class _Negations(Identities):
    """Proves a term equal to itself with the negations inside it moved inwards."""

    def equal(self, left: Term, right: Term) -> str:
        if left.op == "not":
            inside = left.args[0]
            return f"(propext (Opp.iff (A := {self._printer.text(inside)}) {opposition(inside)}))"
        return self._by_parts(left, right)


@lru_cache(maxsize=1 << 12)
def _in_normal_form(part: Term) -> Term:
    args = [_in_normal_form(arg) for arg in part.args]
    return negate(args[0]) if part.op == "not" else rebuild(part, args) if args else part


def _all(proofs: Sequence[str | None]) -> list[str] | None:
    return None if None in proofs else [proof for proof in proofs if proof]


def _balanced(work: Calculation, rule: str, parts: Sequence[Part]) -> Part:
    half = len(parts) // 2
    return (
        work.step(rule, _balanced(work, rule, parts[:half]), _balanced(work, rule, parts[half:])) if half else parts[0]
    )


def _product(work: Calculation, part: Product, facts: Facts) -> Part:
    factors = [_inequality(work, fact, facts[fact]) for fact in part.facts]
    for root in part.squares:
        if root.sort.is_vector:
            factors.append(work.step("Sign.length", work.atoms.gram(root.sort), work.vector(root)))
        else:
            factors.append(work.step("Sign.square", work.scalar(root)))
    whole = _balanced(work, "Sign.mul", factors or [work.step("Sign.one", work.values)])
    top, bottom = part.weight.data.p, part.weight.data.q
    return whole if part.weight is ONE else work.step("Sign.scale", whole, literal(top - 1), literal(bottom - 1))


def _inequality(work: Calculation, fact: Term, proof: str) -> Part:
    left, right = fact.args
    if fact.op != "ne" and left is ZERO:
        return work.step(f"Sign.zero_{fact.op}", proof, work.scalar(right))
    if fact.op != "ne":
        return work.step(f"Sign.{fact.op}", proof, work.scalar(left), work.scalar(right))
    gap = minus(right, left)
    if gap.sort.is_vector:
        return work.step("Sign.ne_vectors", proof, work.scalar(make("inner", gap, gap)))
    return work.step("Sign.ne", proof, work.scalar(gap))


def _multiple(work: Calculation, facts: Facts, part: Multiple) -> Part:
    (left, right), proof = part.equation.args, facts[part.equation]
    if left.sort.is_vector:
        return work.step("Sign.eq_vectors", proof, work.scalar(make("inner", minus(right, left), part.multiplier)))
    return work.step("Sign.eq", proof, work.scalar(left), work.scalar(right), work.scalar(part.multiplier))
