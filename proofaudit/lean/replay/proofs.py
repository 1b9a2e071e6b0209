"""A kernel proof as a Lean term of type `False`, rule by rule."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from textwrap import indent

from ...symbolic.kernel.binding import apply, instantiate
from ...symbolic.kernel.logic import disjuncts, negate
from ...symbolic.kernel.replay import consequences, premises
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
)  # fmt: skip
from ...symbolic.kernel.terms import PI, Term, make, subterms
from ..errors import NotExportable
from ..notation.names import comment
from ..notation.printing import Printer
from ..notation.wording import Wording, tail
from . import substitution
from .atoms import Atoms
from .enclosures import PI_BOUNDS, enclosure
from .formulas import SAME, cases, conjunct, conjunction, equivalence, in_normal_form, opposition
from .identities import Identities

Known = ChainMap[Term, str]  # the Lean proof of each fact at hand
STEP_OPENS, STEP_CLOSES = "step ", "end of step"


def with_facts(known: Known, facts: Iterable[tuple[Term, str]]) -> Known:
    for fact, proof in facts:
        if fact not in known:
            known[fact] = proof
            if fact.op == "and":
                with_facts(known, ((part, conjunct(proof, i, len(fact.args))) for i, part in enumerate(fact.args)))
    return known


def _visible(known: Known, facts: Iterable[Term]) -> Known:
    return with_facts(ChainMap(), ((fact, known[fact]) for fact in facts))


def inner_proofs(rule: Rule) -> tuple[Proof, ...]:
    return rule.branches if isinstance(rule, Cases) else (rule.proof,) if isinstance(rule, Have | Lemma) else ()


def _names(proof: Proof, fact: Term) -> bool:
    return any(fact in premises(rule) or any(_names(inner, fact) for inner in inner_proofs(rule)) for rule in proof)


def _fixed(fact: Term, proof: Proof) -> tuple[tuple[Term, ...], Term, Proof]:
    """The variables of `fact` that `proof` begins by fixing, and what is left of both."""
    first = proof[0]
    if isinstance(first, Obtain) and first.fact is negate(fact) and not _names(proof[1:], first.fact):
        return first.names, instantiate("forall", fact, first.names), proof[1:]
    return (), fact, proof


def _fun(binders: Iterable[str]) -> str:
    return f"fun {listed} => " if (listed := " ".join(binders)) else ""


class Translator:
    """`assume(name, fact)` gives a proof of a fact that the prelude lacks. `steps` labels the written steps."""

    def __init__(self, printer: Printer, steps: Mapping[Term, str], assume: Callable[[str, Term], str]) -> None:
        self._printer, self._steps, self._assume = printer, steps, assume
        self._atoms: Atoms | None = None

    def proving(self, fact: Term, proof: Proof, known: Known) -> str:
        """A proof of `fact`, from `proof`, which refutes its negation."""
        names, fact, proof = _fixed(fact, proof)
        denial = self._printer.names.fresh("h")
        with self._sharing(is_new_scope=bool(names)):
            block = self._nested(proof, known, [(negate(fact), denial)])
        return f"{_fun(map(self._printer.name, names))}Opp.prove {opposition(fact)} fun {denial} =>{block}"

    def proving_as_worded(self, fact: Term, wording: Wording, proof: Proof, known: Known) -> str:
        """As `proving`, for `fact` with its implications. Their conditions become facts directly."""
        printer, worded = self._printer, fact
        names, fact, proof = _fixed(fact, proof)
        for _ in names:
            worded = apply(worded.args[0], wording.variable_for(worded.args[0]))
        binders, facts, rest = [*map(printer.name, names)], [], fact
        with printer.reading(wording):
            while parts := wording.implication(worded):
                condition, worded = parts
                binders.append(printer.names.fresh("h"))
                facts.append((negate(rest.args[0]), in_normal_form(binders[-1], condition, printer)))
                rest = tail(rest)
            same = equivalence(worded, printer)
        facts.append((negate(rest), denial := printer.names.fresh("h")))
        facts.append((negate(fact), conjunction([proof for _, proof in facts])))
        opening = _fun(binders) + ("" if same == SAME else f"backward {same} <| ")
        return f"{opening}Opp.prove {opposition(rest)} fun {denial} =>{self._nested(proof, known, facts)}"

    def _nested(self, proof: Proof, outer: Known, facts: list[tuple[Term, str]]) -> str:
        lines = self._block(proof, with_facts(outer.new_child(), facts))
        # In one long term, Lean's time would grow with the cube of its length. Tactics finish each line in turn.
        is_term = lines.startswith("exact ") and "\n" not in lines
        return f" {lines.removeprefix('exact ')}" if is_term else " by\n" + indent(lines, "  ")

    def _block(self, proof: Proof, known: Known) -> str:
        """The identities of a block share their atoms, as far as the same variables are fixed."""
        outer, lines = self._atoms, []
        self._atoms = atoms = outer or Atoms(self._printer)
        for position, rule in enumerate(proof):
            if isinstance(rule, Lemma) and position == len(proof) - 2 and negate(rule.fact) in known:
                # Its proof closes this block too, and Lean need not read its statement.
                lines.append(self._block(rule.proof, _visible(known, [*rule.using, negate(rule.fact)])))
                break
            lines += self._lines(rule, known)
            if isinstance(rule, Obtain):
                with self._sharing(is_new_scope=True):
                    lines.append(self._block(proof[position + 1 :], known))
                break
        self._atoms = outer
        before, text = ("", "\n".join(lines)) if outer else atoms.around("\n".join(lines))
        return f"refine {before}?_\n{text}" if before else text

    @contextmanager
    def _sharing(self, is_new_scope: bool) -> Iterator[None]:
        outer = self._atoms
        self._atoms = None if is_new_scope else outer
        yield
        self._atoms = outer

    def _lines(self, rule: Rule, known: Known) -> list[str]:
        printer = self._printer
        match rule:
            case Have(fact, proof):
                return [self._have(fact, self.proving(fact, proof, known), known, stated=True)]
            case Lemma():
                return self._lemma(rule, known)
            case Axiom(name):
                (fact,) = consequences(rule)
                return [self._have(fact, substitution.proved_axiom(rule, printer) or self._assume(name, fact), known)]
            case Instance(fact, values):
                (result,) = consequences(rule)
                return [self._have(result, substitution.instance(known[fact], fact, values, result, printer), known)]
            case Obtain():
                return [self._obtain(rule, known)]
            case Resolve():
                return [self._have(consequences(rule)[0], self._resolve(rule, known), known)]
            case Rewrite():
                return self._rewrite(rule, known)
        return [f"exact {self._close(rule, known)}"]

    def _have(self, fact: Term, proof: str, known: Known, stated: bool = False) -> str:
        name = self._printer.names.fresh("h")
        with_facts(known, [(fact, name)])
        return f"have {name}{f' : {self._printer.text(fact)}' if stated else ''} := ({proof})"

    def _lemma(self, rule: Lemma, known: Known) -> list[str]:
        visible, label = _visible(known, rule.using), self._steps.get(rule.fact)
        try:
            with self._sharing(is_new_scope=label is not None):
                line = self._have(rule.fact, self.proving(rule.fact, rule.proof, visible), known, stated=True)
        except NotExportable as error:
            error.step = error.step or label
            raise
        return [line] if label is None else [comment(STEP_OPENS + label), line, comment(STEP_CLOSES)]

    def _obtain(self, rule: Obtain, known: Known) -> str:
        proof, binders = known[rule.fact], []
        for name in rule.names:
            inner = self._printer.names.fresh("h")
            binders.append(f"obtain {proof} fun {self._printer.name(name)} {inner} =>")
            proof = inner
        with_facts(known, [(consequences(rule)[0], proof)])
        return " ".join(["refine", *binders, "?_"]) if binders else "skip"

    def _resolve(self, rule: Resolve, known: Known) -> str:
        against = {negate(fact): known[fact] for fact in rule.against}

        def without(proof: str, rest: tuple[Term, ...]) -> str:
            first, *others = rest
            if not any(case in against for case in rest):
                return proof
            if first in against:
                refuted = f"{proof} {opposition(first)} {against[first]}"
                return without(f"(Opp.drop_first {refuted})", rest[1:]) if others else f"(Opp.clash {refuted})"
            name = self._printer.names.fresh("h")
            rule = "Or.resolve_right" if all(case in against for case in others) else "keep_first"
            return f"({rule} {proof} fun {name} => {without(name, rest[1:])})"

        kept = [case for case in disjuncts(rule.fact) if case not in against]
        proof = without(known[rule.fact], disjuncts(rule.fact)) if disjuncts(rule.fact) else known[rule.fact]
        have = kept[0] if len(kept) == 1 else make("or", *kept)
        return substitution.converted(proof, have, consequences(rule)[0], self._printer)

    def _rewrite(self, rule: Rewrite, known: Known) -> list[str]:
        old, new = rule.equation.args[:: -1 if rule.backwards else 1]
        equation = f"(Eq.symm {known[rule.equation]})" if rule.backwards else known[rule.equation]
        return [
            self._have(result, substitution.rewritten(equation, old, new, known[fact], fact, self._printer), known)
            for fact, result in zip(rule.facts, consequences(rule), strict=True)
            if result not in known
        ]

    def _close(self, rule: Cases | Clash | Identity | Enclose, known: Known) -> str:
        printer = self._printer
        if isinstance(rule, Cases):
            named = [
                (printer.names.fresh("h"), *pair) for pair in zip(disjuncts(rule.fact), rule.branches, strict=True)
            ]
            branches = [(name, self._nested(branch, known, [(case, name)])) for name, case, branch in named]
            return cases("by_cases", known[rule.fact], branches, printer)
        if isinstance(rule, Enclose):
            bounds = {fact: known[fact] for fact in rule.bounds}
            if PI in subterms(rule.fact):
                assumed = self._assume("pi", PI_BOUNDS)
                bounds |= {part: conjunct(assumed, i, 2) for i, part in enumerate(PI_BOUNDS.args)}
            return enclosure(rule.fact, bounds, known[rule.fact], printer)
        identities = Identities(printer, {fact: known[fact] for fact in rule.given})
        if isinstance(rule, Identity):
            assert self._atoms
            return identities.refute(rule, known, self._atoms)
        opposite = identities.convert(known[rule.opposite], rule.opposite, negate(rule.fact))
        if opposite is None:
            raise NotExportable("two facts that should clash are not opposites")
        return f"(Opp.clash {known[rule.fact]} {opposition(rule.fact)} {opposite})"
