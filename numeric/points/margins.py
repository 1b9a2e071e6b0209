"""By how much formulas hold, at many points at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from ...symbolic.kernel.terms import ONE, ZERO, Term, make
from ...symbolic.search.floats import Array, Floats

TOLERANCE = 1e-12  # relative to the size of a relation's summands
UNDEFINED = -2.0  # the gap of a relation with a side that is undefined or overflows
_MAX_SUMMANDS = 100  # shared subterms could otherwise unfold into very many
Tree: TypeAlias = "int | tuple[str, list[Tree]]"


def summands(part: Term, sign: int = 1) -> list[tuple[Term, int]]:
    """Terms with signs that add up to `sign * part`."""
    found: list[tuple[Term, int]] = []
    pending = [(part, sign)]
    while pending:
        part, sign = pending.pop()
        if part.op == "neg" or (part.op == "add" and len(found) < _MAX_SUMMANDS):
            pending += [(arg, -sign if part.op == "neg" else sign) for arg in reversed(part.args)]
        else:
            found.append((part, sign))
    return found


class Margins:
    """Turns formulas into rows, each of which holds where its gap is not negative. An equation gives two rows.

    Within the tolerance, two sides count as equal.
    """

    def __init__(self, formulas: Sequence[Term]) -> None:
        self._leaves: dict[Term, int] = {}
        self._cells: list[tuple[int, int, int]] = []  # relation, leaf, sign
        self._ops: list[str] = []
        self._rows: list[Tree] = []
        for tree in map(self._tree, formulas):
            self._rows += tree[1] if isinstance(tree, tuple) and tree[0] == "and" else [tree]
        self._signs, self._sizes = np.zeros((2, len(self._ops), len(self._leaves)))
        for relation, leaf, sign in self._cells:
            self._signs[relation, leaf] += sign
            self._sizes[relation, leaf] = 1
        self._leeway = np.array([1.0 if op in ("le", "eq") else -1.0 for op in self._ops])[:, None]
        self._unequal = [relation for relation, op in enumerate(self._ops) if op == "ne"]
        ops = np.array([self._ops[row] if isinstance(row, int) else "le" for row in self._rows], str)[:, None]
        self.is_equation, self.is_strict = ops == "eq", (ops == "lt") | (ops == "ne")

    def _tree(self, formula: Term) -> Tree:
        op = formula.op
        if op in ("and", "or") and formula.args:
            return op, [self._tree(arg) for arg in formula.args]
        if op not in ("lt", "le", "eq", "ne"):
            return self._relation("le", [(make("if", formula, ONE, -ONE), 1)])
        left, right = formula.args
        if left.sort.is_vector:
            sizes = [(make("norm", side), 0) for side in formula.args]
            return self._relation(op, [(make("norm", left - right), -1), *sizes])
        parts = [*summands(right), *summands(left, -1)]
        if op != "eq":
            return self._relation(op, parts)
        parts += [(make("norm", p.args[0]) * make("norm", p.args[1]), 0) for p, _ in parts if p.op == "inner"]
        return "and", [self._relation(op, [(part, way * sign) for part, sign in parts]) for way in (1, -1)]

    def _relation(self, op: str, parts: list[tuple[Term, int]]) -> int:
        for part, sign in parts:
            if part is not ZERO:
                self._cells.append((len(self._ops), self._leaves.setdefault(part, len(self._leaves)), sign))
        self._ops.append(op)
        return len(self._ops) - 1

    def doubt(self) -> None:
        """Asks more of strict inequalities, after rounding has made one seem true."""
        self._leeway[self._leeway < 0] = max(-1e5, 30 * self._leeway.min(initial=0))

    def measure(self, at: Floats, points: int, noise: float) -> tuple[Array, Array]:
        """Each row's gap and size. Gaps below `noise` count as zero, and an undefined relation is far from holding."""
        leaves = np.empty((len(self._leaves), points))
        for row, leaf in enumerate(self._leaves):
            leaves[row] = at.value(leaf)
        is_sound = np.abs(leaves) < 1e300
        if not (all_sound := is_sound.all()):
            leaves[~is_sound] = 0
        gaps, sizes = self._signs @ leaves, self._sizes @ np.abs(leaves)
        if self._unequal:
            gaps[self._unequal] = np.abs(gaps[self._unequal])
        gaps += self._leeway * (TOLERANCE * sizes + noise)
        sizes += noise
        if not all_sound:
            is_undefined = self._sizes @ ~is_sound > 0
            gaps[is_undefined], sizes[is_undefined] = UNDEFINED, 1
        if len(self._rows) == len(self._ops):
            return gaps, sizes
        rows = [_decisive(row, gaps, sizes) for row in self._rows]
        return np.array([gap for gap, _ in rows]), np.array([size for _, size in rows])


def _decisive(tree: Tree, gaps: Array, sizes: Array) -> tuple[Array, Array]:
    """The gap and size of the best part of a disjunction, or of the worst part of a conjunction."""
    if isinstance(tree, int):
        return gaps[tree], sizes[tree]
    gap, size = _decisive(tree[1][0], gaps, sizes)
    for branch in tree[1][1:]:
        other_gap, other_size = _decisive(branch, gaps, sizes)
        takes_over = (other_gap / other_size > gap / size) == (tree[0] == "or")
        gap, size = np.where(takes_over, other_gap, gap), np.where(takes_over, other_size, size)
    return gap, size
