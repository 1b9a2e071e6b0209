"""How the time to read a paper grows with its length, and how it compares with the time to check it.

    python benchmarks/reading.py [PAGES ...]

A page has 3,000 characters: prose, and one of the six test cases as a proof of its own. Each page has an assumption
of its own, so that no step repeats another. Times are CPU seconds, with those of the workers.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from proofaudit.audit.auditing import audit
from proofaudit.latex.paper import read_paper

CASES = sorted((Path(__file__).parent.parent / "tests/latex/cases").glob("*.tex"))
PAGE, CHECKED_PAGES = 3000, 24
PROSE = "The iterates $x_t$ stay in a \\emph{bounded} set, as Lemma~\\ref{lem:bounded} shows for every $t \\ge 1$.\n"


def page(number: int) -> str:
    preamble, body = CASES[number % len(CASES)].read_text().split(r"\begin{document}")
    body = re.sub(r"\\(begin|end)\{(proof|document)\}", "", body)
    own = f"% audit: real Z\n% audit: assume Z > {number}\n"
    proof = f"\\begin{{proof}}\n{preamble}{own}{body}\\end{{proof}}\n\n"
    return PROSE * ((PAGE - len(proof)) // len(PROSE) + 1) + proof


def cpu() -> float:
    return sum(os.times()[:4])


def main(folder: Path, lengths: list[int]) -> None:
    os.environ["XDG_CACHE_HOME"] = str(folder)
    print("pages  steps  reading  for each page, against the first")
    file, first = folder / "paper.tex", None
    for pages in lengths:
        file.write_text("".join(map(page, range(pages))))
        start = cpu()
        steps = len(read_paper(file).results)
        reading = cpu() - start
        first = first or reading / pages
        print(f"{pages:5}  {steps:5}  {reading:6.2f}s  {reading / pages / first:.2f}")
    file.write_text("".join(map(page, range(CHECKED_PAGES))))
    start = cpu()
    paper = read_paper(file)
    middle = cpu()
    items = audit([paper])
    reading, checking = middle - start, cpu() - middle
    print(f"{CHECKED_PAGES} pages, {len(items)} steps: reading takes {reading / checking:.1%} of the checking time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), [int(pages) for pages in sys.argv[1:]] or [50, 125, 250, 500])
