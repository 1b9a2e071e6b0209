"""A set of polynomial facts, kept simple: equations are substituted, and factors of known sign are divided out."""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd, lcm

from flint import fmpq

from .division import Divider
from .facts import Discrete, Fact, Part, Squeeze, absurdity, clash, derive, of, scaled
from .signs import Signs

_UNITS_PER_FACT = 10


class System:
    """`absurd` is set once the facts are seen to be contradictory."""

    def __init__(self, integers: frozenset[int], signs: Signs) -> None:
        self.integers = integers
        self.inequalities: dict[str, Fact] = {}
        self.equations: list[Fact] = []  # those that cannot be solved
        self.solved: list[Divider] = []  # for the variables that are gone
        self.roots: dict[int, Divider] = {}  # for the signed variables whose squares are gone, outermost first
        self.squeezed: tuple[Fact, ...] = ()  # equations that pairs of inequalities give, for `tightened` to use
        self.signs = signs
        self.absurd: Fact | None = None

    @property
    def facts(self) -> list[Fact]:
        return [*self.inequalities.values(), *self.equations]

    def without(self, facts: Iterable[Fact]) -> System:
        gone, new = set(facts), System(self.integers, self.signs.copy())
        new.inequalities = {key: fact for key, fact in self.inequalities.items() if fact not in gone}
        new.equations = [fact for fact in self.equations if fact not in gone]
        new.roots = {variable: root for variable, root in self.roots.items() if root.fact not in gone}
        new.solved, new.squeezed, new.absurd = self.solved, self.squeezed, self.absurd
        return new

    def extended(self, *facts: Fact) -> System:
        new = self.without(())
        new.add(new._substituted(new._whole(fact)) for fact in facts)
        new.settle()
        return new

    def tightened(self) -> System:
        new = self.without(())
        new.squeezed = ()
        return new.extended(*self.squeezed)

    def _substituted(self, fact: Fact) -> Fact:
        for solution in self.solved:
            if solution.applies(fact):
                fact = solution.rewrite(fact)
        return fact

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.signs.work.spend(_UNITS_PER_FACT + 2 * len(fact.poly))
            for position, simpler in enumerate(self.signs.simplify(fact)):
                root = next((root for root in self.roots.values() if root.applies(simpler)), None)
                if root is None or simpler is root.fact:
                    self._keep(simpler)
                elif not position:  # a gain, once rewritten, may give that gain again without end
                    self.add([root.rewrite(simpler)])
            if self.absurd is not None:
                return

    def _keep(self, fact: Fact) -> None:
        if not fact.degrees:
            self.absurd = self.absurd or absurdity(fact)
        elif fact.relation == "=":
            self._keep_equation(fact)
        elif (opposite := self.signs.plain(-fact.poly)) is None:
            self._keep_inequality(fact)
        elif opposite.is_strict or fact.is_strict:
            self.absurd = self.absurd or clash(fact, opposite)
        else:
            self.squeezed = (*self.squeezed, Fact(fact.poly, "=", Squeeze(fact, opposite), fact.is_target))
            self._keep_inequality(fact)

    def _keep_equation(self, fact: Fact) -> None:
        if (sign := self.signs.sign(fact.poly)) is not None:
            opposite = of(fact, weight=-sign.poly / fact.poly)
            if sign.is_strict:
                self.absurd = derive(fact.poly * 0, [of(sign), opposite])
            elif len(fact.poly) > 1 and len(summands := self.signs.summands(sign.poly)) > 1:
                for summand in summands:  # each of these is zero
                    others = [of(other) for other in summands if other is not summand]
                    self.add([derive(-summand.poly, [opposite, *others], is_target=fact.is_target)])
                return
        if not any((fact.poly % other.poly).is_zero() for other in self.equations):
            self.equations = [other for other in self.equations if not (other.poly % fact.poly).is_zero()] + [fact]
            self.roots = {variable: root for variable, root in self.roots.items() if root.fact in self.equations}

    def _keep_inequality(self, fact: Fact) -> None:
        self.signs.add(fact)
        if fact.is_prime and (rounded := self._whole(fact)) is not fact:
            self.signs.add(fact := rounded)
        if not self._is_idle(fact) and fact.improves(self.inequalities.get(fact.key)):
            self.inequalities[fact.key] = fact
            self.signs.learn_from(fact)

    def _whole(self, fact: Fact) -> Fact:
        is_whole = fact.relation != "=" and fact.degrees and fact.degrees.keys() <= self.integers
        return _rounded(fact) if is_whole else fact

    def _is_idle(self, fact: Fact) -> bool:
        """Whether `fact` only says that a square is not negative, or no more than the signs of its variables do."""
        content, factors = fact.factors
        if not fact.is_strict and content > 0 and not any(power % 2 for _, power in factors):
            return True
        return len(fact.poly) > 1 and not fact.improves(self.signs.termwise(fact.poly))

    def settle(self) -> None:
        """Solve equations and simplify, until nothing changes."""
        while self.absurd is None:
            if (solution := self._solvable()) is not None:
                self.solved = [*self.solved, solution]
                self._rewrite_with(solution)
                continue
            news = self.signs.count
            for fact in self.inequalities.values():
                self.signs.learn_from(fact)
            self._renew([fact for fact in self.facts if self._may_simplify(fact)])
            if self.signs.count == news and self._solvable() is None:
                self._find_roots()
                if self.signs.count == news and self._solvable() is None:
                    return

    def _may_simplify(self, fact: Fact) -> bool:
        if not fact.is_prime:
            return True
        return len(fact.poly) > 1 and bool(self.signs.termwise(fact.poly) or self.signs.termwise(-fact.poly))

    def _renew(self, stale: list[Fact], renewed: list[Fact] | None = None) -> None:
        if any(root.fact in stale for root in self.roots.values()):
            self.roots = {}
        self.inequalities = {key: fact for key, fact in self.inequalities.items() if fact not in stale}
        self.equations = [fact for fact in self.equations if fact not in stale]
        self.add(stale if renewed is None else renewed)

    def _solvable(self) -> Divider | None:
        # To replace a variable that another equation holds in a power would spoil that equation as a root's.
        raised = {variable for fact in self.equations for variable, degree in fact.degrees.items() if degree > 1}
        options = [
            (
                variable in raised,
                len(lead),
                lead.total_degree(),
                len(fact.poly),
                variable in self.integers,
                -variable,
                fact,
            )
            for fact in self.equations
            for variable, degree in fact.degrees.items()
            if degree == 1
            for lead in fact.coefficients(variable)[1:]
        ]
        options.sort(key=lambda option: option[:-1])
        return next(filter(None, (Divider.of(fact, -variable, self.signs) for *_, variable, fact in options)), None)

    def _rewrite_with(self, equation: Divider) -> None:
        stale = [fact for fact in self.facts if equation.applies(fact)]
        renewed = [equation.rewrite(fact) for fact in stale if fact is not equation.fact]
        for fact in renewed:
            fact.is_target |= equation.fact.is_target
        self._renew(stale, sorted(renewed, key=lambda fact: len(fact.poly)))

    def _find_roots(self) -> None:
        """Take the equations `lead * r**2 = radicand` from the innermost out, so that no root depends on itself."""
        inner = {variable for root in self.roots.values() for variable in root.fact.degrees}
        tried = {root.fact for root in self.roots.values()}
        while untried := [fact for fact in self.equations if fact not in tried]:
            tried.add(fact := min(untried, key=lambda fact: max(fact.degrees)))
            for variable in sorted(fact.degrees.keys() & self.signs.variables.keys() - inner, reverse=True):
                is_square = fact.degrees[variable] == 2 and fact.coefficients(variable)[1].is_zero()
                if is_square and (root := Divider.of(fact, variable, self.signs)):
                    inner |= fact.degrees.keys()
                    self.roots = {variable: root} | self.roots
                    self._renew([other for other in self.facts if root.applies(other) and other is not fact])
                    break


def _rounded(fact: Fact) -> Fact:
    """The strongest bound that `fact` gives on a polynomial with whole values."""
    weights = [weight for powers, weight in fact.terms if powers]
    poly = fact.poly * fmpq(lcm(*(int(w.q) for w in weights)), gcd(*(int(w.p) for w in weights)))
    constant = poly[(0,) * poly.context().nvars()]
    if constant.q == 1 and not fact.is_strict:
        return fact
    margin = constant.ceil() - constant
    above = derive(poly + margin, [of(scaled(fact, poly)), *([Part(margin)] if margin else [])])
    return Fact(above.poly - 1, ">=", Discrete(above), fact.is_target)
