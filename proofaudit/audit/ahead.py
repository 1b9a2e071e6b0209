"""While the theories load, another core has the kernel replay the proofs that they had in the last run.

Those are stored together as one certificate, with a `Lemma` for each step, which is also quicker to read.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..judging import Finding, Judgement, Sequent
from ..symbolic.kernel import certificates, verdicts
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.rules import Lemma
from ..workers import Died, in_background
from .store import Store, key_of

if TYPE_CHECKING:  # the worker starts before SymPy is imported
    from .items import Item

Judgements = dict[Sequent, Judgement]
_WORTH_WRITING = 40  # steps that the stored proofs lack, or have to spare


def _key(files: Sequence[Path]) -> str:
    return key_of(Sequent((), None), f"all steps of {[os.path.abspath(file) for file in files]!a}")


def _stored(files: Sequence[Path]) -> dict[Sequent, Lemma]:
    with suppress(Rejected):
        rules = certificates.read_proof(Store().get(_key(files)))
        return {Sequent(rule.using, rule.fact): rule for rule in rules if isinstance(rule, Lemma)}
    return {}


def _replay(files: Sequence[Path]) -> list[verdicts.Theorem]:
    theorems = []
    for lemma in _stored(files).values():
        with suppress(Rejected):
            theorems.append(verdicts.derive(lemma.fact, lemma.using, lemma.proof))
    return theorems


@contextmanager
def replaying(files: Sequence[Path]) -> Iterator[Callable[[], Judgements]]:
    """Gives the function that waits for the kernel's judgements. They come without their proofs."""
    with in_background(partial(_replay, files)) as answer:
        yield lambda: _judgements(answer())


def _judgements(theorems: list[verdicts.Theorem] | Died) -> Judgements:
    if isinstance(theorems, Died):
        return {}
    return {Sequent(theorem.premises, theorem.conclusion): Judgement(Finding(), theorem) for theorem in theorems}


def remember(files: Sequence[Path], items: Sequence[Item], replayed: Judgements) -> None:
    proved = {
        step.sequent: step.judgement.finding.proof
        for item in items
        for step in item.walk()
        if step.sequent and step.judgement and step.judgement.verdict == verdicts.Verdict.PROVED
    }
    if len(proved.keys() ^ replayed.keys()) >= _WORTH_WRITING:
        lemmas = {sequent: lemma for sequent, lemma in _stored(files).items() if sequent in proved}
        for sequent, proof in proved.items():
            if sequent.conclusion and proof:
                lemmas[sequent] = Lemma(sequent.conclusion, sequent.premises, proof)
        Store().put(_key(files), certificates.write_proof(tuple(lemmas.values())))
