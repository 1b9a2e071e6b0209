"""Writes the reasons behind an absurdity as the kernel's rules.

A derived fact is multiplied out into the identity that uses it while that stays short, and is stated apart otherwise.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from flint import fmpq

from ...kernel import rules
from ...kernel.axioms import axiom
from ...kernel.logic import negate
from ...kernel.replay import gap, premises
from ...kernel.terms import ONE, ZERO, Term, eq, le, lt, make, ne, number, product, total
from .lowering import Lowering
from .polynomials import Poly, as_term
from .systems.facts import (
    UNIT,
    Assumed,
    Discrete,
    Divisor,
    Fact,
    Given,
    Part,
    Piecewise,
    Refutation,
    Root,
    Squeeze,
    Sum,
)

_MOST_PRODUCTS = 12  # in a fact that is multiplied out
_MOST_FACTORS = 6


class _Flat(NamedTuple):
    """As `Part`, of the kernel's facts."""

    weight: fmpq | Poly = UNIT
    facts: tuple[Term, ...] = ()
    squares: tuple[Term, ...] = ()

    def times(self, other: _Flat) -> _Flat:
        return _Flat(self.weight * other.weight, self.facts + other.facts, self.squares + other.squares)


class _Fraction(NamedTuple):
    """A sum of products, over a product of strict facts."""

    top: list[_Flat]
    bottom: tuple[Term, ...] = ()


def write(absurd: Fact, lowering: Lowering) -> rules.Proof:
    return _Writer(lowering).close(absurd)


