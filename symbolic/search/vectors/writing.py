"""Turns a combination into the kernel's rules: clears its denominators, and proves the sign of each factor."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd, lcm

from flint import fmpq

from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.replay import expansion
from ...kernel.ring import Ring
from ...kernel.rules import Have, Multiple, Product, Proof
from ...kernel.terms import ONE, ZERO, Term, le, lt, ne, number, product
from ..budget import Budget
from ..goal import Goal, Method
from ..scalars.licences import licences
from ..scalars.polynomials import Poly, as_term, coefficients, degrees, pseudo_divide
from .conditions import have_sign
from .forms import Combination, Form, Part, Reading, cleared, common_multiple
from .identities import identity
from .lengths import quotient_term, vector_term

TWO = number(2)


class _Unproved(Exception):
    """A side condition resists."""


def write(combination: Combination, reading: Reading, goal: Goal, budget: Budget, rest: Method | None) -> Proof | None:
    """Where a sign condition fails, `rest` has to refute the goal."""
    try:
        return _Writer(reading, goal, budget, rest).proof(combination)
    except _Unproved:
        return None


class _Writer:
    def __init__(self, reading: Reading, goal: Goal, budget: Budget, rest: Method | None) -> None:
        self.reading, self.region, self.budget, self.rest = reading, reading.region, budget, rest
        self.original, self.goal = goal, goal.branch()
        self.cases: list[Term] = []  # the conditions that `rest` has justified

    def proof(self, combination: Combination) -> Proof:
        products, multiples = [], []
        for position, (weight, of) in enumerate(self._cleared(combination)):
            if isinstance(of, dict):
                square = vector_term(of, self.reading.parameters, self.reading.basis)
                products.append(self._product(weight, False, (), (square,)))
            elif of.relation != "eq":
                products.append(self._product(weight, position == 0, self._facts(of), ()))
            elif of.fact is not None:
                multiplier, (equation, small, big) = self._term(weight), of.squared_from or (of.fact, ZERO, ZERO)
                multiples.append(Multiple(multiplier * (small + big) if of.squared_from else multiplier, equation))
        if any(relation.fact for relation in self.reading.relations):
            multiples += self._modulo_relations(products, multiples)
        closing = identity(products, multiples, self.goal)
        if self.reading.relations and not Ring.of([whole := expansion(closing)], closing.given).is_zero(whole):
            raise _Unproved
        return self.goal.close(closing)

    def _cleared(self, combination: Combination) -> Iterator[tuple[Poly, Form | dict[int, Poly]]]:
        """Polynomial weights for the gaps themselves, with no common factor and the first one positive."""
        parts = [Part(w * Quotient(of.bottom), of) if isinstance(of, Form) else Part(w, of) for w, of in combination]
        parts = [Part(weight / parts[0].weight, of) for weight, of in parts]
        multiple = common_multiple([part.weight for part in parts], self.reading.context.constant(1))
        content, factors = multiple.factor()
        multiple = multiple / content
        for factor, power in factors:
            if power % 2:
                multiple = multiple * (self.region.sign(factor) or factor)
        weights = [cleared(part.weight, multiple) for part in parts]
        numbers = [number for weight in weights for number in weight.coeffs()]
        unit = fmpq(lcm(*(int(n.q) for n in numbers)), gcd(*(int(n.p) for n in numbers)))
        return zip([w * unit if unit < 1000 else w for w in weights], [part.of for part in parts], strict=True)

    def _product(self, weight: Poly, is_strict: bool, facts: tuple[Term, ...], squares: tuple[Term, ...]) -> Product:
        content, factors = weight.factor()
        signs, roots, mixed = [], [], weight.context().constant(1)
        # Roots come last: once the cases for what is under them are done, they need none of their own.
        for factor, power in sorted(factors, key=lambda pair: self._has_root(pair[0])):
            sign = self.region.sign(factor)
            if sign and (is_strict or power % 2):
                signs += [self._sign(factor * sign, is_strict)] * power
                content *= sign**power
            elif is_strict:
                signs += [self._nonzero(factor)] * (power // 2)
            else:
                roots += [self._term(factor)] * (power // 2)
                mixed *= factor ** (power % 2)
        if not mixed.is_one():
            signs.append(self._sign(mixed if content > 0 else -mixed, False))
        elif content < 0:
            raise _Unproved
        return Product(number(abs(content)), (*signs, *facts), (*roots, *squares))

    def _has_root(self, poly: Poly) -> bool:
        return any(self.reading.parameters[i].op == "sqrt" for i in degrees(poly))

    def _term(self, poly: Poly) -> Term:
        return as_term(poly, self.reading.parameters)

    def _sign(self, poly: Poly, is_strict: bool) -> Term:
        """A fact at hand whose gap is `poly`."""
        negative = poly.context().from_dict({powers: -weight for powers, weight in poly.terms() if weight < 0})
        sides = self._term(negative), self._term(poly + negative)
        strict, weak = lt(*sides), le(*sides)
        if strict in self.goal.known:
            return strict
        signs = self.region.signs(poly)
        if signs.min() >= 0 and (not is_strict or signs.all()) and self._have(strict if is_strict else weak):
            return strict if is_strict else weak
        if is_strict and signs.min() >= 0 and self._have(weak):
            nonzero = self._apart(ne(*sides))
            # The square of the gap is positive, and is the product of its two non-negative signs, negated.
            products = [Product(ONE, (nonzero,)), Product(ONE, (weak, negate(strict)))]
            self.goal.add(Have(strict, (identity(products, [], self.goal),)))
            return strict
        return self._apart(strict if is_strict else weak)

    def _nonzero(self, poly: Poly) -> Term:
        fact = ne(self._term(poly), ZERO)
        return fact if self._have(fact) else self._apart(fact)

    def _have(self, fact: Term) -> bool:
        return have_sign(self.goal, fact, self.budget)

    def _apart(self, fact: Term) -> Term:
        """Add `fact`, since the goal can be refuted where it fails."""
        if negate(fact) in self.goal.known:
            raise _Unproved
        if fact not in self.goal.known:
            case = self.goal.branch()
            case.facts = dict(self.original.facts)
            case.assume(*self.cases, negate(fact))
            if self.rest is None or (proof := self.rest(case, self.budget)) is None:
                raise _Unproved
            self.goal.add(Have(fact, proof))
            self.cases.append(fact)
        return fact

    def _facts(self, form: Form) -> tuple[Term, ...]:
        if form.axiom is not None:
            self.goal.add(form.axiom)
        if form.squared_from is not None and form.fact is not None and form.fact not in self.goal.known:
            fact, small, _ = form.squared_from
            signs = [le(ZERO, factor) for factor in _without_norm(small)]
            if not all(map(self._have, signs)):
                signs = [self._apart(le(ZERO, small))]
            products = [Product(ONE, (negate(form.fact),)), Product(ONE, (fact, fact)), Product(TWO, (*signs, fact))]
            self.goal.add(Have(form.fact, (identity(products, [], self.goal),)))
        return () if form.fact is None else (form.fact,)

    def _modulo_relations(self, products: list[Product], multiples: list[Multiple]) -> Iterator[Multiple]:
        """The multiples of the equations between parameters that cancel what is left of the sum."""
        draft = identity(products, multiples, self.goal)
        equations = [
            (r.fact, self.reading.parameters[r.variable]) for r in self.reading.relations if r.fact is not None
        ]
        gaps = [fact.args[1] - fact.args[0] for fact, _ in equations]
        ring = Ring.of([whole := expansion(draft), *gaps], (*draft.given, *licences(gaps, self.goal.known)))
        left = ring.reduce(ring.scalar(whole))
        for (fact, atom), gap in zip(equations, map(ring.scalar, gaps), strict=True):
            if atom in ring.atoms and gap.top.degrees()[index := ring.atoms.index(atom)] > 0:
                _, quotient, remainder = pseudo_divide(left.top, coefficients(gap.top, index), index)
                if not quotient.is_zero():
                    yield Multiple(quotient_term(Quotient(-quotient * gap.denominator, left.bottom), ring.atoms), fact)
                left = Quotient(remainder, left.bottom)


def _without_norm(part: Term) -> list[Term]:
    """A term as a product of its coefficient and its norm, if it is written as one."""
    if part.op == "mul" and part.args[-1].op == "norm":
        return [product(part.args[:-1]), part.args[-1]]
    if part.op == "div" and part.args[0].op == "norm":
        return [1 / part.args[1], part.args[0]]
    if part.op == "div" and len(factors := _without_norm(part.args[0])) == 2:
        return [factors[0] / part.args[1], factors[1]]
    return [part]
