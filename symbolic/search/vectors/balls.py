"""Reads a quadratic fact as a bound on a length: ⟨g - μx, Lx - g⟩ >= 0 says ‖2g - (L + μ)x‖ <= (L - μ)‖x‖.

The triangle inequality then gives sharp Lipschitz constants, with no multiplier that could have a pole.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.terms import Term, le, make
from ..scalars.polynomials import Poly
from .facts import Facts
from .forms import Form, Reading, common_factor, exact_root
from .lengths import factored_term, vector_term


def balls(facts: Facts, reading: Reading) -> Iterator[tuple[Term, Term]]:
    """Each bound, with the fact that should give it. The radius is a multiple of a length in the focus."""
    aimed, others = (_directions(facts, is_aimed) for is_aimed in (True, False))
    if not aimed or reading.relations:
        return
    for form in reading.forms:
        is_written = form.fact is not None and form.squared_from is None and form.axiom is None
        if is_written and form.relation == "le" and all(len(row) == 2 for row in form.entries):
            pivots = [i for (i, j), entry in form.entries.items() if i == j and reading.region.sign(entry) < 0]
            found = next(
                filter(None, (_ball(form, k, known, reading) for known in (aimed, others) for k in pivots)), None
            )
            if found is not None and form.fact is not None:
                yield found, form.fact


def _directions(facts: Facts, is_aimed: bool) -> set[frozenset[int]]:
    """The basis vectors in each norm that is not squared, in the focus or outside it."""
    norms, gaps = facts.ring.norms, [gap for gap in facts.gaps if (gap.fact in facts.focus) == is_aimed]
    lengths = [norms[i] for gap in gaps for powers, _ in gap.terms for i, power in powers if i in norms and power == 1]
    return {frozenset(facts.ring.vector(atom.args[0])) for atom in lengths}


def _ball(form: Form, pivot: int, directions: set[frozenset[int]], reading: Reading) -> Term | None:
    """With m the matrix of twice the form, -m_kk m = -(row k)² + rest, and the rest has to be a square too."""
    zero, indices = form.bottom * 0, sorted({i for row in form.entries for i in row})

    def entry(i: int, j: int) -> Poly:
        return form.entries.get((min(i, j), max(i, j)), zero) * (1 + (i == j))

    def rest(i: int, j: int) -> Poly:
        return entry(pivot, i) * entry(pivot, j) - entry(pivot, pivot) * entry(i, j)

    others = [i for i in indices if rest(i, i)]
    if frozenset(others) not in directions or (root := exact_root(rest(others[0], others[0]))) is None:
        return None
    first = others[0]
    if any(rest(i, j) * rest(first, first) != rest(i, first) * rest(j, first) for i in indices for j in indices):
        return None
    radius = {i: rest(i, first) // root for i in others}
    centred = {i: entry(pivot, i) for i in indices if entry(pivot, i)}
    size = common_factor(radius.values())
    size *= (radius[first] / size).leading_coefficient()
    common = common_factor([size, *centred.values()])
    common *= (centred[pivot] / common).leading_coefficient()
    if not (sign := reading.region.sign(size / common)):
        return None
    offset, direction = ({i: c / by for i, c in part.items()} for part, by in ((centred, common), (radius, size)))
    small, big = (make("norm", vector_term(v, reading.parameters, reading.basis)) for v in (offset, direction))
    return le(small, factored_term(size / common * sign, reading.parameters) * big)
