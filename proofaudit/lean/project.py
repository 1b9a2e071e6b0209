"""A folder that `lake build` checks: the prelude, and one file for each theorem."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..files import write_atomically
from .notation.names import comment, quoted
from .prelude import SOURCES, VERSION
from .theorems import Exported

_MARK = "-- Written by proofaudit."
_LAKEFILE = """\
name = "results"
defaultTargets = ["Results"]
leanOptions = { autoImplicit = false, warningAsError = true }

[[lean_lib]]
name = "Proofaudit"

[[lean_lib]]
name = "Results"
"""
_OPTIONS = """\
set_option autoImplicit false
set_option Elab.async false
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 100000
set_option synthInstance.maxSize 100000
"""


def write_prelude(folder: Path) -> None:
    write_atomically(folder / "lean-toolchain", f"leanprover/lean4:v{VERSION}\n")
    write_atomically(folder / "Proofaudit.lean", "".join(f"import Proofaudit.{name}\n" for name in SOURCES))
    for name, source in SOURCES.items():
        write_atomically(folder / "Proofaudit" / f"{name}.lean", source)


def write_project(folder: Path, theorems: Sequence[Exported]) -> dict[Exported, Path]:
    """Each theorem must come after its lemmas. Returns the file of each, and removes those of an earlier export."""
    paths = {theorem: folder / "Results" / f"{stem}.lean" for theorem, stem in _stems(theorems).items()}
    write_prelude(folder)
    write_atomically(folder / "lakefile.toml", _LAKEFILE)
    write_atomically(folder / "Results.lean", "".join(map(_import, paths.values())))
    for stale in set(folder.glob("Results/*.lean")) - set(paths.values()):
        if stale.read_bytes().startswith(_MARK.encode()):
            stale.unlink()
    for theorem, path in paths.items():
        write_atomically(path, _source(theorem, paths))
    return paths


def _stems(theorems: Sequence[Exported]) -> dict[Exported, str]:
    """File names that differ even where case is ignored."""
    stems: dict[Exported, str] = {}
    taken: set[str] = set()
    for theorem in theorems:
        stem = wish = re.sub(r"[^A-Za-z0-9]+", "_", theorem.statement.label)[:60]
        while stem.lower() in taken:
            stem = f"{wish}-{len(taken)}"
        taken.add(stem.lower())
        stems[theorem] = stem
    return stems


def _import(path: Path) -> str:
    return f"import Results.«{path.stem}»\n"


def _source(theorem: Exported, paths: Mapping[Exported, Path]) -> str:
    statement = theorem.statement
    words = "Rationals" if theorem.at_rationals else "Notions"
    opened = "Proofaudit.Rationals" if theorem.at_rationals else "Proofaudit Proofaudit.Notation"
    lines = [
        f"{_MARK} Proofaudit/{words}.lean defines the words of the statement.",
        "import Proofaudit",
        "".join(_import(paths[lemma]) for lemma in theorem.lemmas) + f"open {opened}",
        _OPTIONS + f"namespace Results.{quoted(statement.paper)}\n",
        *map(comment, statement.remarks),
        theorem.text,
        f"\n#print axioms {quoted(statement.label)}\n",
    ]
    return "\n".join(lines)
