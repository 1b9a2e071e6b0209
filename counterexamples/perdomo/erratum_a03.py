"""A3: in dimension 1, a sample of size K/(εδ) is too small, whatever K is. The error of a mean is 1/√n."""

from typing import Any

from sympy import Eq, Piecewise, Rational, S

from proofaudit import E, Theory, exists, forall, naturals, reals, supports
from proofaudit.symbolic.derivations import Gaussian
from proofaudit.symbolic.derivations.guessing import coefficients
from proofaudit.theorems.cited import gaussian_moments, monotonicity
from proofaudit.theorems.perdomo.examples import delta, p, y
from proofaudit.theorems.perdomo.setting import PAPER
from proofaudit.theorems.perdomo.theorem_3_10 import part_a

theory = Theory(PAPER)

(K, s), (n, M) = reals("K s"), naturals("n M")
epsilon = Rational(1, 4)


def is_within(delta: Any) -> Any:
    return Piecewise((1, abs(y) <= delta), (0, True))


def suffices(p: Any) -> Any:
    """The next iterate is the mean of n draws, whose deviation s is 1/√n."""
    sizes = [delta > 0, delta < 1, n >= K / (epsilon * delta), s > 0, Eq(n * s**2, 1)]
    return forall([delta, n, s], E(y, Gaussian(0, s).node)[is_within(delta)] >= 1 - p, where=sizes)


chance = Rational(1, 10)
too_few = theory.erratum(
    "A3",
    title="Theorem 3.10: the sample size (εδ)^(−m), for m = 1",
    note=(
        "Case 2 of Appendix E.4 says that, with of order (εδ)^(−m) samples, an iterate within δ of the stable point "
        "is followed by another with probability 1 − p or more. It is taken here at the stable point 0 of "
        "ℓ = (θ − y)²/2 and y ∼ N(θ/4, 1). K holds all that does not depend on δ. The concentration bound that the "
        "proof cites has the exponent m only for m > 2."
    ),
    assume=[p > 0, p < 1],
    claim=exists(K, suffices(p)),
    repair=part_a,
    model={p: chance},
)
with too_few as proof:
    with proof.step(forall(K, S.false, where=suffices(chance)), note="suppose that some K suffices") as absurd:
        large = absurd.obtain(M, 40 * abs(K) < M)
        law, radius = Gaussian(0, 1 / M), 1 / (10 * M)
        likely = absurd.step(
            E(y, law.node)[is_within(radius)] >= 1 - chance, by=[absurd.premises[0].at(radius, M**2, 1 / M), large]
        )
        bump = Rational(5, 4) * (1 - (M * y) ** 2 / 3) ** 2
        above = absurd.step(forall(y, is_within(radius) <= bump, where=supports(law.node, y)), by=large)
        (
            absurd.chain(E(y, law.node)[is_within(radius)])
            .le(E(y, law.node)[bump], by=[monotonicity(y, law.node, is_within(radius), bump), above, large])
            .eq(Rational(5, 6), by=[gaussian_moments(law, y, bump, coefficients(bump, y)), large])
        )
        absurd.qed(by=likely)
    proof.step(forall(K, ~suffices(chance)), by=absurd.at(K))
