"""`proofaudit check`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from time import strftime
from typing import TYPE_CHECKING, Annotated

import typer

from .common import TIMEOUT, AllowTrusted, AsJson, Files, Timeout, audited, exit_status, fail, reporting_bad_input

if TYPE_CHECKING:
    from ..audit.items import Item


def command(
    files: Files = None,
    as_json: AsJson = False,
    show: Annotated[list[str] | None, typer.Option(metavar="LABEL", help="Show this result step by step.")] = None,
    allow_trusted: AllowTrusted = False,
    timeout: Timeout = TIMEOUT,
    examples: Annotated[int, typer.Option(min=0, metavar="N", help="Hypothesis examples for each result.")] = 25,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    save: Annotated[bool, typer.Option("--save", help="Write the certificates beside the file.")] = False,
    no_search: Annotated[bool, typer.Option("--no-search", help="Only replay stored certificates.")] = False,
) -> None:
    """Audit theories. Exits 0 if every result is proved, and every erratum refuted."""
    if (watch and not files) or (save and (len(files or []) != 1 or show or no_search)):
        fail("--watch needs a file" if not files and watch else "--save takes one whole file, and may search")

    def once() -> int:
        items = audited(files, timeout, examples, show or (), searches=not no_search, keeps_proofs=save)
        if save and files:
            from ..audit import committed

            with reporting_bad_input():
                committed.write(files[0], items)
        _report(items, as_json, bool(show), allow_trusted)
        return exit_status(items, allow_trusted)

    if not watch:
        raise typer.Exit(once())
    from .watching import saves

    for _ in saves(files or []):
        with suppress(typer.Exit):  # a file that is half written is reported, and watched on
            once()
        typer.echo(f"Checked at {strftime('%X')}. Watching for changes; Ctrl-C stops.", err=True)


def _report(items: Sequence[Item], as_json: bool, in_detail: bool, allow_trusted: bool) -> None:
    if as_json:
        from ..lean.records import lean_status

        entries = [item.to_json() | ({"lean": status} if (status := lean_status(item)) else {}) for item in items]
        print(json.dumps({"items": entries}, indent=1), flush=True)
    else:
        from . import report

        if not in_detail and any(getattr(item.source, "is_step", False) for item in items):
            from .paper_report import show_papers  # loads the LaTeX reader

            items = show_papers(items, allow_trusted)
        if items:
            (report.in_detail if in_detail else report.in_summary)(items, allow_trusted)
