"""Checks a proof, rule by rule."""

from __future__ import annotations

from collections.abc import Iterable

from flint import arb, ctx

from .axioms import axiom
from .binding import instantiate, replace
from .errors import Rejected, TooLarge, require
from .evaluation import truth
from .intervals import Interval
from .limits import STEP, metered, spend
from .logic import any_of, disjuncts, negate
from .ring import Ring
from .rules import (
    Axiom,
    Cases,
    Clash,
    Enclose,
    Have,
    Identity,
    Instance,
    Lemma,
    Obtain,
    Product,
    Proof,
    Resolve,
    Rewrite,
    Rule,
)  # fmt: skip
from .sorts import BOOL
from .terms import Term, make, product, total, variable

Settled = frozenset[tuple[tuple[Term, ...], Term]]  # the premises and conclusions of theorems
MAX_NESTING = 120
ENCLOSURE_BITS = 128
_EARNED = 50 * STEP  # by each rule, so that a proof is never refused for its length alone
_UNKNOWN = variable("boxed")  # as a form, it keeps exact algebra away from a boxed value


def refute(facts: Iterable[Term], proof: Proof, settled: Settled = frozenset()) -> None:
    """Return only if `proof` shows that `facts` cannot all be true. A `Lemma` that is `settled` needs no proof."""
    with metered():
        _Branch(0, settled).refute(facts, proof)


def consequences(rule: Rule) -> list[Term]:
    """The facts that `rule` adds, if it is used rightly."""
    match rule:
        case Have(fact) | Lemma(fact):
            return [fact]
        case Axiom(name, arguments):
            return [axiom(name, arguments)]
        case Instance(fact, values):
            return [instantiate("forall", fact, values)]
        case Obtain(fact, names):
            return [instantiate("exists", fact, names)]
        case Resolve(fact, against):
            excluded = set(map(negate, against))
            return [any_of(part for part in disjuncts(fact) if part not in excluded)]
        case Rewrite(equation, facts, backwards):
            require(equation.op == "eq", "only an equation can rewrite")
            old, new = equation.args[:: -1 if backwards else 1]
            return [replace(fact, {old: new}) for fact in facts]
    return []


def premises(rule: Rule) -> tuple[Term, ...]:
    """The facts that `rule` names, apart from those that its inner proofs name."""
    match rule:
        case Lemma(_, using):
            return using
        case Instance(fact) | Obtain(fact) | Cases(fact):
            return (fact,)
        case Resolve(fact, others) | Rewrite(fact, others) | Enclose(fact, others):
            return (fact, *others)
        case Clash(fact, opposite, given):
            return (fact, opposite, *given)
        case Identity(products, multiples, given):
            return (*(fact for part in products for fact in part.facts), *(m.equation for m in multiples), *given)
    return ()


