"""`proofaudit simulate`. The engine knows no paper, so the experiments are imported by name."""

from __future__ import annotations

import json
import math
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from .common import fail, reporting_bad_input

PICTURES = (".png", ".svg", ".pdf")


class Method(StrEnum):
    RRM = "rrm"
    RGD = "rgd"
    RERM = "rerm"
    REGD = "regd"


def _positive(value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise typer.BadParameter("it must be a positive number")
    return value


def _fraction(value: float) -> float:
    if not 0 < value < 1:
        raise typer.BadParameter("it must be between 0 and 1")
    return value


def _sensitivities(values: list[float] | None) -> list[float] | None:
    if not all(0 <= value <= 1e6 for value in values or ()):
        raise typer.BadParameter("it must be from 0 to 1e6")
    return values


def _picture(path: Path | None) -> Path | None:
    if path is not None and path.suffix.lower() not in PICTURES:
        raise typer.BadParameter(f"the name must end in one of {', '.join(PICTURES)}")
    if path is not None and not path.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {path.parent}")
    return path


def command(
    model: Annotated[str, Argument(help="2.2, T1, 3.6a, 3.6b, 3.6c, credit, or your own .py file.")] = "credit",
    method: Annotated[Method, Option(case_sensitive=False, help="The retraining method.")] = Method.RRM,
    epsilon: Annotated[list[float] | None, Option(callback=_sensitivities, help="A sensitivity; repeatable.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", callback=_picture, help="Plot the runs here.")] = None,
    surface: Annotated[Path | None, Option(callback=_picture, help="Plot the performative risk here.")] = None,
    data: Annotated[Path | None, Option(help="For credit: Kaggle's cs-training.csv, not synthetic data.")] = None,
    rounds: Annotated[
        int | None, Option(min=1, max=100_000, help="At most; by default 1200, or 60 if sampled.")
    ] = None,
    tolerance: Annotated[float, Option(callback=_positive, help="A step this short is convergence.")] = 1e-9,
    eta: Annotated[float | None, Option(callback=_positive, help="The step size; by default 2/(β + γ).")] = None,
    samples: Annotated[int, Option(min=1, max=10**7, help="Draws in each round of rerm and regd.")] = 10_000,
    seed: Annotated[int, Option(min=0, help="Of the draws.")] = 0,
    trials: Annotated[int, Option(min=0, max=100_000, help="Check Theorem 3.10 on this many runs.")] = 0,
    delta: Annotated[float, Option(callback=_fraction, help="With --trials: the theorem's δ.")] = 0.05,
    failure: Annotated[float, Option(callback=_fraction, help="With --trials: the theorem's p.")] = 0.05,
    as_json: Annotated[bool, Option("--json", help="Print the runs as JSON.")] = False,
) -> None:
    """Run a retraining method on a model, and plot it against the proved bound."""
    if data and model != "credit":
        fail("--data is for the model credit")
    if eta and method in (Method.RRM, Method.RERM):
        fail("--eta is for the methods rgd and regd")
    with _reporting_errors(model):
        experiments = _module("experiments")
        is_own = model.endswith(".py")
        experiment = experiments.own(_problem_in(Path(model))) if is_own else experiments.named(model, data)
        settings = _module("simulation").Settings(method.value, rounds, tolerance, eta, samples, seed)
        runs = experiment.run(settings, epsilon)
        counts = [_module("concentration").count_failures(run, trials, delta, failure) for run in runs if trials]
        if surface:
            planar = experiment.planar.run(settings, epsilon) if experiment.planar else runs
            surfaces = list(map(_module("surface").surface, planar))
            _module("plots").plot_surfaces(surfaces).savefig(surface, dpi=150)
        if output:
            _module("plots").plot_runs(runs).savefig(output, dpi=150)
    if as_json:
        checks: list[Any] = [asdict(count) for count in counts] or [None] * len(runs)
        items = [run.to_json() | {"trials": check} for run, check in zip(runs, checks, strict=True)]
        print(json.dumps({"model": runs[0].problem.name, "data": experiment.source, "runs": items}))
    else:
        _report(experiment.source, runs, counts, delta)
    raise typer.Exit(int(any(run.broken_bounds for run in runs) or not all(count.passes for count in counts)))


def _module(name: str) -> Any:
    return import_module(f"proofaudit.numeric.performative.{name}")


def _problem_in(file: Path) -> Any:
    if not file.is_file():
        raise _module("problem").BadProblem("no such file")
    sys.path.insert(0, str(file.resolve().parent))
    return runpy.run_path(str(file), run_name=f"model {file}").get("problem")


@contextmanager
def _reporting_errors(model: str) -> Iterator[None]:
    """A model file is a program: what it prints goes to standard error, and what it raises is bad input."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        is_refusal = isinstance(error, _module("problem").BadProblem)
        if model.endswith(".py"):
            from ..theory.loading import located

            placed = located(error, Path(model))
            fail(f"{placed.place}: {error}" if is_refusal else str(placed))
        if is_refusal or isinstance(error, ArithmeticError):
            fail(str(error) if is_refusal else f"{model} is beyond floating point with these options: {error}")
        with reporting_bad_input():
            raise


def _report(source: str | None, runs: list[Any], counts: list[Any], delta: float) -> None:
    print(f"{runs[0].problem.name}, under {runs[0].settings.method.upper()}")
    if source:
        print(source)
    rows = [("", "outcome", "rounds", "last θ", "proved rate"), *(run.summary() for run in runs)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print("", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), sep="\n")
    for run in runs:
        if run.broken_bounds:
            print(f"\n{run.label}: the run is slower than {run.broken_bounds[0]} proves, so γ, β or ε is misstated")
    for run, count in zip(runs, counts, strict=False):
        print(
            f"\n{run.label}: Theorem 3.10 {'passes' if count.passes else 'FAILS'}. {count.failures} of {count.trials} "
            f"runs were beyond δ = {delta:g} from round {count.first_round} on; {count.allowed} are allowed, "
            f"at a false-alarm rate of {count.false_alarm:g}."
        )
