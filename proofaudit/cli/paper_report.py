"""The audit of a LaTeX paper, printed for a person: how each step was read, and then what is wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.text import Text

from ..audit.findings import findings, short
from ..audit.items import Item
from ..latex.paper import Paper
from ..symbolic.kernel.verdicts import Verdict
from ..symbolic.statements.text import text
from ..theory.facts import Assumption
from ..theory.results import Theorem
from .report import COLOURS, console

_ALWAYS_COUNTED = (Verdict.PROVED, Verdict.REFUTED, Verdict.UNDECIDED, Verdict.UNREAD)


def show_papers(items: Sequence[Item], allow_trusted: bool) -> list[Item]:
    """Gives back the items that are not from a paper."""
    others: list[Item] = []
    for theory, part in groupby(items, lambda item: getattr(item.source, "theory", None)):
        if isinstance(theory, Paper):
            _show(console(), theory, list(part), allow_trusted)
        else:
            others += part
    return others


def _show(out: Console, paper: Paper, items: Sequence[Item], allow_trusted: bool) -> None:
    _readings(out, items)
    for item in items:
        if not item.passes(allow_trusted):
            out.print(*findings(item), sep="\n", soft_wrap=True)
    if comments := paper.proposals.comments():
        out.print("\nThese declarations fit the names that have none. None is assumed: check them, and paste them in.")
        out.print(*comments, sep="\n", soft_wrap=True)
    out.print("\n" + _summary(paper, items), soft_wrap=True)


def _readings(out: Console, items: Sequence[Item]) -> None:
    in_force: set[str] = set()
    for file, part in groupby(items, lambda item: short(item.place._replace(line=0))):
        out.print(Text(file, "bold underline"), soft_wrap=True)
        for item in part:
            step = item.source
            assert isinstance(step, Theorem)
            if step.unread:
                reading = ""
            else:
                facts = [fact.label if isinstance(fact, Assumption) else text(fact) for fact in step.assumptions]
                is_afresh = not in_force <= set(facts)
                if is_afresh:
                    out.print(Text(f"{'':18}the assumptions above end here", "dim"))
                for fact in facts:
                    if is_afresh or fact not in in_force:
                        out.print(Text(f"{'':7}{'assume':11}{fact}", "dim"), soft_wrap=True)
                in_force = set(facts)
                basis = [*(used.label for used in item.uses), *item.rests_on]
                reading = text(step.claim) + (f"  (by {', '.join(basis)})" if basis else "")
            verdict = f"{item.verdict:11}", COLOURS.get(item.verdict, "yellow")
            line = Text.assemble(f"{item.place.line:5}  ", verdict, reading)
            line.rstrip()
            out.print(line, soft_wrap=True)
    out.print()


def _summary(paper: Paper, items: Sequence[Item]) -> str:
    counts = Counter(dict.fromkeys(_ALWAYS_COUNTED, 0))
    counts.update(item.verdict for item in items)
    summary = f"{paper.title}: " + ", ".join(f"{count} {verdict}" for verdict, count in counts.items()) + "."
    if paper.skipped or paper.given:
        summary += f" Displays skipped: {paper.skipped}; taken as given: {paper.given}."
    return summary + (" Nothing was checked." if counts[Verdict.UNREAD] == len(items) else "")
