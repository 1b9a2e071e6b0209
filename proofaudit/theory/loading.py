"""Finds the theories in a file, or in the bundled library. A `.py` theory is a program, and is run."""

from __future__ import annotations

import pkgutil
import re
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path

from ..symbolic.kernel.errors import Rejected
from ..symbolic.statements.errors import StatementError
from .places import LIBRARY, InputError, Place, is_engine
from .results import CREATED, Theory


def load(files: Sequence[Path]) -> list[Theory]:
    """The theories of `files`, or with no file those of the bundled library."""
    if not files:
        return _library()
    with _own_imports():
        return list(dict.fromkeys(theory for file in files for theory in _load_file(file)))


def _library() -> list[Theory]:
    packages = map(import_module, LIBRARY)
    names = [
        found.name for package in packages for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    ordered = sorted(names, key=lambda name: (not name.startswith(LIBRARY[0]), _naturally(name)))
    return list(dict.fromkeys(theory for name in ordered for theory in _among(vars(import_module(name)))))


def _naturally(name: str) -> list[str]:
    return [part.zfill(4) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _among(namespace: dict[str, object]) -> list[Theory]:
    return [value for value in namespace.values() if isinstance(value, Theory)]


def _load_file(file: Path) -> list[Theory]:
    whole = Place(str(file), 0)
    if not file.is_file():
        raise InputError(whole, "this is a folder, not a file" if file.is_dir() else "no such file")
    if file.suffix.lower() == ".tex":
        from ..latex.paper import read_paper

        return [read_paper(file)]
    if file.suffix != ".py":
        raise InputError(whole, "expected a .py theory or a .tex paper")
    created: list[Theory] = []
    token = CREATED.set(created)
    sys.path.insert(0, str(file.resolve().parent))
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the report alone
            namespace = runpy.run_path(str(file), run_name=f"theory {file}")
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise located(error, file) from error
    finally:
        CREATED.reset(token)
    theories = [*(theory for theory in created if theory.place.file == str(file)), *_among(namespace)]
    if not any(theory.results for theory in theories):
        raise InputError(whole, "nothing to check: the file has no Theory with a result")
    return theories


@contextmanager
def _own_imports() -> Iterator[None]:
    """Forgets the modules beside the theories afterwards, so that the next load sees them as they are then."""
    path, modules, writes = list(sys.path), set(sys.modules), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # cached bytecode can hide an edit made within the same second
    try:
        yield
    finally:
        folders = [Path(entry) for entry in sys.path[: max(0, len(sys.path) - len(path))]]
        for name in set(sys.modules) - modules:
            origin, top = getattr(sys.modules[name], "__file__", None), name.partition(".")[0]
            places = [place for folder in folders for place in (folder / top, folder / f"{top}.py")]
            if origin and top != "proofaudit" and any(Path(origin).is_relative_to(place) for place in places):
                del sys.modules[name]
        sys.path[:], sys.dont_write_bytecode = path, writes


def located(error: BaseException, file: Path) -> InputError:
    """`error`, at the innermost line of the author's own code."""
    if isinstance(error, SyntaxError):
        return InputError(Place(error.filename or str(file), error.lineno or 0), f"invalid Python: {error.msg}")
    place, folder = Place(str(file), 0), file.resolve().parent
    for frame, line in traceback.walk_tb(error.__traceback__):
        source = Path(frame.f_code.co_filename)
        is_own = source.resolve().is_relative_to(folder) and source.is_file() and "site-packages" not in source.parts
        if source == file or (is_own and not is_engine(frame)):
            place = Place(str(source), line)
    if isinstance(error, SystemExit):
        return InputError(place, "the file exits before it ends")
    return InputError(
        place, str(error) if isinstance(error, StatementError | Rejected) else f"{type(error).__name__}: {error}"
    )
