#!/usr/bin/env python3
"""Has Lean replay the bundled library, and every claim that proofaudit decides.

Prints the share that Lean accepts in each family, the median replay as a multiple of Lean's time on an empty file,
and Lean's peak memory on the library. Exits 1 if Lean rejects a theorem, or a target is missed.
"""

from __future__ import annotations

import argparse
import resource
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

CLAIMS = Path(__file__).parent / "claims"
sys.path.insert(0, str(CLAIMS))

from claimset import Claim, load  # noqa: E402
from score import statement  # noqa: E402

from proofaudit import Theory  # noqa: E402
from proofaudit.audit import committed  # noqa: E402
from proofaudit.audit.auditing import audit  # noqa: E402
from proofaudit.audit.items import Item  # noqa: E402
from proofaudit.audit.options import Options  # noqa: E402
from proofaudit.audit.store import Store  # noqa: E402
from proofaudit.lean.exporting import Omitted, export  # noqa: E402
from proofaudit.lean.project import write_project  # noqa: E402
from proofaudit.lean.running import check, compiled_prelude, run_lean, verdict  # noqa: E402
from proofaudit.lean.theorems import Exported  # noqa: E402
from proofaudit.theory.loading import load as load_theories  # noqa: E402

MAX_RATIO = 2
MAX_BYTES = 4 * 10**9


def usage() -> tuple[float, float]:
    """The clock, and the CPU time of finished processes."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return perf_counter(), used.ru_utime + used.ru_stime


def replay(items: Sequence[Item]) -> tuple[dict[Item, Exported], list[tuple[float, ...]]]:
    """The theorems that Lean accepts, and for each proof its clock and CPU time over those of an empty file."""
    accepted, ratios, outcomes = {}, [], export(items)
    with TemporaryDirectory() as name:
        folder, prelude = Path(name), compiled_prelude()
        paths = write_project(folder, [outcome for outcome in outcomes.values() if isinstance(outcome, Exported)])
        (empty := folder / "Empty.lean").touch()
        for item, outcome in outcomes.items():
            if isinstance(outcome, Omitted):
                if outcome.is_failure:
                    print(f"{item.label}: not exported: {outcome.reason}")
                continue
            start = usage()
            run_lean(empty, folder, [])
            middle = usage()
            failure = verdict(paths[outcome], folder, [prelude])
            if failure:
                print(f"{item.label}: rejected: {failure.message[:300]}")
                continue
            accepted[item] = outcome
            if item.theorem:
                ratios.append(tuple((c - b) / (b - a) for a, b, c in zip(start, middle, usage(), strict=True)))
    return accepted, ratios


def measure_claims(claims: Sequence[Claim], timeout: float) -> bool:
    theory = Theory("Claims")
    for claim in claims:
        goal, assume = statement(claim)
        theory.theorem(claim.id, assume, claim=goal)
    items = audit([theory], Options(timeout, examples=0))
    accepted, ratios = replay(items)
    print(f"{'family':10}{'proved':>8}{'in Lean':>9}{'assuming more':>15}{'refuted':>9}{'in Lean':>9}")
    for family in sorted({claim.family for claim in claims}):
        own = [item for item, claim in zip(items, claims, strict=True) if claim.family == family]
        proved, refuted = [item for item in own if item.theorem], [item for item in own if item.is_false]
        checked = [accepted[item] for item in proved if item in accepted]
        assuming = sum(bool(theorem.assuming) for theorem in checked)
        counterexamples = sum(item in accepted for item in refuted)
        print(f"{family:10}{len(proved):8}{len(checked):9}{assuming:15}{len(refuted):9}{counterexamples:9}")
    if ratios:
        clock, cpu = zip(*ratios, strict=True)
        print(f"replay / empty file: median {median(clock):.2f} (CPU time {median(cpu):.2f}), worst {max(clock):.1f}")
    return all(item in accepted for item in items if item.theorem) and bool(ratios) and median(clock) <= MAX_RATIO


def measure_library(timeout: float) -> bool:
    items = audit(load_theories([]), Options(timeout, examples=0, store=Store(committed.read([]))))
    outcomes = export(items)
    with TemporaryDirectory() as name:
        paths = write_project(Path(name), [outcome for outcome in outcomes.values() if isinstance(outcome, Exported)])
        rejected = [theorem for theorem, failure in check(Path(name), paths, compiled_prelude()) if failure]
    failed = len(rejected) + sum(isinstance(outcome, Omitted) and outcome.is_failure for outcome in outcomes.values())
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"library: Lean accepts {len(paths) - len(rejected)} of {len(items)} results, and {failed} fail")
    print(f"library: the largest process takes {peak / 1e9:.2f} GB")
    return not failed and peak < MAX_BYTES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=[CLAIMS / "claims.toml"], help="claim sets")
    parser.add_argument("--only", action="append", help="a family, a claim's id, or `library`; may be repeated")
    parser.add_argument("--timeout", type=float, default=10, help="seconds of search for each claim or step")
    options = parser.parse_args()
    claims = [claim for claim in load(options.files) if not options.only or {claim.id, claim.family} & {*options.only}]
    results = [measure_library(options.timeout)] if not options.only or "library" in options.only else []
    results += [measure_claims(claims, options.timeout)] if claims else []
    if not results:
        parser.error("nothing matches --only")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
