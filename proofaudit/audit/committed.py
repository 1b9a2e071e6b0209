"""The certificates that an author keeps beside a theory, so that a referee can replay them with no search."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from ..files import write_atomically
from ..symbolic.kernel.certificates import VERSION
from ..theory.places import InputError, Place
from .items import Item, with_lemmas
from .store import Record, key_of, record_of

MAX_BYTES = 200_000_000


def beside(file: Path) -> Path:
    return file.with_name(f"{file.stem}.certificates.json")


def read(files: Sequence[Path]) -> dict[str, Record]:
    records: dict[str, Record] = {}
    for path in filter(Path.is_file, map(beside, files)):
        if path.stat().st_size > MAX_BYTES:
            raise InputError(Place(str(path), 0), f"a file of certificates may have at most {MAX_BYTES:,} bytes")
        try:
            content = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise _unreadable(path, getattr(error, "lineno", 0), "it is not JSON") from None
        if not isinstance(content, dict) or not isinstance(content.get("certificates"), dict):
            raise _unreadable(path, 0, "it has no certificates")
        records |= {key: record for key, record in content["certificates"].items() if isinstance(record, dict)}
    return records


def _unreadable(path: Path, line: int, cause: str) -> InputError:
    return InputError(Place(str(path), line), f"{cause}; delete it, and write it again with --save")


def write(file: Path, items: Sequence[Item]) -> None:
    """One line for each step, in a fixed order, so that version control shows what changed."""
    records: dict[str, Record | None] = {}
    for result in with_lemmas(items):
        judged = [(step.sequent, step.judgement) for step in result.walk()] + [result.setting or (None, None)]
        records |= {key_of(asked): record_of(answer.finding) for asked, answer in judged if asked and answer}
    lines = [
        f"{json.dumps(key)}: {json.dumps(records[key], separators=(',', ':'))}"
        for key in sorted(records)
        if records[key]
    ]
    write_atomically(beside(file), f'{{"version": {VERSION}, "certificates": {{\n' + ",\n".join(lines) + "\n}}\n")
