"""Fuzzes the LaTeX reader. It needs atheris: `python benchmarks/fuzz_reader.py -max_total_time=50 -timeout=10`.

Each input is a list of edits to one of the displays in the tests. Any error other than an `InputError` is a crash.
"""

import re
import runpy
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
TESTS = runpy.run_path(str(ROOT / "tests/latex/test_reading.py"))
FORMULAS = [*TESTS["READ"], *TESTS["REFUSED"]]
SEEDS = [
    *TESTS["LAYOUTS"],
    *TESTS["MACROS"],
    *(rf"\[ 0 \le {formula} \]" for formula in FORMULAS),
    *(f"% audit: assume a < {formula}\n\\[ a = f(x_t) \\]" for formula in TESTS["READ"]),
]
SOURCES = [*ROOT.glob("proofaudit/latex/*.py"), *ROOT.glob("tests/latex/*.py"), ROOT / "docs/latex.md"]
WORDS = sorted({word for source in SOURCES for word in re.findall(PIECE, source.read_text(encoding="utf-8"))})


def read_edited(data: bytes) -> None:
    choices = atheris.FuzzedDataProvider(data)
    pieces = re.findall(PIECE, choices.PickValueInList(SEEDS))
    while choices.remaining_bytes():
        at = choices.ConsumeIntInRange(0, len(pieces))
        inserted = [choices.PickValueInList(WORDS) for _ in range(choices.ConsumeIntInRange(0, 3))]
        pieces[at : at + choices.ConsumeIntInRange(0, 2)] = inserted
    PAPER.write_text(TESTS["NAMES"] + "".join(pieces), encoding="utf-8")
    with suppress(InputError):
        paper = read_paper(PAPER)
        paper.proposals.comments()
        for step in paper.results.values():
            step.attempts(())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PAPER = Path(folder, "paper.tex")
        atheris.Setup([*sys.argv, "-max_len=24", "-len_control=0"], read_edited)
        atheris.Fuzz()
