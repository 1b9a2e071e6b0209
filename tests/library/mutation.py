"""Audits a result of the bundled library after an edit to a copy of its file."""

from importlib import import_module
from pathlib import Path

from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.theory.loading import load


def audit_edited(folder, module, label, old, new, timeout=3, examples=100):
    source = Path(import_module(f"proofaudit.{module}").__file__).read_text(encoding="utf-8")
    assert old in source, f"{module} no longer has {old!r}"
    copy = folder / "edited.py"
    copy.write_text(source.replace(old, new), encoding="utf-8")
    (item,) = audit(load([copy]), Options(timeout=timeout, examples=examples), [label])
    return item
