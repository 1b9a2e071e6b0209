"""Turns a goal's relations into polynomial facts over the atoms of one ring."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from flint import fmpq

from ...kernel import rules
from ...kernel.axioms import axiom
from ...kernel.evaluation import Evaluator, truth
from ...kernel.intervals import Unknown, ends
from ...kernel.logic import conjuncts, negate
from ...kernel.ring import Ring
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import ONE, ZERO, Term, le, lt, number, subterms, variables
from .licences import is_licensed, licences
from .polynomials import Poly, factorise
from .systems.facts import Divisor, Fact, Given, Part, Relation, Root, derive, of, restate
from .work import Limits

_DENOMINATOR = 10**7
_OPENED = ("number", "add", "mul", "neg", "div", "pow")
_RELATIONS: dict[str, Relation] = {"lt": ">", "ne": ">", "le": ">=", "eq": "="}
SignFinder = Callable[[Poly], Fact | None]  # finds an inequality for a polynomial or its negative, if it can
Stated = tuple[Term, tuple[rules.Rule, ...]]  # a formula, and the rules that put it at hand


class Lowering:
    """`known` holds the licences for `formulas`, which are relations between scalars."""

    def __init__(self, formulas: Sequence[Term], known: Container[Term], focus: Container[Term] = ()) -> None:
        self._known = known
        self.given = licences(formulas, known)
        sides = [side for formula in formulas for side in formula.args]
        self.ring = Ring.of(sides, self.given, _room(sides))
        self.integers = frozenset(i for i, atom in enumerate(self.ring.atoms) if atom.sort.fits(INTEGER))
        self.pieces = [i for i, atom in enumerate(self.ring.atoms) if atom.op in ("abs", "max", "min")]
        self._formulas, self._focus = formulas, focus

    def licences(self, terms: Sequence[Term]) -> tuple[Term, ...]:
        """Enough for a ring to open `terms` as this one does."""
        return licences(terms, self._known) if all(is_licensed(t, self._known) for t in terms) else self.given

    def fact(self, formula: Term, find_sign: SignFinder, steps: tuple[rules.Rule, ...] = ()) -> Fact:
        """`formula`, multiplied by its denominators where `find_sign` finds their signs, and else by their squares."""
        gap = self.ring.scalar(formula.args[1]) - self.ring.scalar(formula.args[0])
        value = gap * gap if formula.op == "ne" else gap
        fact = Fact(value.top, _RELATIONS[formula.op], Given(formula, steps), formula in self._focus)
        if formula.op == "ne":  # to factorise the square would cost far more
            content, factors = factorise(gap.top)
            fact.factors = content**2, [(factor, 2 * power) for factor, power in factors]
        return cleared(fact, value.bottom, find_sign)

    def facts(self, find_sign: SignFinder, limits: Limits) -> Iterator[Fact]:
        """Every fact. Those with denominators come late, so that `find_sign` may have learnt from the others."""
        stated: list[Stated] = [(formula, ()) for formula in self._formulas]
        stated += [bound for atom in self.ring.atoms for bound in self._bounds(atom)]
        for formula, steps in sorted(stated, key=lambda item: self._lateness(item[0])):
            yield self.fact(formula, find_sign, steps)
        yield from self._squared_lengths()
        if limits.encloses:
            yield from (
                self.fact(formula, find_sign, steps) for atom in self.ring.atoms for formula, steps in _enclosure(atom)
            )
        for index, square in self.ring.squares.items():
            if limits.squares_abs or index not in self.pieces:
                yield Fact(self.ring.context.gen(index) ** 2 * square.denominator - square.top, "=", Root())

    def _lateness(self, formula: Term) -> tuple[int, bool, int]:
        has_bottom = any(self.ring.scalar(side).bottom is not None for side in formula.args)
        return has_bottom * formula.depth, formula.op == "ne", formula in self._focus

    def _squared_lengths(self) -> Iterator[Fact]:
        if self.ring.basis:
            parts = [*self.ring.atoms, *subterms(*self._formulas)]
            for part in dict.fromkeys(p for p in parts if p.op == "inner" and p.args[0] is p.args[1] and not p.loose):
                value = self.ring.scalar(part)
                squares = (part.args[0],) if value.bottom is None else (part.args[0], value.bottom)
                yield derive(value.top * value.denominator, [Part(squares=squares)])

    def _bounds(self, atom: Term) -> Iterable[Stated]:
        """What the form of an atom says of its sign and size."""
        if atom.op in ("abs", "max", "min"):
            rule = rules.Axiom(f"{atom.op}_bounds", atom.args)
            return [(formula, (rule,)) for formula in conjuncts(axiom(rule.name, rule.arguments))]
        if atom.op == "sqrt" and (steps := self._radicand(atom.args[0])) is not None:
            resolve = rules.Resolve(axiom("sqrt_nonneg", atom.args), (le(ZERO, atom.args[0]),))
            return [(le(ZERO, atom), (*steps, rules.Axiom("sqrt_nonneg", atom.args), resolve))]
        if atom.op == "norm":
            return [(le(ZERO, atom), (rules.Axiom("norm_nonneg", atom.args),))]
        if atom.op == "exp":
            return [(lt(ZERO, atom), (rules.Axiom("exp_pos", atom.args),))]
        if atom.sort == NATURAL:
            return [(le(ZERO, atom), (rules.Axiom("natural_nonneg", (atom,)),))]
        return []

    def _radicand(self, radicand: Term) -> tuple[rules.Rule, ...] | None:
        """The rules that put `0 <= radicand` at hand."""
        weak, strict = le(ZERO, radicand), lt(ZERO, radicand)
        if weak in self._known:
            return ()
        if strict in self._known:
            other = rules.Product(ONE, (strict,))
        elif radicand.op == "number" and radicand.data > 0:
            other = rules.Product(number(radicand.data))
        else:
            return None
        return (rules.Have(weak, (rules.Identity((rules.Product(ONE, (negate(weak),)), other)),)),)


def _room(sides: Sequence[Term]) -> int:
    """A guess at the number of atoms. Reading a polynomial's terms costs as much for an idle generator as for any."""
    return min(16, max(1, sum(part.op not in _OPENED for part in subterms(*sides))))


