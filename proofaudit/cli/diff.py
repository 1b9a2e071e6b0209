"""`proofaudit diff`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated

import typer

from .common import TIMEOUT, AsJson, Progress, Timeout, reporting_bad_input

if TYPE_CHECKING:
    from ..regression.changes import Change
    from ..regression.comparing import Comparison

Version = Annotated[str, typer.Argument(help="A file, or REV:path from git.", show_default=False)]


def command(old: Version, new: Version, as_json: AsJson = False, timeout: Timeout = TIMEOUT) -> None:
    """Compare two versions of a theory. Exits 1 if something that held no longer does."""
    from ..audit.auditing import audit
    from ..audit.findings import findings
    from ..audit.options import Options
    from ..regression.changes import Diff
    from ..regression.versions import load_version

    with reporting_bad_input():
        versions = [load_version(name) for name in (old, new)]
        before, after = (audit(theories, Options(timeout, progress=Progress())) for theories in versions)
    diff = Diff(before, after, timeout)
    if as_json:
        print(json.dumps({"changes": [change.to_json() for change in diff.changes]}, indent=1))
    else:
        for change in diff.changes:
            print(*_described(change), "", sep="\n")
        for item in diff.broken:
            print(*findings(item), "", sep="\n")
        broken = ", ".join(item.label for item in diff.broken)
        print(f"{len(diff.changes)} changed. " + (f"No longer holding: {broken}." if broken else "Nothing broke."))
    raise typer.Exit(1 if diff.broken else 0)


def _described(change: Change) -> list[str]:
    verdicts = [str(item.verdict) if item else "absent" for item in (change.old, change.new)]
    lines = [*(f"- {line}" for line in change.removed_lines), *(f"+ {line}" for line in change.added_lines)]
    if change.old and change.new:
        lines += [f"assumptions: {_outcome(change.assumptions)}", f"bound: {_outcome(change.bound)}"]
    if change.affects:
        lines.append("affects: " + ", ".join(f"{item.label} ({item.verdict})" for item in change.affects))
    return [f"{change.label}: {' → '.join(dict.fromkeys(verdicts))}", *(f"    {line}" for line in lines)]


def _outcome(comparison: Comparison) -> str:
    from ..witnesses import listing

    if not comparison.witness:
        return comparison.outcome
    caveat = ", with the general assumptions taken at these points only" if comparison.is_at_instances else ""
    return f"{comparison.outcome}; they differ at {listing(comparison.witness)}{caveat}"
