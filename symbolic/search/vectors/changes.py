"""Changes of variable that leave fewer parameters, and lose nothing."""

from __future__ import annotations

from itertools import combinations

from ...kernel.rules import Rewrite
from ...kernel.sorts import REAL
from ...kernel.terms import ONE, eq
from ..goal import Goal
from ..scalars.definitions import rewrite
from .facts import Facts
from .forms import Reading
from .identities import derive
from .naming import name_direction, name_value


def use_directions(goal: Goal, facts: Facts) -> bool:
    """If the focus bounds a sum of lengths from below, write each as an inner product with a short vector."""
    for gap in (gap for gap in facts.gaps if gap.fact in facts.focus and gap.value.bottom is None):
        weights = [(i, power, weight) for powers, weight in gap.terms for i, power in powers]
        norms = {i: atom for i, atom in facts.ring.norms.items() if i in gap.atoms}
        large = [i for i in norms if all(power == 1 and weight > 0 for j, power, weight in weights if j == i)]
        is_sum = all(sum(i in norms for i, _ in powers) < 2 for powers, _ in gap.terms)
        if (aim := gap.fact) and aim.op in ("lt", "le") and len(large) > 1 and is_sum:
            for i in large:
                goal.drop(equation := name_direction(goal, norms[i]), aim)
                (restated,) = goal.add(Rewrite(equation, (aim,)))
                goal.focus, aim = [restated if fact is aim else fact for fact in goal.focus], restated
            return True
    return False


def use_difference(goal: Goal, facts: Facts, reading: Reading) -> bool:
    """If two parameters occur only through their difference, as function values do, name that difference."""
    ring = facts.ring
    ends = [end for atom in ring.atoms if atom.op in ("norm", "inner") for end in atom.args]
    values = [*(gap.value for gap in facts.gaps), *(c for end in ends for c in ring.vector(end).values())]
    polys = [poly for value in (*values, *ring.squares.values()) for poly in (value.top, value.denominator)]
    names = [atom for atom in reading.parameters if atom.op == "variable" and atom.sort == REAL]
    for first, second in combinations(names, 2):
        i, j = ring.atoms.index(first), ring.atoms.index(second)
        is_used = any(poly.derivative(i) for poly in polys)
        if is_used and all(poly.derivative(i) == -poly.derivative(j) for poly in polys):
            name, definition = name_value(goal, first - second)
            goal.drop(definition)
            rewrite(goal, derive(goal, eq(first, second + name), [(ONE, definition)]))
            return True
    return False
