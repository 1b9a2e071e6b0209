"""The performative risk of a problem with two parameters, on a grid around a run."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from ..properties.numbers import Vector
from .domains import Box
from .problem import BadProblem, Problem
from .runs import Ending
from .simulation import Simulation

GRID = 41
SHOWN_OF_A_DIVERGENCE = 6  # iterates


@dataclass(frozen=True)
class Surface:
    simulation: Simulation
    trajectory: Vector
    axes: tuple[Vector, Vector]
    risks: Vector  # by second coordinate, then first; NaN outside the domain
    optimum: Vector | None  # the lowest point found, by local searches


def surface(simulation: Simulation, grid: int = GRID) -> Surface:
    problem, run = simulation.problem, simulation.run
    if len(problem.start) != 2:
        raise BadProblem(f"a risk surface needs two parameters, and this model has {len(problem.start)}")
    trajectory = run.points[:SHOWN_OF_A_DIVERGENCE] if run.ending is Ending.DIVERGES else run.points
    optimum = _lowest(problem, [trajectory[0], trajectory[-1], trajectory.mean(0)])
    marks = trajectory if optimum is None else np.vstack([trajectory, optimum])
    spread = np.ptp(marks, axis=0)
    margin = 0.15 * (spread.max() or 1) + (spread.max() - spread) / 2  # a square window
    corners = [marks.min(0) - margin, marks.max(0) + margin]
    if isinstance(problem.domain, Box) and (problem.domain.low < problem.domain.high).all():
        corners = list(map(problem.domain.project, corners))
    first, second = np.linspace(corners[0], corners[1], grid).T
    rows = [[np.array([x, y]) for x in first] for y in second]
    risks = np.array([[problem.risk(at) if problem.domain.contains(at) else np.nan for at in row] for row in rows])
    if optimum is not None and np.nanmin(risks, initial=np.inf) < problem.risk(optimum):
        row, column = np.unravel_index(np.nanargmin(risks), risks.shape)
        optimum = _lowest(problem, [rows[row][column]])
    return Surface(simulation, trajectory, (first, second), risks, optimum)


def _lowest(problem: Problem, starts: list[Vector]) -> Vector | None:
    """None if a search does not end, as when the risk has no lower bound."""
    project, options = problem.domain.project, {"xatol": 1e-7, "fatol": 1e-12}
    with np.errstate(all="ignore"):
        found = [minimize(lambda x: problem.risk(project(x)), x, method="Nelder-Mead", options=options) for x in starts]
    best = min(found, key=lambda result: result.fun)
    return project(best.x) if best.success else None
