"""Turns a result's steps into one proof for the kernel, with a gap wherever a search is needed.

Nothing here is trusted. A mistake gives a proof that the kernel rejects.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..judging import Sequent
from ..symbolic.kernel.binding import instantiate, quantify
from ..symbolic.kernel.logic import any_of, conjuncts, disjuncts, negate
from ..symbolic.kernel.meaning import holds
from ..symbolic.kernel.replay import consequences, premises
from ..symbolic.kernel.rules import (
    Axiom,
    Cases,
    Clash,
    Identity,
    Instance,
    Lemma,
    Multiple,
    Obtain,
    Product,
    Proof,
    Resolve,
    Rule,
)
from ..symbolic.kernel.terms import ONE, Term, variable, variables
from ..symbolic.search.pruning import with_conjuncts
from ..symbolic.statements.lowering import term_of
from .facts import Assumption, Citation, CitedFact, Fact, prefix, value_term
from .places import InputError
from .results import Erratum, Theorem
from .steps import Chain, Induction, Obtaining, Step


@dataclass
class Plan:
    """A result's proof from the statements of `lemmas` and `cited`, but for the proofs of `sequents`."""

    theorem: Theorem
    outline: Proof = ()
    sequents: dict[Step, Sequent] = field(default_factory=dict)
    cites: dict[Step, list[Fact]] = field(default_factory=dict)
    lemmas: dict[Theorem, None] = field(default_factory=dict)
    cited: dict[Term, CitedFact] = field(default_factory=dict)

    @property
    def premises(self) -> list[Term]:
        return list(dict.fromkeys([*(lemma.formula for lemma in self.lemmas), *self.cited]))

    def filled(self, proofs: Mapping[Sequent, Proof]) -> Proof:
        def fill(rule: Rule) -> Rule:
            if not isinstance(rule, Lemma):
                return rule
            return Lemma(rule.fact, rule.using, tuple(map(fill, rule.proof)) or proofs[Sequent(rule.using, rule.fact)])

        return tuple(map(fill, self.outline))


@dataclass
class _Scope:
    standing: tuple[Term, ...]  # what every step may use
    assumed: frozenset[Term]  # with the named assumptions too, which meet a lemma's hypotheses without being cited
    earlier: ChainMap[Fact, Term]  # what a step may cite


def plan(theorem: Theorem, find: Callable[[str], Theorem | None]) -> Plan:
    """`find` gives the result that a label names."""
    return _Assembler(theorem, find).plan


class _Assembler:
    def __init__(self, theorem: Theorem, find: Callable[[str], Theorem | None]) -> None:
        self.plan, self._find = Plan(theorem), find
        self.plan.outline = self._proof(
            theorem, _Scope((), frozenset(), ChainMap({fact: fact.formula for fact in theorem.named}))
        )

    def _proof(self, step: Step, outer: _Scope) -> Proof:
        """Refutes the negation of `step.formula`."""
        names, supposed, conclusion, _ = step.opening
        if isinstance(step, Theorem):
            standing = {part for fact in step.standing for part in conjuncts(holds(term_of(fact)))}
            supposed = tuple(fact for fact in supposed if fact in standing or step.is_tried_whole)
        inherited, assumed = outer.standing, outer.assumed
        if rebound := step.outer.intersection(names):  # what was known of the outer variable is not about this one
            inherited = tuple(fact for fact in inherited if rebound.isdisjoint(fact.free))
            assumed = frozenset(fact for fact in assumed if rebound.isdisjoint(fact.free))
        scope = _Scope((*inherited, *supposed), assumed.union(step.opening.premises), outer.earlier.new_child())
        if step.steps and not isinstance(step, Theorem):
            scope.earlier.update({premise: premise.formula for premise in step.premises})
        rules: list[Rule] = [Obtain(negate(step.formula), names)] if names else []
        for inner in step.steps:
            rules += self._step(inner, scope)
        if isinstance(step, Induction):
            return (*rules, *_by_induction(step))
        if isinstance(step, Chain):
            if not step.steps or len(step.steps) != len(step.terms) - 1:
                raise InputError(step.place, "a chain is made of links alone, such as .le(...), and needs at least one")
            return (*rules, *_by_transitivity(step))
        facts = dict.fromkeys(scope.standing)
        self.plan.cites[step] = []
        for citation in [*step.by, *map(Citation, step.steps[-1:])]:
            cited = citation.fact
            if fact := cited if isinstance(cited, str) else self.plan.theorem.instead.get(cited, cited):
                facts |= dict.fromkeys(conjuncts(self._cite(Citation(fact, citation.values), step, scope, rules)))
        if step.values:
            self._require_fixed(step, chosen := tuple(map(value_term, step.values)))
            rules.append(Instance(negate(conclusion), chosen))
            conclusion = instantiate("exists", conclusion, chosen)
        self.plan.sequents[step] = Sequent(tuple(facts), conclusion)
        return (*rules, Lemma(conclusion, tuple(facts), ()), _contradiction(conclusion))

    def _step(self, step: Step, scope: _Scope) -> list[Rule]:
        proof = self._proof(step, scope)
        needs, rebound = _needs(proof, negate(step.formula)), step.outer.intersection(step.opening.names)
        if rebound and (confused := [name for name in variables(*needs) if name in rebound]):
            raise InputError(step.place, f"this step binds {confused[0]} anew, yet cites a fact about the outer one")
        rules: list[Rule] = [Lemma(step.formula, needs, proof)]
        scope.earlier[step] = step.formula
        if isinstance(step, Obtaining):
            rules.append(Obtain(step.formula, step.names))
            scope.earlier[step] = step.condition
        return rules

    def _cite(self, citation: Citation, step: Step, scope: _Scope, rules: list[Rule]) -> Term:
        """Adds to `rules` those that give the cited instance, and returns it."""
        fact = self._resolve(citation, step, scope)
        self.plan.cites[step].append(fact)
        formula = scope.earlier.get(fact) or fact.formula
        chosen = {name: value_term(value) for name, value in citation.values}
        self._require_fixed(step, list(chosen.values()))
        if isinstance(fact, Theorem):  # a result's parameters are the citing step's own, unless it says otherwise
            chosen = {name: name.term for name in fact.parameters if name.term in step.scope} | chosen
        elif not chosen:
            return formula
        values = [chosen.get(name) for name in prefix(fact.statement)[0]]
        return _specialise(formula, values, scope.assumed, rules)

    def _resolve(self, citation: Citation, step: Step, scope: _Scope) -> Fact:
        fact = self._find(citation.fact) if isinstance(citation.fact, str) else citation.fact
        if fact is None:
            raise InputError(step.closing_place, f"no result is labelled {citation.fact!r}")
        if isinstance(fact, Erratum):
            raise InputError(step.closing_place, f"{fact.label} is an erratum, and cannot be cited")
        if isinstance(fact, Theorem):
            self.plan.lemmas[fact] = None
        elif isinstance(fact, CitedFact):
            self.plan.cited[fact.formula] = fact
        elif fact not in scope.earlier:
            label = self.plan.theorem.label
            kind = "an assumption of" if isinstance(fact, Assumption) else "an earlier step at this point of"
            raise InputError(step.closing_place, f"{fact.label} ({fact.place}) is not {kind} {label}")
        return fact

    def _require_fixed(self, step: Step, values: Sequence[Term]) -> None:
        if strays := [name for name in variables(*values) if name not in step.scope]:
            raise InputError(step.closing_place, f"{strays[0]} is given as a value, but is not fixed at this step")


