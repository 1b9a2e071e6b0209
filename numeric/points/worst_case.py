"""The worst case of a claim about vectors, by semidefinite programming at sampled values of its parameters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from ...symbolic.kernel.terms import Term, variables
from ...symbolic.kernel.verdicts import Point
from ...symbolic.search.budget import Budget
from ...symbolic.search.floats import Array
from ...symbolic.search.semidefinite.floats import unpack
from ...symbolic.search.solvers import clarabel, sparse
from .gram import Conditions, GramForm
from .landscape import Landscape
from .tight import touch
from .walker import Walker

MAX_VECTORS = 24
_WORK = (0, 150, 2_500, 12_000)  # programs, times the unknowns of each
_LOW_RANK = 4
_POLISHED = 3  # worst cases from which to seek an exact point


def worst_case(landscape: Landscape, shares: int, budget: Budget) -> Point | None:
    """Spends one of `shares` equal parts of the work allowed."""
    if not landscape.chart.has_vectors:
        return None
    form = GramForm(landscape.formulas, landscape.problem.names)
    count, polished = len(form.vectors), 0
    if not form.size or not 0 < count <= MAX_VECTORS:
        return None
    programs = 1 + _WORK[budget.effort] // (shares * (20 + count**3 // 6))
    for parameters in _settings(landscape, form.parameters, programs, budget):
        budget.check()
        conditions = form.conditions(parameters)
        if (extreme := _deepest(conditions, conditions.is_strict, count, budget)) is None:
            continue
        # The extreme case tends to have a low rank, and the central one leaves room for rounding.
        found = _polished(landscape.unconfined, form, parameters, extreme, min(count, _LOW_RANK), budget)
        if found is None and (central := _deepest(conditions, ~conditions.is_equation, count, budget)) is not None:
            found = _polished(landscape.unconfined, form, parameters, central, count, budget)
        polished += 1
        if found is not None or polished == _POLISHED:
            return found
    return None


def _settings(landscape: Landscape, parameters: list[Term], count: int, budget: Budget) -> Iterator[dict[Term, float]]:
    """Distinct values of the parameters that satisfy the formulas about them alone."""
    if not parameters:
        yield {}
        return
    known = {*parameters, *(name for name, formula in landscape.chart.formulas.items() if name.sort.is_scalar)}
    own = [formula for formula in landscape.formulas if known.issuperset(variables(formula))]
    walker = Walker(Landscape(landscape.problem, own, budget.effort), 1, budget)
    genes = walker.sample(100 + 6 * count, 16)
    genes = genes[:, walker.landscape.holds(genes, walker.layout)]
    at = walker.landscape.floats(genes, walker.layout)
    table = np.array([at.value(name) + np.zeros(genes.shape[1]) for name in parameters])
    rows = list(dict.fromkeys(map(tuple, table.T.tolist())))
    for row in rows[:: max(1, len(rows) // count)][:count]:
        yield dict(zip(parameters, row, strict=True))


def _deepest(conditions: Conditions, pushed: Array, count: int, budget: Budget) -> Array | None:
    """The packed Gram matrix and scalars that satisfy the `pushed` conditions by most, if by more than nothing.

    The constant 1 is an unknown too, so that bounding the trace loses no solution.
    """
    rows = conditions.rows / np.linalg.norm(conditions.rows, axis=1, keepdims=True)
    packed, width = count * (count + 1) // 2, rows.shape[1]
    rows = np.column_stack([rows, -1.0 * pushed])
    equations, others = rows[conditions.is_equation][::2], rows[~conditions.is_equation]
    unit, trace = np.zeros((2, width + 1))
    unit[-2:] = 1, -1e-3
    trace[np.cumsum(np.arange(1, count + 1)) - 1] = trace[-2] = -1
    matrix = -np.vstack([equations, trace, unit, others, np.eye(packed, width + 1)])
    cones = [clarabel.ZeroConeT(len(equations)), clarabel.NonnegativeConeT(len(others) + 2)]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads, settings.max_iter, settings.time_limit = False, 1, 50, budget.seconds
    settings.tol_gap_abs = settings.tol_feas = 1e-10
    small_scalars = np.diag(1e-8 * ((np.arange(width + 1) >= packed) & (np.arange(width + 1) < width - 1)))
    cost, right = -np.eye(width + 1)[-1], np.eye(len(matrix))[len(equations)]
    if not pushed.any() or not np.isfinite(matrix).all():
        return None
    cones.append(clarabel.PSDTriangleConeT(count))
    problem = sparse.csc_matrix(small_scalars), cost, sparse.csc_matrix(matrix), right, cones
    solution = np.array(clarabel.DefaultSolver(*problem, settings).solve().x)
    if not (np.isfinite(solution).all() and solution[-1] > 1e-8):
        return None
    result: Array = solution[:-2] / (solution[-2] if rows[:, -2].any() else 1)
    return result


def _polished(
    landscape: Landscape, form: GramForm, fixed: Mapping[Term, float], solution: Array, most: int, budget: Budget
) -> Point | None:
    """Moves to a witness from factors of the Gram matrix: of rank `most`, and if that is low, of each lower rank."""
    count = len(form.vectors)
    packed = count * (count + 1) // 2
    weights, axes = np.linalg.eigh(unpack(solution[:packed], count))
    coordinates = (axes * np.sqrt(weights.clip(1e-6 * weights.max())))[:, ::-1][:, :most]
    ranks = np.repeat(np.arange(1, most + 1) if most <= _LOW_RANK else most, 2)
    vectors = coordinates[..., None] * (np.arange(most)[:, None] < ranks)
    values = {**fixed, **dict(zip((*form.vectors, *form.scalars), (*vectors, *solution[packed:]), strict=True))}
    walker = Walker(landscape, most, budget)
    spare = {name: np.zeros((most, 1)) if name.sort.is_vector else 0.0 for name in landscape.problem.names}
    genes = landscape.chart.genes_near(spare | values, len(ranks))
    is_fixed = landscape.chart.genes_near(spare | dict.fromkeys(fixed, 1.0), len(ranks)) > 0
    movable = walker.spanned(genes) & ~is_fixed
    walker.descend(genes, movable, np.resize([1e-3, 1e-5], len(ranks)), 12)
    return walker.found or touch(walker, genes, movable)
