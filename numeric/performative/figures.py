"""The figures that the library's results name, for the HTML report."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .catalogue import coin
from .experiments import named
from .forecasting import RULES
from .plots import COLOURS, plot_runs
from .simulation import Settings


def runs(model: str, method: str = "rrm") -> Figure:
    return plot_runs(named(model).run(Settings(method)))


def _panels(count: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(12.6, 3.8), layout="constrained")
    panels = list(figure.subplots(1, count, sharey=True))
    for axes in panels:
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def concavity() -> Figure:
    """The coin's risk with μ = −1/4, where each of these values of ε keeps the probabilities valid."""
    figure, panels = _panels(3)
    theta, mu = np.linspace(0, 1, 101), -0.25
    for axes, epsilon, shape in zip(panels, (0.3, 0.5, 0.7), ("convex", "linear", "concave"), strict=True):
        risk = np.array([coin(epsilon, mu).risk(np.array([point])) for point in theta])
        axes.plot(theta, risk, color=COLOURS[0], label="PR(θ)")
        axes.plot(theta[[0, -1]], risk[[0, -1]], "--", color=COLOURS[1], label="chord")
        axes.set(title=f"ε = {epsilon}: {shape}", xlabel="θ")
    panels[0].legend(frameon=False)
    return figure


def scoring_rules() -> Figure:
    figure, panels = _panels(len(RULES))
    forecasts = np.linspace(0, 1, 101)
    for axes, (name, rule) in zip(panels, RULES.items(), strict=True):
        for truth, colour in zip((0.25, 0.5, 0.8), COLOURS, strict=False):
            means = np.array([truth * rule(f, 1) + (1 - truth) * rule(f, 0) for f in forecasts])
            axes.plot(forecasts, means, color=colour, label=f"p = {truth}")
            axes.plot(forecasts[means.argmax()], means.max(), "o", color=colour)
        axes.set(title=f"The {name} rule", xlabel="forecast f")
    panels[0].set_ylabel("mean score, scaled to [0, 1]")
    panels[0].legend(frameon=False)
    return figure
