"""Reasons about lengths as scalars, with the triangle and Cauchy-Schwarz inequalities."""

from __future__ import annotations

from ...kernel.rules import Proof
from ..budget import Budget
from ..goal import Goal
from .abstraction import refute_abstractly
from .facts import Facts, Gap
from .lengths import is_geometric
from .products import refute_by_products
from .triangles import add_instances

_MAX_BULK = (30, 30, 40, 400)  # the degrees of a fact's terms, added up, by effort
_MAX_TOTAL = 120  # over all facts, at effort 0
_MAX_ATOMS = (14, 14, 20, 40)  # norms and inner products, for the quadratic facts to be kept
_FEW_NORMS = 10


def suits_instances(facts: Facts) -> bool:
    """Whether the focus compares several lengths, or a few lengths are all the geometry that there is."""
    ring, norms = facts.ring, facts.ring.norms
    powers = [(g, i, e) for g in facts.gaps for powers, _ in g.terms for i, e in powers if is_geometric(ring.atoms[i])]
    if all(i in norms and e == 1 for _, i, e in powers):
        return 2 < len(norms) <= _FEW_NORMS
    aimed = {i for gap, i, e in powers if gap.fact in facts.focus and i in norms and e == 1}
    divisors = [Gap(c).divisors for i in aimed for c in ring.vector(norms[i].args[0]).values()]
    return len(aimed) > 2 and not any(i in aimed for atoms in divisors for i in atoms)  # normalised vectors need forms


def refute_by_instances(goal: Goal, budget: Budget, *, with_squares: bool) -> Proof | None:
    """Unless `with_squares`, only from the facts in which each norm is a plain length."""
    goal, facts = goal.branch(), Facts.of(goal)
    left_out = [gap for gap in facts.gaps if _bulk(gap) > _MAX_BULK[budget.effort]]
    if not with_squares or sum(map(is_geometric, facts.ring.atoms)) > _MAX_ATOMS[budget.effort]:
        squares = {(i, 2 if atom.op == "norm" else 1) for i, atom in enumerate(facts.ring.atoms) if is_geometric(atom)}
        left_out += [gap for gap in facts.gaps if any(power in squares for powers, _ in gap.terms for power in powers)]
    if any(gap.fact in goal.focus for gap in left_out):
        return None
    goal.drop(*(gap.fact for gap in left_out if gap.fact), *(f for f in facts.relations if f.args[0].sort.is_vector))
    add_instances(goal, Facts.of(goal), budget.at(0))
    if not budget.effort and sum(map(_bulk, Facts.of(goal).gaps)) > _MAX_TOTAL:
        return None
    proof = refute_by_products(goal, budget) if budget.effort else None
    proof = proof or refute_abstractly(goal, Facts.of(goal).relations, budget.at(budget.effort - 1))
    return proof and goal.close(*proof)


def _bulk(gap: Gap) -> int:
    return sum(power for powers, _ in gap.terms for _, power in powers)