class _Branch:
    """The facts at hand in one branch of a proof."""

    def __init__(self, nesting: int, settled: Settled) -> None:
        self._facts: dict[Term, None] = {}
        self._nesting, self._settled = nesting, settled

    def refute(self, extra: Iterable[Term], proof: Proof) -> None:
        if self._nesting >= MAX_NESTING:
            raise TooLarge(f"a proof is nested more than {MAX_NESTING} deep")
        require(proof, "a proof is empty")
        self._nesting += 1
        count = len(self._facts)
        self._add(extra)
        for position, rule in enumerate(proof, 1):
            spend(-_EARNED)
            if isinstance(rule, Cases | Clash | Identity | Enclose) != (position == len(proof)):
                raise Rejected("a proof must close with its last rule, and no earlier")
            for fact in premises(rule):
                if fact not in self._facts:
                    raise Rejected(f"{type(rule).__name__} names a fact that is not at hand")
            self._check(rule)
            self._add(consequences(rule))
        while len(self._facts) > count:
            self._facts.popitem()
        self._nesting -= 1

    def _add(self, facts: Iterable[Term]) -> None:
        for fact in facts:
            if fact not in self._facts:
                require(fact.sort == BOOL and not fact.loose, "a fact must be a closed formula")
                self._facts[fact] = None
                if fact.op == "and":
                    spend(STEP // 2 * len(fact.args))
                    self._add(fact.args)

    def _check(self, rule: Rule) -> None:
        match rule:
            case Have(fact, proof):
                self.refute([negate(fact)], proof)
            case Lemma(fact, using, proof) if (using, fact) not in self._settled:
                _Branch(self._nesting, self._settled).refute([*using, negate(fact)], proof)
            case Cases(fact, branches):
                require(len(branches) == len(disjuncts(fact)), "each case needs one branch")
                for case, branch in zip(disjuncts(fact), branches, strict=True):
                    self.refute([case], branch)
            case Axiom(_, terms) | Instance(_, terms):
                _require_closed(terms)
            case Obtain(fact, names):
                _check_names(fact, names, self._facts)
            case Clash(fact, opposite, given) if negate(fact) is not opposite:
                ring = Ring.of([negate(fact), opposite], given)
                require(ring.key(negate(fact)) == ring.key(opposite), "the two facts are not opposites")
            case Identity():
                _check_identity(rule)
            case Enclose():
                _check_enclosure(rule)


def _require_closed(terms: Iterable[Term]) -> None:
    require(not any(part.loose for part in terms), "a term has a bound variable outside its binder")


def _check_names(fact: Term, names: tuple[Term, ...], facts: Iterable[Term]) -> None:
    mentioned = [known.free for known in facts]
    spend(4 * (len(mentioned) + sum(map(len, mentioned))))
    taken = set[Term]().union(*mentioned)
    for name in names:
        require(name.op == "variable" and name not in taken, "an obtained value needs a new variable")
        # A narrower sort would claim more of the value than the fact says.
        require(fact.op == "exists" and name.sort == fact.args[0].data, "the variable has the wrong sort")
        taken.add(name)
        fact = fact.args[0].args[0]


def _times(left: Term, right: Term) -> Term:
    return make("inner" if left.sort.is_vector else "mul", left, right)


def gap(fact: Term) -> Term:
    """What a relation says is positive, non-negative or zero."""
    difference = fact.args[1] - fact.args[0]
    return _times(difference, difference) if fact.op == "ne" else difference


def expansion(identity: Identity) -> Term:
    """The sum that `identity` claims to be zero."""
    products = [
        product([part.weight, *map(gap, part.facts), *(_times(root, root) for root in part.squares)])
        for part in identity.products
    ]
    return total([*products, *(_times(part.multiplier, gap(part.equation)) for part in identity.multiples)])


def _is_positive(part: Product) -> bool:
    return not part.squares and all(fact.op != "le" for fact in part.facts)


def _check_identity(identity: Identity) -> None:
    for part in identity.products:
        require(part.weight.op == "number" and part.weight.data > 0, "a weight must be a positive numeral")
        require(all(fact.op in ("lt", "le", "ne") for fact in part.facts), "a product takes inequalities only")
    require(all(part.equation.op == "eq" for part in identity.multiples), "a multiple needs an equation")
    require(any(map(_is_positive, identity.products)), "no product is strictly positive")
    whole = expansion(identity)
    _require_closed([whole])
    require(whole.sort.is_scalar and Ring.of([whole], identity.given).is_zero(whole), "the sum is not zero")


def _check_enclosure(rule: Enclose) -> None:
    with ctx.workprec(ENCLOSURE_BITS):
        box: dict[Term, Interval] = {}
        for fact in rule.bounds:
            require(fact.op in ("lt", "le"), "a bound must be an inequality")
            left, right = fact.args
            require((left.op == "number") != (right.op == "number"), "a bound must compare a term with a numeral")
            part = right if left.op == "number" else left
            known = box.get(part) or Interval(arb.neg_inf(), arb.pos_inf(), _UNKNOWN)
            low = max(known.low, arb(left.data).lower()) if part is right else known.low
            high = min(known.high, arb(right.data).upper()) if part is left else known.high
            require(low <= high, "the box is empty")
            box[part] = Interval(low, high, _UNKNOWN)
        require(truth(rule.fact, box) is False, "the enclosure does not show the fact false")
