"""A certificate as an argument that a person can follow.

A certificate refutes the denial of its claim. Where the denial is used just once, it is read forwards. A fact is
shown only when something needs it, and routine ones (signs, squaring, rearranging) are named or passed over.
"""

from __future__ import annotations

from functools import partial

from ...judging import Sequent
from ...symbolic.kernel.logic import disjuncts, negate
from ...symbolic.kernel.replay import consequences
from ...symbolic.kernel.rules import (
    Axiom,
    Cases,
    Clash,
    Enclose,
    Have,
    Identity,
    Instance,
    Lemma,
    Obtain,
    Proof,
    Resolve,
    Rewrite,
    Rule,
)
from ...symbolic.kernel.terms import ONE, Term
from ...symbolic.search.pruning import with_conjuncts
from ...symbolic.statements.latex import width
from ..document import Block, Math, Paragraph, Part, Text, say, series
from ..wording import Vocabulary
from .combinations import in_words, summands
from .multipliers import is_about_parameters
from .scopes import Known, Scope, axiom_name, is_rearranged, is_squared, named_by, rules_in, support, with_clash
from .stating import Stating

TAKE, CONTRADICTION = "take ", ", a contradiction"


class Reading(Stating):
    def __init__(self, sequent: Sequent, proof: Proof, vocabulary: Vocabulary, subject: Text) -> None:
        assert sequent.conclusion is not None
        super().__init__(vocabulary)
        self._signs = list(filter(is_about_parameters, with_conjuncts(sequent.premises)))
        reason = self.argue(sequent.conclusion, proof, {fact: Known() for fact in with_conjuncts(sequent.premises)})
        if self.is_plain:
            self.blocks, self.rows = [], []
        elif self.blocks:
            self.blocks = [say("In detail, for ", *subject, ":"), *self.blocks, _concluding("Then ", reason, subject)]
        else:
            self.blocks = [_concluding("In detail, ", reason, subject)]
        texts = [*(row.reason for row in self.rows), *(b.text for b in self.blocks if isinstance(b, Paragraph))]
        formulas = [
            *(row.formula for row in self.rows),
            *(p.latex for text in texts for p in text if isinstance(p, Math)),
        ]
        self.lines, self.characters = len(self.rows) + bool(self.blocks), sum(map(width, formulas))

    def argue(self, goal: Term, proof: Proof, outer: Scope) -> Text:
        denial, scope, turned = negate(goal), dict(outer), list[Part]()
        proof = with_clash(proof, denial)
        for position, rule in enumerate(proof):
            scope |= {fact: Known() for fact in with_conjuncts([denial]) if fact not in scope}
            denial = denial.args[-1] if denial.op == "and" and denial.args else denial
            if position == len(proof) - 1:
                break
            needs = [fact for fact in named_by(rule) if fact in scope]
            is_alone = denial in needs and denial not in support((f for f in needs if f is not denial), scope)
            is_spent = is_alone and not any(denial in named_by(later) for later in proof[position + 1 :])
            if is_spent and (turn := self._turning(rule, denial, needs, scope)):
                needs.remove(denial)
                denial, turned = turn[0], turn[1] or turned
                scope |= {fact: Known() for fact in with_conjuncts([denial])}
            elif is_alone and isinstance(rule, Have) and is_about_parameters(rule.fact) and scope[denial].name is None:
                self._special_case(rule, denial, scope)
            earlier = dict(scope)
            scope |= {
                fact: Known(rule, needs, earlier) for fact in with_conjuncts(consequences(rule)) if fact not in scope
            }
        return [*(self._by_equations(denial, proof, scope) or self._close(denial, proof[-1], scope)), *turned]

    def _turning(self, rule: Rule, denial: Term, needs: list[Term], scope: Scope) -> tuple[Term, list[Part]] | None:
        """If the rule only puts the claim in another form: the new denial, and any words for that."""
        others = [fact for fact in needs if fact is not denial and not self.is_minor(fact, scope)]
        match rule:
            case Obtain(_, names):
                self.blocks.append(say("Take any ", *series([self.vocabulary.math(name)] for name in names), "."))
                return consequences(rule)[0], []
            case Resolve(fact) if fact is denial:
                shown = series(self.mention(part, scope) for part in others if scope[part].rule)
                return consequences(rule)[0], [", with ", *shown, " for the rest"] if shown else []
            case Rewrite(equation, facts) if equation is not denial:
                return consequences(rule)[facts.index(denial)], [", using ", *self.mention(equation, scope)]
            case Have() if not others and is_squared(rule, denial):
                return rule.fact, [", with both sides squared"]
            case Have() if not others and is_rearranged(rule, denial):
                return rule.fact, []
        return None

    def _special_case(self, rule: Have, denial: Term, scope: Scope) -> None:
        """A condition on the parameters that follows from the denial: where it fails, the claim holds."""
        special = negate(rule.fact)
        self.blocks.append(say("First let ", self.vocabulary.math(special), "."))
        reason = self.argue(
            negate(denial),
            rule.proof,
            _branch(scope) | {special: Known(name=[Math(f"({self.vocabulary.math(special).latex})")])},
        )
        self.blocks += [
            _concluding("In that case ", reason, ["the claim"]),
            say("Now let ", self.vocabulary.math(rule.fact), "."),
        ]
        scope[rule.fact], self.is_plain = Known(), False

    def _by_equations(self, denial: Term, proof: Proof, scope: Scope) -> Text | None:
        """An equation that the certificate gets from equations alone needs no more words than that."""
        nested = list(rules_in(rule for rule in proof if isinstance(rule, Have | Lemma | Cases)))
        if denial.op != "ne" or any(isinstance(rule, Axiom | Instance | Obtain | Enclose) for rule in nested):
            return None
        if any(part.squares for rule in rules_in(proof) if isinstance(rule, Identity) for part in rule.products):
            return None
        own = [rule for rule in proof if isinstance(rule, Have | Lemma | Rewrite)]
        used = dict.fromkeys(fact for rule in (*own, proof[-1]) for fact in named_by(rule) if fact in scope)
        facts = [f for f in used if f is not denial and scope[f].rule not in own and not self.is_minor(f, scope)]
        if any(fact.op != "eq" for fact in facts) or denial in support(facts, scope):
            return None
        self.is_plain &= len(facts) < 2
        return ["by expanding", *([", with ", *series(self.mention(fact, scope) for fact in facts)] if facts else [])]

    def _close(self, denial: Term, rule: Rule, scope: Scope) -> Text:
        named = [fact for fact in named_by(rule) if fact in scope]
        if isinstance(rule, Cases):
            return self._each_part(rule, scope) if rule.fact is denial else self._each_case(rule, denial, scope)
        if denial in named and denial not in support((fact for fact in named if fact is not denial), scope):
            others = partial(series, (self.mention(fact, scope) for fact in named if fact is not denial))
            if isinstance(rule, Clash):
                return ["from ", *others()]
            if isinstance(rule, Enclose) and rule.fact is denial:
                self.is_plain = False
                return ["by interval arithmetic", *([", from ", *others()] if rule.bounds else [])]
            if isinstance(rule, Identity) and (forward := self._forwards(denial, rule, scope)):
                return forward
        self._deny(denial, named, scope)
        if isinstance(rule, Identity):
            self.is_plain = False
            parts = summands(rule, partial(self.is_minor, scope=scope), self._signs) or []
            return [
                *in_words(parts, self.vocabulary, partial(self.mention, scope=scope)),
                " gives ",
                Math("0 < 0"),
                CONTRADICTION,
            ]
        self.is_plain &= isinstance(rule, Clash)
        how = " cannot both hold" if isinstance(rule, Clash) else " fails, by interval arithmetic"
        return [*series(self.mention(fact, scope) for fact in named), how, CONTRADICTION]

    def _forwards(self, denial: Term, rule: Identity, scope: Scope) -> Text | None:
        major = [fact for fact in named_by(rule) if fact is not denial and not self.is_minor(fact, scope)]
        if (parts := summands(rule, partial(self.is_minor, scope=scope), self._signs, denial)) is None:
            is_squaring = not major and any(part.facts.count(denial) == 2 for part in rule.products)
            self.is_plain &= not is_squaring
            return ["by squaring both sides"] if is_squaring else None
        is_sum = all(part.multiplier is ONE and part.facts for part in parts)
        self.is_plain &= is_sum and len(parts) < 2
        laws = [self._law(fact, scope) for fact in major]
        if is_sum and any(laws) and None not in laws:
            self.is_plain = False
            return ["by ", *series([law] for law in dict.fromkeys(laws) if law)]
        words = in_words(parts, self.vocabulary, partial(self.mention, scope=scope))
        if denial.op == "ne" and words:
            self.is_plain = False
            return [TAKE, *words, ", with the square of the difference then at most 0"]
        return (
            [("from " if is_sum and len(parts) < 2 else TAKE) if major else "since ", *words]
            if words
            else ["by expanding"]
        )

    def _law(self, fact: Term, scope: Scope) -> str | None:
        """The name of the axiom that `fact` is an instance of, or no name for the norm of a multiple."""
        rule = scope[fact].rule
        if isinstance(rule, Axiom):
            return axiom_name(rule.name)
        is_scaling = isinstance(rule, Have) and len(rule.proof) == 1 and any(side.op == "norm" for side in fact.args)
        return "" if is_scaling and all(self.is_minor(need, scope) for need in scope[fact].needs) else None

    def _each_part(self, rule: Cases, scope: Scope) -> Text:
        """The claim is a conjunction."""
        names = []
        for case, branch in zip(disjuncts(rule.fact), rule.branches, strict=True):
            reason = self.argue(negate(case), branch, scope)
            names.append(tuple(reason[1:] if reason[0] == "from " else self.show(negate(case), reason)))
        return ["from ", *series(dict.fromkeys(names))]

    def _each_case(self, rule: Cases, denial: Term, scope: Scope) -> Text:
        self._deny(denial, [rule.fact], scope)
        split = self.mention(rule.fact, scope)
        for case, branch in zip(disjuncts(rule.fact), rule.branches, strict=True):
            self.blocks.append(say("Consider the case"))
            inner = _branch(scope) | {case: Known(name=["this case"])}
            inner |= {fact: Known(name=self.show(fact, [])) for fact in with_conjuncts([case]) if fact.op != "and"}
            self.blocks.append(_concluding("In that case ", self.argue(negate(denial), branch, inner), ["the claim"]))
        return ["by the cases of ", *split]

    def _deny(self, denial: Term, used: list[Term], scope: Scope) -> None:
        if scope[denial].name is None and denial in support(used, scope):
            self.blocks.append(say("Suppose, for a contradiction, that"))
            scope[denial].name = self.show(denial, [])


def _branch(scope: Scope) -> Scope:
    """A supposition that is first shown within a branch must be shown again outside it."""
    return {fact: Known() if known.rule is None and known.name is None else known for fact, known in scope.items()}


def _concluding(opening: str, reason: Text, subject: Text) -> Block:
    if reason[0] == TAKE:
        end = next(
            (i for i, part in enumerate(reason) if isinstance(part, str) and part.startswith((", with", ", using"))),
            len(reason),
        )
        return say(
            opening, *reason[1:end], ", gives " if ", plus " in reason else " gives ", *subject, *reason[end:], "."
        )
    if CONTRADICTION in reason:
        return say(opening, *reason, "; so ", *subject, " holds.")
    return say(opening, *subject, " follows " if reason[0] != "since " else " holds, ", *reason, ".")
