"""Which results Lean has accepted on this machine. A record is found by what the theorem says, not by its label."""

from __future__ import annotations

from collections.abc import Sequence

from ..audit.items import Item
from ..audit.store import Store, key_of
from ..judging import Sequent
from .prelude import DIGEST


def _key(item: Item) -> str | None:
    if item.theorem:
        return key_of(Sequent(item.theorem.premises, item.theorem.conclusion), f"proved in Lean {DIGEST}")
    return key_of(Sequent((), item.source.formula), f"refuted in Lean {DIGEST}") if item.is_false else None


def record(item: Item, assuming: Sequence[str] | None) -> None:
    """`assuming` is None if Lean did not accept the item's theorem."""
    if key := _key(item):
        Store().put(key, {"assuming": assuming})


def description(assuming: Sequence[str]) -> str:
    return "checked in Lean" + (f", assuming {' and '.join(assuming)}" if assuming else "")


def lean_status(item: Item) -> str | None:
    """The words for a report, or None if Lean has not checked the item. This neither exports nor runs anything."""
    assuming = (Store().get(key) or {}).get("assuming") if (key := _key(item)) else None
    return description([str(name) for name in assuming]) if isinstance(assuming, list) else None
