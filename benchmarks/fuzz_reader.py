"""Fuzzes the LaTeX reader. It needs atheris: `python benchmarks/fuzz_reader.py -max_total_time=50 -timeout=10`.

Each input is a list of edits to one of the test cases. Any error other than an `InputError` is a crash.
"""

import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["proofaudit.latex"]):
    from proofaudit.latex.paper import read_paper
    from proofaudit.theory.places import InputError

ROOT = Path(__file__).parent.parent
PIECE = r"\\(?:begin|end)\{\w+\*?\}|\n% audit: \w+ |\\[A-Za-z@]+|\\.|[^\\]"
CASES = [re.findall(PIECE, case.read_text()) for case in sorted(ROOT.glob("tests/latex/cases/*.tex"))]
SOURCES = [*ROOT.glob("proofaudit/latex/*.py"), *ROOT.glob("tests/latex/*.py"), ROOT / "docs/latex.md"]
WORDS = sorted({word for source in SOURCES for word in re.findall(PIECE, source.read_text(encoding="utf-8"))})


def read_edited(data: bytes) -> None:
    choices = atheris.FuzzedDataProvider(data)
    pieces = list(choices.PickValueInList(CASES))
    while choices.remaining_bytes():
        at = choices.ConsumeIntInRange(0, len(pieces))
        inserted = [choices.PickValueInList(WORDS) for _ in range(choices.ConsumeIntInRange(0, 3))]
        pieces[at : at + choices.ConsumeIntInRange(0, 2)] = inserted
    PAPER.write_text("".join(pieces), encoding="utf-8")
    with suppress(InputError):
        paper = read_paper(PAPER)
        paper.proposals.comments()
        for step in paper.results.values():
            step.attempts(())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PAPER = Path(folder, "paper.tex")
        atheris.Setup([*sys.argv, "-max_len=48"], read_edited)
        atheris.Fuzz()