def _enclosure(atom: Term) -> list[Stated]:
    """Close rational bounds on an atom with no variable, such as `sqrt(2)`."""
    if atom.loose or variables(atom):
        return []
    try:
        low, high = ends(Evaluator({}).value(atom))
    except Unknown:
        return []
    if not abs(low) + abs(high) < _DENOMINATOR:
        return []
    middle = fmpq(round(float(low) * _DENOMINATOR), _DENOMINATOR)
    bounds = le(middle - fmpq(1, _DENOMINATOR), atom), le(atom, middle + fmpq(1, _DENOMINATOR))
    return [(bound, (rules.Have(bound, (rules.Enclose(negate(bound)),)),)) for bound in bounds if truth(bound, {})]


def cleared(quotient: Fact, bottom: Poly | None, find_sign: SignFinder) -> Fact:
    """A polynomial fact, from one that is really about its polynomial divided by `bottom`."""
    if bottom is None:
        return quotient
    if quotient.relation == "=":
        return restate(quotient, quotient.poly, [of(quotient, weight=bottom)])
    content, factors = factorise(bottom)
    poly, multipliers = quotient.poly / content, []
    for factor, power in factors:
        square = Fact(factor**2, ">", Divisor(factor))
        sign = find_sign(factor)
        if sign is not None and not sign.is_strict and quotient.is_strict:
            sign = derive(sign.poly, [of(square)], of(sign))
        if sign is None:
            multipliers += [square] * ((power + 1) // 2)
            poly *= factor ** (power % 2)
        else:
            multipliers += [sign] * power
            poly *= (sign.poly / factor) ** power
    return restate(quotient, poly, [of(quotient, *multipliers)])
