"""The values that one quantified variable is tried at."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING, Any

from ...symbolic.kernel.sorts import NATURAL, REAL, Sort
from ...symbolic.kernel.terms import Term, bound, subterms
from .model import Region
from .numbers import Scalar, norm, resolution

if TYPE_CHECKING:
    from .evaluation import Bindings
    from .scene import Scene

MAX_RANGE = 200  # integers between two bounds are all tried, up to this many
MAX_INTEGER = 5000  # a model may have to compute a sequence this far


class Candidates:
    """For the variable with index 0 in `tests`: the samples of its sets, its bounds, and the model's proposals."""

    def __init__(self, sort: Sort, tests: Sequence[Term], is_existential: bool) -> None:
        self._sort, self._is_existential, self._name = sort, is_existential, bound(0, sort)
        atoms = [test.args[0] if test.op == "untrue" else test for test in tests]
        self._memberships = [
            atom.args[:-1]
            for atom in atoms
            if atom.op == "apply" and atom.args[-1] is self._name and not any(map(self._varies, atom.args[:-1]))
        ]
        relations = [atom for atom in atoms if atom.op in ("lt", "le", "eq", "ne")]
        self._definitions = [
            other
            for atom in relations
            for side, other in (atom.args, atom.args[::-1])
            if side is self._name and atom.op in ("eq", "ne") and not self._varies(other) and other.sort.fits(sort)
        ]
        self._bounds = [
            atom
            for atom in relations
            if atom.args[0].sort.is_scalar
            and not any(part.op in ("apply", "sum") and self._varies(part) for part in subterms(atom))
        ]

    def _varies(self, part: Term) -> bool:
        return self._name in part.loose

    def are_enough(self, scene: Scene) -> bool:
        """Whether an ∃ that fails on all the candidates counts as false."""
        return self._sort in scene.model.proposals or self._sort in scene.model.witnesses

    def at(self, scene: Scene, bindings: Bindings, salt: int) -> Iterator[Any]:
        sort, inside = self._sort, (None, *bindings)
        try:
            yield from [scene.lift(scene.value(value, inside), sort) for value in self._definitions]
            members = self._members(scene, inside)
        except ArithmeticError:
            members = []
        values = [*(members or scene.proposals(sort)), *(v for name, v in scene.values.items() if name.sort == sort)]
        if sort.is_scalar:
            values += self._near_bounds(scene, bindings, salt)
        elif sort.is_vector and values:
            values += self._on_boundaries(scene, bindings, values[salt % len(values)], salt)
        values = list({value if sort.is_scalar else id(value): value for value in values}.values())
        yield from [values[position] for position in _shuffled(len(values), salt)]
        if self._is_existential or scene.is_thorough:
            yield from self._further(scene, bindings, values)

    def _members(self, scene: Scene, inside: Bindings) -> list[Any]:
        for head, *arguments in self._memberships:
            if head.op == "constant" and head.data == "supports":
                return [point for _, point in scene.value(arguments[0], inside).atoms]
            if isinstance(region := scene.value(head, inside), Region):
                return scene.samples(region.samples, self._sort)
        return []

    def _roots(self, scene: Scene, bindings: Bindings, line: Callable[[Scalar], Any]) -> list[Scalar]:
        """Where on `line` the two sides of a bound meet."""

        def gap(relation: Term, position: Scalar) -> Scalar:
            inside = (line(position), *bindings)
            return scene.value(relation.args[1], inside) - scene.value(relation.args[0], inside)

        found = [_root(partial(gap, relation), scene.real) for relation in self._bounds]
        return sorted(root for root in found if root is not None)

    def _near_bounds(self, scene: Scene, bindings: Bindings, salt: int) -> list[Scalar]:
        if not (roots := self._roots(scene, bindings, lambda position: position)):
            return []
        if self._sort == REAL:
            share = scene.real(1 + salt % 19) / 20
            between = [low + part * (high - low) for low, high in pairwise(roots) for part in (share, 1 - share**3)]
            return [*roots, *between, roots[0] - share, roots[-1] + share, roots[-1] + 1 / share]
        ends = [round(root) for root in roots if abs(root) <= MAX_INTEGER]
        near = [end + offset for end in ends for offset in (-1, 0, 1, 2 + salt % 5)]
        if ends and ends[-1] - ends[0] <= MAX_RANGE:
            near += range(ends[0], ends[-1])
        return [value for value in near if value >= 0 or self._sort != NATURAL]

    def _on_boundaries(self, scene: Scene, bindings: Bindings, direction: Any, salt: int) -> list[Any]:
        roots = self._roots(scene, bindings, lambda position: direction * position)
        return [direction * (root * share) for root in roots for share in (1, scene.real(1 + salt % 7) / 4)]

    def _further(self, scene: Scene, bindings: Bindings, values: list[Any]) -> Iterator[Any]:
        """The model's witnesses; and, to expose a point that only seems to be a minimiser, points close to each."""
        sort = self._sort
        alike = [value for name, value in scene.values.items() if name.sort == sort]
        if sort.is_vector and values:
            alike += [value for value in bindings if getattr(value, "shape", None) == values[0].shape]
        elif sort == REAL:
            alike += [value for value in bindings if isinstance(value, type(scene.real(0)))]
        if sort in scene.model.witnesses:
            yield from (scene.lift(value, sort) for value in scene.model.witnesses[sort](alike))
        if sort == REAL and self._is_existential:  # on both sides, as all the samples may lie on one
            scales = [sign * 1000**power for power in range(1, 5 if scene.digits else 2) for sign in (1, -1)]
            yield from (point + (1 + abs(point)) / parts for point in reversed(alike) for parts in scales)
        elif sort.is_scalar and self._is_existential:
            yield from (30, 200, MAX_INTEGER // 2)
        elif scene.is_thorough and (sort.is_vector or sort == REAL):
            moves = [(point, value - point) for point in alike for value in values]
            yield from (point + move / parts for point, move in moves if norm(move) for parts in (20, 2000))


def _root(function: Callable[[Scalar], Scalar], real: Callable[[Any], Scalar]) -> Scalar | None:
    """By the secant method, which solves an affine equation in one step."""
    previous, current = real(0.5), real(0.75)
    try:
        before, now = function(previous), function(current)
        for _ in range(12):
            step = now * (current - previous) / (now - before)
            previous, current, before = current, current - step, now
            now = function(current)
            if abs(now) <= 1e3 * resolution(current) * max(1, abs(before)):
                return current
    except ArithmeticError:
        pass
    return None


@lru_cache(maxsize=1 << 12)
def _shuffled(count: int, salt: int) -> list[int]:
    return Random(salt).sample(range(count), count) if salt else list(range(count))
