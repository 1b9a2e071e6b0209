"""`proofaudit hypotheses`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from .common import AsJson, Files, Progress, Timeout, audited, exit_status


def command(
    files: Files = None,
    only: Annotated[list[str] | None, typer.Option(metavar="LABEL", help="Look at this result alone.")] = None,
    as_json: AsJson = False,
    timeout: Timeout = 3.0,
) -> None:
    """Say which assumptions of each proved result are needed, and which lemmas nothing uses."""
    from ..audit.options import Options
    from ..regression.hypotheses import roles, unused_lemmas
    from ..witnesses import listing

    items = audited(files, max(timeout, 10.0), 0, only or ())
    found, idle = roles(items, Options(timeout, progress=Progress())), [] if only else unused_lemmas(items)
    if as_json:
        results = [{"label": item.label, "assumptions": [role.to_json() for role in found[item]]} for item in found]
        print(json.dumps({"results": results, "unused_lemmas": [item.label for item in idle]}, indent=1))
    else:
        for item in items:
            if item in found or not item.passes():
                print(item.label if item in found else f"{item.label} is {item.verdict}, and is left out")
            for role in found.get(item, []):
                detail = f"fails at {listing(role.witness)}" if role.witness else role.reason
                print(f"    {role.status:8}{role.assumption}" + (f"  ({detail})" if detail else ""))
        if idle:
            print("Nothing uses " + ", ".join(item.label for item in idle))
    raise typer.Exit(exit_status(items, allow_trusted=False))
