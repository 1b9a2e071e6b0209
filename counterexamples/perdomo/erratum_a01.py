"""A1: a continuous loss does not make the risk continuous, and then no point need be stable."""

from typing import Any

from sympy import And, Eq, Piecewise, S

from proofaudit import W1, Theory, define, distribution_map, exists, forall, function, lambda_, reals
from proofaudit.symbolic.derivations import Finite, Interval
from proofaudit.symbolic.derivations.distances import Move
from proofaudit.symbolic.performative.problem import Problem
from proofaudit.theorems.cited import coupling_bound, finite_mean, wasserstein_metric
from proofaudit.theorems.perdomo.examples import delta, epsilon, phi, theta, y
from proofaudit.theorems.perdomo.setting import PAPER

theory = Theory(PAPER)

y2, s, r = reals("y' s r")
ell, D, Theta = function("ell", y, theta), distribution_map("D", theta, y), Interval(0, 1).region


def is_sensitive(D: Any, epsilon: Any) -> Any:
    return forall([theta, phi], W1(D(theta), D(phi)) <= epsilon * abs(theta - phi), within=Theta)


def is_convex(ell: Any) -> Any:
    below_chord = ell(y, s * theta + (1 - s) * phi) <= s * ell(y, theta) + (1 - s) * ell(y, phi)
    return forall([y, theta, phi, s], below_chord, where=[s >= 0, s <= 1])


def stays_near(ell: Any, radius: Any) -> Any:
    near = [Theta(phi), abs(y2 - y) <= radius, abs(phi - theta) <= radius]
    return forall([y2, phi], abs(ell(y2, phi) - ell(y, theta)) <= delta, where=near)


def is_continuous(ell: Any) -> Any:
    return forall([y, theta, delta], exists(r, stays_near(ell, r), where=r > 0), where=[Theta(theta), delta > 0])


far = define("far", theta, Piecewise((1 / theta, theta > 0), (0, True)))


def law(theta: Any) -> Finite:
    """A little mass, far away: E y² is 1, but for θ = 0."""
    return Finite((1 - theta**2, 0), (theta**2, far(theta)))


loss, shifted = lambda_([y, theta], theta * (2 * y**2 - 1)), lambda_(theta, law(theta).node)
witness = Problem(theta, y, define("ell", [], loss), define("D", [], shifted), Theta)

existence = theory.erratum(
    "A1",
    title="Proposition 4.1: a stable point need not exist",
    note=(
        "This concerns Proposition 4.1 of the arXiv main text, taken here on Θ = [0, 1]: a sensitive map and a "
        "convex, jointly continuous loss are said to give a stable point. The proof needs DPR to be continuous, and "
        "W1 controls only losses that grow linearly in z. Assuming that DPR is continuous would restore the argument."
    ),
    assume=[is_sensitive(D, epsilon), is_convex(ell), is_continuous(ell)],
    claim=exists(theta, Problem(theta, y, ell, D, Theta).stable(theta)),
    model={ell: loss, D: shifted, epsilon: 3},
)
with existence as proof:
    ell, D, DPR = witness.loss, witness.D, witness.DPR

    a, b = reals("a b")
    gap = abs(far(a) - far(b))
    cost = (b**2 - a**2) * far(b) + a**2 * gap
    with proof.step(forall([a, b], W1(D(a), D(b)) <= 3 * (b - a), where=[a >= 0, a <= b, b <= 1])) as ordered:
        plan = [Move(0, 0, 1 - b**2, 0), Move(0, 1, b**2 - a**2, far(b)), Move(1, 1, a**2, gap)]
        ordered.chain(W1(D(a), D(b))).le(cost, by=coupling_bound(law(a), law(b), plan)).le(3 * (b - a))
    with proof.step(is_sensitive(D, 3)) as sensitive:
        sensitive.step(Eq(W1(D(theta), D(phi)), W1(D(phi), D(theta))), by=wasserstein_metric(y))
        sensitive.qed(by=[ordered.at(theta, phi), ordered.at(phi, theta)])

    convex = proof.step(is_convex(ell))

    steepness = 2 * y**2 + 4 * abs(y) + 3
    radius = delta / (steepness + delta)
    is_small = [r > 0, r <= 1, steepness * r <= delta]
    with proof.step(is_continuous(ell)) as continuous:
        small = continuous.step(forall(r, stays_near(ell, r), where=is_small))
        with small.step(stays_near(ell, r)) as near:
            square = near.step(abs(y2**2 - y**2) <= r * (2 * abs(y) + 1))
            from_y = near.step(abs(ell(y2, phi) - ell(y, phi)) <= 2 * r * (2 * abs(y) + 1), by=square)
            near.step(abs(ell(y, phi) - ell(y, theta)) <= r * (2 * y**2 + 1))
            near.qed(by=from_y)
        continuous.step(And(*is_small).subs(r, radius))
        continuous.qed(by=small.at(radius), value=radius)

    risk = proof.step(
        forall([theta, phi], Eq(DPR(theta, phi), phi * (2 * theta**2 * far(theta) ** 2 - 1)), within=Theta),
        by=finite_mean(law(theta), y, ell(y, phi)),
    )
    with proof.step(forall(theta, S.false, within=witness.stable), note="suppose that θ is stable") as unstable:
        best = unstable.step(forall(phi, DPR(theta, theta) <= DPR(theta, phi), within=Theta))
        risks = [risk.at(theta, point) for point in (theta, 0, 1)]
        unstable.qed(by=[best.at(0), best.at(1), risks])
    proof.step(forall(theta, ~witness.stable(theta)), by=unstable.at(theta))
    proof.qed(by=[sensitive, convex, continuous])
