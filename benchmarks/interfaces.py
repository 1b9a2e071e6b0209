"""Times each feature through the API, the command line and pytest, on a generated input and on one ten times larger.

    python benchmarks/interfaces.py

Times are multiples of that of `python -c "import sympy"` in the same run. Memory is the largest process's peak.
Only the first row of each kind of input starts from an empty store.
"""

import tempfile
from pathlib import Path

from recheck import GENERATED, STEPS_IN_A_RESULT, Bench

SIZES = (60, 600)
CLAIMS = """
import json
from proofaudit import *

(q,), (u, v) = reals("q"), vectors("u v")
for k in range(1, {steps} + 1):
    claim, facts = norm(u + v) <= (k + 1) * norm(v), [q <= 1, norm(u) <= q * norm(v)]
    assert verify(claim, facts, certificate=json.loads(json.dumps(check(claim, facts).certificate)))
"""
LINK = "\\[ \\|u + v\\|^2 \\le 2\\|u\\|^2 + {k}\\|v\\|^2 \\]\n"
CLI = ("-m", "proofaudit")
FEATURES = {
    "API: check and verify": ("claims_{n}.py",),
    "CLI: check, cold": (*CLI, "check", "theory_{n}.py"),
    "CLI: check, again": (*CLI, "check", "theory_{n}.py", "--json"),
    "pytest": ("-m", "pytest", "-q", "theory_{n}.py"),
    "CLI: diff": (*CLI, "diff", "theory_{n}.py", "edited_{n}.py"),
    "CLI: hypotheses": (*CLI, "hypotheses", "theory_{n}.py"),
    "CLI: appendix, LaTeX": (*CLI, "appendix", "theory_{n}.py", "-o", "appendix_{n}.tex"),
    "CLI: appendix, HTML": (*CLI, "appendix", "theory_{n}.py", "-o", "appendix_{n}.html"),
    "CLI: lean, writing only": (*CLI, "lean", "theory_{n}.py", "-o", "lean_{n}"),
    "CLI: check a paper, cold": (*CLI, "check", "paper_{n}.tex"),
}


def write_inputs(folder, steps):
    theory = GENERATED.format(steps=steps, each=STEPS_IN_A_RESULT)
    links = "".join(LINK.format(k=k + 2) for k in range(steps))
    files = {
        f"claims_{steps}.py": CLAIMS.format(steps=steps),
        f"theory_{steps}.py": theory,
        f"edited_{steps}.py": theory + 'theory.theorem("new", facts, claim=norm(u) <= norm(v))\n',
        f"paper_{steps}.tex": f"\\begin{{document}}\n% audit: vector u, v\n{links}\\end{{document}}\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def main():
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for steps in SIZES:
            write_inputs(bench.tree, steps)
        print(f"{'':26}" + "".join(f"{f'{steps} steps':>11}{'MB':>6}" for steps in SIZES))
        for name, command in FEATURES.items():
            costs = [bench.run(*(part.format(n=n) for part in command), cache=f"cache_{n}") for n in SIZES]
            print(f"{name:26}" + "".join(f"{c.wall / bench.unit.wall:11.1f}{c.memory / 1024:6.0f}" for c in costs))


if __name__ == "__main__":
    main()