def _specialise(formula: Term, values: Sequence[Term | None], assumed: frozenset[Term], rules: list[Rule]) -> Term:
    """`formula` at `values`, still for all where a value is None, and without the hypotheses that are `assumed`."""
    inside, points, still_open = formula, [], []
    for position, value in enumerate(values):
        if value is None:
            value = variable(f"any value {position}", inside.args[0].data)
            still_open.append(value)
        points.append(value)
        inside = inside.args[0].args[0]
    body = instantiate("forall", formula, points)
    met = tuple(negate(case) for case in disjuncts(body)[:-1] if negate(case) in assumed)
    rest = any_of(case for case in disjuncts(body) if negate(case) not in met) if met else body
    steps: list[Rule] = [Instance(formula, tuple(points))] if points else []
    if met:
        steps.append(Resolve(body, met))
    if not still_open:
        rules += steps
        return rest
    # Hypotheses that are about no open variable move to the front, where they are proved once for all instances.
    common = [case for case in disjuncts(rest)[:-1] if set(still_open).isdisjoint(case.free)]
    if common:
        steps.append(Resolve(rest, tuple(map(negate, common))))
        rest = consequences(steps[-1])[0]
    for_all = quantify("forall", still_open, rest)
    general = any_of([*common, for_all])
    proof = (Obtain(negate(for_all), tuple(still_open)), *steps, Clash(rest, negate(rest)))
    rules.append(Lemma(general, (formula, *met), proof))
    return general


def _by_induction(step: Induction) -> Proof:
    principle = Axiom("induction", (step.property,))
    cases = tuple(case.formula for case in step.steps)
    return principle, Resolve(consequences(principle)[0], cases), Clash(step.formula, negate(step.formula))


def _by_transitivity(chain: Chain) -> Proof:
    """The gaps of the links add up to the gap between the chain's ends."""
    *conditions, whole = conjuncts(chain.formula)
    links = [term_of(link.statement) for link in chain.steps]
    direction = ONE if chain.statement.op in ("le", "lt") else -ONE
    multiplier = whole.args[0] - whole.args[1] if whole.op == "eq" else direction
    products = tuple(Product(ONE, (fact,)) for fact in (negate(whole), *(link for link in links if link.op != "eq")))
    multiples = tuple(Multiple(multiplier, link) for link in links if link.op == "eq")
    return Resolve(negate(chain.formula), tuple(conditions)), Identity(products, multiples)


def _contradiction(conclusion: Term) -> Rule:
    """Closes a proof in which `conclusion` and the parts of its negation are at hand."""
    if conclusion.op == "or":
        return Cases(conclusion, tuple((_contradiction(case),) for case in conclusion.args))
    return Clash(conclusion, negate(conclusion))


def _needs(proof: Proof, start: Term) -> tuple[Term, ...]:
    """The facts that `proof` takes from outside."""
    own, needed = set(with_conjuncts([start])), []
    for rule in proof:
        needed += [fact for fact in premises(rule) if fact not in own]
        own.update(with_conjuncts(consequences(rule)))
    return tuple(dict.fromkeys(needed))
