"""Waits for an author to save."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

_SOURCES = ("*.py", "*.tex", "*.sty")
_PAUSE = 0.1


def saves(files: Sequence[Path]) -> Iterator[None]:
    """Yields at once, and then whenever a source changes beside the files, or one folder below them."""
    seen = None
    while True:
        if (now := _stamps(files)) != seen:
            seen = now
            yield
        time.sleep(_PAUSE)


def _stamps(files: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for folder in {file.parent for file in files}:
        for source in (path for pattern in _SOURCES for depth in ("", "*/") for path in folder.glob(depth + pattern)):
            with suppress(OSError):  # an editor may be replacing the file at this moment
                stamps[source] = source.stat().st_mtime_ns, source.stat().st_size
    return stamps
