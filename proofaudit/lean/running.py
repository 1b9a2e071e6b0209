"""Runs Lean on the files of a project, and reads its verdicts."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from .errors import LeanUnavailable
from .notation.names import comment
from .prelude import DIGEST, SOURCES, VERSION
from .project import write_prelude
from .replay.proofs import STEP_CLOSES, STEP_OPENS
from .theorems import Exported

ALLOWED_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
SECONDS = 600  # for one file
MAX_PROCESSES = 2  # a large theorem takes over a gigabyte
HOW_TO_GET = (
    f"Install Lean {VERSION} with elan (`elan toolchain install leanprover/lean4:v{VERSION}`) "
    f"or from conda-forge (`conda install -c conda-forge lean4={VERSION}`), and put `lean` on the PATH."
)


@dataclass(frozen=True)
class Failure:
    message: str
    line: int | None = None
    step: str | None = None


def find_lean() -> str:
    if (program := shutil.which("lean")) is None:
        raise LeanUnavailable(f"`lean` was not found. {HOW_TO_GET}")
    return os.path.abspath(program)


def run_lean(source: Path, root: Path, libraries: list[Path], compiled: Path | None = None) -> Failure | list[str]:
    """Lean's first complaint about `source`, or else its remarks. Under elan, `root` chooses the version."""
    command = [find_lean(), "--json", "-DwarningAsError=true", str(source.relative_to(root))]
    if compiled:
        compiled.parent.mkdir(parents=True, exist_ok=True)
        command += ["-o", str(compiled)]
    environment = os.environ | {"LEAN_PATH": os.pathsep.join(map(str, libraries))}
    try:
        run = subprocess.run(command, cwd=root, env=environment, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return Failure(f"Lean did not finish in {SECONDS} seconds")
    messages = [json.loads(line) for line in run.stdout.splitlines() if line.startswith(b"{")]
    if complaints := [message for message in messages if message["severity"] != "information"]:
        line = complaints[0]["pos"]["line"]
        return Failure(complaints[0]["data"], line, _step_at(source, line))
    if run.returncode:
        return Failure(run.stderr.decode(errors="replace").strip() or f"Lean stopped with status {run.returncode}")
    return [message["data"] for message in messages]


def _step_at(source: Path, line: int) -> str | None:
    """The innermost written step around that line."""
    labels = []
    for text in map(str.strip, source.read_text(encoding="utf-8").split("\n")[:line]):
        if text.startswith(comment(STEP_OPENS)):
            labels.append(text.removeprefix(comment(STEP_OPENS)))
        elif text == comment(STEP_CLOSES):
            labels.pop()
    return labels[-1] if labels else None


def compiled_prelude() -> Path:
    """A folder in the user's cache, filled on first use."""
    with TemporaryDirectory() as name:
        write_prelude(sources := Path(name))
        version = subprocess.run([find_lean(), "--version"], cwd=sources, capture_output=True, check=False).stdout
        library = user_cache_path("proofaudit") / "lean" / hashlib.sha256(version + DIGEST.encode()).hexdigest()[:16]
        if not library.is_dir():
            library.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=library.parent) as drafts:
                _compile_prelude(sources, draft := Path(drafts) / "library", version.decode(errors="replace").strip())
                with suppress(OSError):  # another run has been quicker
                    draft.rename(library)
    return library


def _compile_prelude(sources: Path, library: Path, version: str) -> None:
    for module in [*(f"Proofaudit/{name}" for name in SOURCES), "Proofaudit"]:
        outcome = run_lean(sources / f"{module}.lean", sources, [library], library / f"{module}.olean")
        if isinstance(outcome, Failure):
            cause = outcome.message.partition("\n")[0]
            raise LeanUnavailable(f"{version or '`lean`'} cannot compile {module}.lean: {cause}. {HOW_TO_GET}")


def check(folder: Path, paths: Mapping[Exported, Path], prelude: Path) -> Iterator[tuple[Exported, Failure | None]]:
    """Lean's verdict on each theorem, in order. Each must come after its lemmas."""
    futures: dict[Exported, Future[Failure | None]] = {}

    def check_one(theorem: Exported, built: Path) -> Failure | None:
        if failed := [lemma for lemma in theorem.lemmas if futures[lemma].result()]:
            return Failure(f"it uses {failed[0].statement.label}, which Lean does not accept")
        compiled = built / "Results" / f"{paths[theorem].stem}.olean" if theorem in used else None
        return verdict(paths[theorem], folder, [prelude, built], compiled)

    used = {lemma for theorem in paths for lemma in theorem.lemmas}
    with TemporaryDirectory() as built:
        pool = ThreadPoolExecutor(min(MAX_PROCESSES, os.cpu_count() or 1))
        try:
            for theorem in paths:
                futures[theorem] = pool.submit(check_one, theorem, Path(built))
            yield from ((theorem, future.result()) for theorem, future in futures.items())
        finally:
            pool.shutdown(cancel_futures=True)


def verdict(source: Path, root: Path, libraries: list[Path], compiled: Path | None = None) -> Failure | None:
    """None if Lean has no complaint about a theorem's file, and the theorem needs Lean's own three axioms at most."""
    if isinstance(remarks := run_lean(source, root, libraries, compiled), Failure):
        return remarks
    listing = re.search(r"(?:depends on axioms: \[([^\[\]]*)\]|does not depend on any axioms)\s*\Z", "".join(remarks))
    if listing is None:
        return Failure("Lean did not list what the theorem depends on")
    extra = set((listing[1] or "").replace(",", " ").split()) - ALLOWED_AXIOMS
    return Failure(f"the theorem depends on {', '.join(sorted(extra))}") if extra else None
