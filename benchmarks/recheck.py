"""Times `proofaudit check`, as multiples of the time of `python -c "import sympy"` in the same run.

    python benchmarks/recheck.py [library] [growth] [help]

It works on a copy of the tree, compiled as an installation is, and with a cache folder of its own.
The targets are for wall time on two idle cores; CPU time is shown beside it. Exits 1 if one is missed.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
FOLDERS = ("symbolic", "numeric", "proofaudit", "theorems", "counterexamples")
COLD, AGAIN, GROWTH, HELP = 40, 5, 12, 0.7  # the targets
REPEATS, SIZES, STEPS_IN_A_RESULT = 5, (200, 2000), 20
CHECK = ("-m", "proofaudit", "check")
# Each edit rewrites one step so that it still holds, and needs a new certificate.
EDITS = (
    ("theorem_4_3", "<= L_z * epsilon * distance, by=[ordered", "<= epsilon * distance * L_z, by=[ordered"),
    ("theorem_4_3", ".ge(gamma / 2 * distance**2, by", ".ge(distance**2 * gamma / 2, by"),
    ("theorem_4_3", ".le(L_z * W1(D(theta_PS), D(theta_PO)), by", ".le(W1(D(theta_PS), D(theta_PO)) * L_z, by"),
)
GENERATED = """
from proofaudit import *

theory, (q,), (u, v) = Theory("Generated"), reals("q"), vectors("u v")
facts, earlier = [q >= 0, q <= 1, norm(u) <= q * norm(v)], []
for start in range(0, {steps}, {each}):
    result = theory.theorem(str(start), facts, claim=norm(u) <= (start + {each} + q) * norm(v))
    last = result.step(norm(u) <= (start + 1 + q) * norm(v), by=earlier)
    for k in range(start + 2, start + {each}):
        last = result.step(norm(u) <= (k + q) * norm(v), by=last)
    earlier = [result]
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    memory: float  # the peak of the largest process


class Bench:
    def __init__(self, folder):
        self.tree, self.misses = folder, 0
        for name in FOLDERS:
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.certificates.json"))
        compileall.compile_dir(folder, quiet=1)
        self.unit = self.typical("-c", "import sympy")
        print(f"import sympy: {self.unit.wall:.2f} s wall, {self.unit.cpu:.2f} s CPU")

    def run(self, *arguments, cache="cache"):
        environment = os.environ | {"PYTHONPATH": str(self.tree), "XDG_CACHE_HOME": str(self.tree / cache)}
        start = time.perf_counter()
        with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
            child = subprocess.Popen(
                [sys.executable, *arguments], cwd=self.tree, env=environment, stdout=log, stderr=log
            )
            _, child.returncode, usage = os.wait4(child.pid, 0)
            if child.returncode:
                log.seek(0)
                sys.exit(f"{log.read()}\n`python {' '.join(arguments)}` failed")
        return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)

    def typical(self, *arguments):
        return Cost(*map(median, zip(*(self.run(*arguments) for _ in range(REPEATS)), strict=True)))

    def report(self, name, ratio, target, detail=""):
        self.misses += ratio > target
        verdict = "ok" if ratio <= target else "MISSED"
        print(f"{name:<38}{ratio:7.2f}  at most {target:<4} {verdict:<7}{detail}", flush=True)

    def report_time(self, name, cost, target, unit=None):
        unit = unit or self.unit
        self.report(name, cost.wall / unit.wall, target, f"{cost.wall:6.2f} s; in CPU time {cost.cpu / unit.cpu:.2f}")


def library(bench):
    bench.report_time("library, cold", bench.run(*CHECK), COLD)
    bench.report_time("library, unchanged", bench.typical(*CHECK), AGAIN)
    costs = []
    for module, old, new in EDITS:
        file = bench.tree / "theorems" / "perdomo" / f"{module}.py"
        source = file.read_text(encoding="utf-8")
        if source.count(old) != 1:
            sys.exit(f"{file.name} no longer has {old!r} just once")
        file.write_text(source.replace(old, new), encoding="utf-8")
        costs.append(bench.run(*CHECK))
        file.write_text(source, encoding="utf-8")
    bench.report_time(f"library, one step edited (worst of {len(EDITS)})", max(costs), AGAIN)


def growth(bench):
    for steps in SIZES:
        (bench.tree / f"steps_{steps}.py").write_text(GENERATED.format(steps=steps, each=STEPS_IN_A_RESULT))
    for state in ("cold", "again"):
        small, large = (bench.run(*CHECK, f"steps_{steps}.py", cache=f"cache_{steps}") for steps in SIZES)
        name = f"{SIZES[1]} steps over {SIZES[0]}, {state}"
        bench.report_time(f"{name}: time", large, GROWTH, small)
        bench.report(f"{name}: memory", large.memory / small.memory, GROWTH)


def help_(bench):
    bench.report_time("--help", bench.typical("-m", "proofaudit", "--help"), HELP)


def main(names):
    parts = {"library": library, "growth": growth, "help": help_}
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in names or parts:
            parts[name](bench)
    return int(bench.misses > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
