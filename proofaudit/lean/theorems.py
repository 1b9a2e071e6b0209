"""A whole Lean theorem: its statement for people to read, and then its proof for Lean."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from textwrap import indent

from ..symbolic.kernel.binding import apply, quantify
from ..symbolic.kernel.rules import Cases, Have, Lemma, Obtain, Proof
from ..symbolic.kernel.sorts import Sort
from ..symbolic.kernel.terms import Term, variables
from .notation.names import comment, quoted
from .notation.printing import Printer
from .notation.wording import Wording
from .replay.formulas import in_normal_form
from .replay.proofs import Known, Translator, inner_proofs, with_facts

_CLASSES = ("Archimedean", "Sqrt", "Exp", "Powers", "RealPowers")
_ASSUMED = {"mean_value": "the mean value theorem", "pi": "20 decimals of π"}


@dataclass(frozen=True)
class Hypothesis:
    """A fact that the theorem takes without proof. `assumed` describes one that the audit does not need."""

    name: str
    formula: Term
    wording: Wording = field(default_factory=Wording)
    assumed: str = ""


@dataclass(frozen=True)
class Statement:
    paper: str
    label: str
    formula: Term
    wording: Wording = field(default_factory=Wording)
    remarks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"Results.{quoted(self.paper)}.{quoted(self.label)}"


@dataclass(frozen=True, eq=False)
class Exported:
    """A theorem's text, and what a theorem that uses it must give it, in order."""

    statement: Statement
    text: str
    lemmas: tuple[Exported, ...] = ()
    classes: frozenset[str] = frozenset()
    sorts: tuple[Sort, ...] = ()
    parameters: tuple[Term, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    at_rationals: bool = False

    @property
    def assuming(self) -> list[str]:
        return sorted({entry.assumed for entry in self.hypotheses if entry.assumed})


def theorem(
    statement: Statement,
    proof: Proof,
    hypotheses: Sequence[Hypothesis] = (),
    lemmas: Sequence[Exported] = (),
    steps: Mapping[Term, str] | None = None,
) -> Exported:
    """`proof` refutes the negated statement, given the formulas of `hypotheses` and `lemmas`."""
    return _Writer(statement).write(proof, hypotheses, lemmas, steps or {})


def layout(statement: Statement, printer: Printer) -> str:
    """The statement, with a line for its variables, one for each named hypothesis, and one for the conclusion."""
    wording, formula = statement.wording, statement.formula
    lines, labels = [], []
    with printer.reading(wording):
        while formula.op == "forall" or wording.implication(formula):
            names = []
            while formula.op == "forall":
                names.append(wording.variable_for(formula.args[0]))
                formula = apply(formula.args[0], names[-1])
            lines += [printer.binders(names)] if names else []
            if parts := wording.implication(formula):
                condition, formula = parts
                labels.append(wording.labels.get(condition))
                count = labels.count(labels[-1])
                wish = f"h{count}" if labels[-1] is None else f"h_{_word(labels[-1])}" + f"_{count}" * (count > 1)
                lines.append(f"({printer.names.of(len(labels), wish)} : {printer.text(condition)})")
        opening = "∀ " + "\n  ".join(lines) + ",\n" if lines else ""
        return opening + printer.text(formula)


def _word(label: str) -> str:
    return re.sub(r"\W+", "_", label)


def _terms_of(value: object) -> Iterator[Term]:
    if isinstance(value, Term):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _terms_of(part)
    elif not isinstance(value, str | bool):
        yield from _terms_of(tuple(getattr(value, entry.name) for entry in fields(value)))  # type: ignore[arg-type]


class _Writer:
    def __init__(self, statement: Statement) -> None:
        self._statement, self._printer = statement, Printer()
        self._hypotheses: dict[Term, Hypothesis] = {}

    def write(
        self, proof: Proof, hypotheses: Sequence[Hypothesis], lemmas: Sequence[Exported], steps: Mapping[Term, str]
    ) -> Exported:
        statement, printer = self._statement, self._printer
        claim = layout(statement, printer)  # first, so that the author's names go to the statement
        free = variables(*(entry.formula for entry in hypotheses), statement.formula)
        known: Known = ChainMap()
        # A proof may use a variable of which nothing is known. Any value does.
        lines = [
            f"have {printer.name(name)} : {printer.type(name.sort)} := Classical.ofNonempty;"
            for name in _unbound(proof, set(free))
        ]
        taken = [
            (entry.formula, self._normal(self._hypothesis(entry), entry.formula, entry.wording)) for entry in hypotheses
        ]
        for fact, given in [*taken, *((lemma.statement.formula, self._use(lemma)) for lemma in lemmas)]:
            name = printer.names.fresh("h")
            lines.append(f"have {name} := {given};")
            with_facts(known, [(fact, name)])
        lines.append(
            Translator(printer, steps, self._assume).proving_as_worded(
                statement.formula, statement.wording, proof, known
            )
        )
        heading = self._heading(free)
        text = indent("\n".join([*heading[1:], ""]), "    ").rstrip()
        text = f"theorem {quoted(statement.label)} {heading[0]}" + f"\n{text}" * bool(text) + " :\n"
        text += indent(claim, "    ") + " :=\n\n" + indent("\n".join([comment("The rest is for Lean."), *lines]), "  ")
        parameters = (*printer.operators, *free)
        return Exported(
            statement, text, tuple(lemmas), frozenset(printer.classes), tuple(printer.sorts), parameters,
            tuple(self._hypotheses.values()),
        )  # fmt: skip

    def _heading(self, free: Sequence[Term]) -> list[str]:
        """Each part is printed before those that it needs, since printing finds out what is needed."""
        printer, hypotheses = self._printer, []
        for entry in self._hypotheses.values():
            with printer.reading(entry.wording):
                hypotheses.append(f"({self._hypothesis(entry)} : {printer.text(entry.formula)})")
        parameters = [printer.binders([name]) for name in (*printer.operators, *free)]
        if "RealPowers" in printer.classes:
            printer.classes |= {"Exp", "Powers"}
        types = ["(K : Type) [OrderedField K]", *(f"[{name} K]" for name in _CLASSES if name in printer.classes)]
        for sort in printer.sorts:
            name = printer.type(sort)
            types.append(f"({name} : Type) [{'InnerSpace K' if sort.is_vector else 'Nonempty'} {name}]")
        return [" ".join(types), *parameters, *hypotheses]

    def _hypothesis(self, entry: Hypothesis) -> str:
        self._hypotheses.setdefault(entry.formula, entry)
        return self._printer.names.of((Hypothesis, entry.formula), _word(entry.name))

    def _normal(self, proof: str, formula: Term, wording: Wording) -> str:
        with self._printer.reading(wording):
            return in_normal_form(proof, formula, self._printer)

    def _use(self, lemma: Exported) -> str:
        printer = self._printer
        printer.classes |= lemma.classes
        given = [*map(printer.type, lemma.sorts), *map(printer.name, lemma.parameters)]
        call = " ".join([f"_root_.{lemma.statement.name}", "K", *given, *map(self._hypothesis, lemma.hypotheses)])
        return self._normal(f"({call})", lemma.statement.formula, lemma.statement.wording)

    def _assume(self, name: str, fact: Term) -> str:
        """The fact for all values of its variables becomes a hypothesis."""
        names = variables(fact)
        entry = Hypothesis(f"assumed_{name}", quantify("forall", names, fact), assumed=_ASSUMED.get(name, name))
        general = self._normal(self._hypothesis(entry), entry.formula, entry.wording)
        return f"({' '.join([general, *map(self._printer.name, names)])})"


def _unbound(proof: Proof, bound: set[Term]) -> dict[Term, None]:
    """The variables that `proof` uses where nothing has introduced them."""
    found: dict[Term, None] = {}
    for rule in proof:
        if isinstance(rule, Obtain):
            bound = bound | set(rule.names)
        terms = [rule.fact] if isinstance(rule, Cases | Have | Lemma) else _terms_of(rule)
        found |= {name: None for name in variables(*terms) if name not in bound}
        for branch in inner_proofs(rule):
            found |= _unbound(branch, bound)
    return found
