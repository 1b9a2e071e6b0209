"""Proofs for people: a step's certificate, shortened where possible and put into words."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from ...judging import Sequent
from ...symbolic.kernel.errors import TooLarge
from ...symbolic.kernel.rules import Proof
from ..document import Block, Text, merged, say
from ..wording import Vocabulary
from .reading import Reading
from .scopes import rules_in
from .shortening import shorter_proofs

MOST_RULES, MOST_LINES, MOST_CHARACTERS = 150, 16, 1400


def spelled_out(
    sequent: Sequent, proof: Proof, vocabulary: Vocabulary, subject: Text, anchor: Callable[[], str]
) -> list[Block]:
    """The shortest of the readings that were found. It is empty if the step only restates what it cites."""
    if (size := sum(1 for _ in rules_in(proof))) <= MOST_RULES:
        with suppress(TooLarge):
            readings = [Reading(sequent, proof, vocabulary, subject)]
            if readings[0].lines > 1:
                others = islice(shorter_proofs(sequent, proof), 3)
                readings += [Reading(sequent, other, vocabulary, subject) for other in others]
            best = min(readings, key=lambda reading: (reading.lines, reading.characters))
            if best.lines <= MOST_LINES and best.characters <= MOST_CHARACTERS:
                for row in best.rows:
                    row.anchor = anchor()
                return merged(best.blocks)
    return [say("The certificate for ", *subject, f", of {size} rules, is too long to spell out.")]
