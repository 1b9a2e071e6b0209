"""The solver libraries. Importing them takes longer than most searches, so each is imported when first used."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["clarabel", "import_solvers", "linalg", "sparse", "z3"]
_NAMES = ("clarabel", "scipy.linalg", "scipy.sparse", "z3")


class _Deferred:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(import_module(self._module), name))


def import_solvers() -> None:
    """Call it before a fork, or each worker imports them anew."""
    for name in _NAMES:
        import_module(name)


if TYPE_CHECKING:
    import clarabel
    import z3
    from scipy import linalg, sparse
else:
    clarabel, linalg, sparse, z3 = map(_Deferred, _NAMES)
