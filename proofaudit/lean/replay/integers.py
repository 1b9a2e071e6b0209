"""Proofs that a term of natural or integer sort is one, in the field."""

from __future__ import annotations

from functools import reduce

from ...symbolic.kernel.sorts import INTEGER, NATURAL, Sort
from ...symbolic.kernel.terms import Term
from ..notation.printing import Printer, is_count, operands, subtracted

PREDICATES = {NATURAL: "Natural", INTEGER: "Whole"}


def membership(part: Term, sort: Sort, printer: Printer) -> str:
    """A proof of `Natural part` or of `Whole part`."""
    if part.sort != sort:
        return f"(Natural.whole {membership(part, NATURAL, printer)})"
    predicate, args = PREDICATES[sort], operands(part)

    def of(inner: Term, wanted: Sort = sort) -> str:
        return membership(inner, wanted, printer)

    if (opposite := subtracted(part)) is not None:
        return f"(Whole.neg {of(opposite)})"
    match part.op:
        case "number":
            return f"(Natural.nat K {part.data})"
        case "add" | "mul":
            return reduce(lambda left, right: f"({predicate}.{part.op} {left} {right})", map(of, args))
        case "pow" if is_count(part.args[1]):
            return f"({predicate}.pow {args[1].data} {of(args[0])})"
        case "pow":
            return f"({predicate}.power {of(args[0])} {of(args[1], NATURAL)})"
        case "abs":
            return f"({predicate}.abs {of(args[0])})"
        case "max" | "min":
            return f"(of_{part.op} {predicate} {of(args[0])} {of(args[1])})"
        case "if":
            return f"(of_if {predicate} {printer.argument(args[0])} {of(args[1])} {of(args[2])})"
        case "sum":
            head = f"{predicate}.sum (f := {printer.text(args[0])}) {of(args[1], INTEGER)} {of(args[2], INTEGER)}"
            with printer.opened(args[0], counting=True) as (index, summand):
                return f"({head} fun {printer.name(index)} => {of(summand)})"
    return f"({predicate}.cast K {printer.uncast(part)})"
