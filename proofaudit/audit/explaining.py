"""Why a step is refuted, in the author's own terms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..judging import Finding, Sequent
from ..symbolic.kernel.binding import replace
from ..symbolic.kernel.meaning import defined
from ..symbolic.kernel.terms import Term, subterms
from ..symbolic.statements.lifting import lift
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import Node
from ..symbolic.statements.text import text, unfolded
from ..theory.steps import Step
from ..witnesses import values_at

_RELATIONS = ("lt", "le", "gt", "ge", "eq", "ne")


def explain(step: Step, sequent: Sequent, finding: Finding) -> tuple[dict[str, Any], dict[str, Any]]:
    """The witness, with a value for each variable and each function value, and both sides of the claim there."""
    point, ground = finding.point or {}, finding.ground
    stand_ins = ground.stand_ins if ground else {}
    formulas = [*sequent.premises, *([sequent.conclusion] if sequent.conclusion else [])]
    written = {node.term: node for node in _nodes(step.opening.claim)}
    shown = [part for part in dict.fromkeys([*subterms(*formulas), *stand_ins]) if _has_value(part, point, stand_ins)]
    terms = {_name(part, written): stand_ins.get(part, part) for part in shown}
    witness = {name: value for name, value in values_at(point, terms).items() if value is not None}
    return dict(sorted(witness.items(), key=lambda entry: (not entry[0].isidentifier(), entry[0]))), _sides(
        step.opening.claim, finding, stand_ins
    )


def _has_value(part: Term, point: Any, stand_ins: dict[Term, Term]) -> bool:
    if part.loose or part.sort.kind in ("function", "object"):
        return False
    return part in point or (part.op == "apply" and (part in stand_ins or not stand_ins))


def _name(part: Term, written: dict[Term, Any]) -> str:
    return str(part.data) if part.op == "variable" else text(written[part] if part in written else lift(part))


def _nodes(node: Any) -> Iterator[Any]:
    if isinstance(node, Node):
        for arg in node.args:
            yield from _nodes(arg)
        yield node


def _sides(claim: Any, finding: Finding, stand_ins: dict[Term, Term]) -> dict[str, Any]:
    """Of the first relation in `claim` that fails."""
    point = finding.point or {}
    for relation in _relations(claim):
        term = replace(relation.term, stand_ins)
        truth = values_at(point, {"defined": defined(term), "true": term})
        if not (truth["defined"] and truth["true"]):
            return values_at(point, {text(side): replace(term_of(side), stand_ins) for side in relation.args})
    return {}


def _relations(claim: Any) -> Iterator[Any]:
    claim = unfolded(claim)
    if getattr(claim, "op", "") in _RELATIONS:
        yield claim
    elif getattr(claim, "op", "") == "and":
        for part in claim.args:
            yield from _relations(part)
