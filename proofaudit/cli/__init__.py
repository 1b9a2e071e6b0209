"""The command line: one file for each command. Each imports what is heavy only when it runs."""

from __future__ import annotations

import atexit
import gc
import io
import os
import signal
import sys
from contextlib import suppress

import typer

from . import appendix, check, diff, hypotheses, lean, simulate

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("check")(check.command)
app.command("diff")(diff.command)
app.command("hypotheses")(hypotheses.command)
app.command("appendix")(appendix.command)
app.command("simulate")(simulate.command)
app.command("lean")(lean.command)


@app.callback()
def _about() -> None:
    """Audit proofs: each step is proved with an exact certificate, refuted exactly, or left undecided."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and the cores are for workers
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are ended too
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(1_000_000)  # nearly all that a run allocates lives until its end
    status: list[int] = []
    atexit.register(_leave, status)  # the first to be registered is the last to run
    try:
        app(prog_name="proofaudit")
    except SystemExit as end:
        status += [end.code] if isinstance(end.code, int) else []
        raise


def _leave(status: list[int]) -> None:
    """Ends the process without freeing each term, which would take a tenth of a re-check."""
    if status:
        with suppress(OSError):  # the interpreter then ends as usual, and reports it
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(*status)
