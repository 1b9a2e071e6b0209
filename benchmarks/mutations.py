"""Audits mutants of each proved result of the bundled library, under the result's own proof.

    python benchmarks/mutations.py [--sample N] [--seed S] [--only LABEL ...] [-v]

A mutant has one constant raised by 1, one relation flipped, or one hypothesis dropped. Named hypotheses are mutated
too. A formula that is repeated within a claim or a hypothesis changes at each place, and definitions stay as they are.
A mutant counts as false if an exact point refutes its statement, or if its Hypothesis pass finds a concrete model.
Exits 1 if a false mutant is passed, or if fewer than 90% of the false ones get a witness from the kernel.
"""

import argparse
import gc
import os
import random
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from proofaudit.audit.auditing import audit, audit_results
from proofaudit.audit.falsity import find_falsity
from proofaudit.audit.jobs import try_on_models
from proofaudit.audit.options import Options
from proofaudit.regression.hypotheses import proofs_in
from proofaudit.symbolic.kernel.verdicts import Verdict
from proofaudit.symbolic.statements import StatementError
from proofaudit.symbolic.statements.nodes import Compound, build
from proofaudit.symbolic.statements.text import text
from proofaudit.theory.facts import Assumption
from proofaudit.theory.loading import load
from proofaudit.theory.places import InputError
from proofaudit.theory.results import Theorem
from proofaudit.workers import Died, in_parallel

FLIPPED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt", "eq": "ne", "ne": "eq"}
KINDS = ("constant", "relation", "hypothesis")
SHARE = 0.9
ROWS = (
    "mutants",
    "ill-formed",
    "proved",
    "refused",
    "refused, with a witness",
    "false",
    "false, and passed",
    "false, with a witness",
    "false, with a concrete model",
    "false, with either",
)


class Mutant(NamedTuple):
    kind: str
    result: Theorem
    position: int | None  # of a hypothesis; None for the claim
    old: Compound | None = None  # None drops the hypothesis
    new: Compound | None = None

    def restated(self):
        if self.position is None:
            return self.result.restated(claim=replaced(self.result.claim, self.old, self.new))
        assume = list(self.result.assumptions)
        entry = assume.pop(self.position)
        if self.old is not None:
            changed = replaced(self.result.hypotheses[self.position], self.old, self.new)
            assume.insert(self.position, Assumption(entry.label, changed) if isinstance(entry, Assumption) else changed)
        return self.result.restated(assume)

    def __str__(self):
        where = "claim" if self.position is None else f"hypothesis {self.position + 1}"
        if self.old is None:
            return f"{self.result.label}, {where} dropped: {text(self.result.hypotheses[self.position])[:50]}"
        return f"{self.result.label}, {where}: {text(self.old)[:50]} becomes {text(self.new)[:50]}"


def is_open(node):
    return isinstance(node, Compound) and node.op != "definition"


def parts(node, seen):
    if is_open(node) and node not in seen:
        seen[node] = None
        for arg in node.args:
            parts(arg, seen)
    return seen


def replaced(node, old, new):
    if node == old or not is_open(node):
        return new if node == old else node
    args = tuple(replaced(arg, old, new) for arg in node.args)
    return node if args == node.args else node.func(*args)


def edits(statement):
    for node in parts(statement, {}):
        if node.op in FLIPPED and (node.op in ("eq", "ne") or node.args[0] != node.args[1]):
            yield "relation", node, build(FLIPPED[node.op], *node.args)
        for position, arg in enumerate(node.args):
            if arg.is_Number:
                try:
                    yield "constant", node, node.func(*node.args[:position], arg + 1, *node.args[position + 1 :])
                except StatementError:  # this 0 is the zero vector
                    continue


def mutants_of(result):
    for position, statement in [(None, result.claim), *enumerate(result.hypotheses)]:
        if position is not None:
            yield Mutant("hypothesis", result, position)
        yield from (Mutant(kind, result, position, old, new) for kind, old, new in edits(statement))


def judged(mutant, options, audited):
    """The rows that `mutant` counts in."""
    try:
        theorem = mutant.restated()
        (item,) = audit_results([theorem], options, audited=audited)
    except (InputError, StatementError):  # the proof no longer fits the statement, and the author is told so
        return {"mutants", "ill-formed", "refused"}
    is_passed, has_witness = item.passes(allow_trusted=True), item.verdict == Verdict.REFUTED
    has_point = item.is_false or (is_passed and find_falsity(theorem, None, options.timeout) is not None)
    has_model = not item.is_false and bool(try_on_models(theorem, options).violation)
    is_false = has_point or has_model
    counts = (
        *(True, False, is_passed, not is_passed, has_witness, is_false),
        *(is_false and found for found in (is_passed, has_witness, has_model, has_witness or has_model)),
    )
    return {row for row, applies in zip(ROWS, counts, strict=True) if applies}


def timed(job):
    start = sum(os.times()[:4])
    return job(), sum(os.times()[:4]) - start


def run(arguments):
    items = audit(load([]), Options(timeout=60, examples=0), arguments.only)
    if failing := [item.label for item in items if not item.passes()]:
        sys.exit(f"the library itself does not pass: {', '.join(failing)}")
    mutants = [mutant for item in items if not item.is_erratum for mutant in mutants_of(item.source)]
    total = len(mutants)
    if arguments.sample < total:
        mutants = [mutants[k] for k in sorted(random.Random(arguments.seed).sample(range(total), arguments.sample))]
    options = Options(timeout=arguments.timeout, hints=proofs_in(items), is_thorough=False)
    counts, jobs = Counter(), [partial(timed, partial(judged, mutant, options, items)) for mutant in mutants]
    for position, answer in in_parallel(jobs):
        if isinstance(answer, Died):
            sys.exit(f"{mutants[position]}: {answer.cause}")
        rows, seconds = answer
        counts.update((row, mutants[position].kind) for row in rows)
        lacks = "false" in rows and "false, with a witness" not in rows
        if "false, and passed" in rows or arguments.verbose:
            outcome = next(row for row in ("ill-formed", "proved", "refused, with a witness", "refused") if row in rows)
            print(f"{seconds:5.2f} s  {outcome}{', FALSE' * lacks}  {mutants[position]}", flush=True)
    print(f"{len(mutants)} of {total} mutants")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sample", type=int, default=sys.maxsize, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", default=(), metavar="LABEL")
    parser.add_argument("--timeout", type=float, default=5.0, help="seconds for each step")
    parser.add_argument("--cache", help="a folder that keeps certificates between runs")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each mutant")
    arguments, start = parser.parse_args(), time.perf_counter()
    gc.set_threshold(100_000)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = arguments.cache or folder
        counts = run(arguments)
    totals = {row: sum(counts[row, kind] for kind in KINDS) for row in ROWS}
    print(f"{'':<30}" + "".join(f"{name:>12}" for name in (*KINDS, "all")))
    for row in ROWS:
        print(f"{row:<30}" + "".join(f"{counts[row, kind]:>12}" for kind in KINDS) + f"{totals[row]:>12}")
    share = totals["false, with a witness"] / totals["false"] if totals["false"] else 1.0
    print(f"{share:.1%} of the false mutants have a witness (target {SHARE:.0%}); {time.perf_counter() - start:.0f} s")
    return int(totals["false, and passed"] > 0 or share < SHARE)


if __name__ == "__main__":
    sys.exit(main())
