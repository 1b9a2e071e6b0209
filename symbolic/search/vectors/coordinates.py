"""A few vectors in Gram-Schmidt coordinates, which turns a claim of any degree into one about scalars.

Nothing is lost, and no case is needed for vectors that depend on each other: an axis may have length zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from ...kernel.ring import Ring
from ...kernel.rules import Axiom, Proof
from ...kernel.terms import ONE, ZERO, Term, eq, le, make, subterms, total
from .. import scalars
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import occurs, rewrite
from ..scalars.licences import licences
from .dependence import dependencies
from .identities import derive
from .lengths import Lengths, measures, quotient_term
from .naming import name_slope, name_value

_MAX_AXES = (3, 4, 4, 5)  # by effort
_MAX_MEASURES = (9, 12, 16, 24)  # norms and inner products
Shares = dict[Term, dict[Term, Term]]  # each vector's multiples of those in the frame


def suits_coordinates(goal: Goal) -> bool:
    """Whether the focus multiplies an inner product by another measure, and no inequality confines the vectors."""
    for part in subterms(*goal.focus):
        factors = part.args if part.op == "mul" else part.args[:1] * 2 if part.op == "pow" else ()
        held = [found for factor in factors if factor.sort.is_scalar and (found := measures(factor))]
        if len(held) > 1 and any(measure.op == "inner" for found in held for measure in found):
            bounds = (fact for fact in goal.relations if fact.op in ("lt", "le") and fact not in goal.focus)
            return all(ZERO in fact.args for fact in bounds if measures(fact))
    return False


def refute_in_coordinates(goal: Goal, budget: Budget) -> Proof | None:
    """The scalar prover's luck depends on the order of the vectors and of the facts, so higher efforts vary them."""
    facts = [fact for fact in goal.relations if fact.args[0].sort.is_scalar]
    parts = [part for part in subterms(*facts) if _is_measure(part) and not part.loose]
    atoms = [part for part in parts if part.op != "pow"]
    if len(atoms) > _MAX_MEASURES[budget.effort] or len({atom.args[0].sort for atom in atoms}) != 1:
        return None
    ring = Lengths.of(atoms, licences(facts, goal.known))
    frame, shares = _frame(ring, atoms, [fact for fact in facts if fact.op == "eq"])
    if len(frame) > _MAX_AXES[budget.effort]:
        return None
    parts.sort(key=lambda part: -part.depth)  # a coefficient may hold another measure
    turns = range(len(frame) if budget.effort == 1 else 1)
    for first, is_late in product(turns, (False, True) if budget.effort > 1 else (False,)):
        plain = goal.branch()
        axes = _Axes(plain, frame[first:] + frame[:first], shares)
        plain.facts = dict.fromkeys(facts)
        signs = _translate(plain, parts, axes)
        if not is_late:  # of two variables in an equation, the later is taken as the root
            plain.facts = dict.fromkeys(signs) | plain.facts
        if proof := scalars.refute(plain.branch(), budget.at(budget.effort - 1)):
            return plain.close(*proof)
    return None


def _translate(goal: Goal, parts: Sequence[Term], axes: _Axes) -> list[Term]:
    """Rewrite `goal` in place, until its active facts are about real variables alone. Returns the axes' signs."""
    for part in parts:
        if part in axes.lengths or not any(occurs(part, fact) for fact in goal.facts):
            continue
        if part.op == "norm":
            axes.expand(part**2, *part.args * 2)
            _name_length(goal, part)
        else:
            rewrite(goal, axes.expand(part, *(part.args if part.op == "inner" else part.args[0].args * 2)))
    for coordinate in axes.crossed:
        _name(goal, coordinate)
    return [_name_length(goal, length) for length in reversed(axes.lengths)][::-1]


def _is_measure(part: Term) -> bool:
    return part.op in ("norm", "inner") or (part.op == "pow" and part.args[0].op == "norm" and part.args[1].data == 2)


