"""Proofs that follow the shape of a formula: of its negation, and of its reading with implications."""

from __future__ import annotations

from ...symbolic.kernel.terms import Term
from ..notation.printing import Printer

SAME = "Iff.rfl"


def opposition(formula: Term) -> str:
    """A proof of `Opp formula (negate formula)`. Lean works out the second from the first."""
    op, args = formula.op, formula.args
    match op:
        case "lt" | "le" | "eq" | "ne" | "untrue":
            return f"Opp.{op}"
        case "and" | "or" if not args:
            return "Opp.truth" if op == "and" else "Opp.falsity"
        case "and" | "or":
            return (
                "".join(f"(Opp.{op} {opposition(arg)} " for arg in args[:-1])
                + opposition(args[-1])
                + ")" * len(args[1:])
            )
        case "forall" | "exists":
            return f"(Opp.{'all' if op == 'forall' else 'some'} fun _ => {opposition(args[0].args[0])})"
    return "Opp.atom"


def equivalence(formula: Term, printer: Printer) -> str:
    """A proof that `formula`, as `printer` now reads it, is equivalent to its normal form."""
    if printer.wording and (parts := printer.wording.implication(formula)):
        condition, rest = parts
        return f"(implication {equivalence(condition, printer)} {opposition(condition)} {equivalence(rest, printer)})"
    if formula.op in ("forall", "exists"):
        with printer.opened(formula.args[0], counting=True) as (_, body):
            inner = equivalence(body, printer)
        rule = "forall_congr'" if formula.op == "forall" else "exists_congr"
        return SAME if inner == SAME else f"({rule} fun _ => {inner})"
    if formula.op not in ("and", "or") or not formula.args:
        return SAME
    proofs = [equivalence(arg, printer) for arg in formula.args]
    whole = proofs.pop()
    for first in reversed(proofs):
        whole = SAME if first == whole == SAME else f"({formula.op}_congr {first} {whole})"
    return whole


def in_normal_form(proof: str, formula: Term, printer: Printer) -> str:
    """`proof` is of `formula` as `printer` now reads it."""
    same = equivalence(formula, printer)
    return proof if same == SAME else f"(forward {proof} {same})"


def conjunct(proof: str, position: int, count: int) -> str:
    return proof + ".2" * position + ".1" * (position < count - 1)


def conjunction(proofs: list[str]) -> str:
    return (
        "".join(f"(And.intro {proof} " for proof in proofs[:-1]) + proofs[-1] + ")" * len(proofs[1:])
        if proofs
        else "True.intro"
    )


def disjunct(proof: str, position: int, count: int) -> str:
    chosen = f"(Or.inl {proof})" if position < count - 1 else proof
    return "(Or.inr " * position + chosen + ")" * position


def cases(rule: str, proof: str, branches: list[tuple[str, str]], printer: Printer) -> str:
    """Eliminates a disjunction by `rule`. Each branch is a name for its case and a proof that may use it."""
    if not branches:
        return f"(False.elim {proof})"
    opening = ""
    for name, branch in branches[:-1]:
        rest = printer.names.fresh("h")
        opening, proof = f"{opening}{rule} {proof} (fun {name} => {branch}) fun {rest} => ", rest
    return f"({opening}have {branches[-1][0]} := {proof}; {branches[-1][1]})"
