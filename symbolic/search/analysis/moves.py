"""The moves, and the order in which what they offer is tried."""

from __future__ import annotations

from collections.abc import Iterator

from .boxes import bisections, brackets
from .cases import contrapositives, faces, splits
from .chords import concave
from .difficulty import EASY
from .estimates import hypotheses_as_bounds, numeric_bounds, standard_bounds, tails
from .roots import remove_roots
from .shares import equal_shares
from .sides import take_exponentials, take_logs, take_squares
from .slopes import monotone
from .step import Attempt, Claim, Move, Step
from .substitution import generalise, name_parameters

_CHEAP: tuple[Move, ...] = (take_exponentials, take_logs, hypotheses_as_bounds, standard_bounds)
_DIRECT: tuple[Move, ...] = (tails, name_parameters, generalise, monotone, bisections, take_squares, numeric_bounds)
# These never end in algebra at once.
_INDIRECT: tuple[Move, ...] = (equal_shares, concave, remove_roots, contrapositives, splits, brackets, faces)
_OVERDRAFT = 2  # cheap moves that end in algebra may go this far past the depth allowed


def by_moves(step: Step, claim: Claim) -> Iterator[Attempt]:
    """Each move that has had a fair try and failed leaves less depth to the next."""
    step.depth -= 1
    for attempt in _by_promise(step, claim) if step.depth >= -1 - _OVERDRAFT else ():
        before = step.search.spend()
        yield attempt
        step.depth -= step.search.attempts > before + 1
        if step.depth < -1 - _OVERDRAFT:
            return


def _by_promise(step: Step, claim: Claim) -> Iterator[Attempt]:
    """Those that leave only algebra, as they are found; then the others, the easiest first."""
    later = []
    for move in _CHEAP + (_DIRECT if step.depth >= -1 else ()) + (_INDIRECT if step.depth > 0 else ()):
        for option in move(step, claim):
            if option[0] < EASY:
                yield option[1]
            else:
                later.append(option)
    for _, attempt in sorted(later, key=lambda option: option[0]):
        if step.depth > 0:
            yield attempt


def by_laws(step: Step, claim: Claim) -> Iterator[Attempt]:
    """For a claim about constants: the moves that settle it from the laws of `exp` and `log`, with no enclosure."""
    if len(step.forms.atoms_in(claim.polynomial)) <= 2 and step.depth >= 0:
        step.depth = -1
        yield from (
            attempt for move in (take_exponentials, standard_bounds) for cost, attempt in move(step, claim) if not cost
        )
