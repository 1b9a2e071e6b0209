"""What earlier runs found, by content. An entry is only a proposal: the kernel replays it every time."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from platformdirs import user_cache_path

from ..files import write_atomically
from ..judging import Finding, Sequent
from ..symbolic.kernel import certificates
from ..symbolic.kernel.terms import Term

Record = dict[str, Any]


@lru_cache(maxsize=1 << 16)
def _digest(part: Term) -> bytes:
    own = f"{part.op}\0{part.data!r}\0{'' if part.args else part.sort!r}\0".encode()
    return hashlib.sha256(own + b"".join([_digest(arg) for arg in part.args])).digest()


def key_of(sequent: Sequent, purpose: str = "") -> str:
    conclusion = b"" if sequent.conclusion is None else _digest(sequent.conclusion)
    premises = b"".join(sorted(map(_digest, sequent.premises)))
    return hashlib.sha256(f"{len(conclusion)} {purpose}\0".encode() + conclusion + premises).hexdigest()[:32]


def record_of(finding: Finding) -> Record | None:
    """A point for a step's instances is not kept, since replaying it would need the search that chose them."""
    if finding.proof is not None:
        return certificates.write_proof(finding.proof)
    return certificates.write_point(finding.point) if finding.point is not None and not finding.ground else None


def finding_in(record: Record) -> Finding:
    """Raises `Rejected` if the record is malformed."""
    if "point" in record:
        return Finding(point=certificates.read_point(record))
    return Finding(proof=certificates.read_proof(record))


class Store:
    """One file for each entry, replaced atomically, so that a kill or a second run cannot damage another."""

    def __init__(self, committed: Mapping[str, Record] | None = None) -> None:
        self._folder = user_cache_path("proofaudit") / "results"
        self._committed = committed or {}

    def proposals(self, key: str) -> Iterator[Record]:
        if key in self._committed:
            yield self._committed[key]
        if record := self.get(key):
            yield record

    def get(self, key: str) -> Record | None:
        """From this user's own runs."""
        with suppress(OSError, ValueError, RecursionError):
            record = json.loads((self._folder / f"{key}.json").read_bytes())
            return record if isinstance(record, dict) else None
        return None

    def put(self, key: str, record: Record) -> None:
        with suppress(OSError):  # a full or read-only disk costs only the next run's time
            write_atomically(self._folder / f"{key}.json", json.dumps(record, separators=(",", ":")))
