"""Makes each result of a theory a test. Nothing heavy is imported until a theory is found."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .audit.items import Item
    from .theory.results import Theorem, Theory

_AUDITED = pytest.StashKey["dict[Theorem, Item]"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    patterns = ["theory.py", "theory_*.py", "*_theory.py"]
    parser.addini("proofaudit_files", "files with theories, besides test files", type="args", default=patterns)
    parser.addini("proofaudit_timeout", "seconds of search for each step", default="10")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    def matches(setting: str) -> bool:
        return any(file_path.match(pattern) for pattern in parent.config.getini(setting))

    if not matches("proofaudit_files") or matches("python_files") or parent.session.isinitpath(file_path):
        return None
    return pytest.Module.from_parent(parent, path=file_path) if b"proofaudit" in file_path.read_bytes() else None


def pytest_pycollect_makeitem(collector: pytest.Module | pytest.Class, name: str, obj: Any) -> TheoryTests | None:
    is_theory = (type(obj).__module__, type(obj).__name__) == ("proofaudit.theory.results", "Theory")
    return TheoryTests.from_parent(collector, name=name, theory=obj) if is_theory else None


class TheoryTests(pytest.Collector):
    def __init__(self, theory: Theory, **options: Any) -> None:
        super().__init__(**options)
        self.theory = theory

    def collect(self) -> list[ResultTest]:
        if not self.theory.results:
            raise self.CollectError(f"{self.theory.place}: nothing to check: the theory has no result")
        return [
            ResultTest.from_parent(self, name=label, result=result) for label, result in self.theory.results.items()
        ]


class ResultTest(pytest.Item):
    def __init__(self, result: Theorem, **options: Any) -> None:
        super().__init__(**options)
        self.result = result

    def runtest(self) -> None:
        from .audit.findings import findings
        from .theory.places import InputError

        try:
            item = self._audited()
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not item.passes():
            pytest.fail("\n".join(findings(item)), pytrace=False)

    def _audited(self) -> Item:
        """All selected results of the theory at once, on all cores. Under xdist each worker takes only its own."""
        from .audit.auditing import audit_results
        from .audit.options import Options

        known = self.session.stash.setdefault(_AUDITED, {})
        if self.result not in known:
            tests = [test for test in self.session.items if isinstance(test, ResultTest)]
            is_worker = hasattr(self.config, "workerinput")
            batch = [test.result for test in tests if (test is self if is_worker else test.parent is self.parent)]
            options = Options(timeout=float(self.config.getini("proofaudit_timeout")))
            known.update(zip(batch, audit_results(batch, options), strict=True))
        return known[self.result]

    def reportinfo(self) -> tuple[str, int, str]:
        return self.result.place.file, self.result.place.line - 1, self.name