def _frame(ring: Ring, atoms: Sequence[Term], equations: Sequence[Term]) -> tuple[list[Term], Shares]:
    """Independent vectors that span those in `atoms`: first any whose length is given, then the most used."""
    ends = [end for atom in atoms for end in (atom.args[0], atom.args[-1])]
    vectors = {end: ring.vector(end) for end in ends}
    given = {part.args[0] for part in subterms(*equations) if part.op == "norm"}

    def rank(end: Term) -> tuple[bool, int, int]:
        uses = sum(vectors[end].keys() <= vectors[other].keys() for other in ends)
        return end not in given, len(vectors[end]), -uses

    fixed = [end for end, v in vectors.items() if all(c.bottom is None and c.top.is_constant() for c in v.values())]
    offered = list(dict.fromkeys([*sorted(fixed, key=rank), *ring.basis, *vectors]))
    shares = {vector: {vector: ONE} for vector in offered}
    for circuit in dependencies(dict(enumerate(map(ring.vector, offered))), ring.number(1).top):
        own = circuit.pop(last := max(circuit))
        shares[offered[last]] = {offered[k]: quotient_term(-c / own, ring.atoms) for k, c in circuit.items()}
    return [vector for vector in offered if any(vector in shares[end] for end in vectors)], shares


class _Axes:
    """Vector i of the frame is axis i plus a multiple of each earlier axis. The axes are at right angles."""

    def __init__(self, goal: Goal, frame: Sequence[Term], shares: Shares) -> None:
        self._goal, self._frame, self._shares = goal, frame, shares
        self._slopes: dict[tuple[int, int], Term] = {}
        self._right_angles: dict[tuple[int, int], Term] = {}  # the fact for axes i and k < i
        axes: list[Term] = []
        for i, vector in enumerate(frame):
            projections = [name_slope(goal, vector, axis) for axis in axes]
            self._slopes |= {(i, k): slope for k, (slope, _) in enumerate(projections)} | {(i, i): ONE}
            new = total([vector, *(-(self._slopes[i, k] * axis) for k, axis in enumerate(axes))])
            for k, (_, fact) in enumerate(projections):
                others = [(-self._slopes[i, j], self._right_angles[max(j, k), min(j, k)]) for j in range(i) if j != k]
                self._right_angles[i, k] = derive(goal, eq(make("inner", new, axes[k]), ZERO), [(ONE, fact), *others])
            axes.append(new)
        self.lengths = [make("norm", axis) for axis in axes]
        self._coordinates = {
            (i, k): self.lengths[k] if i == k else make("mul", slope, self.lengths[k])
            for (i, k), slope in self._slopes.items()
        }
        self.crossed = [coordinate for (i, k), coordinate in self._coordinates.items() if i != k]

    def expand(self, part: Term, left: Term, right: Term) -> Term:
        """Add the equation that gives `part`, which is the inner product of `left` and `right`, in coordinates."""
        pairs = zip(self._along(left, self._coordinates), self._along(right, self._coordinates), strict=True)
        value = total(make("mul", *pair) for pair in pairs if ZERO not in pair)
        a, b = self._along(left, self._slopes), self._along(right, self._slopes)
        crossed = [(a[i] * b[k] + a[k] * b[i], fact) for (i, k), fact in self._right_angles.items()]
        return derive(self._goal, eq(part, value), crossed)

    def _along(self, vector: Term, table: dict[tuple[int, int], Term]) -> list[Term]:
        """The entries of `vector`, by axis, where `table` has those of the frame."""
        shares = [(self._frame.index(other), c) for other, c in self._shares[vector].items()]
        return [
            total(table[i, k] if c is ONE else make("mul", c, table[i, k]) for i, c in shares if i >= k)
            for k in range(len(self._frame))
        ]


def _name(goal: Goal, value: Term) -> Term:
    """Put a new variable in the place of `value`, and forget what it stands for."""
    name, definition = name_value(goal, value)
    rewrite(goal, definition)
    return name


def _name_length(goal: Goal, length: Term) -> Term:
    """Returns the fact that the name is not negative."""
    goal.add(Axiom("norm_nonneg", length.args))
    return le(ZERO, _name(goal, length))
