"""The moves, in the order in which they are tried."""

from __future__ import annotations

from .boxes import bisection, brackets, one_box
from .cases import contrapositives, faces, splits
from .estimates import hypotheses_as_bounds, numeric_bounds, standard_bounds
from .sides import combine_logs, take_exponentials, take_logs, take_squares
from .slopes import monotone
from .step import Move
from .substitution import generalise

MOVES: tuple[Move, ...] = (
    combine_logs,
    standard_bounds,
    one_box,
    take_logs,
    generalise,
    hypotheses_as_bounds,
    monotone,
    numeric_bounds,
    take_squares,
    contrapositives,
    splits,
    brackets,
    faces,
    bisection,
    take_exponentials,
)
