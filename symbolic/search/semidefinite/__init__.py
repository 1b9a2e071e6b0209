"""Exact solutions of semidefinite feasibility problems. Nothing here knows what the rows stand for.

problem.py     what is asked, and what comes back
cone.py        the problem made homogeneous, and its restriction to a face
floats.py      the calls to Clarabel
newton.py      sharpens their answers, if need be beyond the precision of floats
faces.py       tight problems: the smaller cone that holds every rational solution
rounding.py    from a point inside the cone to an exact one, as weighted squares
solving.py     the loop over these
"""

from .problem import Block, Column, Problem, Solution, Square
from .solving import kernel, solve, support

__all__ = ["Block", "Column", "Problem", "Solution", "Square", "kernel", "solve", "support"]
