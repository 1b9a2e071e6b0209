"""`proofaudit appendix`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from .common import TIMEOUT, AllowTrusted, Files, Timeout, audited, exit_status, fail, reporting_bad_input


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="A .tex or .html file.")],
    files: Files = None,
    only: Annotated[list[str] | None, typer.Option(metavar="LABEL", help="This result, with what it uses.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Spell out each step from its certificate.")] = False,
    fragment: Annotated[bool, typer.Option("--fragment", help="LaTeX to \\input, with no preamble.")] = False,
    columns: Annotated[int, typer.Option(min=1, max=2, help="Of the stand-alone LaTeX document.")] = 1,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if OUT is out of date.")] = False,
    allow_trusted: AllowTrusted = False,
    timeout: Timeout = TIMEOUT,
) -> None:
    """Write the audited results and their proofs, as LaTeX or as one HTML page."""
    if output.suffix not in (".tex", ".html"):
        fail(f"{output}: the output must end in .tex or .html")
    if output.is_dir():
        fail(f"{output}: this is a folder, not a file")
    if any(output.resolve() == file.resolve() for file in files or []):
        fail(f"{output}: the output would replace an input")
    if output.suffix == ".html" and (fragment or columns > 1):
        fail("--fragment and --columns are for a .tex output")
    if fragment and columns > 1:
        fail("a fragment fits the columns of the document that inputs it; leave out --columns")

    from ..appendix.composing import compose
    from ..appendix.html import as_html
    from ..appendix.templating import says_the_same
    from ..appendix.tex import as_tex
    from ..audit.items import with_lemmas
    from ..files import write_atomically

    items = with_lemmas(audited(files, timeout, labels=only or ()))
    with reporting_bad_input():
        papers = compose(items, explain)
        content = as_html(papers) if output.suffix == ".html" else as_tex(papers, fragment, columns)
        is_stale = check and not (output.exists() and says_the_same(output.read_text("utf-8", "replace"), content))
        if not check:
            write_atomically(output, content)
    for item in items:
        if not item.passes(allow_trusted):
            print(f"{item.label} is {item.verdict}, and is marked so", file=sys.stderr)
    if is_stale:
        print(f"{output} is out of date; run this command again without --check", file=sys.stderr)
    else:
        print(f"{output} is up to date" if check else f"wrote {output}")
    raise typer.Exit(1 if is_stale else exit_status(items, allow_trusted))
