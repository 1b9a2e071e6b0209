"""Closed forms, line by line. SymPy guesses each line, and nothing here is trusted: the lines go to the kernel."""

from .laws import Finite, Gaussian, point_mass
from .minimising import Interval

__all__ = ["Finite", "Gaussian", "Interval", "point_mass"]
