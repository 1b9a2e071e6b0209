"""Figures of simulations. None of them touches pyplot, so they can be made without a display and embedded."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .runs import Ending
from .simulation import Simulation
from .surface import Surface

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")  # safe for colour-blind readers
EARLY_ROUNDS = 12
FLOOR = 1e-12  # below this, a logarithmic axis would show rounding error


def _literal(text: str) -> str:
    return text.replace("$", r"\$")


def plot_runs(simulations: Sequence[Simulation]) -> Figure:
    """The first iterates, the step lengths and, where there is a stable point, the distance to it with its bounds."""
    panels = [_iterates, _steps, _distances] if any(s.stable is not None for s in simulations) else [_iterates, _steps]
    figure = Figure(figsize=(4.2 * len(panels), 4.2), layout="constrained")
    for panel, axes in zip(panels, figure.subplots(1, len(panels)), strict=True):
        for position, simulation in enumerate(simulations):
            panel(axes, simulation, COLOURS[position % len(COLOURS)])
        axes.set_xlabel("round t")
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        _scale_rounds(axes)
        if panel is _distances and axes.get_legend_handles_labels()[0]:
            axes.legend(fontsize="small", title="proved bounds", title_fontsize="small", handlelength=4)
    first = simulations[0]
    figure.suptitle(_literal(f"{first.problem.name}, under {first.settings.method.upper()}"))
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=2 if len(labels) == 4 else 3, frameon=False)
    return figure


def _scale_rounds(axes: Axes) -> None:
    """Short and long runs share an axis, so a long one makes it logarithmic."""
    if axes.dataLim.xmax > 150:
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.set_xlim(left=0)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def _shown(simulation: Simulation, rounds: int) -> np.ndarray:
    """A run stops once it has closed a cycle. Further turns of it make the picture clear."""
    points, period = simulation.run.points, simulation.run.period
    if period and len(points) <= rounds:
        return np.vstack([points, np.resize(points[-period:], (rounds + 1 - len(points), points.shape[1]))])
    return points


def _above_noise(values: np.ndarray, simulation: Simulation) -> np.ndarray:
    """A sampled run that repeats a point by chance leaves a gap, as a drop would suggest convergence."""
    is_noisy = simulation.settings.is_random and simulation.run.ending is Ending.UNSETTLED
    return np.where(values > FLOOR, values, np.nan if is_noisy else FLOOR)


def _iterates(axes: Axes, simulation: Simulation, colour: str) -> None:
    points = _shown(simulation, EARLY_ROUNDS)[: EARLY_ROUNDS + 1]
    label = f"{simulation.label}: {simulation.outcome}"
    axes.plot(points[:, 0], "o-", color=colour, markersize=3.5, linewidth=1.2, label=label)
    axes.set(title="First iterates", ylabel="θ" if points.shape[1] == 1 else "first coordinate of θ")
    if simulation.run.ending is Ending.DIVERGES and abs(points[:, 0]).max() > 50:
        axes.set_yscale("symlog", linthresh=1)


def _steps(axes: Axes, simulation: Simulation, colour: str) -> None:
    steps = np.linalg.norm(np.diff(_shown(simulation, EARLY_ROUNDS), axis=0), axis=1)
    axes.semilogy(_above_noise(steps, simulation), color=colour, marker="." if len(steps) < 40 else "", linewidth=1.2)
    axes.set(title="Step lengths", ylabel=r"$\|\theta_{t+1} - \theta_t\|$")
    if np.ptp(np.log10(limits := axes.dataLim.intervaly)) < 1:
        axes.set_ylim(limits[0] / 10, limits[1] * 10, auto=None)


def _distances(axes: Axes, simulation: Simulation, colour: str) -> None:
    axes.set(title="Distance to the stable point", ylabel=r"$\|\theta_t - \theta_{PS}\|$", yscale="log")
    if simulation.stable is None:
        return
    distances = _above_noise(simulation.distances, simulation)
    axes.plot(distances, color=colour, marker="." if len(distances) < 40 else "", linewidth=1.2)
    floor = FLOOR
    if simulation.settings.is_random and simulation.run.ending is Ending.UNSETTLED:
        floor = simulation.distances[len(distances) // 2 :].max()  # the bound stops at δ, which the sample size sets
    for label, style in zip(simulation.rates, ("--", ":"), strict=False):
        bound = simulation.bound(label)
        text = f"{label}: rate {simulation.rates[label]:.3g}"
        shown = np.maximum(bound, floor)[: 1 + np.count_nonzero(bound > floor)]
        axes.plot(shown, style, color=colour, linewidth=4, alpha=0.4, label=text)


def plot_surfaces(surfaces: Sequence[Surface]) -> Figure:
    """For each, the performative risk with the trajectory, its start, the stable point and the optimum."""
    figure = Figure(figsize=(5.6 * len(surfaces), 5), layout="constrained")
    legend: dict[str, Artist] = {}
    for surface, axes in zip(surfaces, figure.subplots(1, len(surfaces), squeeze=False)[0], strict=True):
        _surface(figure, axes, surface)
        handles, labels = axes.get_legend_handles_labels()
        legend |= dict(zip(labels, handles, strict=True))
    first = surfaces[0].simulation
    figure.suptitle(_literal(f"{first.problem.name}, under {first.settings.method.upper()}"))
    figure.legend(list(legend.values()), list(legend), loc="outside lower center", ncols=len(legend), frameon=False)
    return figure


def _surface(figure: Figure, axes: Axes, surface: Surface) -> None:
    simulation, risks = surface.simulation, surface.risks[np.isfinite(surface.risks)]
    if len(risks) and np.ptp(risks):
        least = risks.min() if surface.optimum is None else min(risks.min(), simulation.problem.risk(surface.optimum))
        levels = (risks.max() - least) * np.linspace(0, 1, 17) ** 3  # closer together near the optimum
        colours = colormaps["YlGnBu"](np.linspace(0, 0.7, len(levels) - 1))
        filled = axes.contourf(*surface.axes, surface.risks - least, levels, colors=colours)
        figure.colorbar(filled, label=f"performative risk above {least:.5g}", format="%.2g")
    early, late = surface.trajectory[: EARLY_ROUNDS + 1], surface.trajectory[EARLY_ROUNDS + 1 :]
    axes.plot(*early.T, ".-", color="black", linewidth=0.7, markersize=4, label="first iterates")
    if len(late):  # joining these would paint an oscillation black
        axes.plot(*late.T, ".", color="dimgray", markersize=2.5, label="later ones")
    axes.plot(*surface.trajectory[0], "o", color="black", markerfacecolor="white", markersize=8, label="start")
    if surface.optimum is not None:
        axes.plot(*surface.optimum, "*", color="black", markerfacecolor=COLOURS[4], markersize=22, label="optimum")
    if simulation.stable is not None:
        axes.plot(
            *simulation.stable, "X", color="white", markerfacecolor=COLOURS[1], markersize=9, label="stable point"
        )
    for line in axes.lines:
        line.set(clip_on=False, zorder=3)  # a mark may lie on the edge of the domain
    axes.set(title=f"{simulation.label}: {simulation.outcome}", xlabel=r"$\theta_1$", ylabel=r"$\theta_2$")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5))
