"""Times RRM on the credit experiment against the same loop on scikit-learn. Needs the `bench` extra.

    python benchmarks/retraining.py

Both sides start each round from the last iterate, stop at one tolerance on the gradient, and use one thread.
Exits 1 unless proofaudit is twice as fast as the fastest solver, and its time is linear in the rows.
"""

import sys
import time
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import sklearn
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from proofaudit.numeric.performative import credit
from proofaudit.numeric.performative.methods import Iterates, minimisation, repeated

TOLERANCE = 1e-8  # the paper's
ROUNDS = {1.0: 8, 100.0: 30}  # by ε; at ε = 1 further rounds would have nothing to do
SOLVERS = ("newton-cholesky", "newton-cg", "lbfgs", "sag", "saga")  # those that take a warm start
SCALES = (1, 2, 5, 10)
SPEED_UP, EXPONENT = 2.0, 1.25  # the targets; the exponent leaves room for larger tables falling out of the cache


def ours(applicants, epsilon, rounds):
    problem = credit.strategic(applicants, epsilon, 1000 / credit.ROWS)
    problem = replace(problem, loss=replace(problem.loss, tolerance=TOLERANCE))
    return lambda: Iterates(repeated(problem, minimisation(problem)), problem.start)(rounds)


def theirs(solver, applicants, epsilon, rounds):
    problem, moves = credit.strategic(applicants, epsilon), np.isin(range(credit.FEATURES), applicants.strategic)
    strength = 1 / (problem.loss.ridge * len(applicants.labels))

    def run():
        model = LogisticRegression(
            C=strength, fit_intercept=False, solver=solver, tol=TOLERANCE, warm_start=True, max_iter=1000
        )
        model.coef_ = problem.start[None].copy()
        for _ in range(rounds):
            model.fit(applicants.features - epsilon * model.coef_[0] * moves, applicants.labels)
        return model.coef_[0]

    return run


def timed(run, repeats=5):
    """The least CPU time, and the result."""
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = run()
        seconds.append(time.process_time() - start)
    return min(seconds), result


def speed_up(applicants, epsilon, rounds):
    own, expected = timed(ours(applicants, epsilon, rounds))
    print(f"\nε = {epsilon:g}, {rounds} rounds\n  {'proofaudit':16}{1000 * own:9.1f} ms")
    peer = partial(theirs, applicants=applicants, epsilon=epsilon)
    first = {solver: timed(peer(solver, rounds=1), 1)[0] for solver in SOLVERS}
    ratios = []
    for solver in SOLVERS:
        if first[solver] > 10 * min(first.values()):
            print(f"  {solver:16}left out: its first round took {1000 * first[solver]:.0f} ms")
            continue
        seconds, result = timed(peer(solver, rounds=rounds))
        gap = abs(result - expected).max()
        print(f"  {solver:16}{1000 * seconds:9.1f} ms {seconds / own:6.1f}×   last iterates differ by {gap:.0e}")
        if gap > 1e-5:
            sys.exit("the two sides do not compute the same thing")
        ratios.append(seconds / own)
    return min(ratios)


def growth(epsilon, rounds):
    """The exponent of the time in the number of rows. The table is repeated, so that each size takes the same steps."""
    base, seconds = credit.synthetic(), []
    print(f"\nε = {epsilon:g}, {rounds} rounds, by rows")
    for scale in SCALES:
        table = replace(base, features=np.tile(base.features, (scale, 1)), labels=np.tile(base.labels, scale))
        seconds.append(timed(ours(table, epsilon, rounds), 3)[0])
        print(f"  {len(table.labels):<16,}{1000 * seconds[-1]:9.1f} ms")
    return np.polyfit(np.log(SCALES), np.log(seconds), 1)[0]


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1), sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        print(f"RRM on {credit.ROWS:,} × {credit.FEATURES}, against scikit-learn {sklearn.__version__}")
        least = min(speed_up(credit.synthetic(), epsilon, rounds) for epsilon, rounds in ROUNDS.items())
        exponent = growth(100.0, ROUNDS[100.0])
    print(f"\nat least {least:.1f}× faster (target {SPEED_UP:g}); time ~ rows^{exponent:.2f} (at most {EXPONENT})")
    return int(least < SPEED_UP or exponent > EXPONENT)


if __name__ == "__main__":
    sys.exit(main())
