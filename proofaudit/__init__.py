"""Audits proofs: each step is proved with an exact certificate, refuted exactly, or left undecided."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *

_ROOT = Path(__file__).parent.parent
if (_ROOT / "symbolic" / "kernel").is_dir():  # in a checkout, the other folders stand beside this one
    __path__.append(str(_ROOT))


def __getattr__(name: str) -> Any:
    """Import SymPy only when a name needs it, so that `--help` and the pytest plugin start at once."""
    if name != "api" and (name == "__all__" or not name.startswith("_")) and not _is_submodule(name):
        api = import_module(".api", __name__)
        if name == "__all__" or name in api.__all__:
            return globals().setdefault(name, getattr(api, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _is_submodule(name: str) -> bool:
    return any(path.exists() for folder in __path__ for path in (Path(folder, name), Path(folder, f"{name}.py")))
