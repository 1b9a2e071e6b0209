"""The rules that put terms in a formula: `Instance`, `Rewrite` and `Axiom`.

Lean substitutes literally, while the kernel also flattens connectives and moves negations inwards, and an exponent
may become a numeral. So each rule works out what Lean will have, and converts that to what the kernel has.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from ...symbolic.kernel.axioms import AXIOMS, axiom
from ...symbolic.kernel.binding import abstract, apply, rebuild, replace
from ...symbolic.kernel.rules import Axiom
from ...symbolic.kernel.sorts import BOOL, INTEGER, NATURAL, REAL, Sort
from ...symbolic.kernel.terms import ZERO, Term, make
from ..errors import NotExportable
from ..notation.printing import Printer, expanded, is_count, operands, result_of
from ..prelude import SOURCES
from .identities import Identities, wider
from .integers import PREDICATES, membership

_KINDS = {"Natural": NATURAL, "Integer": INTEGER, "Real": REAL}
_CLASSES = {
    "archimedes": "Archimedean",
    **dict.fromkeys(["pow_exp", "zero_pow", "pow_pos", "pow_nonneg", "log_pow", "exp_pow"], "RealPowers"),
}


@cache
def _proved_facts() -> frozenset[str]:
    return frozenset(re.findall(r"^theorem (\w+)", SOURCES["Facts"], re.MULTILINE))


@lru_cache(maxsize=1 << 12)
def _rigid(part: Term, negations: bool = True) -> Term:
    """A term that prints as `part` does, and keeps that form when a variable in it is replaced."""
    if not part.args:
        return part
    args = [_rigid(arg, negations) for arg in operands(part)]
    if part.op == "pow" and not is_count(part.args[1]):
        return args[0] ** make("add", args[1], ZERO, ZERO)
    head = args[0].args[0] if args[0].op == "apply" else args[0]
    if part.op == "untrue" and negations and head.op in ("variable", "bound"):
        return make("not", *args)
    return rebuild(part, args)


def _value(part: Term) -> Term:
    return _rigid(part, negations=False)


def converted(proof: str, have: Term, want: Term, printer: Printer) -> str:
    if printer.text(have) == printer.text(want):
        return proof
    name = printer.names.fresh("h")
    if (found := Identities(printer, {}).convert(name, have, want)) is None:
        raise NotExportable("a formula changes its form when values are put in it")
    return f"(have {name} : {printer.text(have)} := {proof}; show {printer.text(want)} from {found})"


def instance(proof: str, fact: Term, values: Sequence[Term], result: Term, printer: Printer) -> str:
    have = _rigid(fact)
    for value in values:
        (function,) = have.args
        if result_of(function.data) not in PREDICATES:
            proof = f"({proof} {printer.argument(value)})"
        elif printer.is_cast(value) and value.sort == function.data:
            proof = f"({proof} {printer.uncast(value)})"
        elif function.data in PREDICATES:
            rule = f"{PREDICATES[function.data]}.at {printer.argument(function)}"
            proof = f"({rule} {proof} {membership(value, function.data, printer)})"
        else:
            proof = f"({proof} {_counting_function(value, function.data, printer)})"
        have = apply(function, _value(value))
    return converted(proof, have, result, printer)


def _counting_function(value: Term, sort: Sort, printer: Printer) -> str:
    head = value
    while head.op in ("lambda", "apply"):
        head = head.args[0]
    if head.sort != sort or not printer.is_cast(head) or value is not expanded(head):
        raise NotExportable("a function with integer values can be replaced only by a named one")
    return printer.name(head)


def rewritten(equation: str, old: Term, new: Term, proof: str, fact: Term, printer: Printer) -> str:
    """`equation` proves `old = new`."""
    gap = printer.new_variable(wider(old.sort, new.sort))
    motive = _rigid(abstract(gap, replace(fact, {old: gap})), negations=False)
    before = converted(proof, fact, apply(motive, _value(old)), printer)
    after = f"(rewrite {printer.argument(motive)} {equation} {before})"
    return converted(after, apply(motive, _value(new)), replace(fact, {old: new}), printer)


def proved_axiom(rule: Axiom, printer: Printer) -> str | None:
    """None if the prelude does not prove it."""
    name = _lemma_name(rule)
    if name not in _proved_facts():
        return None
    schema = _Schema(rule, name, printer)
    have = replace(_rigid(axiom(rule.name, schema.arguments)), {gap: _value(v) for gap, v in schema.values.items()})
    words = [f"Fact.{name}", *map(printer.argument, schema.values.values()), *schema.memberships]
    if name.startswith("sum_") and name != "sum_monotone" and result_of(next(iter(schema.values)).sort).is_scalar:
        words.insert(1, "(space := line K)")
    printer.classes.update([_CLASSES[name]] if name in _CLASSES else [])
    # Lean is told the formula where no argument shows the field, and where the line's operations stand for its own.
    is_stated = name.startswith("sum_") or not schema.values
    proof = f"({' '.join(words)} : {printer.text(have)})" if is_stated else f"({' '.join(words)})"
    if name == "pow_add":
        proof, have = _without_signs(proof, have, rule.arguments[1:], printer)
    return converted(proof, have, axiom(rule.name, rule.arguments), printer)


def _lemma_name(rule: Axiom) -> str:
    match rule.name, rule.arguments:
        case "piecewise", (whole,):
            return f"piecewise_{whole.op}"
        case "congruence", (function, *_) if function.sort.parts[1] == BOOL:
            return "congruence_statement"
        case "pow_pos" | "pow_nonneg", (_, exponent) if exponent.sort == NATURAL:
            return f"{rule.name}_natural"
    return rule.name


def _without_signs(proof: str, have: Term, exponents: Sequence[Term], printer: Printer) -> tuple[str, Term]:
    """`pow_add` has a condition on an exponent only if that may be negative."""
    kept = list(have.args)
    for position in (1, 0):
        if exponents[position].sort == NATURAL:
            sign = f"Opp.lt (Natural.nonneg {membership(exponents[position], NATURAL, printer)})"
            proof = (
                f"(keep_first {proof} (Opp.drop_first · {sign}))" if position else f"(Opp.drop_first {proof} {sign})"
            )
            del kept[position]
    return proof, make("or", *kept) if len(kept) > 1 else kept[0]


class _Schema:
    """An axiom's arguments with a variable for each term that the prelude's lemma takes."""

    def __init__(self, rule: Axiom, name: str, printer: Printer) -> None:
        self._printer = printer
        self.values: dict[Term, Term] = {}
        self.memberships: list[str] = []
        self.arguments = []
        for (parameter, kind), value in zip(AXIOMS[rule.name].__annotations__.items(), rule.arguments, strict=False):
            if parameter != "whole":
                is_count = parameter == "exponent" and name.endswith("_natural")
                self.arguments.append(self._gap(value, NATURAL if is_count else _KINDS.get(kind)))
            elif value.op == "sum":
                summand, low, high = value.args
                limits = self._gap(summand), self._gap(low, INTEGER), self._gap(high, INTEGER)
                self.arguments.append(make("sum", *limits))
            else:
                self.arguments.append(make(value.op, *map(self._gap, value.args)))

    def _gap(self, value: Term, sort: Sort | None = None) -> Term:
        gap = self._printer.new_variable(sort or value.sort)
        self.values[gap] = value
        if sort in PREDICATES:
            self.memberships.append(membership(value, sort, self._printer))
        return expanded(gap) if gap.sort.kind == "function" else gap
