"""`proofaudit lean`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .common import TIMEOUT, AllowTrusted, Files, Timeout, audited, exit_status, fail, reporting_bad_input

if TYPE_CHECKING:
    from ..audit.items import Item
    from ..lean.running import Failure

MESSAGE_LINES = 6  # of Lean's own, which can quote a whole certificate
MESSAGE_WIDTH = 200


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the Lean project.")],
    files: Files = None,
    check: Annotated[bool, typer.Option("--check", help="Run Lean on each theorem.")] = False,
    allow_trusted: AllowTrusted = False,
    timeout: Timeout = TIMEOUT,
) -> None:
    """Write the results as Lean 4 theorems. `lake build` in DIR checks them, and so does --check."""
    from ..lean import records, running
    from ..lean.errors import LeanUnavailable
    from ..lean.exporting import Omitted, export
    from ..lean.project import write_project

    try:
        with reporting_bad_input():
            if check:
                running.find_lean()
            outcomes = export(items := audited(files, timeout))
            theorems = {outcome: item for item, outcome in outcomes.items() if not isinstance(outcome, Omitted)}
            paths = write_project(output, list(theorems))
            verdicts = running.check(output, paths, running.compiled_prelude()) if check else ()
    except LeanUnavailable as error:
        fail(str(error))
    failures = 0
    for theorem, failure in verdicts:
        item = theorems[theorem]
        records.record(item, None if failure else theorem.assuming)
        failures += failure is not None
        accepted = f"{item.verdict}, {records.description(theorem.assuming)}"
        _report(item, _rejection(failure, paths[theorem]) if failure else accepted)
    for item, outcome in outcomes.items():
        if isinstance(outcome, Omitted):
            failures += outcome.is_failure
            _report(item, f"not exported{_in_step(outcome.step)}: {outcome.reason}")
    summary = f"Wrote {len(paths)} of {len(outcomes)} results to {output}."
    print(
        summary, f"{failures} failed." if failures else "Lean accepts them." if check and paths else "Lean has not run."
    )
    raise typer.Exit(1 if failures else exit_status(items, allow_trusted))


def _report(item: Item, message: str) -> None:
    print(f"{item.label}: {message}", flush=True)


def _in_step(label: str | None) -> str:
    return f" at step {label}" if label else ""


def _rejection(failure: Failure, path: Path) -> str:
    lines = [f"    {line[:MESSAGE_WIDTH]}" for line in failure.message.splitlines()[:MESSAGE_LINES]]
    place = f"{path}:{failure.line}" if failure.line else path
    return "\n".join([f"rejected by Lean{_in_step(failure.step)} ({place})", *lines])