class _Writer:
    """The rules of one branch, and the form in which it has each fact."""

    def __init__(self, lowering: Lowering, outer: _Writer | None = None) -> None:
        self._lowering = lowering
        self._forms: dict[Fact, _Fraction] = dict(outer._forms) if outer else {}
        self._stated: dict[str, _Fraction] = dict(outer._stated) if outer else {}  # by what they say
        self._steps: list[rules.Rule] = []

    def close(self, absurd: Fact) -> rules.Proof:
        reason = absurd.reason
        last: rules.Rule
        if isinstance(reason, Piecewise):
            self._steps.append(rules.Axiom("piecewise", (reason.whole,)))
            branches = tuple(self._branch().close(case) for case in reason.absurdities)
            last = rules.Cases(axiom("piecewise", (reason.whole,)), branches)
        else:
            last = self._identity((self._sum(reason.parts) if isinstance(reason, Sum) else self._form(absurd)).top)
        return (*self._steps, last)

    def _branch(self) -> _Writer:
        return _Writer(self._lowering, self)

    def _form(self, fact: Fact) -> _Fraction:
        if fact not in self._forms:
            stated = self._stated.get(str(fact)) if self._stated and isinstance(fact.reason, Sum) else None
            self._forms[fact] = stated or self._obtain(fact)
        return self._forms[fact]

    def _obtain(self, fact: Fact) -> _Fraction:
        match fact.reason:
            case Root():
                return _Fraction([])
            case Given(formula, steps):
                self._steps += steps
            case Assumed():
                formula = self._formula(fact)
            case Refutation(assumed, absurd):
                formula = negate(self._formula(assumed))
                self._steps.append(rules.Have(formula, self._branch().close(absurd)))
            case Divisor(base):
                formula = ne(ZERO, self._term(base))
                inverse = rules.Multiple(-(ONE / formula.args[1]), negate(formula))
                identity = rules.Identity((rules.Product(ONE),), (inverse,), self._lowering.given)
                self._steps.append(rules.Have(formula, (identity,)))
            case Discrete(above):
                strict = self._formula(above)
                if (form := self._form(above)).top != [_Flat(UNIT, (strict,))]:
                    self._state(above, _Flat(UNIT, form.bottom), form.top)
                self._steps += [
                    rules.Axiom("discrete", strict.args),
                    rules.Resolve(axiom("discrete", strict.args), (strict,)),
                ]
                formula = le(strict.args[0] + 1, strict.args[1])
            case Squeeze(above, below):
                square = self._sum([Part(facts=(above, below))])
                return _Fraction([self._state(fact, _Flat(UNIT, square.bottom), square.top)])
            case Sum(parts, scale):
                return self._derived(fact, parts, scale)
            case _:
                raise AssertionError("an absurdity by cases can only close a branch")
        return _Fraction([_Flat(UNIT, (formula,))])

    def _derived(self, fact: Fact, parts: tuple[Part, ...], scale: Part) -> _Fraction:
        whole = self._sum(parts)
        divisor = _Flat(scale.weight, whole.bottom, self._squares(scale))
        for factor in scale.facts:
            divisor = divisor.times(self._product(factor))
        if not divisor.squares and all(factor.op != "le" for factor in divisor.facts):
            flats = [flat._replace(weight=flat.weight / divisor.weight) for flat in whole.top]
            form = self._cancelled(flats, divisor.facts)
            longest = max((len(flat.facts) for flat in form.top), default=0) + len(form.bottom)
            if fact.relation == "=" or (len(form.top) <= _MOST_PRODUCTS and longest <= _MOST_FACTORS):
                return form
        return _Fraction([self._state(fact, divisor, whole.top)])

    def _product(self, fact: Fact) -> _Flat:
        """An inequality as a single product."""
        form = self._form(fact)
        if len(form.top) == 1 and not form.bottom and all(factor.op != "eq" for factor in form.top[0].facts):
            return form.top[0]
        return self._state(fact, _Flat(UNIT, form.bottom), form.top)

    def _state(self, fact: Fact, scale: _Flat, flats: list[_Flat]) -> _Flat:
        formula = self._formula(fact)
        identity = self._identity([scale.times(_Flat(UNIT, (negate(formula),))), *flats])
        self._steps.append(rules.Have(formula, (identity,)))
        self._forms[fact] = self._stated[str(fact)] = _Fraction([_Flat(UNIT, (formula,))])
        return self._forms[fact].top[0]

    def _sum(self, parts: Iterable[Part]) -> _Fraction:
        summands = []
        for part in parts:
            top = [_Flat(part.weight, (), self._squares(part))]
            bottom: tuple[Term, ...] = ()
            for fact in sorted(part.facts, key=lambda fact: fact.relation != "="):
                form = self._form(fact)
                if len(top) > 1 and len(form.top) > 1:
                    form = _Fraction([self._product(fact)])
                top = [left.times(right) for left in top for right in form.top]
                bottom += form.bottom
            summands.append((top, bottom))
        common: tuple[Term, ...] = ()
        for _, bottom in summands:
            common += _without(bottom, common)
        flats = []
        for top, bottom in summands:
            missing = _without(common, bottom)
            flats += [flat.times(_Flat(UNIT, missing)) for flat in top] if missing else top
        return _Fraction(_collected(flats), common)

    def _identity(self, flats: list[_Flat]) -> rules.Identity:
        products, multipliers = [], dict[Term, list[Term]]()
        for flat in self._cancelled(flats, flats[0].facts if flats[1:] else ()).top:
            weight = self._term(flat.weight)
            if equation := next((fact for fact in flat.facts if fact.op == "eq"), None):
                factors = [
                    fact.args[1] if fact.args[0] is ZERO and fact.op != "ne" else gap(fact)
                    for fact in _without(flat.facts, [equation])
                ]
                factors += [make("inner" if root.sort.is_vector else "mul", root, root) for root in flat.squares]
                multipliers.setdefault(equation, []).append(product(factors if weight is ONE else [weight, *factors]))
            else:
                products.append(rules.Product(weight, flat.facts, flat.squares))
        multiples = [rules.Multiple(total(parts), equation) for equation, parts in multipliers.items()]
        identity = rules.Identity(tuple(products), tuple(multiples))
        used = [*premises(identity), *(root for part in products for root in part.squares)]
        given = self._lowering.licences([*used, *(multiple.multiplier for multiple in multiples)])
        return rules.Identity(identity.products, identity.multiples, given)

    def _cancelled(self, flats: list[_Flat], bottom: tuple[Term, ...]) -> _Fraction:
        """`flats / bottom`, without the strict facts that are factors of all."""
        # With roots, the ring has divisors of zero, such as `abs(x) + x`.
        if bottom and not any(isinstance(fact.reason, Root) for fact in self._forms):
            for fact in bottom:
                if fact.op in ("lt", "ne") and all(fact in flat.facts for flat in flats):
                    flats = [flat._replace(facts=_without(flat.facts, [fact])) for flat in flats]
                    bottom = _without(bottom, [fact])
        return _Fraction(flats, bottom)

    def _squares(self, part: Part) -> tuple[Term, ...]:
        return tuple(root if isinstance(root, Term) else self._term(root) for root in part.squares)

    def _term(self, value: fmpq | Poly) -> Term:
        return number(value) if isinstance(value, fmpq) else as_term(value, self._lowering.ring.atoms)

    def _formula(self, fact: Fact) -> Term:
        """`fact` with its negative terms on the left."""
        right = fact.poly.context().from_dict({powers: weight for powers, weight in fact.poly.terms() if weight > 0})
        return {">": lt, ">=": le, "=": eq}[fact.relation](self._term(right - fact.poly), self._term(right))


def _without(facts: Iterable[Term], removed: Iterable[Term]) -> tuple[Term, ...]:
    rest = list(facts)
    for fact in removed:
        if fact in rest:
            rest.remove(fact)
    return tuple(rest)


def _collected(flats: list[_Flat]) -> list[_Flat]:
    if len(flats) == 1 and flats[0].weight != 0:
        return flats
    like: dict[tuple[tuple[int, ...], tuple[Term, ...]], _Flat] = {}
    for flat in flats:
        shape = tuple(sorted(map(id, flat.facts))), flat.squares
        like[shape] = like[shape]._replace(weight=like[shape].weight + flat.weight) if shape in like else flat
    return [flat for flat in like.values() if flat.weight != 0]
