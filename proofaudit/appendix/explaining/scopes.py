"""The facts in one branch of a certificate, where each comes from, and which rules are mere routine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...symbolic.kernel.logic import FALSE, negate
from ...symbolic.kernel.replay import consequences, premises
from ...symbolic.kernel.rules import Cases, Clash, Have, Identity, Lemma, Proof, Resolve, Rule
from ...symbolic.kernel.terms import Term
from ..document import Text

_AXIOMS = {
    "triangle": "the triangle inequality", "cauchy": "the Cauchy–Schwarz inequality", "abs": "a bound on |·|",
    "bernoulli": "Bernoulli's inequality", "mean": "the mean value theorem", "induction": "induction",
    "piecewise": "its definition by cases", "congruence": "equal arguments", "exp": "a property of exp",
    "log": "a property of log", "sum": "a rule for sums", "archimedes": "Archimedes' axiom",
    "max": "a bound on max", "min": "a bound on min",
}  # fmt: skip


@dataclass
class Known:
    rule: Rule | None = None  # None for a premise or a supposition
    needs: list[Term] = field(default_factory=list)  # the facts from outside that its rule names
    scope: Scope = field(default_factory=dict)  # as it was when the rule was used
    name: Text | None = None  # once it has been shown


Scope = dict[Term, Known]


def rules_in(proof: Iterable[Rule]) -> Iterator[Rule]:
    for rule in proof:
        yield rule
        if isinstance(rule, Cases | Have | Lemma):
            for inner in rule.branches if isinstance(rule, Cases) else [rule.proof]:
                yield from rules_in(inner)


def named_by(rule: Rule) -> list[Term]:
    """The facts that a rule and its inner proofs name, apart from those that only license a division or a root."""
    parts = (
        Identity(r.products, r.multiples)
        if isinstance(r, Identity)
        else Clash(r.fact, r.opposite)
        if isinstance(r, Clash)
        else r
        for r in rules_in([rule])
    )
    return list(dict.fromkeys(fact for part in parts for fact in premises(part)))


def support(facts: Iterable[Term], scope: Scope) -> dict[Term, None]:
    """`facts`, and all that they were derived from."""
    seen, waiting = dict[Term, None](), list(facts)
    while waiting:
        if (fact := waiting.pop(0)) not in seen and fact in scope:
            seen[fact] = None
            waiting += scope[fact].needs
    return seen


def with_clash(proof: Proof, denial: Term) -> Proof:
    """A proof that ends by ruling out every case of a fact, put as a clash over the last of them."""
    last = proof[-2] if len(proof) > 1 and proof[-1] == Cases(FALSE, ()) else None
    if not isinstance(last, Resolve) or not last.against or consequences(last) != [FALSE]:
        return proof
    kept = next((fact for fact in last.against if fact is denial or fact in denial.args), last.against[-1])
    others = tuple(fact for fact in last.against if fact is not kept)
    return (*proof[:-2], *([Resolve(last.fact, others)] if others else []), Clash(negate(kept), kept))


def axiom_name(name: str) -> str:
    return _AXIOMS.get(name.partition("_")[0], "a property of powers" if "pow" in name else "a standard fact")


def is_rearranged(rule: Have | Lemma, source: Term) -> bool:
    """Whether the rule's fact is `source`, with terms moved from side to side."""
    closing = rule.proof[-1]
    if not isinstance(closing, Identity) or len(rule.proof) > 1 or any(part.squares for part in closing.products):
        return False
    if closing.multiples:
        return source.op == "eq" and source.args[0].sort.is_vector and rule.fact.op == "eq"
    uses = {part.facts for part in closing.products}
    return uses == {(source,), (negate(rule.fact),)} and len({part.weight for part in closing.products}) == 1


def is_squared(rule: Have | Lemma, source: Term) -> bool:
    if source.op not in ("lt", "le") or rule.fact.op not in ("lt", "le"):
        return False
    return rule.fact.args == tuple(side**2 for side in source.args)
