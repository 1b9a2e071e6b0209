"""`proofaudit check`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from .common import TIMEOUT, AllowTrusted, Files, Timeout, audited, exit_status


def command(
    files: Files = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    show: Annotated[list[str] | None, typer.Option(metavar="LABEL", help="Show this result step by step.")] = None,
    allow_trusted: AllowTrusted = False,
    timeout: Timeout = TIMEOUT,
    examples: Annotated[int, typer.Option(min=0, metavar="N", help="Hypothesis examples for each result.")] = 25,
) -> None:
    """Audit theories. Exits 0 if every result is proved, and every erratum refuted."""
    items = audited(files, timeout, examples, show or ())
    if as_json:
        from ..lean.records import lean_status

        entries = [item.to_json() | ({"lean": status} if (status := lean_status(item)) else {}) for item in items]
        print(json.dumps({"items": entries}, indent=1))
    else:
        from . import report

        (report.in_detail if show else report.in_summary)(items, allow_trusted)
    raise typer.Exit(exit_status(items, allow_trusted))
