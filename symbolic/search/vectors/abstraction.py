"""Hands a goal to the scalar prover with a variable for each norm and inner product, which keeps its algebra small."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from ...kernel import replay
from ...kernel.binding import replace
from ...kernel.errors import Rejected
from ...kernel.logic import negate
from ...kernel.quotients import Quotient
from ...kernel.ring import Vector
from ...kernel.rules import Axiom, Clash, Have, Product, Proof
from ...kernel.terms import ONE, ZERO, Term, eq, subterms, total, variable
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from ..pruning import prune
from ..scalars.licences import is_licensed, licences
from .dependence import dependencies
from .identities import identity
from .lengths import Lengths, is_geometric, lower, quotient_term, scaled_term

_MAX_TERMS = 2  # in a coefficient of a relation, at effort 0


def refute_abstractly(goal: Goal, facts: Sequence[Term], budget: Budget) -> Proof | None:
    """From `facts`, which are relations between scalars, and from the linear relations among their atoms."""
    goal = goal.branch()
    ring = lower(facts, licences(facts, goal.known))
    atoms = {i: atom for i, atom in enumerate(ring.atoms) if atom.op in ("norm", "inner")}
    facts = [*facts, *_relations(goal, ring, atoms, list(map(ring.gap, facts)), is_thorough=budget.effort > 0)]
    facts += [goal.add(Axiom("norm_nonneg", atom.args))[0] for atom in ring.norms.values()]
    names = [variable(f"<{i}>") if i in atoms else atom for i, atom in enumerate(ring.atoms)]
    written = [part for part in subterms(*facts) if part.op in ("norm", "inner") and not part.loose]
    hidden = {part: quotient_term(ring.scalar(part), names) for part in written}
    shown = {names[i]: atom for i, atom in atoms.items()}
    plain = {fact: replace(fact, hidden) if is_geometric(fact) else fact for fact in facts}
    abstract = Goal(plain.values(), [plain[fact] for fact in goal.focus if fact in plain])
    if (proof := scalars.refute(abstract, budget)) is None:
        return None
    proof, needs = prune(proof, plain.values())
    for fact, name in plain.items():
        if name in needs and (respelt := replace(name, shown)) not in goal.known:
            goal.add(Have(respelt, (Clash(negate(respelt), fact, licences([fact, respelt], goal.known)),)))
    proof = _replaced(proof, shown)
    try:  # a rewriting or a licence may not survive the substitution
        replay.refute([replace(fact, shown) for fact in needs], proof)
    except Rejected:
        return None
    return goal.close(*proof)


def _relations(
    goal: Goal, ring: Lengths, atoms: Mapping[int, Term], gaps: Sequence[Quotient], *, is_thorough: bool
) -> list[Term]:
    squared = {i for i, atom in atoms.items() if atom.op == "inner" or any(gap.top.degrees()[i] > 1 for gap in gaps)}
    if not squared and not is_thorough:
        return []
    order = sorted(atoms, key=lambda i: atoms[i].op == "inner")
    grams = {i: _gram(ring.vector(atoms[i].args[0]), ring.vector(atoms[i].args[-1])) for i in order}
    found = []
    for relation in dependencies(grams, ring.number(1).top):
        is_small = max(len(c.top) for c in relation.values()) <= _MAX_TERMS
        if is_thorough or (
            is_small
            and (
                len(relation) == 2
                or len(relation.keys() - squared) < 2
                or any(atoms[i].op == "inner" for i in relation)
            )
        ):
            parts = [(c, atoms[i] if atoms[i].op == "inner" else atoms[i] ** 2) for i, c in relation.items()]
            fact = eq(total(scaled_term(c, ring.atoms, part) for c, part in parts), ZERO)
            if is_licensed(fact, goal.known):
                found += goal.add(Have(fact, (identity([Product(ONE, (negate(fact),))], [], goal),)))
    return found


def _gram(left: Vector, right: Vector) -> Vector:
    total: dict[int, Quotient] = {}
    for i, a in left.items():
        for j, b in right.items():
            key = max(i, j) ** 2 + min(i, j)
            total[key] = total[key] + a * b if key in total else a * b
    return {key: value for key, value in total.items() if not value.top.is_zero()}


def _replaced(part: Any, replacements: Mapping[Term, Term]) -> Any:
    if isinstance(part, Term):
        return replace(part, replacements)
    if isinstance(part, tuple):
        return tuple(_replaced(item, replacements) for item in part)
    if is_dataclass(part) and not isinstance(part, type):
        return type(part)(*(_replaced(getattr(part, field.name), replacements) for field in fields(part)))
    return part
