"""One version of a theory: a file, or `REV:path` from git. The working tree is never touched."""

from __future__ import annotations

import io
import subprocess
import tarfile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from ..theory.loading import load
from ..theory.places import InputError, Place
from ..theory.results import Theory


def load_version(name: str) -> list[Theory]:
    revision, colon, path = name.partition(":")
    if Path(name).exists() or not (colon and revision and path):
        return load([Path(name)])
    file = PurePosixPath(path)
    _git(name, "cat-file", "-e", "--end-of-options", name)
    folder = f"./{file.parent}" if path.startswith(".") else str(file.parent).removeprefix(".")
    tree = _git(name, "rev-parse", "--verify", "--end-of-options", f"{revision}:{folder}").decode().strip()
    root = _git(name, "rev-parse", "--show-toplevel").decode().strip()
    with TemporaryDirectory() as copy:  # of the whole folder, so that the file imports its neighbours as they were
        with tarfile.open(fileobj=io.BytesIO(_git(name, "-C", root, "archive", tree))) as archive:
            archive.extractall(copy, [member for member in archive if member.isfile()], filter="data")
        try:
            return load([Path(copy, file.name)])
        except InputError as error:
            where = error.place.file.replace(f"{copy}/", name.removesuffix(file.name))
            raise InputError(Place(where, error.place.line), error.cause) from None


def _git(name: str, *arguments: str) -> bytes:
    run = subprocess.run(["git", *arguments], capture_output=True, check=False)
    if run.returncode:
        raise InputError(Place(name, 0), "no such file, and git says: " + run.stderr.decode(errors="replace").strip())
    return run.stdout
