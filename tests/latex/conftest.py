import pytest

from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.latex.paper import read_paper
from proofaudit.symbolic.statements.text import text


@pytest.fixture
def read(tmp_path):
    def paper(source):
        (file := tmp_path / "paper.tex").write_text(source, encoding="utf-8")
        return read_paper(file)

    return paper


@pytest.fixture
def readings(read):
    return lambda source: [
        f"unread: {step.unread}" if step.unread else text(step.claim) for step in read(source).results.values()
    ]


@pytest.fixture
def verdicts(read):
    return lambda source: [str(item.verdict) for item in audit([read(source)], Options(timeout=60))]
