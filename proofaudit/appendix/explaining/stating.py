"""Shows each fact of a certificate when it is first needed, after the facts that it comes from."""

from __future__ import annotations

from abc import ABC, abstractmethod

from ...symbolic.kernel.replay import consequences
from ...symbolic.kernel.rules import Axiom, Have, Identity, Instance, Lemma, Obtain, Proof, Resolve, Rewrite
from ...symbolic.kernel.terms import Term
from ...symbolic.search.pruning import with_conjuncts
from ...symbolic.statements.latex import width
from ..document import Block, Display, Math, Row, Text, series
from ..wording import Vocabulary
from .multipliers import is_about_parameters
from .scopes import Known, Scope, axiom_name, is_rearranged, is_squared, rules_in

QUOTED = 22  # characters of a condition that needs no number


class Stating(ABC):
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.blocks: list[Block] = []
        self.rows: list[Row] = []
        self.is_plain = True  # so far, the argument only restates what is cited

    @abstractmethod
    def argue(self, goal: Term, proof: Proof, outer: Scope) -> Text:
        """Writes what `goal` needs, and returns the reason for it."""

    def is_minor(self, fact: Term, scope: Scope) -> bool:
        """Whether it is a sign, or a short condition on the parameters, that the reader sees at once."""
        known = scope[fact]
        if isinstance(known.rule, Axiom):
            return known.rule.name.endswith(("nonneg", "pos")) and fact.op in ("lt", "le")
        if known.name or not is_about_parameters(fact) or width(self.vocabulary.math(fact).latex) > QUOTED:
            return False
        if isinstance(known.rule, Rewrite):  # one parameter put for another
            return all(side.op in ("variable", "number") for side in known.rule.equation.args)
        inner = list(rules_in([known.rule] if known.rule else []))
        has_law = any(isinstance(rule, Axiom) and not rule.name.endswith("nonneg") for rule in inner)
        has_square = any(part.squares for rule in inner if isinstance(rule, Identity) for part in rule.products)
        is_easy = not has_law and (fact.op == "ne" or (len(inner) < 6 and not has_square))
        return is_easy and all(self.is_minor(need, scope) for need in known.needs)

    def show(self, fact: Term, reason: Text) -> Text:
        self.rows.append(Row(self.vocabulary.math(fact).latex, reason))
        self.blocks.append(Display(self.rows[-1:]))
        return self.rows[-1:]

    def mention(self, fact: Term, scope: Scope) -> Text:
        known = scope[fact]
        if known.name is None:
            if known.rule is None and fact in self.vocabulary.rows:
                return [self.vocabulary.rows[fact]]
            if self.is_minor(fact, scope):
                return [Math(f"({self.vocabulary.math(fact).latex})")]
            known.name = self._derive(fact, known)
        return known.name

    def _derive(self, fact: Term, known: Known) -> Text:
        rule, scope = known.rule, known.scope
        match rule:
            case None:
                return self.show(fact, ["given"])
            case Have() | Lemma():
                major = [need for need in known.needs if not self.is_minor(need, scope)]
                if len(major) == 1 and is_squared(rule, major[0]):
                    return [*self.mention(major[0], scope), " squared"]
                if len(major) == 1 and is_rearranged(rule, major[0]):
                    return self.mention(major[0], scope)
                return self.show(rule.fact, self.argue(rule.fact, rule.proof, scope))
            case Axiom(name):
                self.is_plain = False
                return self.show(fact, [axiom_name(name)])
            case Rewrite(equation, facts):
                old = next(
                    old for old, new in zip(facts, consequences(rule), strict=True) if fact in with_conjuncts([new])
                )
                return self.show(fact, [*self.mention(old, scope), ", using ", *self.mention(equation, scope)])
        return self.show(fact, self._as_instance(fact, scope | {fact: known}))

    def _as_instance(self, fact: Term, scope: Scope) -> Text:
        """Names the general fact, and any of its conditions that had to be derived."""
        conditions: list[Term] = []
        while isinstance(scope[fact].rule, Instance | Obtain | Resolve) and scope[fact].needs:
            fact, *met = scope[fact].needs
            conditions += [
                part for part in met if not self.is_minor(part, scope) and (scope[part].rule or scope[part].name)
            ]
        origin = scope[fact]
        start: Text = ["given"]
        if isinstance(origin.rule, Axiom):
            start, self.is_plain = [axiom_name(origin.rule.name)], False
        elif origin.rule or origin.name or fact in self.vocabulary.rows:
            start = ["from ", *self.mention(fact, scope)]
        return [*start, *([", with ", *series(self.mention(part, scope) for part in conditions)] if conditions else [])]
