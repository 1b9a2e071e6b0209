"""What the commands share: their options, the audit with its progress, and how bad input ends a run."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from ..audit.items import Item

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="Theories. With none, the bundled library.", show_default=False),
]
AllowTrusted = Annotated[bool, typer.Option("--allow-trusted", help="Also pass what only Z3 vouches for.")]
Timeout = Annotated[float, typer.Option(min=0, max=1e6, metavar="SECONDS", help="The search time for each step.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]
TIMEOUT = 10.0


def fail(message: str) -> NoReturn:
    """End the run for bad input or usage."""
    print(f"error: {message}", file=sys.stderr)
    raise typer.Exit(2)


@contextmanager
def reporting_bad_input() -> Iterator[None]:
    from ..theory.places import InputError

    try:
        yield
    except InputError as error:
        fail(str(error))
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        fail(f"{error.filename2 or error.filename}: {error.strerror}" if error.filename else str(error))


class Progress:
    """One line on standard error, once the work has proved to be long. A log gets a new line every ten seconds."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._pause = 0.2 if self._is_terminal else 10.0
        self._next = monotonic() + self._pause

    def __call__(self, done: int, total: int) -> None:
        if done == total and self._is_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
        elif monotonic() >= self._next:
            self._next = monotonic() + self._pause
            print(f"checking: {done} of {total}", end="\r" if self._is_terminal else "\n", file=sys.stderr, flush=True)


def audited(
    files: Sequence[Path] | None,
    timeout: float,
    examples: int = 25,
    labels: Sequence[str] = (),
    searches: bool = True,
    keeps_proofs: bool = True,
) -> list[Item]:
    """Unless it `keeps_proofs`, an item may have the kernel's verdict alone, which is quicker."""
    from ..audit import ahead

    files = files or []
    with reporting_bad_input():
        with nullcontext(dict) if keeps_proofs else ahead.replaying(files) as judgements:
            from ..audit import committed
            from ..audit.auditing import audit
            from ..audit.options import Options
            from ..audit.store import Store
            from ..theory.loading import load

            theories, replayed = load(files), judgements()
        known = [label for theory in theories for label in theory.results]
        if missing := [label for label in labels if label not in known]:
            fail(f"no result is labelled {missing[0]!r}; the labels are {', '.join(known)}")
        options = Options(
            timeout, examples, Store(committed.read(files)), searches, judged=replayed, progress=Progress()
        )
        items = audit(theories, options, labels)
        if not (labels or keeps_proofs):
            ahead.remember(files, items, replayed)
        return items


def exit_status(items: Sequence[Item], allow_trusted: bool) -> int:
    return 0 if all(item.passes(allow_trusted) for item in items) else 1
