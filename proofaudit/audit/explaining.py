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
from ..witnesses import values_at

_RELATIONS = ("lt", "le", "gt", "ge", "eq", "ne")


def witness_of(sequent: Sequent, finding: Finding, claim: Any = None) -> dict[str, Any]:
    """A value for each variable and each function value. Those in `claim` are named as it writes them."""
    point, stand_ins = finding.point or {}, _stand_ins(finding)
    formulas = [*sequent.premises, *([sequent.conclusion] if sequent.conclusion else [])]
    written = {node.term: node for node in _nodes(claim)}
    shown = [part for part in dict.fromkeys([*subterms(*formulas), *stand_ins]) if _has_value(part, point, stand_ins)]
    values = values_at(point, {_name(part, written): stand_ins.get(part, part) for part in shown})
    return {
        name: values[name] for name in sorted(values, key=lambda name: ("(" in name, name)) if values[name] is not None
    }


def _stand_ins(finding: Finding) -> dict[Term, Term]:
    return finding.ground.stand_ins if finding.ground else {}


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


def sides_of(claim: Any, finding: Finding) -> dict[str, Any]:
    """Of the first relation in `claim` that fails."""
    point, stand_ins = finding.point or {}, _stand_ins(finding)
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
