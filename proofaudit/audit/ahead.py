"""While the theories load, another core has the kernel replay the proofs that they had in the last run.

Those are stored together as one certificate, with a `Lemma` for each step, which is also quicker to read.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ..judging import Finding, Judgement, Sequent
from ..symbolic.kernel import certificates, verdicts
from ..symbolic.kernel.errors import Rejected
from ..symbolic.kernel.rules import Lemma
from ..workers import Died, in_background
from .items import Item, with_lemmas
from .store import Store, key_of

Judgements = dict[Sequent, Judgement]
_WORTH_WRITING = 40  # steps that the stored proofs lack, or have to spare


def _key(files: Sequence[Path]) -> str:
    return key_of(Sequent((), None), f"all steps of {[os.path.abspath(file) for file in files]!a}")


@contextmanager
def replaying(files: Sequence[Path]) -> Iterator[Callable[[], Judgements]]:
    """Gives the function that waits for the kernel's judgements."""
    lemmas: list[Lemma] = []
    with suppress(Rejected):
        if record := Store().get(_key(files)):
            lemmas = [rule for rule in certificates.read_proof(record) if isinstance(rule, Lemma)]
    if not lemmas:
        yield dict
        return
    with in_background(partial(list, map(_theorem, lemmas))) as answer:
        yield lambda: _judgements(lemmas, answer())


def _theorem(lemma: Lemma) -> verdicts.Theorem | None:
    with suppress(Rejected):
        return verdicts.derive(lemma.fact, lemma.using, lemma.proof)
    return None


def _judgements(lemmas: Sequence[Lemma], theorems: list[verdicts.Theorem | None] | Died) -> Judgements:
    return {
        Sequent(theorem.premises, theorem.conclusion): Judgement(Finding(lemma.proof), theorem)
        for lemma, theorem in ([] if isinstance(theorems, Died) else zip(lemmas, theorems, strict=True))
        if theorem
    }


def remember(files: Sequence[Path], items: Sequence[Item], replayed: Judgements) -> None:
    lemmas = {
        step.sequent: Lemma(step.sequent.conclusion, step.sequent.premises, step.judgement.finding.proof)
        for item in with_lemmas(items)
        for step in item.walk()
        if step.sequent and step.sequent.conclusion and step.judgement and step.judgement.finding.proof
    }
    if len(lemmas.keys() ^ replayed.keys()) >= _WORTH_WRITING:
        Store().put(_key(files), certificates.write_proof(tuple(lemmas.values())))
