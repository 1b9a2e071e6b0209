"""The moves, in the order in which they are tried."""

from __future__ import annotations

from .boxes import bisections, brackets
from .cases import contrapositives, faces, splits
from .estimates import hypotheses_as_bounds, numeric_bounds, standard_bounds
from .sides import take_exponentials, take_logs, take_squares
from .slopes import monotone
from .step import Move
from .substitution import generalise, remove_roots

MOVES: tuple[Move, ...] = (
    take_exponentials,
    take_logs,
    hypotheses_as_bounds,
    standard_bounds,
    generalise,
    monotone,
    bisections,
    remove_roots,
    take_squares,
    numeric_bounds,
    contrapositives,
    splits,
    brackets,
    faces,
)
